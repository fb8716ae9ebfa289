"""Each event that the contract names comes of a real action, and is a timeline entry, a log line and a webhook."""

import io
from datetime import timedelta

import pytest
from django.utils import timezone

from audits.gate.overrides.deciding import approve, decline, expire_overrides, revoke
from audits.models import Override
from audits.releases.declaring import declare_release, hashes_of
from audits.repairs.planning.plans import answer_plan
from audits.repairs.reviewing.engine import repairers
from audits.repairs.reviewing.resending import send_component
from audits.traces.triage.notes import leave_note
from studio.outbox.catalogue import EVENTS
from studio.telemetry.counting import totals
from studio.timeline.models import Event
from tests.access.tables.api import AUDIT
from tests.audits.repairs.working import settle_review
from tests.support.overrides import ask
from tests.support.results import form

PLAN = {"mode": "implementer", "fix_mode": "fe-support"}


@pytest.fixture
def told(hooked, receiver, send, caplog, django_capture_on_commit_callbacks):
    """Runs the action, and gives the names that reached all three places and can be chosen."""

    def names_after(action):
        with django_capture_on_commit_callbacks() as callbacks:
            action()
        for callback in callbacks:
            if callback.__qualname__.startswith("record."):  # the others would wake a worker
                callback()
        send()
        logged = [line.fields["event"] for line in caplog.records if hasattr(line, "fields")]
        assert list(Event.objects.values_list("name", flat=True)) == logged == receiver.types
        return set(logged) & set(EVENTS)

    return names_after


def test_a_pull_request(told, api_for, project):
    post = api_for(project).post
    assert told(lambda: post("/api/v1/events/PullRequestCreated", AUDIT, "application/json")) == {"PullRequestCreated"}


def test_runs_escalation_and_loops(told, judged, people):
    def action():
        for number, field in enumerate(["port", "boat", "port", "port"]):
            judged(form("a.html", field, content=str(number)), trace_id="pr-1", **PLAN)
        leave_note(people["developer"], judged(form("a.html"), trace_id="pr-2").trace, "Looks right")

    assert told(action) >= {
        "ManualValidationRequested",
        "ComponentUpdated",
        "A11yLintResultsGenerated",
        "AccessibilityCheckFailed",
        "AccessibilityCheckPassed",
        "FixPlanLoopDetected",
        "FixEscalated",
        "StudioFeedbackAnnotated",
    }


def test_fixes_and_plans(told, audited, people, project):
    files = {"a.html": '<p>Order</p>\n<button tabindex="3">Pay</button>\n'}

    def action():
        settle_review(audited(files, mode="implementer", fix_mode="auto", quick=True))
        settle_review(run := audited(files, quick=True, **PLAN))
        answer_plan(people["developer"], plan := run.trace.fix_plans.get(), accept=True)
        send_component(people["developer"], plan, io.BytesIO(b"<button>Pay</button>"))

    try:
        assert told(action) >= {"AccessibleComponentSaved", "FixPlanIssued", "FixPlanAccepted", "ComponentGenerated"}
    finally:
        repairers.close()
    counted = totals()
    assert counted["a11y_auto_fixes_total", project.pk, "auto"].value == 1
    assert counted["a11y_fix_plan_issued_total", project.pk, ""].value == 1


def test_overrides(told, judged, people):
    developer, owner = people["developer"], people["product_owner"]

    def action():
        run = judged(form("a.html", "port"))
        decline(owner, ask(developer, run), "Mend it")
        revoke(owner, approve(owner, ask(developer, run)), "It is late")
        Override.objects.filter(pk=ask(owner, run).pk).update(expires_at=timezone.now() - timedelta(seconds=1))
        expire_overrides()

    assert told(action) >= {f"Override{it}" for it in ("Requested", "Declined", "Approved", "Revoked", "Expired")}


def test_releases(told, judged, people, project):
    def action():
        for version, result in enumerate([form("a.html", "port"), form("a.html")]):
            declare_release(people["developer"], project, str(version), "production", hashes_of(judged(result)))

    assert told(action) >= {f"Release{it}" for it in ("IntentDeclared", "Blocked", "Escalated", "Approved")}


def test_a_release_that_no_run_has_audited(told, people, project, receiver, hooked):
    names = told(lambda: declare_release(people["developer"], project, "1.0", "staging", {"a.html": "0" * 64}))
    assert names == {"ReleaseIntentDeclared"}
    data = receiver.requests[0].verified(hooked.secret)["data"]
    assert data.items() >= {"traceId": None, "version": "1.0", "environment": "staging"}.items()
