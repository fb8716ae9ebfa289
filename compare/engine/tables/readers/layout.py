"""Finds the table among a sheet's rows: titles above it, the header, and totals and notes below it."""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import pairwise

from compare.engine.tables.model.figures import read_figure
from compare.engine.tables.model.labels import label_of
from compare.engine.tables.table import NumberedRow
from compare.engine.tables.values.cells import ERROR, Moment, Spelling, read_cell
from compare.engine.tables.values.numbers import Number

HEAD_ROWS = 200
MAX_TITLE_ROWS = 30
MAX_PREAMBLE_ROWS = 10
MAX_FOOTER_ROWS = 20
TOTAL_WORD = r"(?:(?:grand|sub)[- ]?)?totals?|sum|summe|gesamt(?:summe)?|totaal|totale|total général"
PARTS_OF_TOTAL_WORDS = ("ota", "OTA", "um", "UM", "samt")  # every such word has one: quicker to look for in SQL
TOTAL_LABEL = re.compile(rf"(?:{TOTAL_WORD})(?: \(.*\))?:?", re.IGNORECASE)
SUBTOTAL_LABEL = re.compile(rf"(?:{TOTAL_WORD}):?|.+ (?:sub-?)?total|sub-?total .+", re.IGNORECASE)
# What an export says of itself, and not of its data.
STAMP = re.compile(
    r"(?:count|rows|records)\s*:|(?:report )?(?:generated|exported|printed)\b|end of \w|page \d+ of|"
    r"\(?[\d,]+ (?:rows?|records?)\b|total (?:rows|records)",
    re.IGNORECASE,
)
NOTE = re.compile(
    rf"{STAMP.pattern}|(?:sources?|notes?|totals?)\s*:|confidential\b|copyright\b|[©†]|[*#] |[-`]{{3}}",
    re.IGNORECASE,
)
UNIT = re.compile(r"[-–%$€£¥]|[(\[]\D{1,20}[)\]]|USD|EUR|GBP|CHF|k?g|[kcm]?m[²³]?|[tlhs]|min|°[CF]|k?Wh?|pcs|units")
YEARS = range(1900, 2101)


def find_header(head: Sequence[NumberedRow]) -> tuple[int, bool]:
    """The index of the table's first row among these, and whether it is a header.

    The rows are not blank, and end with their last filled cell.
    """
    reaches = Counter(len(cells) for _, cells in head if _filled(cells) > 1)
    width = max(reaches, key=lambda reach: (reaches[reach] * reach, reach), default=1)
    possible = range(_after_preamble(head, width), min(len(head), MAX_TITLE_ROWS))
    start = next((it for it in possible if not _is_title(head, it, width)), 0)
    return start, not _is_data(head[start][1], [cells for _, cells in head[start + 1 :]])


def count_footers(tail: Sequence[NumberedRow], columns: int) -> int:
    """How many of a table's last rows are no part of its data. The first of `tail` is not judged."""
    count = 0
    if columns > 1:
        for (above, row_above), (number, cells) in reversed(list(pairwise(tail))):
            apart = number - above > 1
            if not (is_total(cells) or _is_note(cells, columns, apart, row_above)):
                break
            count += 1
    return count


def is_units(cells: list[str]) -> bool:
    """Whether a row gives only its columns' units, as one below the header may."""
    return not cells[0] and any(it not in "-–" for it in cells) and all(map(_is_unit, filter(None, cells)))


def count_unit_rows(below_header: Sequence[NumberedRow]) -> int:
    """The rows that go on with the header: one of units, and above it perhaps one of periods."""
    rows = [cells for _, cells in below_header[:-1][:2]]
    if rows and is_units(rows[0]):
        return 1
    has_periods = len(rows) == 2 and not rows[0][0] and is_units(rows[1])
    return 2 if has_periods and all(label_of(it).periods for it in rows[0] if it) else 0


def _is_unit(cell: str) -> bool:
    """Such as “kg”, “£000”, “$ million” or “2025/26 £m”."""
    if UNIT.fullmatch(cell):
        return True
    label = label_of(cell)
    is_amount = label.periods and read_figure(cell)  # “£2025”
    return bool(label.unit or (label.scale != 1 and not cell.isdigit())) and not (label.words or is_amount)


def is_total(cells: list[str]) -> bool:
    return _is_total(cells, TOTAL_LABEL)


def is_subtotal(cells: list[str]) -> bool:
    return _is_total(cells, SUBTOTAL_LABEL)


def _after_preamble(head: Sequence[NumberedRow], width: int) -> int:
    """Past a few lines such as "Report,Sales", which a blank line parts from a header with unlike rows below it."""
    for index in range(1, min(len(head) - 1, MAX_PREAMBLE_ROWS + 1)):
        (number, cells), below = head[index], [cells for _, cells in head[index + 1 : index + 6]]
        above = [cells for _, cells in head[:index]]
        if number - head[index - 1][0] > 1 and _filled(cells) == width > 1 and _is_words(cells):
            narrower = width > 2 and all(len(it) <= 2 for it in above)
            kinds = list(map(_kind, below[0]))
            if narrower or (not any(map(_is_words, below)) and all(list(map(_kind, it)) != kinds for it in above)):
                return index
    return 0


def _is_total(cells: list[str], pattern: re.Pattern[str]) -> bool:
    if not pattern.fullmatch(cells[0] or next(filter(None, cells), "")):
        return False
    figures = list(filter(None, cells))[1:]
    return all(_kind(it) is Number or ERROR.fullmatch(it) or it[0] in "-–—0123456789" for it in figures)


def _is_note(cells: list[str], columns: int, apart: bool, above: list[str]) -> bool:
    text = next(filter(None, cells))
    if _filled(cells) > 1:  # a comma in a note splits it
        return len(cells) < columns and apart and bool(NOTE.match(text))
    words = len(text.split())
    out_of_place = len(cells) == 1 and _is_words(cells) and not _is_words(above[:1])  # under a number or a date
    return len(cells) <= 2 and (
        bool(NOTE.match(text)) or (apart and words > 3) or (out_of_place and (apart or words > 2))
    )


def _is_title(head: Sequence[NumberedRow], index: int, width: int) -> bool:
    number, cells = head[index]
    if index + 1 == len(head):
        return False
    below_number, below = head[index + 1]
    apart = below_number - number > 1
    if cells[0].startswith("# ") and any(_is_words(it) for _, it in head[index + 1 : index + 2]):
        return not cells[0].startswith("# of ")
    if width == 1:
        return apart and " " in cells[-1] and index + 2 < len(head) and head[index + 2][0] - below_number == 1
    if _filled(cells) == 1:
        return len(cells) < width or width > 2 or _is_words(below)
    wider_header = any(_is_words(it) and _filled(it) > _filled(cells) for _, it in head[index + 1 : index + 2])
    if len(cells) < width:
        return _filled(cells) <= width / 2 or wider_header or apart or not _is_words(cells)
    labels_a_value = cells[0].endswith(":") and not cells[-1].endswith(":")
    groups_columns = wider_header and "" in cells[1:] and not any(_is_words(it) for _, it in head[index + 2 :])
    return labels_a_value or groups_columns or (apart and _is_words(below) and not _is_words(cells))


def _is_data(first: list[str], rest: list[list[str]]) -> bool:
    """Whether the first row is like the others, in a way that headers such as 2024, 2025 or 10, 20 are not."""
    telling = False
    for position, text in enumerate(first):
        kinds = Counter(_kind(cells[position]) for cells in rest if position < len(cells) and cells[position])
        usual = max(kinds, key=kinds.__getitem__, default=str)
        if usual is str or not text:
            continue
        value = read_cell(text, Spelling())
        if not isinstance(value, usual):
            return False
        if isinstance(value, Number):
            telling |= value.value not in YEARS and (position == 0 or not text.isdigit())
        else:
            telling = True
    return telling and bool(first[0])


def _kind(text: str) -> type:
    return type(read_cell(text, Spelling()))


def _is_words(cells: list[str]) -> bool:
    return not any(_kind(cell) in (Number, Moment) for cell in cells)


def _filled(cells: list[str]) -> int:
    return len(cells) - cells.count("")
