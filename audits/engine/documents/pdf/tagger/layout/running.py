"""Running heads, page numbers, and the pictures that recur from page to page."""

import re
from collections import Counter, defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence, Sized
from itertools import product
from typing import Any

from audits.engine.documents.pdf.tagger.layout.lines import Line, rows_of
from audits.engine.documents.pdf.tagger.layout.wording import CAPTION, PAGE_NUMBER
from audits.engine.documents.pdf.tagger.pieces import Look, Piece, Sheet, bounds

BAND = 0.16  # of the page's height, at its top and at its foot
WIDEST_BAND = 0.25  # for page numbers, under the wide margins of a book
MOST_SIDE_BY_SIDE = 4
MARGIN = 0.075
ROWS = 5
DRIFT = 4  # points
Place = tuple[bool, float]  # whether it is at the top, and how far from that edge
Row = tuple[Place, list[Line], float]


def running_lines(sheets: Sequence[Sheet], lines: Sequence[Sequence[Line]], body: Look) -> dict[Line, float]:
    """Each with how certain it is. They are taken from the page's edge inwards, until a row is content."""
    edges = [
        (sheet, list(_edge_rows(sheet, own, is_top)))
        for sheet, own in zip(sheets, lines, strict=True)
        for is_top in (True, False)
    ]
    pages: dict[tuple[Any, ...], dict[int, str]] = defaultdict(dict)  # for each line's key, its text on each page
    for sheet, rows in edges:
        for place, row, _ in rows:
            for line, step in product(row, (-1, 0, 1)):
                pages[_key(line, place, step)][sheet.page.number] = line.text
    beside = _in_side_margins(sheets, lines)
    found = dict(beside)
    looks: set[tuple[Any, ...]] = set()  # of the running lines, with their places. A chapter's name changes
    for sheet, rows in edges * 2:
        waiting: dict[Line, float] = {}
        needed = 0.0  # the gap to the content, in ems
        for place, row, gap in rows:
            texts = {it: list(pages[_key(it, place)].values()) for it in row}
            is_in_margin = place[1] < MARGIN * sheet.height
            repeats = [it for it in row if len(texts[it]) > 1]
            if place[0] and not is_in_margin:
                repeats = [it for it in repeats if _may_run(it, body, len(texts[it]), len(sheets))]
            is_small = all(it.size <= body.size + 0.5 and not CAPTION.match(it.text) for it in row)
            is_near = place[1] < BAND * sheet.height
            is_numbered = any(PAGE_NUMBER.fullmatch(it.text) for it in row)
            if len(row) > MOST_SIDE_BY_SIDE or _is_note(row[0]):
                break
            if 2 * len(repeats) >= len(row) and (is_near or is_numbered):
                is_alike = any(texts[it].count(it.text) > 1 for it in repeats)
                certainty, least = 0.95, 0.25 if is_alike and len(row) < 3 else 0.7
            elif is_near and is_small and (is_numbered or (place[0], round(place[1]), row[0].look) in looks):
                certainty, least = 0.85, 0.8
            elif is_small and is_in_margin:
                certainty, least = 0.5, 1.1
            else:
                break
            waiting |= dict.fromkeys(row, certainty)
            needed = max(needed, least)
            if gap > needed:
                found |= waiting
                looks |= {(place[0], round(place[1]), it.look) for it in repeats if it.look != body}
    for line in set(_among_content(edges, found, pages)) - beside.keys():
        del found[line]
    # Pages that hold little else, such as labels or tickets, repeat their content.
    is_content = 2 * sum(len(it.text) for it in found) > sum(len(it.text) for own in lines for it in own)
    return {line: it for line, it in found.items() if not is_content or PAGE_NUMBER.fullmatch(line.text)}


def _among_content(
    edges: Sequence[tuple[Sheet, list[Row]]], found: Collection[Line], pages: Mapping[tuple[Any, ...], Sized]
) -> Iterator[Line]:
    """Lines that recur by chance, as in a reference manual. More pages have their text begin at that very place."""
    starts = Counter(
        (place[0], round(place[1] / DRIFT) + step)
        for _, rows in edges
        for place, _, _ in [it for it in rows if it[1][0] not in found][:1]
        for step in (-1, 0, 1)
    )
    for place, row, _ in (it for _, rows in edges for it in rows):
        most = max(len(pages[_key(it, place)]) for it in row)
        is_numbered = any(PAGE_NUMBER.fullmatch(it.text) for it in row)
        if not is_numbered and starts[place[0], round(place[1] / DRIFT)] >= max(2, most):
            yield from (it for it in row if it in found)


def _in_side_margins(sheets: Sequence[Sheet], lines: Sequence[Sequence[Line]]) -> dict[Line, float]:
    """Those beside all of the page's prose that recur at the same place."""
    places: dict[tuple[Any, ...], list[Line]] = defaultdict(list)
    for sheet, own in zip(sheets, lines, strict=True):
        prose = [it for it in own if it.is_prose]
        left, _, right, _ = bounds(prose) if prose else (0, 0, sheet.width, 0)
        beside = [
            it
            for it in own
            if it.right < min(left, BAND * sheet.width) or it.left > max(right, (1 - BAND) * sheet.width)
        ]
        for line in beside if len(beside) <= ROWS else ():
            places[round(line.top), round(line.left / 20), _key(line, (True, 0))].append(line)
    return {line: 0.7 for it in places.values() if len(it) > max(1, len(sheets) / 4) for line in it}


def _edge_rows(sheet: Sheet, lines: Sequence[Line], is_top: bool) -> Iterator[Row]:
    """From the edge inwards, each with the gap to the next, in ems."""
    rows = rows_of(lines)[:: 1 if is_top else -1]
    for at, row in enumerate(rows[:ROWS]):
        distance = row[0].bottom if is_top else sheet.height - row[0].top
        if distance > WIDEST_BAND * sheet.height:
            return
        after = rows[at + 1][0] if at + 1 < len(rows) else None
        gap = 9 if not after else (after.top - row[0].bottom if is_top else row[0].top - after.bottom) / row[0].size
        yield (is_top, distance), row, gap


def _key(line: Line, place: Place, step: int = 0) -> tuple[Any, ...]:
    text = re.sub(r"\d+|\b[ivx]+\b|\s", "", line.text)
    return place[0], round(place[1] / DRIFT) + step, text, round(line.size)


def _may_run(line: Line, body: Look, pages: int, of: int) -> bool:
    """At the top, slides and chapters repeat their titles too, but large, and not throughout."""
    is_numbered = bool(re.search(r"\d", line.text))
    return line.size < 1.2 * body.size or (pages > 0.6 * of and not (is_numbered and line.size > 1.3 * body.size))


def _is_note(line: Line) -> bool:
    return len(line.words) > 1 and line.words[0].look.size < 0.85 * line.size and len(line.words[0].text) < 4


def recurring_graphics(sheets: Sequence[Sheet]) -> set[Piece]:
    """Those at the same place on several pages, near an edge."""
    places: dict[tuple[Any, ...], list[tuple[int, Piece]]] = defaultdict(list)
    for sheet in sheets:
        for piece in sheet.pieces:
            if piece.kind == "image" or piece.is_curved:
                is_high, is_low = piece.bottom < BAND * sheet.height, piece.top > (1 - BAND) * sheet.height
                if is_high or is_low:
                    places[piece.kind, *map(round, piece.box)].append((sheet.page.number, piece))
    return {piece for it in places.values() if it[0][0] != it[-1][0] for _, piece in it}
