"""Where a citation leads: the cells among their neighbours, or the passage in its document."""

from typing import Any

from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import render
from django.views.decorators.http import require_safe

from compare.engine.narrative.records import Passage
from compare.models import Comparison, FileVersion
from compare.runs import lookup, places
from compare.runs.excerpts import Cells
from studio.jobs.child import ChildCrashed, ChildRefused
from studio.projects.access import signed_in

ROWS_SHOWN, ROWS_ABOVE, PASSAGES_PER_PAGE = 40, 8, 200


@require_safe
def show(request: HttpRequest, file_id: str, **key: Any) -> HttpResponse:
    comparison = lookup.get_comparison(signed_in(request), **key)
    version = places.get_file(comparison, file_id)
    as_table = version.kind == "tabular" or "cell" in request.GET
    context = (_cells if as_table else _passages)(comparison, version, request.GET)
    context |= {"comparison": comparison, "project": comparison.project, "version": version, "query": request.GET}
    return render(request, "compare/place.html", context)


def _cells(comparison: Comparison, version: FileVersion, query: QueryDict) -> dict[str, Any]:
    cited = Cells.parse(query.get("cell"))
    first = max(1, _number(query, "from") or (cited.first_row - ROWS_ABOVE if cited else 1))
    try:
        excerpt = places.excerpt_of(comparison, version, query.get("sheet"), first, first + ROWS_SHOWN - 1)
    except (ChildRefused, ChildCrashed) as error:
        return {"problem": str(error)}
    letters = [it for it, _ in excerpt.columns]
    rows = [
        (number, [(text, bool(cited and cited.has(at, number))) for at, text in zip(letters, cells, strict=True)])
        for number, cells in excerpt.rows
    ]
    marked = ((number, at) for number, cells in rows for at, (_, is_cited) in enumerate(cells) if is_cited)
    return {
        "excerpt": excerpt,
        "rows": rows,
        "anchor": next(marked, None),
        "cell": query.get("cell") if cited else None,
        "earlier": max(1, first - ROWS_SHOWN) if first > 1 else None,
        "later": first + ROWS_SHOWN if first + ROWS_SHOWN <= excerpt.rows_in_all else None,
    }


def _passages(comparison: Comparison, version: FileVersion, query: QueryDict) -> dict[str, Any]:
    passages, cited = places.narrative_of(comparison, version).passages, _number(query, "passage")
    page = Paginator(passages, PASSAGES_PER_PAGE).get_page(
        query.get("page") or max(cited - 1, 0) // PASSAGES_PER_PAGE + 1
    )
    paragraphs: list[list[tuple[Passage, bool]]] = []
    for number, passage in enumerate(page, page.start_index()):
        if not paragraphs or passage.opens_paragraph or passage.kind != paragraphs[-1][0][0].kind:
            paragraphs.append([])
        paragraphs[-1].append((passage, number == cited))
    return {
        "page": page,
        "paragraphs": paragraphs,
        "cited": passages[cited - 1] if 0 < cited <= len(passages) else None,
    }


def _number(query: QueryDict, name: str) -> int:
    text = query.get(name, "")
    return int(text) if text.isdecimal() and len(text) < 10 else 0
