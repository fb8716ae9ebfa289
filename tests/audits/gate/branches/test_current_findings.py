import pytest
from django.core.exceptions import PermissionDenied

from audits.gate.baselines.pinning import pin_baseline
from audits.models import Branch
from audits.runs.request import RunRequest
from audits.runs.submit import retry, submit
from studio.files.incoming import from_bytes
from tests.support.results import file, form
from tests.support.runs import finish

A, B = form("a.html", "x"), form("b.html", "y", "z")


@pytest.fixture
def main(judged, project):
    project.policy = "validationRules: {gateOn: new}"
    project.save()
    return judged(A, B, branch="main", trace_id="main-1")


def totals(name="main"):
    branch = Branch.objects.get(name=name)
    return branch.score, sorted(branch.findings.values_list("file__path", flat=True))


def test_a_change_is_compared_with_the_target_branch_and_leaves_it_alone(main, judged):
    run = judged(form("a.html", "x", "new"), branch="topic", paths=["a.html"])
    assert list(run.findings.order_by("line").values_list("change", "blocks")) == [("persistent", False), ("new", True)]
    assert totals() == (85, ["a.html", "b.html", "b.html"])


def test_a_run_of_changed_files_does_not_distort_the_totals(main, judged, signed_in_as):
    run = judged(form("a.html"), branch="main", paths=["a.html"])
    assert (run.score, totals()) == (100, (90, ["b.html", "b.html"]))
    assert signed_in_as("viewer").get("/").context["cards"][0].scores == [85, 90]


def test_a_failed_file_keeps_its_findings_and_a_deleted_one_leaves_without_being_fixed(main, judged, signed_in_as):
    run = judged(file(status="failed"), branch="main")
    assert totals() == (90, ["a.html"])
    assert signed_in_as("viewer").get(run.get_absolute_url()).context["ruling"].delta.fixed == 0
    assert judged(A, branch="topic").status == "passed"


def test_only_the_folders_that_were_sent_whole_lose_files(judged):
    judged(form("ui/a.html", "x"), form("ui/b.html", "y"), form("uix/c.html", "z"), branch="main")
    judged(form("ui/a.html", "x"), branch="main", paths=["ui/a.html"], folders=["ui"])
    assert totals()[1] == ["ui/a.html", "uix/c.html"]


def test_a_rename_moves_the_file_and_keeps_its_age(main, judged):
    run = judged(form("c.html", "x"), branch="main", paths=["c.html"])
    assert (run.status, totals()[1]) == ("passed", ["b.html", "b.html", "c.html"])
    assert Branch.objects.get().findings.get(file__path="c.html").first_seen_at == main.sent_at


def test_what_was_fixed_on_the_target_branch_regresses(main, judged, signed_in_as):
    mended = judged(form("a.html"), B, branch="main")
    assert "a.html" in signed_in_as("viewer").get(f"{mended.get_absolute_url()}?tab=fixed").text
    assert judged(A, branch="topic").findings.get().change == "regressed"


def test_a_retry_of_an_old_run_does_not_take_the_branch_back(main, judged, people):
    judged(form("a.html"), branch="main")
    finish(retry(people["developer"], main.trace), A, B)
    assert totals() == (100, [])


def test_a_change_is_never_excused_by_its_own_earlier_run(judged, project):
    project.policy = "validationRules: {gateOn: new}"
    project.save()
    _, second = (judged(A, trace_id="pr-1", branch="topic") for _ in range(2))
    assert (second.status, second.findings.get().change) == ("blocked", "persistent")


def test_a_developer_cannot_set_the_baseline_by_typing_its_name(main, people, project):
    run = submit(people["developer"], project, [from_bytes("c.html", b"<input>")], RunRequest(branch="main"))
    assert finish(run, form("c.html", "q")).status == "blocked"
    assert totals()[1] == ["a.html", "b.html", "b.html"]


def test_a_product_owner_chooses_a_run_as_the_baseline(main, judged, people, project):
    chosen = judged(form("c.html", "q"))
    with pytest.raises(PermissionDenied):
        pin_baseline(people["developer"], project, chosen)
    pin_baseline(people["product_owner"], project, chosen)
    assert (judged(form("c.html", "q")).status, judged(A).status) == ("passed", "blocked")
    pin_baseline(people["product_owner"], project, None)
    assert judged(A).status == "passed"
