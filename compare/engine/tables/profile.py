"""Learns what each column of a stored table holds."""

import re
from collections import Counter
from collections.abc import Iterable

from compare.engine.options import Options
from compare.engine.tables.meaning import sum_up
from compare.engine.tables.roles import holds_versions, is_identifier, is_period
from compare.engine.tables.table import Column, Table
from compare.engine.tables.values.cells import DASH, ERROR, ERROR_PATTERN, Moment, Spelling, read_cell
from compare.engine.tables.values.dates import shows_day_first
from compare.engine.tables.values.numbers import Number, read_number, shows_decimal_comma

SAMPLE_ROWS = 2000
SHARE_OF_KIND = 0.6
FEW_VALUES = 20
CODE = re.compile(r"0[0-9]+|[0-9]{16,}")
PLACEHOLDERS = {"", "n/a", "na", "nan", "null", "none", "tbd", "?"}


def profile(table: Table, options: Options) -> None:
    names = ", ".join(column.sql for column in table.columns)
    head = f"WHERE n < {table.first_row + SAMPLE_ROWS} ORDER BY n" if table.delta else f"LIMIT {SAMPLE_ROWS}"
    table.sample = table.store.all(f"SELECT {names} FROM {table.relation} {head}")
    _count_cells(table)
    for index, column in enumerate(table.columns):
        column.sample = [text for row in table.sample if (text := (row[index] or "").strip())]
        if len(column.sample) < min(column.filled, SAMPLE_ROWS // 10):
            query = f"SELECT {column.sql} FROM {table.relation} WHERE {column.sql} IS NOT NULL ORDER BY n"
            column.sample = [text.strip() for (text,) in table.store.all(f"{query} LIMIT {SAMPLE_ROWS}")]
        column.spelling = Spelling(binary=table.binary, versions=holds_versions(column), as_printed=bool(table.within))
        _decide_kind(column)
    _read_numbers(table, options)
    _read_dates(table, options)
    sum_up(table)
    for column in table.columns:
        if column.kind == "text" and len(set(column.sample)) <= min(FEW_VALUES, len(column.sample) - 1):
            found = table.count_by(column.sql, f"{column.sql} IS NOT NULL")
            column.frequent = sorted(found.items(), key=lambda it: (-it[1], it[0])) if len(found) <= FEW_VALUES else []


def _count_cells(table: Table) -> None:
    for index, column in enumerate(table.columns):
        if table.is_sampled_whole:
            cells = [cell for row in table.sample if (cell := row[index]) is not None]
            column.filled, column.errors = len(cells), sum(bool(ERROR.fullmatch(it)) for it in cells)
        else:
            column.filled = table.row_count - table.count(f"{column.sql} IS NULL")
            # As a range, which DuckDB can mostly rule out from its statistics.
            near = f"{column.sql} >= '#' AND {column.sql} < '$'"
            column.errors = table.count(f"{near} AND regexp_full_match({column.sql}, '{ERROR_PATTERN}')")


def _decide_kind(column: Column) -> None:
    texts = (it for it in set(column.sample[:500]) if it.lower() not in PLACEHOLDERS)
    values = [it for it in texts if not ERROR.fullmatch(it) and not DASH.fullmatch(it)]
    kinds = Counter(type(read_cell(text, column.spelling)) for text in values)
    if not values or any(map(CODE.fullmatch, values)):
        column.kind = "text" if column.filled else "empty"
    elif kinds[Number] >= SHARE_OF_KIND * len(values):
        column.kind = "number"
    else:
        column.kind = "date" if kinds[Moment] >= SHARE_OF_KIND * len(values) else "text"


def _read_numbers(table: Table, options: Options) -> None:
    """The decimal mark is the one that the column proves, else the one asked for, else the one its table proves."""
    marked = {it: _with_marks(table, it) for it in table.columns if it.kind == "number"}
    proofs = {column: _majority(map(shows_decimal_comma, values)) for column, values in marked.items()}
    asked = options.decimal == "comma" if options.decimal else None
    shared = False if table.binary else _unanimous(proofs.values())
    for column, values in marked.items():
        comma = next((it for it in (proofs[column], asked, shared) if it is not None), None)
        if comma is None:
            doubtful = [it for it in values if read_number(it, True) != read_number(it, False)]
            # Between commas, 1.234 is what a program writes. Any other such number may be meant either way.
            column.ambiguous = next((it for it in doubtful if table.semicolons or "," in it), None)
            comma = table.semicolons and bool(doubtful)
        is_amount = not is_identifier(column) and not is_period(column)
        column.spelling = column.spelling._replace(decimal_comma=comma, dash_is_zero=is_amount)


def _with_marks(table: Table, column: Column) -> list[str]:
    """Values with a point or a comma. Where the sample's prove nothing, later ones may."""
    values = [text for text in dict.fromkeys(column.sample) if "." in text or "," in text][:200]
    if column.filled > len(column.sample) and all(shows_decimal_comma(text) is None for text in values):
        has_mark = f"contains({column.sql}, ',') OR contains({column.sql}, '.')"
        if not values and not table.count(has_mark):
            return []
        marked = f"FROM {table.relation} WHERE {has_mark}"
        two_ways = rf"regexp_full_match({column.sql}, '\D*[1-9]\d{{0,2}}[.,]\d{{3}}\D*')"
        values += [it for (it,) in table.store.all(f"SELECT {column.sql} {marked} ORDER BY {two_ways} LIMIT 200")]
    return values


def _read_dates(table: Table, options: Options) -> None:
    """The order of day and month is settled as the decimal mark is."""
    days = {column: _days(table, column) for column in table.columns if column.kind == "date"}
    proofs = {column: _majority(shows_day_first(text) for text, _ in found) for column, found in days.items()}
    asked = options.dates == "day-first" if options.dates else None
    for column, found in days.items():
        day_first = next((it for it in (proofs[column], asked, _unanimous(proofs.values())) if it is not None), None)
        if day_first is None:
            ways = (Spelling(day_first=True), Spelling(day_first=False))
            column.ambiguous = next((it for it, _ in found if read_cell(it, ways[0]) != read_cell(it, ways[1])), None)
        column.spelling = column.spelling._replace(day_first=day_first is not False)
        moments = []
        for text, count in found:
            if isinstance(value := read_cell(text, column.spelling), Moment):
                moments.append(str(value))
            elif value and not ERROR.fullmatch(text):
                column.strays, column.first_stray = column.strays + count, column.first_stray or text
        column.lowest, column.highest = min(moments, default=None), max(moments, default=None)
        column.shows_months |= all(it.endswith("-01") for it in moments)


def _days(table: Table, column: Column) -> list[tuple[str, int]]:
    """The column's dates without their times, which leaves few, and how often each occurs."""
    day = column.sql
    if any(":" in text for text in column.sample):
        day = rf"regexp_replace({day}, '(T|,? )\d\d?:\d\d.*', '')"
    return [(text.strip(), count) for text, count in sorted(table.count_by(day, f"{column.sql} IS NOT NULL").items())]


def _majority(votes: Iterable[bool | None]) -> bool | None:
    counts = Counter(votes)
    return None if counts[True] == counts[False] else counts[True] > counts[False]


def _unanimous(votes: Iterable[bool | None]) -> bool | None:
    cast = set(votes) - {None}
    return cast.pop() if len(cast) == 1 else None
