"""One action on several findings of a run. It is done for all of them, or for none."""

from collections.abc import Collection
from datetime import date

from django.core.exceptions import ValidationError
from django.db import transaction

from audits.gate.reconsidering import reconsider
from audits.models import Assignment, Run
from audits.shared.lookup import get_findings
from audits.traces.triage.answers import record_answer
from studio.notices.sending import notify
from studio.phrases import counted
from studio.projects.access import Actor, has_role, lock_project, require_role
from studio.projects.models import Role, User

MAX_SETTLED = 500  # each answer is an entry of its own in the audit trail


@transaction.atomic
def assign_all(actor: Actor, run: Run, numbers: Collection[int], owner: User | None, due: date | None) -> None:
    """The owner is told once, however many findings there are."""
    project = run.trace.project
    require_role(actor, project, Role.DEVELOPER)
    lock_project(project)
    fingerprints = {it.fingerprint for it in get_findings(run.findings.all(), numbers, "are not in this run")}
    if owner is None:
        if due:
            raise ValidationError("A due date needs an owner.")
        project.assignments.filter(fingerprint__in=fingerprints, folder=run.folder).delete()
        return
    if not has_role(owner, project, Role.DEVELOPER):
        raise ValidationError("The owner must be a developer in this project, or more.")
    Assignment.objects.bulk_create(
        (Assignment(project=project, fingerprint=it, folder=run.folder, owner=owner, due=due) for it in fingerprints),
        update_conflicts=True,
        unique_fields=["project", "fingerprint", "folder"],
        update_fields=["owner", "due"],
    )
    findings, by_when = counted(len(fingerprints), "finding"), f", due {due.isoformat()}" if due else ""
    run.record("FindingAssigned", f"Gave {findings} an owner{by_when}.", actor, moduleId=None)
    if owner != actor:
        notify([owner], project, f"You own {findings} in {run.trace}{by_when}.", run.get_absolute_url())


@transaction.atomic
def settle_all(user: User, run: Run, numbers: Collection[int], passes: bool, note: str) -> None:
    project = run.trace.project
    require_role(user, project, Role.DEVELOPER)
    findings = get_findings(run.findings.all(), numbers, "are not in this run", MAX_SETTLED)
    reconsider(project, [record_answer(user, finding, passes, note) for finding in findings])
