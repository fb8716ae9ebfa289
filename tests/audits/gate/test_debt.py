import pytest
from django.core.exceptions import PermissionDenied

from audits.gate.baselines.debt import accept_as_debt
from audits.gate.baselines.pinning import pin_baseline
from audits.releases.declaring import declare_release, hashes_of
from audits.runs.submit import retry
from tests.support.results import form
from tests.support.runs import finish


def changes(run):
    return run.status, sorted(run.findings.values_list("change", flat=True))


def test_a_blocked_commit_and_its_release_stay_blocked_until_a_person_accepts(judged, policy, project, people):
    policy("gateOn: new")
    judged(form("a.html", "old"), branch="main")
    faulty = form("a.html", "old", "new")
    run = judged(faulty, branch="main", commit="c2")
    release = declare_release(people["developer"], project, "2.0", "production", hashes_of(run))

    assert changes(judged(faulty, branch="main", commit="c2")) == ("blocked", ["new", "persistent"])
    assert finish(retry(people["developer"], run.trace), faulty).status == "blocked"
    assert judged(faulty, branch="next").status == "blocked"
    release.refresh_from_db()
    assert release.state == "blocked"

    with pytest.raises(PermissionDenied):
        accept_as_debt(people["developer"], project, "Later")
    assert accept_as_debt(people["product_owner"], project, "We fix it in May") == 1
    assert judged(faulty, branch="main").status == "passed"
    release.refresh_from_db()
    assert release.state == "approved"


@pytest.mark.parametrize(
    ("rules", "faulty", "status"),
    [
        ("gateOn: new, minimumScore: 99", form("a.html", "one", severity="moderate"), "blocked"),
        ("blockOn: [{change: new}]", form("a.html", "one", severity="moderate"), "blocked"),
        ("gateOn: new", form("b.astro", status="failed", error="Not read."), "incomplete"),
    ],
)
def test_nothing_that_stops_a_run_is_forgiven_for_being_sent_again(judged, policy, rules, faulty, status):
    policy(rules)
    judged(form("a.html"), branch="main")
    assert [judged(faulty, branch="main").status for _ in range(3)] == [status] * 3


def test_a_fault_is_not_forgiven_by_a_rename_or_by_a_run_that_hides_it(judged, policy):
    policy("gateOn: new, environments: {production: {blockOn: [{severity: moderate}]}}")
    judged(form("a.html"), branch="main")
    judged(form("a.html", "one", severity="moderate"), branch="main", profile="minimal")
    renamed = form("b.html", "one", severity="moderate")
    judged(renamed, branch="main")
    assert judged(renamed, branch="main", environment="production").status == "blocked"


def test_the_first_baseline_forgives_a_file_that_is_not_read(judged, policy):
    policy("gateOn: new")
    unread = form("b.astro", status="failed", error="Not read.")
    assert [judged(unread, branch="main").status for _ in range(3)] == ["incomplete", "warned", "warned"]


@pytest.mark.parametrize("where", [{"branch": "main"}, {"trace_id": "upload"}])
def test_a_regression_stays_one_until_it_is_fixed(judged, where):
    faulty = form("a.html", "one", severity="moderate")
    runs = [judged(it, **where) for it in (faulty, form("a.html"), faulty, faulty, faulty)]
    assert [changes(run) for run in runs[2:]] == [("blocked", ["regressed"])] * 3


@pytest.mark.parametrize("where", [{"branch": "main"}, {}, {"trace_id": "pr-1", "branch": "next"}])
def test_under_a_pinned_baseline_a_fault_that_comes_back_has_regressed(judged, policy, project, people, where):
    policy("gateOn: new")
    faulty = form("a.html", "one")
    pin_baseline(people["product_owner"], project, judged(faulty))
    assert changes(judged(faulty, **where)) == ("passed", ["persistent"])
    judged(form("a.html"), **where)
    assert changes(judged(faulty, **where)) == ("blocked", ["regressed"])
    again = judged(faulty, **where)
    assert changes(again) == ("blocked", ["regressed"])

    pin_baseline(people["product_owner"], project, again)
    assert changes(judged(faulty, **where)) == ("passed", ["persistent"])


def test_a_fix_that_is_not_merged_does_not_count_against_other_changes(judged, policy, project, people):
    policy("gateOn: new")
    pin_baseline(people["product_owner"], project, judged(form("a.html", "one"), branch="main"))
    judged(form("a.html"), branch="fixing")
    assert judged(form("a.html", "one"), branch="other").status == "passed"


def test_a_change_to_a_page_is_blocked_for_breaking_an_include_that_it_does_not_audit(audited, policy, signed_in_as):
    policy("gateOn: new")
    page, label = "templates/page.html", '<label for="q">Search</label>'
    files = {page: label + '{% include "field.html" %}', "templates/field.html": '<input id="q"><img src="a.png">'}
    audited(files, paths=list(files), branch="main", commit="c1", quick=True)
    assert audited(files, paths=[page], branch="sound", commit="c2", quick=True).status == "passed"

    broken = files | {page: files[page].replace(label, "")}
    run = audited(broken, paths=[page], branch="broken", commit="c3", quick=True)

    assert changes(run) == ("blocked", ["new"])
    client = signed_in_as("developer")
    assert b"templates/field.html" in client.get(run.trace.get_absolute_url(), follow=True).content
    assert b"templates/field.html" in client.get(run.findings.get().get_absolute_url(), follow=True).content


@pytest.mark.parametrize(("rules", "told"), [("gateOn: new", [False, True, False]), ("gateOn: all", [False] * 3)])
def test_the_first_audit_of_the_target_branch_says_that_it_became_the_baseline(
    judged, policy, signed_in_as, rules, told
):
    policy(rules)
    runs = [judged(form("a.html", "old"), branch=branch) for branch in ("next", "main", "main")]
    client = signed_in_as("viewer")
    assert ["has become the baseline" in client.get(run.get_absolute_url()).text for run in runs] == told
