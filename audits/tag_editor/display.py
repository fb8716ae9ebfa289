"""One page of a draft, and its chosen block, as the templates show them."""

from itertools import groupby
from typing import Any, NamedTuple

from audits.engine.documents.pdf.tagger.model import Block
from audits.tag_editor.reading import ReadPage
from audits.tag_editor.state import NEEDS_ALT, State
from audits.tag_editor.wording import DEEPEST_LEVEL, LEVELLED, ROLES, role_name, size_of, text_of

WIDTH = 600  # of the drawing over a page, whatever the page's size, so that numbers are always as large
MARGIN = 2
LABEL_HEIGHT, DIGIT_WIDTH = 13, 6
ROWS_SHOWN = 60
WORDS_AROUND = 3


class Frame(NamedTuple):
    x: int
    y: int
    width: int
    height: int

    def __str__(self) -> str:
        return " ".join(map(str, self))


class Line(NamedTuple):
    """A block in the outline, and on the page."""

    number: str
    block: Block
    name: str
    text: str
    concern: str
    frame: Frame | None

    @property
    def label(self) -> Frame | None:
        width = DIGIT_WIDTH * (len(self.number) + 1)
        return self.frame and Frame(max(0, self.frame.x - width), self.frame.y, width, LABEL_HEIGHT)


def first_to_show(state: State, block_id: str, page: str) -> tuple[int, Block | None]:
    """The block that was asked for, or the first on that page, or else the least certain."""
    count = len(state.reading.pages)
    if page.isdecimal() and len(page) < 10:
        number = min(max(1, int(page)), count)
        blocks = (it for at in state.places_on(number) for it in state.entries[at].by_id.values())
        return number, next((it for it in blocks if it.page == number), None)
    if block := state.block(block_id) or next((it.block for it in state.concerns), None):
        return block.page, block
    return first_to_show(state, "", "1")


def next_to_check(state: State, chosen: Block | None) -> Block | None:
    blocks = [it.block for it in state.concerns]
    after = next((at + 1 for at, it in enumerate(blocks) if it is chosen), 0)
    return blocks[after % len(blocks)] if blocks else None


def page_context(state: State, number: int, chosen: Block | None) -> dict[str, Any]:
    page = state.reading.pages[number - 1]
    lines, places = [], state.places_on(number)
    for position, entry in enumerate((state.entries[at] for at in places), start=1):
        concerns = {it.block.id: it.reason for it in entry.concerns}
        for inner, block in enumerate(entry.by_id.values()):
            is_notable = block.id in concerns or block.role in NEEDS_ALT or block is chosen
            if not inner or (is_notable and block.page == number):
                label = f"{position}.{inner}" if inner else str(position)
                frame = _frame(page, block.box) if block.page == number else None
                lines.append(Line(label, block, role_name(block), text_of(block), concerns.get(block.id, ""), frame))
    line = next((it for it in lines if it.block is chosen), None)
    return {
        "number": number,
        "sheet": Frame(0, 0, WIDTH, _height(page)),
        "lines": lines,
        # The largest first, so that a block inside another can be clicked.
        "drawn": sorted((it for it in lines if it.frame), key=lambda it: -it.frame.width * it.frame.height),  # type: ignore[union-attr]
        "chosen": line,
        "positions": range(1, len(places) + 1),
        "next": next_to_check(state, chosen),
    } | (_block_context(state, page, line) if line else {})


def _block_context(state: State, page: ReadPage, line: Line) -> dict[str, Any]:
    block = line.block
    context = {
        "position": int(line.number) if line.number.isdecimal() else None,
        "roles": {role: name for role, name in ROLES.items() if role != "table" or block.cells},
        "levels": range(block.role in LEVELLED, DEEPEST_LEVEL + 1),
        "alike": len(state.places_alike(block)),
        "needs_alt": block.role in NEEDS_ALT,
        "doubts": [(it, _frame(page, it.box)) for it in block.doubts],
    }
    if not block.cells:
        pieces = state.pieces(block.page)
        words = [pieces[it].text or "(picture)" for it in block.pieces]
        return context | {"cuts": [(at, " ".join(words[at : at + WORDS_AROUND])) for at in range(1, len(words))]}
    height, width = size_of(block)
    cells = sorted(block.cells, key=lambda it: (it.row, it.column))
    rows = {row: list(found) for row, found in groupby(cells, lambda it: it.row)}
    return context | {
        "cuts": [(row, f"Row {row + 1}: {found[0].text[:30]}") for row, found in rows.items() if row],
        "rows": list(rows.values())[:ROWS_SHOWN],
        "rows_left": max(0, len(rows) - ROWS_SHOWN),
        "row_counts": range(height + 1),
        "column_counts": range(width + 1),
        "header_rows": max((it.row + 1 for it in cells if it.scope in ("Column", "Both")), default=0),
        "header_columns": max((it.column + 1 for it in cells if it.scope in ("Row", "Both")), default=0),
    }


def _height(page: ReadPage) -> int:
    return round(WIDTH * page.height / max(page.width, 1))


def _frame(page: ReadPage, box: list[float]) -> Frame | None:
    if not box:
        return None
    left, top, right, bottom = (round(it * side) for it, side in zip(box, (WIDTH, _height(page)) * 2, strict=True))
    return Frame(left - MARGIN, top - MARGIN, right - left + 2 * MARGIN, bottom - top + 2 * MARGIN)
