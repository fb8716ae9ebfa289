from django.db.models import QuerySet

from audits.insights.filters import Filters
from audits.insights.models import Recurrence
from audits.insights.weeks import last_weeks, start_of
from studio.projects.models import Project

ALERTS_SHOWN = 10
WEEKS_SHOWN = 12


def alerts_in(projects: QuerySet[Project], filters: Filters) -> QuerySet[Recurrence]:
    """The latest first. They are a project's, whatever the branch, environment or format."""
    since = start_of(last_weeks(filters.weeks or WEEKS_SHOWN)[0])
    alerts = Recurrence.objects.filter(project__in=projects, is_alert=True, came_back_at__gte=since).defer("files")
    if filters.severity:
        alerts = alerts.filter(severity=filters.severity)
    return alerts.select_related("run__trace__project__tenant").order_by("-came_back_at", "pk")[:ALERTS_SHOWN]
