import json

import pytest
from bs4 import BeautifulSoup

from compare.models import TargetJob
from studio.files.blobs import store_blobs
from tests.compare.comparing import report, targets, work
from tests.compare.files import SALES

WRONG = "North had 1,300 in widgets."


@pytest.fixture
def client(signed_in_as):
    return signed_in_as("developer")


@pytest.fixture
def comparison(finished):
    return finished(("a.md", WRONG), ("b.csv", SALES))


def the_claim(comparison):
    return report(comparison).targets[0].comparison.claims[0]


def choose(client, comparison, choice):
    url = f"{targets(comparison)[0].job.get_absolute_url()}choose/"
    return client.post(url, {"claim": the_claim(comparison).id, "choice": choice}, follow=True)


def test_choosing_cells_gives_the_verdict_and_teaches_the_glossary(client, comparison, project):
    assert targets(comparison)[0].outcome == "partial"
    page = BeautifulSoup(choose(client, comparison, the_claim(comparison).suggestions[0].id).content, "lxml")
    assert "revenue for north is 1,240" in page.select_one(".suggestion[aria-pressed=true]").text.lower()
    assert (the_claim(comparison).verdict, targets(comparison)[0].outcome) == ("contradicts", "differs")
    assert report(comparison).reduction.differing == [targets(comparison)[0].job.version.reference]
    assert list(project.glossary.values_list("term", "column")) == [("widgets", "revenue")]


def test_undoing_reopens_the_claim_and_forgets_the_word(client, comparison, project):
    before = report(comparison)
    choose(client, comparison, the_claim(comparison).suggestions[0].id)
    choose(client, comparison, "")
    assert (report(comparison), project.glossary.exists()) == (before, False)


def test_a_choice_outlasts_a_retry(client, comparison):
    choose(client, comparison, "none")
    client.post(f"{targets(comparison)[0].job.get_absolute_url()}retry/")
    work()
    assert (the_claim(comparison).verdict, the_claim(comparison).confirmed) == ("unverifiable", "none")


def test_a_choice_that_was_not_offered_changes_nothing(client, comparison):
    assert b"out of date" in choose(client, comparison, "0123456789ab").content
    assert TargetJob.objects.count() == 1


def test_a_result_from_before_suggestions_still_opens(client, comparison, project):
    job = targets(comparison)[0].job
    stored = json.loads(job.result.read())
    del stored["suggestedCells"]
    for field in ("id", "span", "suggestions", "confirmed"):
        del stored["target"]["comparison"]["claims"][0][field]
    [blob] = store_blobs(project.tenant, [json.dumps(stored).encode()])
    TargetJob.objects.filter(pk=job.pk).update(result=blob)
    page = BeautifulSoup(client.get(job.get_absolute_url()).content, "lxml")
    assert (page.select_one(".claim blockquote").text, page.select("[data-choose], [data-open]")) == (WRONG, [])


def test_a_report_without_tables_has_no_table_figures_to_check(comparison):
    found = report(comparison).targets[0].comparison
    assert ([it.what for it in found.checked], found.warnings) == (["claim"], [])
