"""Totals over time, and across projects and tenants."""

from collections import defaultdict
from collections.abc import Sequence
from datetime import date, datetime
from typing import NamedTuple

from django.utils import formats

from audits.analysis.insights.heatmap import Band, Cell, CriterionColumns, Heatmap
from audits.insights.filters import Filters
from audits.insights.models import Rollup, TrendPoint
from audits.insights.reading.slices import ANY_SEVERITY, Slice
from audits.insights.totals import Totals
from audits.insights.weeks import last_weeks, start_of, week_of
from studio.projects.models import Tenant

MOST_WEEKS = 52
FEWEST_COLUMNS, USUAL_COLUMNS = 8, 26
NOT_CHECKED = Cell(0, 0)


class Point(NamedTuple):
    at: datetime
    totals: Totals


def trends_of(rollups: Sequence[Rollup], filters: Filters) -> dict[int, list[Point]]:
    """By rollup, oldest first."""
    since = start_of(last_weeks(filters.weeks or MOST_WEEKS)[0])
    rows = TrendPoint.objects.filter(rollup__in=rollups, at__gte=since).order_by("at", "pk")
    trends: dict[int, list[Point]] = {rollup.pk: [] for rollup in rollups}
    for rollup_id, at, by_format in rows.values_list("rollup", "at", "totals"):
        if parts := [sums for ui_type, sums in by_format.items() if filters.format in ("", ui_type)]:
            trends[rollup_id].append(Point(at, Totals(parts, filters.severity)))
    return trends


def projects_by_week(rollups: Sequence[Rollup], trends: dict[int, list[Point]], filters: Filters) -> Heatmap:
    """What stood as each week closed. A week without an audit is not checked: nobody knows how things stood."""
    closing = [{week_of(point.at): point.totals.cell for point in trends[it.pk]} for it in rollups]
    first = min((week for cells in closing for week in cells), default=date.max)
    weeks = last_weeks(filters.weeks or USUAL_COLUMNS)
    if not filters.weeks:
        weeks = [week for week in weeks if week >= min(first, weeks[-FEWEST_COLUMNS])]
    projects = [rollup.branch.project for rollup in rollups]
    many_tenants = len({project.tenant_id for project in projects}) > 1
    return Heatmap(
        rows=[
            Band(key=project.key, label=project.name, detail=project.tenant.name if many_tenants else "")
            for project in projects
        ],
        columns=[Band(key=week.isoformat(), label=formats.date_format(week, "j M")) for week in weeks],
        cells=[[cells.get(week, NOT_CHECKED) for week in weeks] for cells in closing],
    )


def tenants_by_criterion(sliced: dict[Rollup, list[Slice]], filters: Filters) -> Heatmap:
    tenants: dict[Tenant, dict[str, Cell]] = defaultdict(dict)
    for rollup, slices in sliced.items():
        cells = tenants[rollup.branch.project.tenant]
        for part in slices:
            for key, cell in part.criteria[filters.severity or ANY_SEVERITY].items():
                so_far = cells.get(key, NOT_CHECKED)
                cells[key] = Cell(so_far.findings + cell.findings, so_far.files + cell.files)
    columns = CriterionColumns({key for cells in tenants.values() for key, cell in cells.items() if cell.findings})
    ordered = sorted(tenants, key=lambda it: (it.name, it.slug))
    return Heatmap(
        rows=[Band(key=tenant.slug, label=tenant.name) for tenant in ordered],
        columns=columns.bands,
        cells=[[tenants[tenant].get(band.key, NOT_CHECKED) for band in columns.bands] for tenant in ordered],
    )
