from collections import defaultdict
from dataclasses import dataclass
from functools import cached_property

from django.core.paginator import Paginator
from django.db.models import Exists, F, OuterRef, Q, QuerySet, Window
from django.db.models.functions import RowNumber
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from audits.gate.catching_up import listed_traces
from audits.gate.listing import UNMERGEABLE, Listed, having, listed, listed_branch
from audits.models import Branch, BranchFile, Run, Status, Trace
from audits.traces.views.waiting import waiting_on
from studio.projects.access import administered_tenants, projects_of, signed_in
from studio.projects.models import Project, Role

CARDS_SHOWN = 12
TREND_RUNS = 12
WAITING_SHOWN = 8
TREND_WIDTH, TREND_HEIGHT = 120, 32


@dataclass
class Card:
    project: Project
    runs: list[Run]  # the latest few, newest first
    may_audit: bool
    is_of_target: bool  # then the scores are the whole branch's, which a run of a few files cannot distort

    @cached_property
    def verdict(self) -> Listed:
        run = self.runs[0]
        if self.is_of_target and run.report_id:
            return listed_branch(self.project.branches.get(name=run.branch))
        return listed(run.trace)

    @cached_property
    def scores(self) -> list[int]:
        """The trend: earlier scores as they were then, and the latest as it is now."""
        latest, *earlier = self.runs
        earlier = [run for run in earlier if run.status != Status.INCOMPLETE]
        now = self.verdict.score if self.verdict.shows_score else None
        if self.is_of_target:
            scores = [now, *(run.branch_score for run in earlier)]
        else:
            scores = [now] * bool(latest.folders) + [it.score for it in earlier if it.folders]
        return [score for score in reversed(scores) if score is not None]

    @property
    def trend_points(self) -> str:
        step = TREND_WIDTH / (len(self.scores) - 1)
        return " ".join(f"{i * step:.1f},{TREND_HEIGHT * (1 - score / 100):.1f}" for i, score in enumerate(self.scores))


@require_safe
def show(request: HttpRequest) -> HttpResponse:
    user = signed_in(request)
    traces = listed_traces(user)  # first, since it writes down what has expired
    words = request.GET.get("q", "").strip()
    matching = [it for it in projects_of(user) if words.casefold() in f"{it.name} {it.key}".casefold()]
    projects = Paginator(matching, CARDS_SHOWN).get_page(request.GET.get("page"))
    runs = Run.objects.filter(trace__project__in=projects.object_list)
    of_target = _latest(runs.filter(branch=F("trace__project__target_branch"), moves_branch=True))
    latest = _latest(runs.exclude(trace__project__in=list(of_target))) | of_target
    writable = set(projects_of(user, Role.DEVELOPER).values_list("pk", flat=True))
    # What the target branch has moved on from was merged long ago, and waits for nothing.
    overtaken = Q(latest_run__branch=F("project__target_branch"), latest_run__moves_branch=True, held_because="")
    overtaken &= Q(latest_run__report__isnull=False) & ~Q(latest_run__in=Branch.objects.values("latest_run"))
    # Nor does an upload whose files have all been sent again since, or whose folder was removed.
    replaced = Q(latest_run__folder__gt="", latest_run__report__isnull=False, latest_run__commit="", held_because="")
    replaced &= ~Q(Exists(BranchFile.objects.filter(file__run__trace=OuterRef("pk"))))
    waiting: QuerySet[Trace] = traces.filter(having(UNMERGEABLE)).exclude(overtaken).exclude(replaced)
    context = {
        "words": words,
        "page": projects,
        "cards": [Card(it, latest.get(it.pk, []), it.pk in writable, it.pk in of_target) for it in projects],
        "waiting": waiting.order_by("-updated_at")[:WAITING_SHOWN],
        "waiting_count": waiting.count(),
        "mine": waiting_on(user),
        "may_audit": bool(writable),
        "may_create_projects": administered_tenants(user).exists(),
    }
    return render(request, "audits/home.html", context)


def _latest(runs: QuerySet[Run]) -> dict[int, list[Run]]:
    recency = Window(RowNumber(), partition_by=F("trace__project"), order_by="-pk")
    keys = runs.alias(recency=recency).filter(recency__lte=TREND_RUNS).values_list("pk", flat=True)
    latest = Run.objects.filter(pk__in=list(keys))  # only keys are sorted: whole rows are wide
    by_project: dict[int, list[Run]] = defaultdict(list)
    for run in latest.select_related("trace__project__tenant").order_by("-pk"):
        by_project[run.trace.project_id].append(run)
    return by_project
