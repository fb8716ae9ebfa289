import io

import openpyxl
import pytest
from bs4 import BeautifulSoup
from django.core.files.uploadedfile import SimpleUploadedFile

from compare.demo import load_demo
from compare.engine.options import Options
from compare.models import Comparison
from compare.runs import library, submit
from tests.compare.comparing import CHANGED, REPORT, report, targets, upload, work
from tests.compare.files import SALES, word, xlsx

BASE = "/projects/north/shop/comparisons/"


@pytest.fixture
def client(signed_in_as):
    return signed_in_as("developer")


@pytest.fixture
def page(client):
    def get(url, **query):
        response = client.get(url, query or None)
        assert response.status_code == 200
        return BeautifulSoup(response.content, "lxml").main

    return get


def first_target(comparison):
    return targets(comparison)[0].job.get_absolute_url()


def texts(elements):
    return [" ".join(it.text.split()) for it in elements]


def test_the_form_takes_picked_and_uploaded_files(client, developer, project):
    [picked] = library.add_files(developer, project, [upload("b.csv", CHANGED)])
    uploads = {name: SimpleUploadedFile("a.csv", SALES.encode()) for name in ("source_upload", "target_uploads")}
    response = client.post(f"{BASE}new/", uploads | {"targets": [picked.reference], "tolerance": "50", "key": "region"})
    work()
    found = report(comparison := project.comparisons.get())
    assert response.url == comparison.get_absolute_url()
    assert [(it.name, it.comparison.differs) for it in found.targets] == [("b.csv", False), ("a.csv", False)]


@pytest.mark.parametrize(
    ("fields", "cause"),
    [({}, "Choose a source"), ({"tolerance": "a bit"}, "Give an amount"), ({"mapping": "a"}, "then =")],
)
def test_the_form_says_what_is_wrong(client, fields, cause):
    assert cause in client.post(f"{BASE}new/", fields, headers={"HX-Request": "true"}).text


def test_the_cell_diff_is_paged_and_filtered(finished, page):
    source, target = ("id,a,b\n" + "".join(f"{n},{mark},<i>{n}\n" for n in range(60)) for mark in "xy")
    url = first_target(finished(("a.csv", source), ("b.csv", target.replace("<i>7\n", "seven\n") + "60,x,new\n")))

    def keys(**query):
        return texts(page(url, **query).select("tbody th"))

    assert (len(keys()), len(keys(page=2))) == (50, 11)
    assert (keys(change="added"), keys(column="b"), keys(q="<I>59")) == (["60"], ["7"], ["59"])
    assert texts(page(url, column="b").select("del")) == ["x", "<i>7"]


def test_every_citation_opens_its_place(finished, page):
    document = word("Plans are made.", REPORT, table=[["region", "revenue"], ["North", "1,240"], ["East", "510"]])
    comparison = finished(("a.csv", SALES), ("b.docx", document), ("c.csv", CHANGED))
    pages = [
        (it.job.get_absolute_url(), tab) for it in targets(comparison) for tab in ("claims", "cells", "conclusions")
    ]
    links = {a["href"] for url, tab in pages for a in page(url, tab=tab).select('a[href$="#cited"]')}
    cited = {text for link in links for text in texts([page(link.removesuffix("#cited")).select_one("#cited")])}
    assert cited >= {f"Cited: {it}" for it in ("South had revenue of 900.", "760", "800", "510")}


def test_saying_what_a_word_means_adds_to_the_glossary_and_checks_again(finished, page, client, project):
    url = first_target(comparison := finished(("a.md", REPORT), ("b.csv", SALES)))
    assert texts(page(url, verdict="contradicts").select(".claim td")) == ["South", "760"]
    assert report(comparison).targets[0].comparison.claims[1].verdict == "unverifiable"
    client.post(f"{url}link/", {"term": "Widgets", "column": "revenue"})
    work()
    assert texts(page(url, verdict="agrees").select("blockquote")) == ["North had 1,240 in widgets."]
    assert "widgets means revenue" in texts(page(f"{BASE}glossary/").select("li p"))
    client.post(f"{BASE}glossary/", {"forget": "widgets"})
    assert not project.glossary.exists()


def test_the_redline_shows_both_sides(finished, page):
    url = first_target(
        finished(("a.txt", f"Plans are made. {REPORT}"), ("b.txt", f"Plans are made. {REPORT}".replace("900", "950")))
    )
    assert texts(page(url).select("del, ins")) == ["900", "950"]
    assert texts(page(url, show="all").select("tbody tr:first-child td")) == ["Plans are made."] * 2


def test_a_saved_comparison_is_offered_again_on_the_latest_files(finished, page, client, developer, project):
    comparison = finished(("a.csv", SALES), ("b.csv", CHANGED), ignore=["a, b", "c"])
    client.post(f"{comparison.get_absolute_url()}save/", {"name": "Monthly"})
    client.post(
        f"{BASE}files/{comparison.source.reference}/versions/", {"files": SimpleUploadedFile("may.csv", b"a\n1\n")}
    )
    assert "a.csv has changed" in page(comparison.get_absolute_url()).text
    form = page(page("/comparisons/").select_one('[aria-labelledby="saved"] a[href$="again/"]')["href"])
    assert form.select_one("#source [selected]").text.startswith("may.csv")
    assert (form.select_one("[name=ignore]")["value"], len(form.select("[name=targets][checked]"))) == ('"a, b",c', 1)


def test_a_revoked_file_leaves_no_page_or_export_with_its_cells(finished, page, client):
    comparison = finished(("a.csv", SALES), ("b.csv", CHANGED.replace("South", "Secret")))
    url, reference = comparison.get_absolute_url(), targets(comparison)[0].job.version.reference
    export = f"{url}downloads/{reference}-marked.xlsx"
    assert "Rows" in openpyxl.load_workbook(io.BytesIO(client.get(export).content))
    client.post(f"{BASE}files/{reference}/revoke/")
    assert [client.get(it).status_code for it in (export, f"{url}files/{reference}/")] == [404, 404]
    for address in (f"{url}downloads/comparison.json", f"{url}downloads/comparison.md"):
        assert "Secret" not in (text := client.get(address).text) and "The file was not found." in text
    for address in (url, first_target(comparison), f"{url}again/"):
        assert "Secret" not in (text := client.get(address).text) and "b.csv was revoked" in text


def keys_of(comparison):
    return [[table.rows.key for table in it.comparison.tables] for it in report(comparison).targets]


def test_each_sheet_keeps_its_chosen_key_also_when_run_again_on_another_file(finished, page, client, project):
    workbook = xlsx(A=[["id", "name"], [1, "Ann"]], B=[["id", "name"], [1, "Bo"]])
    comparison = finished(("a.xlsx", workbook), ("b.xlsx", workbook))
    for number, columns in enumerate([["name"], ["id", "name"]]):
        sheet = page(first_target(comparison), tab="cells", table=number).select_one("[name=sheet]")["value"]
        client.post(f"{first_target(comparison)}retry/", {"choose_key": "", "sheet": sheet, "column": columns})
        work()
    again = f"{comparison.get_absolute_url()}again/"
    assert "the key “name” for “A”" in page(again).text
    client.post(
        again, {"source": comparison.source.reference, "target_uploads": SimpleUploadedFile("c.xlsx", workbook)}
    )
    work()
    assert keys_of(comparison) == keys_of(project.comparisons.latest("pk")) == [[["name"], ["id", "name"]]]


def test_a_key_chosen_for_one_target_stays_with_that_one_until_another_is_given(finished, client, project):
    comparison = finished(("a.csv", SALES), ("b.csv", SALES), ("c.csv", SALES))
    client.post(f"{first_target(comparison)}retry/", {"choose_key": "", "column": ["stores"]})
    files = {"source": comparison.source.reference, "targets": [it.job.version.reference for it in targets(comparison)]}
    for key, expected in (("", [[["stores"]], [["region"]]]), ("revenue", [[["revenue"]]] * 2)):
        client.post(f"{comparison.get_absolute_url()}again/", files | {"key": key})
        work()
        assert keys_of(project.comparisons.latest("pk")) == expected


def test_the_studio_asks_for_the_order_of_dates(finished, page, client):
    url = first_target(finished(("a.csv", "id,due\n1,03/04/2026\n"), ("b.csv", "id,due\n1,2026-04-03\n")))
    assert page(url).select_one(".banner h2").text == "Could not tell" and "--dates" not in page(url).text
    outcomes = []
    for answer in page(url).select("button[name=dates]"):
        client.post(f"{url}retry/", {"dates": answer["value"]})
        work()
        outcomes.append(page(url).select_one(".banner h2").text)
    assert outcomes == ["No difference", "Differs"]


def test_a_replaced_file_is_flagged_unless_its_versions_are_what_is_compared(page, developer, project):
    old, other = library.add_files(developer, project, [upload("a.csv", SALES), upload("b.csv", SALES)])
    new = library.add_version(developer, project, old.reference, upload("a.csv", CHANGED))
    made = [submit.submit(developer, project, old.reference, [it.reference], Options()) for it in (new, other)]
    work()
    assert ["has changed" in it for it in texts(page("/comparisons/").select("li.row"))] == [True, False]
    assert ["has changed" in page(first_target(it)).text for it in made] == [False, True]


@pytest.mark.parametrize(
    "query", [{"sheet": "none"}, {"cell": "ZZZ9999999999:A0", "from": "-1"}, {"cell": "\0", "from": "²"}]
)
def test_a_place_that_is_not_there_is_no_error(finished, page, query):
    comparison = finished(("a.csv", SALES), ("b.csv", CHANGED))
    assert not page(f"{comparison.get_absolute_url()}files/{comparison.source.reference}/", **query).select("#cited")


def test_the_demo_shows_each_kind_of_pair_once(db):
    load_demo()
    load_demo()
    work()
    assert [[it.outcome for it in targets(each)] for each in Comparison.objects.order_by("pk")] == [
        ["differs"],
        ["differs"],
        ["differs"] * 3,
    ]
