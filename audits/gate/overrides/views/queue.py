from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from audits.gate.overrides.forms import ENDED, QueueFilters
from audits.models import Override, OverrideState
from audits.shared.tabs import Tab
from studio.projects.access import has_role, projects_of, signed_in
from studio.projects.models import Role

PAGE_SIZE = 25


@require_safe
def show(request: HttpRequest) -> HttpResponse:
    projects = projects_of(signed_in(request))
    filters = QueueFilters(request.GET, projects=projects)
    filters.is_valid()  # a value that is not valid is left out
    project = filters.projects.get(filters.cleaned_data.get("project", ""))
    if len(filters.projects) == 1:
        (project,) = filters.projects.values()
    overrides = Override.objects.filter(project__in=[project] if project else projects)
    waiting, in_force = overrides.waiting(), overrides.in_force()
    lists = {
        OverrideState.REQUESTED: ("Waiting", waiting.order_by("pk")),  # the longest wait first
        OverrideState.APPROVED: ("In force", in_force.order_by("-approved_at")),
        ENDED: ("Ended", overrides.exclude(pk__in=(waiting | in_force).values("pk")).order_by("-pk")),
    }
    state = filters.cleaned_data.get("state") or OverrideState.REQUESTED
    shown = lists[state][1].select_related("project__tenant", "trace", "requested_by")
    context = {
        "filters": filters,
        "project": project,
        "may_import": project and has_role(signed_in(request), project, Role.DEVELOPER),
        "state": state,
        "tabs": [Tab(key, label, rows.count()) for key, (label, rows) in lists.items()],
        "page": Paginator(shown, PAGE_SIZE).get_page(request.GET.get("page")),
    }
    return render(request, "overrides/queue.html", context)
