"""Running heads, page numbers, and the pictures that recur from page to page."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import Any

from audits.engine.documents.pdf.tagger.layout.lines import Line, rows_of
from audits.engine.documents.pdf.tagger.layout.wording import CAPTION, PAGE_NUMBER
from audits.engine.documents.pdf.tagger.pieces import Look, Piece, Sheet

BAND = 0.16  # of the page's height, at its top and at its foot
MARGIN = 0.075
ROWS = 5
DRIFT = 4  # points
Place = tuple[bool, float]  # whether it is at the top, and how far from that edge


def running_lines(sheets: Sequence[Sheet], lines: Sequence[Sequence[Line]], body: Look) -> dict[Line, float]:
    """Each with how certain it is. They are taken from the page's edge inwards, until a row is content."""
    edges = [
        (sheet, list(_edge_rows(sheet, own, is_top)))
        for sheet, own in zip(sheets, lines, strict=True)
        for is_top in (True, False)
    ]
    seen: dict[tuple[Any, ...], set[int]] = defaultdict(set)
    for sheet, rows in edges:
        for place, row, _ in rows:
            for line in row:
                for step in (-1, 0, 1):
                    seen[_key(line, place, step)].add(sheet.page.number)
                    seen[place[0], round(place[1] / DRIFT) + step, line.look].add(sheet.page.number)
    found: dict[Line, float] = {}
    for sheet, rows in edges:
        waiting: dict[Line, float] = {}
        for place, row, gap in rows:
            repeats = [
                it
                for it in row
                if len(seen[_key(it, place)]) > 1 and _may_run(it, body, len(seen[_key(it, place)]), len(sheets))
            ]
            is_numbered = any(PAGE_NUMBER.fullmatch(it.text) for it in row)
            is_small = all(it.size <= body.size + 0.5 and not CAPTION.match(it.text) for it in row)
            is_outside = place[1] < MARGIN * sheet.height and is_small and not _is_note(row[0])
            if 2 * len(repeats) >= len(row):
                waiting |= dict.fromkeys(row, 0.95)
            elif is_small and is_numbered and gap > 0.8 and len(row) < 4 and not _is_note(row[0]):
                waiting |= dict.fromkeys(row, 0.85)
            elif is_outside:
                waiting |= dict.fromkeys(row, 0.5)
            else:
                break
            if gap > (0.25 if min(waiting.values()) > 0.5 else 1.1):
                found |= waiting
    return found


def _edge_rows(sheet: Sheet, lines: Sequence[Line], is_top: bool) -> Iterator[tuple[Place, list[Line], float]]:
    """From the edge inwards, each with the gap to the next, in ems."""
    rows = rows_of(lines)[:: 1 if is_top else -1]
    for at, row in enumerate(rows[:ROWS]):
        distance = row[0].bottom if is_top else sheet.height - row[0].top
        if distance > BAND * sheet.height:
            return
        after = rows[at + 1][0] if at + 1 < len(rows) else None
        gap = 9 if not after else (after.top - row[0].bottom if is_top else row[0].top - after.bottom) / row[0].size
        yield (is_top, distance), row, gap


def _key(line: Line, place: Place, step: int = 0) -> tuple[Any, ...]:
    text = re.sub(r"\d+|\b[ivx]+\b|\s", "", line.text)
    return place[0], round(place[1] / DRIFT) + step, text, round(line.size)


def _may_run(line: Line, body: Look, pages: int, of: int) -> bool:
    """Slides and chapters repeat their titles too, but large, and not throughout."""
    is_numbered = bool(re.search(r"\d", line.text))
    return not _is_note(line) and (
        line.size < 1.2 * body.size or (pages > 0.6 * of and not (is_numbered and line.size > 1.3 * body.size))
    )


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
