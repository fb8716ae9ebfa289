from django import forms
from django.core.paginator import Paginator
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from audits.gate.catching_up import listed_traces
from audits.gate.listing import UNMERGEABLE, having
from audits.gate.standing import HELD
from audits.models import Status, Trace
from audits.search.finding import terms_of, traces_matching
from audits.views.project_forms import ProjectFilterForm
from studio.projects.access import projects_of, signed_in

PAGE_SIZE = 25


class TraceFilters(ProjectFilterForm):
    q = forms.CharField(label="Search", required=False, widget=forms.SearchInput)
    status = forms.ChoiceField(
        required=False, choices=[("", "Any status"), (UNMERGEABLE, "Cannot merge"), *Status.choices, (HELD, "Held")]
    )
    field_order = ["q", "project"]

    def narrow(self, traces: QuerySet[Trace]) -> QuerySet[Trace]:
        if not self.is_valid():
            return traces.none()
        if words := self.cleaned_data["q"]:
            traces = traces_matching(traces, terms_of(words))
        if key := self.cleaned_data["project"]:
            traces = traces.filter(project=self.projects[key])
        if status := self.cleaned_data["status"]:
            traces = traces.filter(having(status))
        return traces


@require_safe
def show(request: HttpRequest) -> HttpResponse:
    user = signed_in(request)
    filters = TraceFilters(request.GET, projects=projects_of(user))
    traces = filters.narrow(listed_traces(user)).order_by("-updated_at", "-pk")
    page = Paginator(traces, PAGE_SIZE).get_page(request.GET.get("page"))
    return render(request, "audits/trace_list.html", {"filters": filters, "page": page})
