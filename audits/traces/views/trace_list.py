from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from audits.gate.catching_up import listed_traces
from audits.traces.trace_list import TraceFilters
from studio.projects.access import projects_of, signed_in

PAGE_SIZE = 25


@require_safe
def show(request: HttpRequest) -> HttpResponse:
    user = signed_in(request)
    filters = TraceFilters(request.GET, projects=projects_of(user))
    traces = filters.narrow(listed_traces(user)).order_by("-updated_at", "-pk")
    page = Paginator(traces, PAGE_SIZE).get_page(request.GET.get("page"))
    return render(request, "audits/trace_list.html", {"filters": filters, "page": page})
