from collections import defaultdict
from typing import NamedTuple

from django.db.models import F, QuerySet, Window
from django.db.models.functions import RowNumber
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from audits.models import Run, Status, Trace
from audits.runs.lookup import traces_of
from studio.projects.access import administered_tenants, projects_of, signed_in
from studio.projects.models import Project, Role

TREND_RUNS = 12
WAITING_SHOWN = 8
TREND_WIDTH, TREND_HEIGHT = 120, 32


class Card(NamedTuple):
    project: Project
    runs: list[Run]  # the latest few, newest first
    may_audit: bool

    @property
    def scores(self) -> list[int]:
        return [run.score for run in reversed(self.runs) if run.score is not None]

    @property
    def trend_points(self) -> str:
        step = TREND_WIDTH / (len(self.scores) - 1)
        return " ".join(f"{i * step:.1f},{TREND_HEIGHT * (1 - score / 100):.1f}" for i, score in enumerate(self.scores))


@require_safe
def show(request: HttpRequest) -> HttpResponse:
    user = signed_in(request)
    projects = projects_of(user)
    runs = _latest_runs(projects)
    writable = set(projects_of(user, Role.DEVELOPER).values_list("pk", flat=True))
    waiting: QuerySet[Trace] = traces_of(user).filter(latest_run__status__in=[Status.BLOCKED, Status.INCOMPLETE])
    context = {
        "cards": [Card(project, runs[project.pk], project.pk in writable) for project in projects],
        "waiting": waiting.order_by("-updated_at")[:WAITING_SHOWN],
        "waiting_count": waiting.count(),
        "may_audit": bool(writable),
        "may_create_projects": administered_tenants(user).exists(),
    }
    return render(request, "audits/home.html", context)


def _latest_runs(projects: QuerySet[Project]) -> dict[int, list[Run]]:
    recency = Window(RowNumber(), partition_by=F("trace__project"), order_by="-pk")
    latest = Run.objects.filter(trace__project__in=projects).alias(recency=recency).filter(recency__lte=TREND_RUNS)
    by_project: dict[int, list[Run]] = defaultdict(list)
    for run in latest.select_related("trace__project__tenant").order_by("-pk"):
        by_project[run.trace.project_id].append(run)
    return by_project
