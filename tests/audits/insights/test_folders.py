from importlib import import_module

import pytest
from django.apps import apps

from audits.engine.findings import NotChecked
from audits.gate.overrides.exceptions_file import export_exceptions, import_exceptions
from audits.gate.ruling import ruling_of
from audits.insights.models import FileState, Rollup
from audits.models import Answer, Assignment, Branch, BranchFile, CurrentFinding, Override, Run
from audits.runs.submit import retry
from audits.traces.triage.answers import answer_to, settle
from audits.traces.triage.owners import assign, open_assignments
from studio.files.blobs import store_blobs
from tests.audits.analysis.insights.made import document, fault, markup
from tests.support.overrides import BLOCKED, OVERRIDDEN, PASSED, ask, gate
from tests.support.results import form
from tests.support.runs import finish

ALT, TITLE = fault("DOCX-E001"), fault("DOCX-E004")


def word(path, *faults):
    result = document(path if path.endswith("x") else f"{path}x", *faults)
    result.path, result.digest = path, f"{path} {len(faults)}"
    return result


@pytest.fixture
def upload(queue):
    def send(name, *results, **request):
        return finish(queue({f"{name}/{it.path}".lstrip("/"): it.digest for it in results}, **request), *results)

    return send


def progress(run):
    delta = ruling_of(run).delta
    return delta.fixed, delta.new, delta.persistent, delta.regressed


def test_unrelated_folders_keep_their_own_files_and_owners(upload, insights, people, visit):
    parks = upload("Parks", word("report.docx", ALT, ALT, ALT, TITLE))
    assign(people["developer"], parks.findings.get(rule_id="DOCX-E004"), people["developer"], None)
    upload("Housing", word("report.docx", TITLE))
    roads = upload("Roads", word("report.docx"))

    assert ruling_of(roads).baseline is None
    assert (insights()["findings"]["critical"], insights()["verdict"]) == (5, "blocked")
    assert insights(source="Roads")["overallScore"]["score"] == 100
    assert [it["findings"]["critical"] for it in insights()["trend"]] == [4, 5, 5]
    assert [finding.run for _, finding in open_assignments(people["developer"], 5)] == [parks]
    page = "/projects/north/shop/insights/"
    assert "Housing/report.docx" in visit(f"{page}?tab=scorecard").text
    assert visit(page).find("a", href=lambda it: it and it.startswith(f"{parks.get_absolute_url()}review/"))
    assert "5 findings in 2 files" in visit(f"{page}findings/").text


def test_a_namesake_with_other_files_is_another_folder(upload):
    upload("Documents", word("report.docx", ALT), word("a.docx"), word("b.docx"))
    other = [word("report.docx"), word("c.docx"), word("d.docx")]
    assert [upload("Documents", *other).folder for _ in range(2)] == ["Documents (2)"] * 2


def test_only_a_folder_that_comes_whole_loses_files(upload):
    upload("Parks", word("a.docx", ALT), word("b.docx", ALT), word("c.docx", ALT))
    assert progress(upload("", word("a.docx"), word("b.docx"))) == (2, 0, 0, 0)
    assert progress(upload("Copy", word("a.docx", ALT), folder="parks")) == (0, 0, 0, 1)
    assert BranchFile.objects.count() == 3
    assert progress(upload("Parks", word("a.docx", ALT), word("b.docx"))) == (0, 0, 0, 1)
    assert BranchFile.objects.count() == 2
    assert upload("", word("a.docx")).folder != "Parks", "one common name proves nothing"


def test_an_audit_of_main_leaves_the_documents_and_their_progress(upload, ran, insights, visit):
    upload("Parks", word("a.docx", ALT, TITLE))
    ran(markup("a.html", fault("label")))
    assert progress(upload("Parks", word("a.docx", ALT))) == (1, 0, 1, 0)
    trial = upload("site", markup("a.html", fault("label")))

    assert ruling_of(trial).baseline == "main"
    assert (insights()["folders"], insights()["findings"]["critical"]) == (["Parks"], 2)
    assert "main and Parks" in visit("/insights/").text


@pytest.mark.parametrize("rules", ["{gateOn: new}", "{blockOn: [{change: new}]}"])
def test_sending_a_folder_again_forgives_nothing(upload, project, rules):
    project.policy = f"validationRules: {rules}"
    project.save()
    assert [upload("Parks", word("a.docx", ALT)).status for _ in range(3)] == ["blocked"] * 3


@pytest.mark.parametrize("name", ["a.docx", "a (2).docx"])
def test_a_converted_file_keeps_its_history_and_its_owner(upload, people, project, insights, name):
    first, developer = upload("Parks", word("a.doc", ALT, TITLE)), people["developer"]
    assign(developer, first.findings.get(rule_id="DOCX-E001"), developer, None)
    [converted] = store_blobs(project.tenant, [b"converted"])

    second = finish(retry(developer, first.trace, {"a.doc": converted}, {"a.doc": name}), word(name, ALT))

    assert progress(second) == (1, 0, 1, 0)
    assert insights()["insights"]["coverage"]["total"] == 1
    assert [finding.file.path for _, finding in open_assignments(developer, 5)] == [name]


@pytest.mark.parametrize(("unknown", "fixed"), [(["C9"], 1), (["B2"], 0), ([], 0)])
def test_unknown_colours_hide_a_fix_only_where_they_are(upload, unknown, fixed):
    upload("Parks", word("a.docx", fault("OFFICE-X001", location="B2")))
    after = word("a.docx")
    after.not_checked = [NotChecked(check="contrast", reason="A gradient", places=unknown)]
    assert progress(upload("Parks", after))[0] == fixed


def test_the_migration_sorts_earlier_uploads_into_folders(upload, insights, people):
    parks = upload("Parks", word("a.docx", ALT, TITLE), title="Parks")
    assign(people["developer"], parks.findings.first(), people["developer"], None)
    upload("Housing", word("b.docx", ALT), title="Housing")
    shared = Branch.objects.get(folder="Housing")  # as a release stored them
    FileState.objects.update(rollup=shared.rollups.get())
    Rollup.objects.update(summary=None, slices=None)
    BranchFile.objects.update(branch=shared, unforgiven={})
    CurrentFinding.objects.update(branch=shared)
    Branch.objects.exclude(pk=shared.pk).delete()
    for model in (Branch, Run, Assignment):
        model.objects.update(folder="")

    import_module("audits.migrations.0007_uploads_into_folders").split_uploads(apps, None)
    import_module("audits.insights.migrations.0002_rollups_by_folder").split_rollups(apps, None)

    assert [insights(source=it)["findings"]["critical"] for it in ("Parks", "Housing", "")] == [2, 1, 3]
    assert insights()["trend"][-1]["findings"]["critical"] == 3
    assert len(open_assignments(people["developer"], 5)) == 1
    assert progress(upload("Parks", word("a.docx", ALT))) == (1, 0, 1, 0)


def test_exports_give_the_four_counts_and_follow_the_severity_filter(upload, signed_in_as):
    def exported(name):
        return signed_in_as("viewer").get(f"/projects/north/shop/insights/exports/{name}").content.decode("utf-8-sig")

    heading = fault("DOCX-E003")
    upload("Parks", word("a.docx", ALT, TITLE, heading))
    upload("Parks", word("a.docx", ALT, heading, heading))
    upload("Housing", word("a.docx", ALT))

    assert "| Fixed | New | Still open | Came back |\n| --- | --- | --- | --- |\n| 1 | 1 | 2 | 0 |" in exported(
        "audit-report.md"
    )
    moderate = exported("audit-report.md?severity=moderate")
    assert "| 0 | 1 | 1 | 0 |" in moderate and "Only moderate findings" in moderate and "E001" not in moderate
    header, *rows = exported("scorecard.csv?severity=critical").splitlines()
    assert header.endswith("Grade,Critical,Change,Note,Fixed,New,Still open,Came back")
    assert [row.split(",")[-4:] for row in sorted(rows)] == [[""] * 4, ["1", "0", "1", "0"]]


def test_a_runs_report_is_named_after_its_folder_and_has_its_trend(upload, signed_in_as):
    upload("Parks", word("a.docx", ALT, TITLE))
    upload("Housing", word("a.docx"))
    run = upload("Parks", word("a.docx", ALT))
    report = signed_in_as("viewer").get(f"{run.get_absolute_url()}downloads/audit-report.html").text
    assert f"<h1>Accessibility report: {run.trace.project}, Parks</h1>" in report
    assert "the average score has gone from 80 to 90" in report


FOLDERS = "/projects/north/shop/settings/folders/"


@pytest.mark.parametrize("name", ["report.docx", "index.html"])
def test_an_override_stays_with_its_folders_file_and_exact_copies(upload, people, name):
    ask(people["product_owner"], upload("Parks", form(name, "x")))

    assert gate(upload("Housing", form(name, "x", content="other"))) == BLOCKED
    assert gate(upload("Archive", form(name, "x"))) == OVERRIDDEN
    assert gate(upload("Parks", form(name, "x", content="edited"))) == OVERRIDDEN


def test_an_override_on_an_upload_of_a_page_holds_in_its_repository(upload, judged, people):
    judged(form("a.html"), branch="main")
    ask(people["product_owner"], upload("site", form("a.html", "x")))

    assert gate(upload("site-v2", form("a.html", "x", content="edited"))) == OVERRIDDEN
    assert gate(judged(form("a.html", "x", content="again"), branch="next")) == OVERRIDDEN


def test_an_exported_override_keeps_its_folder(upload, people, project):
    ask(people["product_owner"], upload("Parks", form("report.docx", "x")))
    exported = export_exceptions(project)
    Override.objects.all().delete()

    [imported] = import_exceptions(people["product_owner"], project, exported).overrides

    assert imported.folder == "Parks"


def test_an_answer_stays_with_its_folder(upload, people):
    def asking(digest):
        result = form("report.docx", "x", kind="needs_review")
        result.digest = digest
        return result

    settle(people["developer"], upload("Parks", asking("1")).findings.get(), False, "It has no header")
    housing = upload("Housing", asking("2"))

    assert answer_to(housing.findings.get()) is None
    assert (housing.findings.get().kind, gate(upload("Parks", asking("3")))) == ("review", BLOCKED)


def test_the_migration_places_decisions_that_served_one_folder(upload, people):
    parks = upload("Parks", form("a.docx", "x"), form("b.docx", "y", kind="needs_review"))
    ask(people["product_owner"], parks)
    settle(people["developer"], parks.findings.get(kind="review"), True, "Fine")
    upload("Housing", form("b.docx", "y", kind="needs_review"))
    for model in (Override, Answer):
        model.objects.update(folder="")

    import_module("audits.migrations.0009_place_earlier_decisions").place_decisions(apps, None)

    assert (Override.objects.get().folder, Answer.objects.get().folder) == ("Parks", "")


def test_files_that_an_older_trace_carries_over_are_no_progress_of_the_folder(upload, queue, insights):
    older = upload("Parks", word("a.docx"), word("b.docx", ALT, TITLE))
    upload("Parks", word("a.docx", ALT), word("b.docx", ALT, TITLE))

    finish(queue({"b.docx": "new"}, trace_id=older.trace.trace_id), word("a.docx"), word("b.docx", ALT))

    assert (insights()["remediationDelta"]["fixed"], insights()["findings"]["critical"]) == (1, 2)


def test_a_renamed_folder_keeps_its_progress_and_its_overrides(upload, people, signed_in_as, insights):
    ask(people["product_owner"], upload("Parks", form("a.docx", "x", "y")))
    upload("Housing", word("b.docx", ALT))
    address, owner = f"{FOLDERS}{Branch.objects.get(folder='Parks').pk}/rename/", signed_in_as("product_owner")

    assert "already" in owner.post(address, {"new_name": "housing"}).text
    owner.post(address, {"new_name": "Green spaces"})

    assert insights()["folders"] == ["Green spaces", "Housing"]
    again = upload("Green spaces", form("a.docx", "x"))
    assert (gate(again), progress(again)[0]) == (OVERRIDDEN, 1)


def test_a_removed_folder_counts_nowhere_and_leaves_nothing_to_a_namesake(upload, people, signed_in_as, insights):
    parks = upload("Parks", form("a.docx", "x", "y"))
    ask(people["product_owner"], parks)
    assert gate(upload("Housing", word("b.docx"))) == PASSED
    owner = signed_in_as("product_owner")

    owner.post(f"{FOLDERS}{Branch.objects.get(folder='Parks').pk}/remove/", {"reason": "Sent twice"})

    assert (insights()["folders"], insights()["findings"]["critical"]) == (["Housing"], 0)
    assert owner.get("/").context["waiting_count"] == 0
    assert owner.get(parks.get_absolute_url()).status_code == 200
    assert gate(upload("Parks", form("a.docx", "x"))) == BLOCKED


def test_a_folder_is_not_changed_while_it_is_audited(upload, queue, signed_in_as):
    upload("Parks", word("a.docx"))
    queue({"Parks/a.docx": "new"})
    address = f"{FOLDERS}{Branch.objects.get().pk}/remove/"

    assert "under way" in signed_in_as("product_owner").post(address, {"reason": "Old"}).text
    assert Branch.objects.exists()


def test_home_lists_a_folder_once_however_often_it_was_sent(upload, signed_in_as):
    runs = [upload("Parks", word("a.docx", ALT), word("b.docx", ALT)) for _ in range(3)]
    assert list(signed_in_as("viewer").get("/").context["waiting"]) == [runs[-1].trace]
