import re
from datetime import timedelta

import pytest
from django.core.exceptions import PermissionDenied
from django.utils import timezone

from compare.ai_answers.answering import ask_about
from compare.ai_answers.models import Answer
from compare.ai_answers.pieces import pieces_of
from compare.ai_answers.retention import apply_retention
from compare.runs import library, submit
from studio.llm.errors import NotAsked
from studio.llm.models import Allowance
from studio.projects.access import Operator
from studio.projects.models import Tenant
from tests.compare.comparing import CHANGED, REPORT, fresh, queue, report, targets, work
from tests.compare.files import SALES
from tests.support.model import let_model_work


@pytest.fixture
def comparison(project):
    files = ("a.csv", SALES), ("b.csv", CHANGED), ("report.txt", REPORT), ("broken.docx", "not a document")
    made = queue(Operator.AT_CONSOLE, project, *files)
    work()
    return fresh(made)


def citing_the_row(prompt):
    [name] = re.findall(r"^\[(E\d+)\].*row-level\. Row “", prompt, re.MULTILINE)
    return f"South rose to 800 <script>x()</script> [{name}] [E999]\nAll is well."


def test_an_answer_is_marked_labelled_and_changes_no_result(comparison, model, signed_in_as):
    client, model.says, before = signed_in_as("developer"), citing_the_row, report(comparison)
    url = f"{comparison.get_absolute_url()}answers/"
    assert "Ask the model" in client.get(comparison.get_absolute_url()).text
    assert "Waiting for the model" in client.post(url, {"question": "What of South?"}, follow=True).text
    live = f"{url}{Answer.objects.get().pk}/live/"
    assert client.get(live).status_code == 204
    let_model_work()

    labels = set(re.findall(r"^\[E\d+\] role: (.+?); file: (\S+) .*?; evidence: (\S+)\.", model.prompt, re.MULTILINE))
    assert {("source", "a.csv", "aggregate"), ("target", "report.txt", "narrative")} < labels
    assert "could not be compared" in model.prompt and "Verdict: contradicts" in model.prompt
    page = client.get(live).text
    for words in ("Model-written", "Source and target · Row by row", "Cites no evidence", "Dropped 1 citation"):
        assert words in page
    assert "E999" not in page and "<script>" not in page and "used 150 tokens" in page
    links = re.findall(r'class="citation" href="([^"#]+)', page)
    assert len(links) == 2 and "800" in client.get(links[1].replace("&amp;", "&")).text
    assert report(comparison) == before


def test_the_api_summarises_sums_tokens_and_withholds_what_quotes_a_revoked_file(comparison, model, api_for, project):
    api, url, model.says = api_for(project), f"/api/v1/comparisons/{comparison.pk}", "It differs [E1]"
    for _ in range(2):
        asked = api.post(f"{url}/answers", {}, "application/json").json()
    let_model_work()
    assert "Summarise" in model.prompt
    assert api.get(f"{url}/model").json()["usage"]["totalTokens"] == 300
    read = api.get(f"{url}/answers/{asked['id']}").json()
    [piece] = read["answer"]["statements"][0]["evidence"]
    assert (read["modelWritten"], read["outdated"], piece["role"], piece["level"]) == (
        True,
        False,
        "source",
        "aggregate",
    )

    submit.retry(Operator.AT_CONSOLE, targets(comparison)[0].job, None)
    assert api.get(f"{url}/answers").json()[0]["outdated"] is True
    assert api.post(f"{url}/answers", {}, "application/json").json()["detail"] == "The comparison is still under way."
    library.revoke(Operator.AT_CONSOLE, project, targets(comparison)[0].job.version.reference)
    assert {(it["state"], it["answer"]) for it in api.get(f"{url}/answers").json()} == {("withheld", None)}

    work()
    api.post(f"{url}/answers", {}, "application/json")
    let_model_work()
    assert "800" not in re.sub(r"evidence-\w+", "", model.prompt)
    assert api.get(f"{url}/answers").json()[0]["state"] == "finished"


def test_when_not_all_fits_each_file_is_heard_and_the_questions_rows_come_first(project):
    rows = [f"item{n},{n}" for n in range(300)]
    made = queue(Operator.AT_CONSOLE, project, *((f"{it}.csv", "id,n\n" + f"{it}\n".join([*rows, ""])) for it in "123"))
    work()
    pieces, left_out = pieces_of(report(made), "What became of item250?", 5000)
    assert sum(len(str(it)) + 1 for it in pieces) <= 5000 and left_out > 500
    assert {it.file_name for it in pieces if "“item250”" in it.text} == {"2.csv", "3.csv"}


def test_a_project_has_so_many_requests_a_day(comparison, model, people, settings, api_for, project, other_project):
    settings.MODEL_DAILY_REQUESTS = 1
    ask_about(people["developer"], comparison)
    Answer.objects.all().delete()
    refusal = api_for(project).post(f"/api/v1/comparisons/{comparison.pk}/answers", {}, "application/json")
    assert (refusal.status_code, refusal.json()["code"]) == (409, "model_limit_reached")
    assert [api_for(it).get("/api/v1/model").json()["requestsLeftToday"] for it in (project, other_project)] == [0, 1]
    Allowance.objects.update(day=timezone.localdate() - timedelta(days=1))
    assert ask_about(people["developer"], comparison).state == "queued"


def test_nothing_is_sent_for_someone_without_the_right_or_while_it_is_off(
    comparison, model, people, settings, signed_in_as
):
    for name in ("viewer", "outsider"):
        with pytest.raises(PermissionDenied):
            ask_about(people[name], comparison)
    ask_about(people["developer"], comparison)
    comparison.project.memberships.filter(user=people["developer"]).delete()
    let_model_work()
    assert "no longer has the right" in Answer.objects.get().error and model.requests == []

    Answer.objects.all().delete()
    settings.MODEL_URL = ""
    assert "model" not in signed_in_as("admin").get(comparison.get_absolute_url()).text.lower()
    with pytest.raises(NotAsked, match="no model"):
        ask_about(people["admin"], comparison)


def test_answers_are_kept_as_long_as_runs(comparison, model, people):
    old, young = (ask_about(people["developer"], comparison) for _ in range(2))
    let_model_work()
    Answer.objects.filter(pk=old.pk).update(finished_at=timezone.now() - timedelta(days=31))
    Tenant.objects.update(retention_days=30)
    apply_retention()
    assert list(Answer.objects.all()) == [young]
