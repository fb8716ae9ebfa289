from datetime import date

from django.core.exceptions import ValidationError
from django.db import transaction
from django.db.models import F, OuterRef, Subquery

from audits.models import Assignment, CurrentFinding, FindingKind, StoredFinding
from studio.notices.sending import notify
from studio.projects.access import Actor, has_role, projects_of, require_role
from studio.projects.models import Role, User


@transaction.atomic
def assign(user: Actor, finding: StoredFinding, owner: User | None, due: date | None) -> None:
    project = finding.run.trace.project
    require_role(user, project, Role.DEVELOPER)
    if owner is None:
        if due:
            raise ValidationError("A due date needs an owner.")
        project.assignments.filter(fingerprint=finding.fingerprint, folder=finding.run.folder).delete()
        return
    if not has_role(owner, project, Role.DEVELOPER):
        raise ValidationError("The owner must be a developer in this project, or more.")
    project.assignments.update_or_create(
        fingerprint=finding.fingerprint, folder=finding.run.folder, defaults={"owner": owner, "due": due}
    )
    by_when = f", due {due.isoformat()}" if due else ""
    finding.run.record("FindingAssigned", f"Gave {finding} an owner{by_when}.", user, moduleId=finding.file.module_id)
    if owner != user:
        notify([owner], project, f"You own {finding}{by_when}.", finding.get_absolute_url())


def open_assignments(user: User, limit: int) -> list[tuple[Assignment, StoredFinding]]:
    """Those whose finding some branch, or its folder, still has, soonest first."""
    current = CurrentFinding.objects.filter(
        finding__fingerprint=OuterRef("fingerprint"),
        branch__project=OuterRef("project"),
        branch__folder=OuterRef("folder"),
    ).exclude(kind=FindingKind.SUPPRESSED)
    owned = user.assignments.filter(project__in=projects_of(user)).annotate(
        finding=Subquery(current.order_by("-finding_id").values("finding")[:1])
    )
    soonest = list(owned.filter(finding__isnull=False).order_by(F("due").asc(nulls_last=True), "pk")[:limit])
    findings = StoredFinding.objects.select_related("file", "run__trace__project__tenant").in_bulk(
        [it.finding for it in soonest]
    )
    return [(it, findings[it.finding]) for it in soonest]
