from django.db import transaction

from audits.models import Badge, Trace
from studio.audit_log import trail
from studio.projects.access import Actor, lock_project, require_role
from studio.projects.models import Project, Role


@transaction.atomic
def publish_badge(actor: Actor, project: Project, trace: Trace | None = None, branch: str = "") -> Badge:
    """Asking again gives the same badge."""
    require_role(actor, project, Role.DEVELOPER)
    lock_project(project)
    badge, is_new = project.badges.get_or_create(trace=trace, branch=branch)
    if is_new:
        trail.append(actor, project, "BadgePublished", f"Made a public badge for the {badge}.")
    return badge


@transaction.atomic
def remove_badge(actor: Actor, badge: Badge) -> None:
    require_role(actor, badge.project, Role.DEVELOPER)
    badge.delete()
    trail.append(actor, badge.project, "BadgeRemoved", f"Removed the badge of the {badge}.")
