"""Asks the model of a table which of its columns and rows make a sum."""

import re
from decimal import Decimal

from compare.engine.tables.model.columns import model_column
from compare.engine.tables.model.figures import PERCENT
from compare.engine.tables.model.totals import MAYBE_TOTAL
from compare.engine.tables.roles import is_identifier, is_period
from compare.engine.tables.table import MODELLED_ROWS, Column, Table
from compare.engine.tables.totals import tally
from compare.engine.tables.values.cells import read_cell
from compare.engine.tables.values.numbers import Number, plain
from studio.phrases import counted

MAX_MODELLED_CELLS = 20_000  # in a larger table, a total is known by its label, or by standing last and adding up
PART_OF_ANOTHER = re.compile(r"\W*(?:of which|o/w|memo)\b", re.IGNORECASE)


def sum_up(table: Table) -> None:
    numbers = [it for it in table.columns if it.kind == "number"]
    measures = [it for it in numbers if not is_identifier(it) and not is_period(it)]
    is_modelled = bool(measures) and table.row_count <= min(MODELLED_ROWS, MAX_MODELLED_CELLS / len(table.columns))
    if is_modelled:
        table.subtotal_rows = sorted({*table.subtotal_rows, *_rows_apart(table)})
    summed = [it for it in measures if _is_summable(table, it, is_modelled)]
    for column in numbers:
        _tally(table, column, column in summed)
    if summed and not is_modelled and _ends_in_its_total(table, summed):
        table.subtotal_rows.append(table.last_row)
        for column in numbers:
            _tally(table, column, column in summed)
    if rows := table.subtotal_rows:
        what = "with a total or a part of another row, compared but left out of totals"
        table.oddities.append(f"{counted(len(rows), 'row')} {what}; the first is row {rows[0]:,}.")


def _rows_apart(table: Table) -> list[int]:
    """A row called “Average” may be a grade, unless it ends the table."""
    model = table.model
    end = max(model.body, default=0)
    memos = [at for at in model.memos if at > end or PART_OF_ANOTHER.match(model.labels[at])]
    numbers = (model.grid.row_numbers[at] for at in (*model.totals, *memos))
    return [it for it in numbers if it <= table.last_row]


def _is_summable(table: Table, column: Column, is_modelled: bool) -> bool:
    if not is_modelled:
        model = model_column(column.position, column.header, column.sample, None, column.spelling.decimal_comma)
        return model.summable or model.kind == "text"
    at = table.columns.index(column)
    model = table.model.columns[at]
    if any(total.less for total in table.model.totals.values()):  # income and costs make no sum
        return False
    if any(it and it.unit == PERCENT for it in table.model.figures(at)):
        return False
    return model.summable or model.kind == "text"


def _tally(table: Table, column: Column, is_summed: bool) -> None:
    found = tally(table, column, column.spelling).get((), None)
    if found and found.lowest is not None and found.highest is not None:
        column.lowest, column.highest = plain(found.lowest), plain(found.highest)
        column.strays, column.first_stray = found.strays, found.first_stray
    if is_summed:
        column.total = found.total if found else Decimal(0)


def _ends_in_its_total(table: Table, summed: list[Column]) -> bool:
    if table.last_row in table.subtotal_rows:
        return False
    [(_, cells)] = table.rows_between(table.last_row, table.last_row, limit=1)
    values = {it: read_cell(cells[table.columns.index(it)], it.spelling) for it in summed}
    halves = [2 * value.value == it.total for it, value in values.items() if isinstance(value, Number) and value.value]
    return bool(halves) and all(halves) and (not cells[0] or any(map(MAYBE_TOTAL.fullmatch, cells)))
