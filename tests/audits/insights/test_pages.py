import io
import random

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from openpyxl import load_workbook

from audits.insights.views.project import TABS
from studio.projects.models import Project
from tests.audits.analysis.insights.made import document, fault, markup

PAGE = "/projects/north/shop/insights/"
LABEL, ALT, LIST = fault("label"), fault("image-alt"), fault("list")
EVERY_PAGE = ["/insights/", *(f"{PAGE}?tab={tab}" for tab in TABS)]


def library(size, seed=0):
    chance, faults = random.Random(seed), [LABEL, ALT, LIST, fault("link-name")]
    pages = [markup(f"part {n % 14}/a&b{n}.html", *chance.choices(faults, k=chance.randint(0, 3))) for n in range(size)]
    return [*pages, document("a.docx", fault("DOCX-E001"))]


def cells(page, name):
    return [
        [cell.text.strip() for cell in row.find_all(["th", "td"])] for row in page.select(f"#{name}-table tbody tr")
    ]


@pytest.mark.parametrize("query", ["", "&severity=critical&format=html"])
def test_each_cell_leads_to_exactly_its_findings(ran, visit, query):
    ran(*library(36, seed=1), weeks_ago=2)
    ran(*library(4, seed=2), paths=[it.path for it in library(4)], weeks_ago=1)
    ran(*library(40))
    for address, name in [(PAGE, "files"), (PAGE, "folders"), ("/insights/", "weeks"), ("/insights/", "tenants")]:
        links = visit(f"{address}?tab=heatmaps{query}").select(f"#{name}-table td a")
        assert len(links) >= 3
        for link in {*links[:2], *links[-2:]}:
            assert len(visit(link["href"]).select(".rows > li")) == int(link.text)


def test_a_rate_is_per_file_checked_and_not_checked_is_not_zero(ran, visit):
    ran(markup("ui/a.html", LIST, LIST, LIST), markup("ui/b.html"), markup("x/c.html", status="failed", error="No."))
    assert cells(visit(f"{PAGE}?tab=heatmaps"), "files") == [
        ["ui/a.html", "3"],
        ["ui/b.html", "0"],
        ["x/c.html", "Not checked"],
    ]
    page = visit(f"{PAGE}?tab=heatmaps&measure=rate")
    assert cells(page, "folders") == [["ui/ 2 files", "1.5"], ["x/ 1 file", "Not checked"]]
    assert cells(page, "weeks") == [["Shop", *["Not checked"] * 7, "1.5"]]


def test_each_person_sees_only_their_tenants_and_projects(ran, visit, signed_in_as, people, project, other_project):
    ran(markup("a.html", LIST))
    ran(markup("secret.html", LIST, LIST), to=Project.objects.create(tenant=project.tenant, slug="hr", name="HR"))
    ran(markup("rival.html", LIST, LIST, LIST, LIST), to=other_project)
    assert cells(visit("/insights/"), "tenants") == [["North", "1"]]
    assert cells(visit("/insights/", "outsider"), "tenants") == [["South", "4"]]
    assert "secret" not in visit("/insights/tenants/north/findings/").text
    for address in (PAGE, f"{PAGE}findings/", f"{PAGE}exports/scorecard.csv", "/insights/tenants/north/findings/"):
        assert signed_in_as("outsider").get(address).status_code == 404
    people["admin"].administered_tenants.add(project.tenant, other_project.tenant)
    assert cells(visit("/insights/", "admin"), "tenants") == [["North", "3"], ["South", "4"]]


def test_fix_first_leads_to_the_findings_and_to_the_review(ran, visit):
    faint = fault("color-contrast", cause="--muted")
    run = ran(markup("a.html", faint, fault("color-contrast")), markup("b.html", faint))
    findings, fix = visit(PAGE).select(".ranked li:first-child a")
    assert findings.text == "2 findings in 2 files, overall score +3"
    assert visit(findings["href"]).h1.text == "2 findings in 2 files"
    assert fix["href"] == f"{run.get_absolute_url()}review/?rule=color-contrast"
    assert visit(fix["href"], "developer").h1


def test_the_queries_are_as_many_for_a_long_history_and_read_no_old_run(ran, signed_in_as, project):
    def queries():
        with CaptureQueriesContext(connection) as captured:
            assert {client.get(address).status_code for address in EVERY_PAGE} == {200}
        return [query["sql"] for query in captured]

    client = signed_in_as("viewer")
    ran(*library(3), weeks_ago=5)
    few = queries()
    for weeks_ago in (3, 2, 1):
        second = Project.objects.create(tenant=project.tenant, slug=f"p{weeks_ago}", name="Another")
        second.memberships.create(user=project.memberships.get(role="viewer").user, role="viewer")
        ran(*library(60, seed=weeks_ago), weeks_ago=weeks_ago)
        ran(*library(2), to=second)
    assert len(queries()) == len(few)
    assert not any("storedfinding" in sql for sql in few)


def test_with_no_audit_or_none_that_worked_no_page_claims_a_pass(ran, visit):
    assert all("Nothing to analyse yet" in visit(address).text for address in EVERY_PAGE)
    ran(markup("<b>a.html", status="failed", error="It is not text."))
    assert not any("No automated failures" in visit(address).text for address in EVERY_PAGE)
    coverage = visit(PAGE).select_one("[aria-labelledby=coverage]").text
    assert "Analysed 0 of 1 file" in coverage
    assert "<b>a.html" in coverage
    assert "Not analysed. It is not text." in coverage


@pytest.mark.parametrize("query", ["severity=grave", "weeks=x", "environment=%00", "page=x&tab=scorecard", "tab=../x"])
def test_a_wrong_filter_is_left_out(ran, visit, query):
    ran(markup("a.html", LABEL))
    assert "Analysed 1 of 1 file" in visit(f"{PAGE}?{query}").text


def test_an_export_holds_each_files_latest_state(ran, signed_in_as):
    ran(markup("a.html", LABEL, ALT), markup("b.html", LIST))
    ran(markup("a.html", LABEL), paths=["a.html"])
    response = signed_in_as("viewer").get(f"{PAGE}exports/scorecard.xlsx")
    assert response["Content-Disposition"].startswith("attachment")
    assert [row[:9] for row in load_workbook(io.BytesIO(response.content))["Scorecard"].values][1:] == [
        ("a.html", "HTML", "audited", 90, "A", 1, 0, None, 10),
        ("b.html", "HTML", "audited", 97, "A", 0, 1, None, None),
    ]
