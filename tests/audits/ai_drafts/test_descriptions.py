import base64

import pytest

from audits.ai_drafts.describing import ask_for_description
from audits.ai_drafts.marks import model_written
from audits.ai_drafts.models import Description
from audits.repairs.errors import Refused
from audits.repairs.reviewing.decisions import Action, decide
from audits.repairs.reviewing.resending import send_repaired
from tests.audits.repairs.samples import NO_ALT, PIER, fix_of, repaired
from tests.support.model import let_model_work

HTMX = {"HX-Request": "true"}
WORDS = "A black pier <b>at dusk</b>"
API = "/api/v1/traces/pr-1"


@pytest.fixture
def review(reviewed):
    files = {"a.html": NO_ALT, "b.html": NO_ALT, "pier.svg": PIER, "lost.html": NO_ALT.replace("pier.svg", "lost.svg")}
    return reviewed(files, trace_id="pr-1")


def test_a_draft_is_only_offered_and_stays_marked_once_saved(
    review, model, signed_in_as, settle, work, audited, developer
):
    client, fix, model.says = signed_in_as("developer"), fix_of(review, "image-alt", "a.html"), f'"{WORDS}"\n'
    base = review.get_absolute_url()
    url = f"{base}images/{fix.number}/"
    assert client.get(f"{base}images/").text.count("Draft with the model") == 1
    assert "Draft with" not in signed_in_as("viewer").get(f"{base}images/").text
    for _ in range(2):
        assert "The model is drafting" in client.post(f"{url}draft/", headers=HTMX).text
    assert client.get(f"{url}draft/", headers=HTMX).status_code == 204
    let_model_work()

    [request] = model.requests
    picture = request["messages"][1]["content"][0]["image_url"]["url"].removeprefix("data:image/png;base64,")
    assert base64.b64decode(picture) == fix.finding.picture.read()
    part = client.get(f"{url}draft/", headers=HTMX).text
    assert "Model-written" in part and "A black pier &lt;b&gt;" in part and "<b>" not in part
    assert set(review.fixes.values_list("decision", "answer")) == {("open", "")}

    assert (
        "Model-written"
        in client.post(
            url.replace("images/", "questions/"), {"action": "accept", "answer": WORDS, "seen": 0}, headers=HTMX
        ).text
    )
    review = settle(review.run)
    assert "A black pier &lt;b&gt;" in repaired(review)["b.html"]
    for place in ("", "images/", "files/", "downloads/fixes.patch", "downloads/accessibility-enhancement-diff.md"):
        assert b"model-written" in client.get(base + place).content.lower(), place
    assert review.run.trace.timeline.events.get(name="StudioFeedbackAnnotated").message.endswith("(model-written)")
    assert sorted(model_written(work(send_repaired(developer, review)))) == ["a.html", "b.html"]
    replaced = audited({"a.html": NO_ALT + "<hr>"}, trace_id="pr-1", quick=True)
    assert list(model_written(replaced)) == ["b.html"], "only the file that was carried over"


def test_a_draft_waits_for_a_person_and_keeps_its_mark_when_edited(review, model, api_for, project, developer):
    api, model.says = api_for(project), WORDS
    first, second = (fix_of(review, "image-alt", it).number for it in ("a.html", "b.html"))
    draft = api.post(f"{API}/runs/1/review/fixes/{first}/draft").json()
    let_model_work()
    assert api.get(f"{API}/drafts/{draft['id']}").json()["text"] == WORDS

    def accept(number, text):
        return api.post(f"{API}/runs/1/review/fixes/{number}", {"action": "accept", "text": text}, "application/json")

    for refused in (accept(first, WORDS), accept(second, "The black pier at dusk")):
        assert (refused.status_code, refused.json().get("code")) == (403, "needs_a_person")
    assert set(review.fixes.values_list("decision", "answer")) == {("open", "")}

    decide(developer, review, first, Action.ACCEPT, "The black pier at dusk")
    assert accept(second, "Where ferries leave").status_code == 200
    assert [it["path"] for it in api.get(f"{API}/runs/1/review/fixes").json() if it["modelWritten"]] == ["a.html"]
    assert api.get(f"{API}/runs/1/model").json()["modelWritten"]["a.html"][0]["edited"] is True
    assert api.post(f"{API}/runs/1/review/fixes/{first}/draft").status_code == 409


def test_without_a_draft_a_person_can_still_write(review, model, developer, settings, signed_in_as):
    client, images = signed_in_as("developer"), f"{review.get_absolute_url()}images/"
    with pytest.raises(Refused, match="no picture"):
        ask_for_description(developer, review, fix_of(review, "image-alt", "lost.html").number)
    for model.says, message in [("NO IMAGE.", "saw no image"), ("word " * 200, "far too much")]:
        ask_for_description(developer, review, fix_of(review, "image-alt", "a.html").number)
        let_model_work()
        page = client.get(images).text
        assert message in page and "Draft again" in page and ">Apply<" in page

    Description.objects.all().delete()
    settings.MODEL_SEES_IMAGES = False
    assert "Draft" not in client.get(images).text
    settings.MODEL_SEES_IMAGES, settings.MODEL_URL = True, ""
    assert "Draft" not in client.get(images).text
