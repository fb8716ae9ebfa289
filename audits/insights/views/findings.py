"""The findings behind a figure."""

from typing import Any

from django import forms
from django.core.paginator import Paginator
from django.core.validators import MaxValueValidator
from django.db.models import QuerySet
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils import formats
from django.views.decorators.http import require_safe

from audits.analysis.insights.heatmap import NO_CRITERION, OTHERS
from audits.analysis.insights.library import Template
from audits.analysis.insights.themes import THEME_TITLES
from audits.insights.filters import FilterForm, Filters
from audits.insights.reading.findings import AUTHORS, Selection, select, stored
from audits.insights.reading.rollups import rollups_of
from audits.insights.views.links import project_address, with_filters
from audits.insights.weeks import last_weeks
from studio.projects.access import get_project, projects_of, signed_in
from studio.projects.models import Project

PAGE_SIZE = 100
TEMPLATES_SHOWN = 5


class SelectionForm(FilterForm):
    row = forms.CharField(required=False, strip=False)
    folder = forms.CharField(required=False, strip=False)
    rule = forms.CharField(required=False)
    criterion = forms.CharField(required=False)
    theme = forms.ChoiceField(required=False, choices=list(THEME_TITLES.items()))
    template = forms.CharField(required=False, strip=False)
    week = forms.DateField(required=False, validators=[MaxValueValidator(lambda: last_weeks(1)[0])])


@require_safe
def of_project(request: HttpRequest, tenant: str, project: str) -> HttpResponse:
    shown = get_project(signed_in(request), tenant, project)
    return _list(request, Project.objects.filter(pk=shown.pk), shown.name, project_address(shown))


@require_safe
def of_tenant(request: HttpRequest, tenant: str) -> HttpResponse:
    projects = projects_of(signed_in(request)).filter(tenant__slug=tenant)
    if not (first := projects.first()):
        raise Http404
    return _list(request, projects, first.tenant.name, reverse("insights"), name_projects=True)


def _list(request: HttpRequest, projects: QuerySet[Project], owner: str, back: str, **more: Any) -> HttpResponse:
    form = SelectionForm(request.GET)
    if not form.is_valid():
        raise Http404
    filters, selection = form.chosen(), Selection(*(form.cleaned_data[name] for name in Selection._fields))
    selected = select(rollups_of(projects, filters, defer=["summary", "slices"]), filters, selection)
    # A template is fixed from its worst finding's page, which shows the line or part that holds the fault.
    if "fix" in request.GET and (worst := stored(selected.found[:1])):
        return redirect(worst[0])
    page = Paginator(selected.found, PAGE_SIZE).get_page(request.GET.get("page"))
    context = {
        "owner": owner,
        "back": with_filters(back, filters),
        "terms": _in_words(selection) + filters.in_words(),
        "page": page,
        "findings": stored(list(page)),
        "file_count": selected.file_count,
        "templates": [
            (project, template, count, _where_fixed(project, template, filters, selection))
            for (project, template), count in selected.templates.most_common(TEMPLATES_SHOWN)
        ],
        "templates_tab": with_filters(back, filters, tab="templates"),
    }
    return render(request, "insights/findings.html", context | more)


def _where_fixed(project: Project, template: Template, filters: Filters, selection: Selection) -> str:
    terms = {name: str(it) for name, it in selection._replace(template=template.id)._asdict().items() if it}
    return with_filters(project_address(project, "project-insights-findings"), filters, **terms, fix="1")


def _in_words(selection: Selection) -> list[str]:
    row = selection.row or selection.folder
    kind, _, name = row.partition(":")
    terms = [
        row and ("In the other folders" if row == OTHERS else f"In {name}"),
        selection.row and kind != "file" and "Without the files that have a row of their own",
        selection.rule and ("Other rules" if selection.rule == OTHERS else f"Rule {selection.rule}"),
        selection.criterion
        and ("Good practice" if selection.criterion == NO_CRITERION else f"WCAG {selection.criterion}"),
        selection.theme and THEME_TITLES[selection.theme],
        selection.template and ("Not from a template" if selection.template == AUTHORS else "From one template"),
        selection.week and f"As the week of {formats.date_format(selection.week, 'j M Y')} closed",
    ]
    return [term for term in terms if term]
