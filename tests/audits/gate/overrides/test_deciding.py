from datetime import timedelta

import pytest
from django.core.exceptions import PermissionDenied, ValidationError
from django.utils import timezone

from audits.gate.overrides.deciding import approve, decline, expire_overrides, revoke
from audits.gate.standing import gate_of
from audits.models import Override, Trace
from tests.support.overrides import BLOCKED, OVERRIDDEN, ask, gate
from tests.support.results import file, form

TWO = form("a.html", "x", "y")


@pytest.fixture
def run(judged):
    return judged(form("a.html", "x"), trace_id="pr-1")


@pytest.fixture
def regulated(project):
    project.tenant.is_regulated, project.tenant.compliance_contacts = True, "law@example.com\nrisk@example.com"
    project.tenant.save()


def test_a_request_opens_the_gate_only_once_approved_and_until_revoked(run, people, api_for, project):
    override = ask(people["developer"], run)
    assert gate(run) == BLOCKED

    approve(people["product_owner"], override)
    answer = api_for(project).get("/api/v1/traces/pr-1/gate").json()
    assert answer == {"traceId": "pr-1", "a11yStatus": "override", "violations": 0, "approved": True}
    assert run.trace.runs.get().status == "blocked", "the run itself never changes"

    revoke(people["admin"], override, "It was not true")
    assert gate(run) == BLOCKED
    assert list(project.tenant.chain.entries.filter(trace="pr-1").order_by("number").values_list("action", "why")) == [
        ("OverrideRequested", "The vendor mends it in May"),
        ("OverrideApproved", "The vendor mends it in May"),
        ("OverrideRevoked", "It was not true"),
    ]


def test_a_declined_request_stays_declined(run, people):
    override = ask(people["developer"], run)
    with pytest.raises(ValidationError, match="says why"):
        decline(people["admin"], override, " ")
    decline(people["admin"], override, "Mend it")
    assert people["developer"].notices.get().text == "Override 1 was declined, for “This field has no label” in a.html."
    with pytest.raises(ValidationError, match="already declined"):
        approve(people["admin"], override)


@pytest.mark.parametrize(
    "terms", [{"reason": " "}, {"risk_accepted": False}, {"expires_at": timezone.now() - timedelta(days=1)}]
)
def test_a_request_needs_a_reason_a_ground_and_a_future(run, people, terms):
    with pytest.raises(ValidationError):
        ask(people["developer"], run, **terms)


def test_a_double_click_makes_one_request(run, people):
    assert ask(people["developer"], run) == ask(people["developer"], run)


@pytest.mark.parametrize(
    ("scope", "now", "other_trace"),
    [("finding", BLOCKED, BLOCKED), ("module", OVERRIDDEN, OVERRIDDEN), ("trace", OVERRIDDEN, BLOCKED)],
)
def test_what_each_scope_covers_and_that_none_covers_a_new_finding(judged, people, scope, now, other_trace):
    run = judged(TWO, trace_id="pr-1")
    ask(people["product_owner"], run, scope=scope)

    assert gate(run) == now
    assert gate(judged(TWO, trace_id="pr-2")) == other_trace
    assert gate(judged(form("a.html", "x", "y", "z"), trace_id="pr-1")) == BLOCKED


def test_an_override_reaches_other_open_traces_but_no_other_project(run, judged, people, other_project):
    sibling, stranger = judged(form("a.html", "x")), judged(form("a.html", "x"), to=other_project)
    ask(people["admin"], run)
    assert (gate(sibling), gate(stranger)) == (OVERRIDDEN, BLOCKED)


def test_expiry_blocks_again_even_as_old_debt(run, judged, people, project):
    project.policy = "validationRules: {gateOn: new}"
    project.save()
    ask(people["admin"], run, expires_at=timezone.now() + timedelta(days=1))
    judged(form("a.html", "x"), branch="main")
    later = judged(form("a.html", "x"), trace_id="pr-2")
    assert gate(later) == OVERRIDDEN

    Override.objects.update(expires_at=timezone.now())
    assert not gate_of(later.trace).approved, "before anything has marked it expired"
    expire_overrides()

    assert (gate(later), Override.objects.get().state) == (BLOCKED, "expired")


def test_ignore_and_retry_audits_again_once_approved(run, people):
    override = ask(people["developer"], run, retries_when_approved=True)
    assert run.trace.runs.count() == 1
    approve(people["admin"], override)
    assert (run.trace.runs.count(), gate(run)) == (2, ("pending", False))


def test_a_regulated_tenant_needs_a_second_person_and_copies_its_contacts(regulated, run, people, mail):
    override = ask(people["admin"], run)
    with pytest.raises(PermissionDenied):
        approve(people["admin"], override)
    approve(people["product_owner"], override)

    assert gate(run) == OVERRIDDEN
    assert [it.to for it in mail] == [["law@example.com"], ["risk@example.com"]] * 2
    assert "The vendor mends it in May" in mail[-1].body


def test_a_new_comment_becomes_one_request_and_needs_two_people_where_regulated(regulated, judged, people):
    commented = form("a.html", "x", kind="suppressed")
    judged(commented, trace_id="pr-1")
    run = judged(commented, trace_id="pr-1")
    override = Override.objects.get()
    assert (gate(run), override.reason) == (BLOCKED, "It goes next week")

    approve(people["admin"], override)
    assert gate(run) == BLOCKED
    approve(people["product_owner"], override)
    assert gate(run) == OVERRIDDEN


def test_a_comment_on_the_target_branch_counts(judged):
    commented = form("a.html", "x", kind="suppressed")
    assert [judged(commented, branch=name).status for name in ("main", "topic")] == ["passed", "passed"]
    assert not Override.objects.exists()


def test_a_comment_that_an_override_let_in_ends_with_it(judged, people):
    commented = form("a.html", "x", kind="suppressed")
    judged(commented, branch="topic")
    override = approve(people["admin"], Override.objects.get())
    merged = judged(commented, branch="main")
    revoke(people["admin"], override, "Next week has come")
    assert gate(merged) == gate(judged(commented, branch="other")) == BLOCKED


def test_the_switch_lifts_the_whole_gate_but_never_in_production(judged, people):
    run = judged(TWO, file(path="b.html", status="failed"), trace_id="pr-1", environment="staging")
    with pytest.raises(PermissionDenied):
        ask(people["product_owner"], run, scope="gate")
    ask(people["admin"], run, scope="gate")
    assert gate(run) == OVERRIDDEN

    live = judged(TWO, trace_id="pr-1", environment="Production")
    assert gate(live) == BLOCKED
    with pytest.raises(ValidationError, match="production"):
        ask(people["admin"], live, scope="gate")


def test_a_held_trace_is_not_approved_and_its_page_says_why(judged, signed_in_as):
    run = judged(form("a.html"))
    Trace.objects.update(held_because="Repairs went round in a loop.")
    assert gate(run) == ("passed", False)
    assert "Repairs went round in a loop." in signed_in_as("viewer").get(run.trace.get_absolute_url()).text
