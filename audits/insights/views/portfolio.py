"""Every project that a person may see."""

from collections.abc import Sequence
from typing import NamedTuple

from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.views.decorators.http import require_safe

from audits.gate.catching_up import catch_up
from audits.gate.listing import Listed
from audits.insights.filters import Filters, PageForm
from audits.insights.reading.alerts import alerts_in
from audits.insights.reading.rollups import Rollups, environment_choices, rollups_of
from audits.insights.reading.slices import Slice
from audits.insights.reading.summary import slices_of
from audits.insights.reading.trends import Point, projects_by_week, tenants_by_criterion, trends_of
from audits.insights.totals import Totals
from audits.insights.views.charts import render_with_charts
from audits.insights.views.grids import Grid, grid_of
from audits.insights.views.links import project_address, with_filters
from studio.projects.access import projects_of, signed_in
from studio.projects.models import Role


class Entry(NamedTuple):
    rollup: Rollups
    address: str
    branch: str
    verdict: Listed
    totals: Totals
    change: int | None  # in score, over the trend


@require_safe
def show(request: HttpRequest) -> HttpResponse:
    catch_up(signed_in(request))
    projects = projects_of(signed_in(request))
    form = PageForm(request.GET)
    del form.fields["branch"], form.fields["source"]
    filters = form.chosen()
    form.offer("environment", environment_choices(projects))
    rollups = rollups_of(projects, filters, defer=["summary", "settings"])
    sliced = {rollup: slices for rollup in rollups if (slices := slices_of(rollup.parts, filters))}
    trends = trends_of(list(sliced), filters)
    entries = [_entry(rollup, slices, trends[rollup], filters) for rollup, slices in sliced.items()]
    context = {
        "form": form,
        "may_audit": not entries and projects_of(signed_in(request), Role.DEVELOPER).exists(),
        "filtered": filters != Filters(),
        "entries": sorted(entries, key=lambda it: it.totals.score or 0),
        "stopped": sum(not it.verdict.approved for it in entries),
        "totals": Totals((part.sums for slices in sliced.values() for part in slices), filters.severity),
        "alerts": alerts_in(projects, filters),
        "grids": [
            weeks_grid(list(sliced), trends, filters, form.per_file),
            _tenants_grid(sliced, filters, form.per_file),
        ],
    }
    return render_with_charts(request, "insights/portfolio.html", context)


def weeks_grid(
    rollups: Sequence[Rollups], trends: dict[Rollups, list[Point]], filters: Filters, per_file: bool
) -> Grid:
    projects = [rollup.project for rollup in rollups]
    addresses = {project.key: project_address(project, "project-insights-findings") for project in projects}
    return grid_of(
        projects_by_week(rollups, trends, filters),
        "weeks",
        "Project by week",
        "What stood after the last audit of each week. Weeks begin on Monday; one without an audit is not checked.",
        per_file,
        lambda project, week: with_filters(addresses[project], filters, week=week),
    )


def _tenants_grid(sliced: dict[Rollups, list[Slice]], filters: Filters, per_file: bool) -> Grid:
    return grid_of(
        tenants_by_criterion(sliced, filters),
        "tenants",
        "Organisation by WCAG criterion",
        "Only the projects that you may see are counted. A finding that fails two criteria counts under both.",
        per_file,
        lambda tenant, key: with_filters(reverse("tenant-insights-findings", args=[tenant]), filters, criterion=key),
    )


def _entry(rollup: Rollups, slices: list[Slice], trend: list[Point], filters: Filters) -> Entry:
    scores = [point.totals.score for point in trend if point.totals.score is not None]
    return Entry(
        rollup=rollup,
        address=with_filters(project_address(rollup.project), filters),
        branch=rollup.label,
        verdict=rollup.verdict,
        totals=Totals((part.sums for part in slices), filters.severity),
        change=scores[-1] - scores[0] if len(scores) > 1 else None,
    )
