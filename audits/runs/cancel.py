from django.db import transaction
from django.db.models.functions import Now

from audits.models import Run
from studio.jobs.models import JobState
from studio.projects.access import Actor, require_role
from studio.projects.models import Role

CANCELLED = "Cancelled by {}."


class RunEnded(Exception):
    pass


def cancel(actor: Actor, run: Run) -> Run:
    """Ends the run as incomplete. Its workers find their leases gone within a second, and stop their engines."""
    require_role(actor, run.trace.project, Role.DEVELOPER)
    with transaction.atomic():
        under_way = Run.objects.filter(pk=run.pk, state__in=(JobState.QUEUED, JobState.RUNNING))
        error = CANCELLED.format(actor)
        if not under_way.update(state=JobState.FAILED, cancelled_by=str(actor), error=error, finished_at=Now()):
            raise RunEnded(f"Run {run.number} has already ended.")
        run.refresh_from_db()
        run.record("AuditCancelled", f"Cancelled run {run.number}.", actor)
        run.on_failed()
    run.refresh_from_db()
    return run


def forget(username: str, replacement: str) -> None:
    """Takes an erased person's name off the runs that they cancelled."""
    error = CANCELLED.format(replacement)
    Run.objects.filter(cancelled_by=username).update(cancelled_by=replacement, error=error, reasons=[error])
