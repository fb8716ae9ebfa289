"""Judges which cells of a table are its headers, in any format, and asks where the table does not show it."""

import re
from collections.abc import Collection, Sequence
from itertools import pairwise
from typing import NamedTuple

from audits.engine.documents.model import DocumentFix
from audits.engine.documents.wording import shorten
from audits.engine.errors import FileError
from audits.engine.findings import Choice

JUDGED_ROWS = 20
SHOWN_ROWS, SHOWN_COLUMNS = 6, 12
MOST_HEADER_ROWS = 3
LONGEST_LABEL = 150
MOST = 0.7
# A number, amount, date or time, perhaps with a short unit.
VALUE = re.compile(r"[-+−(<>~]?\s?[$€£¥]?\s?\d[\d.,:/\s–-]*\s?(%|[$€£¥)]|[a-zA-Z]{1,2})?\)?\*?")
YEAR = re.compile(r"(19|20)\d\d([-–/]\d{2,4})?")
LABELLED = re.compile(r"[^\W\d][^:：]{0,30}[:：]\s")


class Cell(NamedTuple):
    text: str
    column: int  # from 0
    span: int = 1
    bold: bool = False
    fill: str = ""  # anything that tells one background from another. Empty for none

    @property
    def is_value(self) -> bool:
        return bool(VALUE.fullmatch(self.text))

    def stands_out_from(self, other: "Cell") -> bool:
        return (self.bold and not (other.bold and other.text)) or self.fill not in ("", other.fill)


Row = Sequence[Cell]


class Headers(NamedTuple):
    """With neither rows nor a column, the table only lays text out."""

    rows: range = range(0)
    column: bool = False

    @property
    def name(self) -> str:
        """As a person gives it for an answer: row-1, rows-1-2, column-1, row-1-column-1 or layout."""
        first, last = self.rows.start + 1, self.rows.stop
        rows = f"rows-{first}-{last}" if last > first else f"row-{first}"
        return "-".join([rows] * bool(self.rows) + ["column-1"] * self.column) or "layout"


LAYOUT = Headers()
ROW_SPANS = [range(start, stop) for start in range(MOST_HEADER_ROWS) for stop in range(start + 1, MOST_HEADER_ROWS + 2)]
BY_NAME = {it.name: it for rows in (range(0), *ROW_SPANS) for it in (Headers(rows), Headers(rows, True))}
ANSWERS = ("row-1", "row-2", "rows-1-2", "rows-1-3", "column-1", "row-1-column-1", "layout")


def clear_headers(rows: Sequence[Row]) -> Headers | None:
    """The headers, if the look or the content of the first rows leaves no doubt."""
    lines = [it for it in rows[:JUDGED_ROWS] if it]
    if len(lines) < 2 or len(lines) < len(rows[:JUDGED_ROWS]):
        return None
    # One cell across the top is a caption, unless more follow: then each opens a section.
    top = int(_is_band(lines[0]))
    if top and any(map(_is_band, lines[1:-1])):
        return None
    for stop in range(top + 1, top + MOST_HEADER_ROWS + 1):
        head, body = lines[top:stop], _data_rows(lines[stop:])
        if not body or _is_band(head[-1]):
            break
        if _heads(head, body):
            return Headers(range(top, stop), _has_side_labels(body) or not any(it[0].text for it in head))
    is_pairs = all(len(it) == 2 for it in lines[top:])
    return Headers(column=True) if is_pairs and _has_side_labels(lines[top:]) else None


def _data_rows(rows: Sequence[Row]) -> list[Row]:
    """Without bands, spacers, and the row that numbers the columns. A form may have only blank rows."""
    rows = [it for it in rows if not _is_band(it)]
    numbers = [str(it) for it in range(1, len(rows[0]) + 1)] if rows else []
    filled = [it for it in rows if any(cell.text for cell in it)]
    if len(filled) > 1 and [it.text for it in filled[0]] == numbers:
        del filled[0]
    return filled or rows


def _is_band(row: Row) -> bool:
    return len(row) == 1


def _heads(head: Sequence[Row], body: Sequence[Row]) -> bool:
    """Whether these rows name every column of the body, and differ from it."""
    labels = [cell for row in head for cell in row if cell.text]
    named = {it.column + step for it in labels for step in range(it.span)}
    used = {cell.column for row in body for cell in row if cell.text}
    values = [it for it in labels if it.is_value]
    is_series = len(values) > 1 and all(YEAR.fullmatch(it.text) for it in values)
    if not labels or used - named - {0} or any(len(it.text) > LONGEST_LABEL for it in labels):
        return False
    if _most([len(row) > len(head[-1]) for row in body]):  # it groups columns, which have their own names further on
        return False
    if len(head) > 1 and not _continues(head):
        return False
    if is_form([head[-1], body[0]]):
        return False
    if _has_blanks_to_fill(head[-1], used):
        return False
    if _comes_back(head[-1], body):
        return False
    if _stands_out(head[-1], body):
        return len(values) < len(labels) or is_series or not head[0][0].text or len(labels) > 2
    is_like_a_pair = len(head[0]) == 2 and _has_side_labels([*head, *body])
    return (is_series or not values) and not is_like_a_pair and _names_values(head[-1], body, is_series)


def is_form(rows: Sequence[Row]) -> bool:
    """Whether the first two rows each have a label with a colon, alone in its cell or before its value."""
    return len(rows) > 1 and all(
        any(map(_has_colon, row)) or _most([bool(LABELLED.match(it.text)) for it in row if it.text] or [False])
        for row in rows[:2]
    )


def _has_blanks_to_fill(row: Row, used: set[int]) -> bool:
    """Whether the row is a form's, such as Signature | | Date: a gap follows a label, and nothing stands below them."""
    pairs = pairwise(row)
    return used <= {0} and any(label.text and not gap.text for label, gap in pairs)


def _continues(head: Sequence[Row]) -> bool:
    """Whether the later rows go on from the first: they split its cells, or have nothing at their own start."""
    return all(not row[0].text or row[0].column or len(row) > len(head[0]) for row in head[1:])


def _is_marked(row: Row) -> bool:
    labels = [it for it in row if it.text]
    is_corner_marked = not row[0].text or row[0].bold or bool(row[0].fill)
    return is_corner_marked and any(it.column for it in labels) and _most([it.bold or bool(it.fill) for it in labels])


def _differs(row: Row, other: Row) -> bool:
    below = {it.column: it for it in other}
    pairs = [(it, below[it.column]) for it in row if it.text and it.column and it.column in below]
    return _most([one.stands_out_from(two) for one, two in pairs])


def _stands_out(row: Row, body: Sequence[Row]) -> bool:
    """The last row is left out, since a total may look like the header."""
    return _is_marked(row) and _differs(row, body[0]) and _most([_differs(row, it) for it in body[:-1]])


def _comes_back(row: Row, body: Sequence[Row]) -> bool:
    """Whether words in the row's look return after the data, as in a form or where a second table begins."""
    later = (
        it for it in body[1:-1] if sum(bool(cell.text) for cell in it) > 1 and not any(cell.is_value for cell in it)
    )
    return _is_marked(row) and _differs(row, body[0]) and not all(_differs(row, it) for it in later)


def _names_values(row: Row, body: Sequence[Row], is_series: bool) -> bool:
    """Whether words, or a run of years, stand right above a column of values."""
    has_corner = not row[0].text and all(it[0].text for it in body)
    fewest = 1 if has_corner else 2
    for label in row:
        below = [cell for line in body for cell in line if cell.column == label.column and cell.text]
        if not label.text or _has_colon(label) or len(below) < fewest or (not label.column and len(row) == 2):
            continue
        are_values = [it.is_value and not (is_series and YEAR.fullmatch(it.text)) for it in below]
        # In a list of labels and values, such as a date, an age and a sum, the values are of all kinds.
        forms = [re.sub(r"[\d.,\s+−-]+", "0", it.text) for it in below]
        if are_values[0] and _most(are_values) and (len(row) > 2 or _most([it == forms[0] for it in forms])):
            return True
    return False


def _has_side_labels(rows: Sequence[Row]) -> bool:
    """Whether each row begins with a label that is set apart from the cell beside it."""
    return len(rows) > 1 and all(
        len(row) > 1
        and any(map(str.isalpha, row[0].text))
        and len(row[0].text) <= LONGEST_LABEL
        and (row[0].stands_out_from(row[1]) or _has_colon(row[0]))
        and not _has_colon(row[1])
        for row in rows
    )


def _has_colon(cell: Cell) -> bool:
    return cell.text.endswith((":", "："))


def _most(truths: Sequence[bool]) -> bool:
    return sum(truths) >= MOST * len(truths)


def header_fix(
    rows: Sequence[Row], headers: Headers | None, target: str, effect: str = "", without: Collection[str] = ()
) -> DocumentFix:
    """Marks clear headers, or asks. `effect` is what else marking a row does. A format is `without` some answers."""
    table = shown_rows(rows)
    if headers:
        reason = f"Marks the table's headers. {_label(rows, headers)}. {effect if headers.rows else ''}".strip()
        return DocumentFix(
            grade="review", reason=reason, action="headers", target=target, value=headers.name, table=table
        )
    possible = (BY_NAME[it] for it in ANSWERS if it not in without)
    return DocumentFix(
        grade="input",
        reason="Marks the table's headers, so that a screen reader says them with each cell.",
        answered="Records how the table is read. {}.",
        action="headers",
        target=target,
        question="Which cells of this table are its headers?",
        choices=[Choice(value=it.name, label=_label(rows, it)) for it in possible if it.rows.stop < len(rows)],
        table=table,
    )


def headers_named(answer: str) -> Headers:
    if (headers := BY_NAME.get(answer.lower())) is None:
        raise FileError(f"“{shorten(answer)}” is not one of the choices. Give one such as row-1, column-1 or layout.")
    return headers


def quoted_cells(cells: Sequence[Cell]) -> str:
    return f"“{shorten(' | '.join(it.text for it in cells if it.text), 120)}”"


def _label(rows: Sequence[Row], headers: Headers) -> str:
    if headers == LAYOUT:
        return "No headers: the table only lays text out"
    first, last = headers.rows.start + 1, headers.rows.stop
    name = f"Rows {first} to {last}" if last > first else f"Row {first}"
    across = f"{name}, {quoted_cells([cell for number in headers.rows for cell in rows[number]])}"
    down = quoted_cells([row[0] for row in rows[last:] if len(row) > 1 and not row[0].column])
    if not headers.rows:
        return f"Column 1, {down}"
    return f"{across}, and column 1, {down}" if headers.column else across


def shown_rows(rows: Sequence[Row]) -> list[list[str]]:
    return [_shown(row) for row in rows[:SHOWN_ROWS]]


def _shown(row: Row) -> list[str]:
    """A merged cell's text stands in its first column."""
    texts = {it.column: shorten(it.text) for it in row}
    width = max((it.column + it.span for it in row), default=0)
    return [texts.get(column, "") for column in range(min(width, SHOWN_COLUMNS))]
