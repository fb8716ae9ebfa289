"""What needs the signed-in person's attention, for Home."""

from typing import Any

from django.db.models import Exists, OuterRef, Q
from django.utils import timezone

from audits.models import Override, Release, ReleaseState, Scope, Trace
from audits.shared.lookup import traces_of
from audits.traces.triage.owners import open_assignments
from studio.projects.access import projects_of
from studio.projects.models import Role, User

SHOWN = 8
FAILED_REPAIRS_BEFORE_ESCALATION = 3


def waiting_on(user: User) -> dict[str, Any]:
    deciding = projects_of(user, Role.PRODUCT_OWNER)
    requests = (
        Override.objects.waiting()
        .filter(Q(project__in=projects_of(user, Role.ADMIN)) | Q(~Q(scope=Scope.GATE), project__in=deciding))
        .exclude(Q(requested_by=user) | Q(first_approved_by=user), project__tenant__is_regulated=True)
    )
    # As one condition, these would join every trace to its repairs.
    escalated = Trace.objects.filter(latest_run__repair_attempt__failures__gt=FAILED_REPAIRS_BEFORE_ESCALATION)
    stuck = Q(pk__in=Trace.objects.filter(held_because__gt="").values("pk").union(escalated.values("pk"), all=True))
    releases = Release.objects.filter(project__in=deciding).select_related("project__tenant")
    later = Release.objects.filter(
        project=OuterRef("project"), environment=OuterRef("environment"), pk__gt=OuterRef("pk")
    )
    is_over = Q(state=ReleaseState.APPROVED) | Exists(later.filter(state=ReleaseState.APPROVED))
    unsigned = releases.filter(~is_over, state=ReleaseState.UNSIGNED)
    answered = [it.get_absolute_url() for it in releases.filter(is_over, escalated_at__isnull=False)]
    notices = user.notices.filter(project__in=projects_of(user)).exclude(path__in=answered)
    lists = {
        "notices": notices.select_related("project").order_by("-pk")[:SHOWN],
        "requests": requests.select_related("project__tenant", "trace", "requested_by").order_by("pk")[:SHOWN],
        "releases": unsigned.order_by("-pk")[:SHOWN],
        "stuck": traces_of(user).filter(stuck, project__in=deciding).order_by("-updated_at")[:SHOWN],
        "assignments": open_assignments(user, SHOWN),
    }
    return lists | {"anything": any(lists.values()), "today": timezone.localdate()}
