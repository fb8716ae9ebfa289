"""Totals over time, and across projects and tenants."""

from collections import defaultdict
from collections.abc import Sequence
from datetime import date, datetime
from typing import NamedTuple

from django.db.models import Q
from django.utils import formats

from audits.analysis.insights.heatmap import Band, Cell, CriterionColumns, Heatmap
from audits.insights.filters import Filters
from audits.insights.models import TrendPoint
from audits.insights.reading.rollups import Rollups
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


def trends_of(rollups: Sequence[Rollups], filters: Filters) -> dict[Rollups, list[Point]]:
    """Oldest first. At each audit, the project's other folders count as they last stood."""
    since = start_of(last_weeks(filters.weeks or MOST_WEEKS)[0])
    owners = {part.pk: it for it in rollups for part in it.parts}
    earlier = Q(rollup__in=[pk for pk, it in owners.items() if len(it.parts) > 1])
    rows = TrendPoint.objects.filter(Q(at__gte=since) | earlier, rollup__in=owners).order_by("at", "pk")
    trends: dict[Rollups, list[Point]] = {it: [] for it in rollups}
    latest: dict[int, list[dict[str, int]]] = defaultdict(list)
    for rollup_id, at, by_format in rows.values_list("rollup", "at", "totals"):
        latest[rollup_id] = [sums for ui_type, sums in by_format.items() if filters.format in ("", ui_type)]
        if latest[rollup_id] and at >= since:
            owner = owners[rollup_id]
            parts = (sums for part in owner.parts for sums in latest[part.pk])
            trends[owner].append(Point(at, Totals(parts, filters.severity)))
    return trends


def projects_by_week(rollups: Sequence[Rollups], trends: dict[Rollups, list[Point]], filters: Filters) -> Heatmap:
    """What stood as each week closed. A week without an audit is not checked: nobody knows how things stood."""
    closing = [{week_of(point.at): point.totals.cell for point in trends[it]} for it in rollups]
    first = min((week for cells in closing for week in cells), default=date.max)
    weeks = last_weeks(filters.weeks or USUAL_COLUMNS)
    if not filters.weeks:
        weeks = [week for week in weeks if week >= min(first, weeks[-FEWEST_COLUMNS])]
    projects = [rollup.project for rollup in rollups]
    many_tenants = len({project.tenant_id for project in projects}) > 1
    return Heatmap(
        rows=[
            Band(key=project.key, label=project.name, detail=project.tenant.name if many_tenants else "")
            for project in projects
        ],
        columns=[Band(key=week.isoformat(), label=formats.date_format(week, "j M")) for week in weeks],
        cells=[[cells.get(week, NOT_CHECKED) for week in weeks] for cells in closing],
    )


def tenants_by_criterion(sliced: dict[Rollups, list[Slice]], filters: Filters) -> Heatmap:
    tenants: dict[Tenant, dict[str, Cell]] = defaultdict(dict)
    for rollup, slices in sliced.items():
        cells = tenants[rollup.project.tenant]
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
