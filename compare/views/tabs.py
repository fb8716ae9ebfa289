"""What each tab of a target's page shows. Filters come from the address."""

from collections.abc import Sequence
from typing import Any

from django.core.paginator import Paginator
from django.http import QueryDict

from compare.engine.narrative.comparing import redline
from compare.engine.narrative.records import PassageChange, RedlineRow
from compare.engine.report import Comparison
from compare.engine.tables.records import RowChange, TableDiff
from compare.runs.lookup import TargetState
from compare.runs.messages import Result
from compare.views import claims

ROWS_PER_PAGE, PASSAGES_PER_PAGE, TOTALS_PER_PAGE = 50, 150, 100


def context_of(target: TargetState, query: QueryDict) -> dict[str, Any]:
    result = target.result()
    found = result.target.comparison
    offered = _offered(found)
    tab = next((name for name, *_ in offered if name == query.get("tab")), _first_tab(found, offered))
    context: dict[str, Any] = {"result": result, "found": found, "tabs": offered, "tab": tab, "query": query}
    context["tab_template"] = f"compare/target/{tab}.html"
    context["warnings"] = [
        *(f"Source: {it}" for it in result.source.warnings),
        *(f"Target: {it}" for it in result.target.warnings),
        *(found.warnings if found else []),
    ]
    if found and tab in ("cells", "totals"):
        number = next((at for at in range(len(found.tables)) if str(at) == query.get("table")), 0)
        diff = found.tables[number]
        context |= {"diff": diff, "table_number": number} | (_cells if tab == "cells" else _totals)(diff, query)
    elif found and tab == "claims":
        context |= claims.context_of(target.job, result, found.claims or [], query)
    elif found and tab == "redline":
        context |= _redline(target, result, found, query)
    return context


def _first_tab(found: Comparison | None, offered: list[tuple[str, str, int | None]]) -> str:
    """A report whose only fault is in its tables opens there, and not on claims that agree."""
    if not found or found.claims is None or any(it.verdict == "contradicts" or it.confirmed for it in found.claims):
        return offered[0][0]
    differing = [it for it in found.tables if it.differs]
    return "cells" if any(it.changes for it in differing) else "conclusions" if differing else "claims"


def _offered(found: Comparison | None) -> list[tuple[str, str, int | None]]:
    tabs: list[tuple[str, str, int | None]] = []
    if found:
        if found.claims is not None:
            tabs.append(("claims", "Claims", len(found.claims)))
        if found.passages:
            tabs.append(("redline", "Redline", len(found.passage_changes)))
        if found.tables:
            tabs.append(("cells", "Cells", sum(it.rows.differing for it in found.tables if it.rows)))
        if any(it.totals or it.group_totals for it in found.tables):
            tabs.append(("totals", "Totals", None))
        tabs.append(("conclusions", "Conclusions", len(found.conclusions)))
    return [*tabs, ("facts", "Facts", None)]


def _cells(diff: TableDiff, query: QueryDict) -> dict[str, Any]:
    change, column, words = query.get("change"), query.get("column"), query.get("q", "").strip().casefold()

    def is_wanted(row: RowChange) -> bool:
        if (change and row.change != change) or (column and all(it.column != column for it in row.cells)):
            return False
        return not words or any(words in it.casefold() for it in (*row.values, *(cell.before for cell in row.cells)))

    page = Paginator(list(filter(is_wanted, diff.changes)), ROWS_PER_PAGE).get_page(query.get("page"))
    order = sorted(range(len(diff.compared)), key=lambda at: not diff.compared[at].is_key)
    rows = []
    for row in page:
        edits = {it.column: it for it in row.cells}
        rows.append((row, [(diff.compared[at], row.values[at], edits.get(diff.compared[at].source)) for at in order]))
    return {"page": page, "rows": rows, "columns": [diff.compared[at] for at in order]}


def _totals(diff: TableDiff, query: QueryDict) -> dict[str, Any]:
    return {"page": Paginator(diff.totals + diff.group_totals, TOTALS_PER_PAGE).get_page(query.get("page"))}


def _redline(target: TargetState, result: Result, found: Comparison, query: QueryDict) -> dict[str, Any]:
    rows: Sequence[RedlineRow | PassageChange]
    if query.get("show") == "all":
        rows = redline(target.narrative(result.source.id), target.narrative(result.target.id))
    else:
        rows = [it for it in found.passage_changes if it.signals or query.get("show") != "signals"]
    return {"page": Paginator(rows, PASSAGES_PER_PAGE).get_page(query.get("page"))}
