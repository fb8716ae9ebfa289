import io

from bs4 import BeautifulSoup
from PIL import Image

from audits.captures.models import StoredView
from audits.traces.triage.answers import settle as answer
from tests.support.samples import CLEAN, NO_ALT

FORM = """<h1>Join &lt;b&gt;us</h1>
<label>Name <input required></label>
<button></button>
<p>Press the button on the right.</p>
"""


def page_at(client, url):
    response = client.get(url)
    assert response.status_code == 200
    return BeautifulSoup(response.content, "html.parser")


def words(page, selector):
    return [" ".join(it.get_text(" ").split()) for it in page.select(selector)]


def test_a_page_shows_its_tab_order_its_findings_and_its_transcript(audited, signed_in_as, people):
    run, client = audited({"join.html": FORM}, quick=True, profile="strict"), signed_in_as("viewer")
    url = run.files.get().view.get_absolute_url()
    page = page_at(client, url)

    assert words(page, ".view-stops li") == ["1 Name", "2 No name"]
    assert words(page, ".stops text") == ["1", "2"]
    assert {"heading Join <b>us level 1", "textbox Name required", "button No name"} <= set(
        words(page, ".transcript li")
    )
    assert "approximation of a screen reader" in page.get_text()
    picture = Image.open(io.BytesIO(client.get(page.select_one(".shot img")["src"]).content))
    assert page.select_one(".shot svg")["viewbox"] == f"0 0 {picture.width} {picture.height}"

    finding = run.findings.get(rule_id="button-name")
    assert page.select_one(f"svg #box-{finding.number}")["href"] == finding.get_absolute_url()
    assert page.select_one(f'.view-findings a[href="{finding.get_absolute_url()}"]')
    assert page_at(client, finding.get_absolute_url()).select_one(f'a[href="{url}#box-{finding.number}"]')
    assert page_at(client, f"{run.get_absolute_url()}?tab=files").select_one(f'a[href="{url}"]')

    question = run.findings.get(rule_id="sensory-reference")
    assert page.select_one(f"#box-{question.number}.question")
    answer(people["developer"], question, True, "It is named too.")
    assert not page_at(client, url).select_one(f"#box-{question.number}")


def test_files_past_the_limit_are_audited_without_a_view(audited, signed_in_as, monkeypatch):
    monkeypatch.setattr("audits.runs.execute.VIEWS_PER_RUN", 1)
    run, client = audited({"a.html": NO_ALT, "b.html": CLEAN}, quick=True), signed_in_as("viewer")

    assert (StoredView.objects.count(), run.files.filter(status="audited").count()) == (1, 2)
    assert client.get(f"{run.get_absolute_url()}pages/{run.files.get(view=None).pk}/").status_code == 404


def test_a_review_shows_the_transcript_before_and_after(reviewed, signed_in_as):
    review = reviewed({"a.html": '<label>Port</label>\n<input id="port">\n'}, "auto")
    page = page_at(signed_in_as("viewer"), f"{review.get_absolute_url()}files/")

    before, after = ([it.get_text() for it in page.select(f".changed {side} code")] for side in (".old", ".new"))
    assert "textbox (no name)" in before
    assert "textbox “Port”" in after
