"""One action on several findings of a run. It is done for all of them, or for none."""

from collections.abc import Collection
from datetime import date

from django.core.exceptions import ValidationError
from django.db import transaction
from django.db.models import QuerySet

from audits.analysis.decisions import mark_of
from audits.gate.reconsidering import reconsider
from audits.gate.ruling import findings_now
from audits.gate.standing import standing_of
from audits.models import Assignment, FindingKind, Override, Run, Scope, StoredFinding
from audits.overrides.requesting import OverrideRequest, file_request
from audits.triage.answers import record_answer
from studio.notices.sending import notify
from studio.phrases import counted
from studio.projects.access import Actor, has_role, lock_project, require_role
from studio.projects.models import Role, User

MAX_SELECTED = 10_000
MAX_SETTLED = 500  # each answer is an entry of its own in the audit trail


@transaction.atomic
def assign_all(actor: Actor, run: Run, numbers: Collection[int], owner: User | None, due: date | None) -> None:
    """The owner is told once, however many findings there are."""
    project = run.trace.project
    require_role(actor, project, Role.DEVELOPER)
    lock_project(project)
    fingerprints = {it.fingerprint for it in _all_of(run.findings.all(), numbers, "are not in this run")}
    if owner is None:
        if due:
            raise ValidationError("A due date needs an owner.")
        project.assignments.filter(fingerprint__in=fingerprints).delete()
        return
    if not has_role(owner, project, Role.DEVELOPER):
        raise ValidationError("The owner must be a developer in this project, or more.")
    Assignment.objects.bulk_create(
        (Assignment(project=project, fingerprint=it, owner=owner, due=due) for it in fingerprints),
        update_conflicts=True,
        unique_fields=["project", "fingerprint"],
        update_fields=["owner", "due"],
    )
    findings, by_when = counted(len(fingerprints), "finding"), f", due {due.isoformat()}" if due else ""
    run.record("FindingAssigned", f"Gave {findings} an owner{by_when}.", actor, moduleId=None)
    if owner != actor:
        notify([owner], project, f"You own {findings} in {run.trace}{by_when}.", run.get_absolute_url())


@transaction.atomic
def override_all(
    actor: Actor, run: Run, numbers: Collection[int], request: OverrideRequest, may_approve: bool = True
) -> Override:
    """One override, which holds in this trace only."""
    project = run.trace.project
    require_role(actor, project, Role.DEVELOPER)
    lock_project(project)
    counting = findings_now(run, standing_of(run).ruling, FindingKind.VIOLATION)
    findings = _all_of(counting, numbers, "do not count against this run, or are covered already")
    marks = [mark_of(it.file.path, it.file.digest, it.details) for it in findings]
    request = request._replace(scope=Scope.CHOSEN)
    return file_request(actor, project, request, marks, may_approve=may_approve, trace=run.trace)


@transaction.atomic
def settle_all(user: User, run: Run, numbers: Collection[int], passes: bool, note: str) -> None:
    project = run.trace.project
    require_role(user, project, Role.DEVELOPER)
    findings = _all_of(run.findings.all(), numbers, "are not in this run", MAX_SETTLED)
    reconsider(project, [record_answer(user, finding, passes, note) for finding in findings])


def _all_of(
    among: QuerySet[StoredFinding], numbers: Collection[int], otherwise: str, most: int = MAX_SELECTED
) -> list[StoredFinding]:
    wanted = set(numbers)
    if not wanted:
        raise ValidationError("Select at least one finding.")
    if len(wanted) > most:
        raise ValidationError(f"This takes at most {most:,} findings at a time. Narrow the list with a filter.")
    findings = list(among.filter(number__in=[it for it in wanted if 0 < it < 2**31]).select_related("file"))
    if missing := len(wanted) - len(findings):
        raise ValidationError(f"Nothing was changed. Some of the selected findings {otherwise}: {missing:,}.")
    return sorted(findings, key=lambda it: it.number)
