import json

import pytest
from bs4 import BeautifulSoup

from compare.models import TargetJob
from compare.runs import library, submit
from studio.files.blobs import store_blobs
from studio.projects.access import Operator
from tests.compare.comparing import report, targets, upload, work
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


@pytest.mark.parametrize(("revenue", "verdict"), [("1240", "contradicts"), ("1250", "unverifiable")])
def test_a_choice_goes_with_run_again_until_its_figures_change(client, finished, revenue, verdict):
    comparison = finished(("a.md", "North had 1,300 in widgets, gadgets and sundry gizmos."), ("b.csv", SALES))
    choose(client, comparison, the_claim(comparison).suggestions[0].id)
    comparison.project.glossary.all().delete()
    data, newer = targets(comparison)[0].job.version.reference, SALES.replace("1240", revenue) + "\n"
    library.add_version(Operator.AT_CONSOLE, comparison.project, data, upload("b.csv", newer))
    again = submit.run_again(Operator.AT_CONSOLE, comparison)
    work()
    assert the_claim(again).verdict == verdict


def test_a_report_whose_only_fault_is_in_its_table_opens_on_the_cells(client, finished):
    text = "North had revenue of 1,240.\n\nRegion|Revenue\n-|-\nNorth|1240\nSouth|999\n"
    job = targets(finished(("a.md", text), ("b.csv", SALES)))[0].job
    assert client.get(job.get_absolute_url()).context["tab"] == "cells"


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
