import pytest
from django.core.exceptions import PermissionDenied

from audits.gate.standing import gate_of
from audits.models import Trace
from audits.repairs.artifacts import retry_annotations
from audits.repairs.errors import Refused
from audits.repairs.planning.retries import count_attempt, retries_of, review_loop
from tests.audits.repairs.samples import events
from tests.support.results import form

PLAN = {"mode": "implementer", "fix_mode": "fe-support"}


@pytest.fixture
def push(judged):
    """A run of one file, with a finding for each field that is named."""
    return lambda *fields, version="", **request: judged(
        form("a.html", *fields, content=version), trace_id="pr-1", **request
    )


def test_the_fourth_failure_in_a_row_escalates_once_and_a_pass_ends_it(push):
    runs = [push("port", version=str(number), **PLAN) for number in range(5)]

    assert retry_annotations(runs[2])["nextAction"] != "escalate"
    assert retry_annotations(runs[3]) == {
        "retryCount": 3,
        "failedAttempts": 4,
        "lastAttemptStatus": "blocked",
        "lastFixMode": "fe-support",
        "nextAction": "escalate",
        "requiresOverride": False,
    }
    assert events(runs[0].trace).count("FixEscalated") == 1
    assert not Trace.objects.get().held_because, "staying on the same findings is no loop"
    assert retry_annotations(push()).items() >= {"failedAttempts": 0, "nextAction": "merge"}.items()


def test_returning_to_earlier_findings_locks_the_gate_until_an_owner_has_reviewed_it(push, people):
    push("port", **PLAN)
    push("boat")
    push("port", version="again")
    last = push()

    trace = Trace.objects.get()
    assert "Run 3 has exactly the findings of run 1" in trace.held_because
    assert events(trace).count("FixPlanLoopDetected") == 1
    assert (last.status, gate_of(trace).approved) == ("passed", False)
    assert retry_annotations(last)["nextAction"] == "review-loop"

    with pytest.raises(PermissionDenied):
        review_loop(people["developer"], trace, "Looks fine")
    with pytest.raises(Refused, match="Say what you found"):
        review_loop(people["product_owner"], trace, " ")
    review_loop(people["product_owner"], trace, "Two generators were at odds")
    assert gate_of(Trace.objects.get()).approved
    with pytest.raises(Refused, match="not locked"):
        review_loop(people["product_owner"], trace, "Again")


def test_pushes_to_a_trace_that_nobody_asked_fixes_for_are_not_attempts(push):
    runs = [push(field) for field in ("port", "boat", "port")]

    assert not Trace.objects.get().held_because
    assert retry_annotations(runs[-1]) == {}


@pytest.mark.parametrize(("name", "failures"), [("a.docx", 0), ("a.html", 5)])
def test_rounds_that_leave_a_document_fewer_findings_are_no_failed_attempts(judged, name, failures):
    for left in range(5, 0, -1):
        run = judged(form(name, *"vwxyz"[:left]), trace_id="drive")
        count_attempt(run)
    assert retries_of(run).failures == failures
