"""What a file's tables say about themselves."""

from decimal import Decimal

from compare.engine.evidence import Coverage, Evidence, Fact
from compare.engine.phrases import listed, quoted
from compare.engine.tables.roles import is_measure
from compare.engine.tables.table import Column, Table
from compare.engine.tables.values.cells import ERROR_PATTERN, UNCACHED, read_cell
from compare.engine.tables.values.numbers import Number, plain
from studio.phrases import counted

STATUS_WORDS = {"status", "state", "stage", "phase", "outcome", "result"}
MAX_KEY_CANDIDATES = 3
CITED_CELLS = 5


def evidence_of(tables: list[Table]) -> Evidence:
    rows = sum(table.row_count for table in tables)
    evidence = Evidence(summary=_summary(tables, rows), coverage=Coverage("rows", rows, rows))
    for table in tables:
        prefix = f"{table.name}: " if len(tables) > 1 else ""
        anomalies = _anomalies(table)
        facts = _layout(table) + [fact for it in table.columns for fact in _of_column(table, it)] + anomalies
        evidence.facts += [Fact(fact.topic, prefix + fact.text, fact.citations) for fact in facts]
        evidence.warnings += [prefix + fact.text for fact in anomalies if fact.topic == "anomaly"]
        evidence.coverage.gaps += [prefix + fact.text for fact in anomalies if fact.topic == "gap"]
        evidence.citations.append(table.cite_whole())
    return evidence


def ambiguity(column: Column) -> str:
    ways = "day first or month first" if column.kind == "date" else "with a decimal point or a decimal comma"
    return f"“{column.ambiguous}” in “{column.name}” is ambiguous: it can be read {ways}."


def _summary(tables: list[Table], rows: int) -> str:
    if len(tables) == 1:
        return f"{counted(rows, 'row')} and {counted(len(tables[0].columns), 'column')}."
    return f"{counted(rows, 'row')} in {counted(len(tables), 'sheet')}: {quoted(it.name for it in tables)}."


def _layout(table: Table) -> list[Fact]:
    whole = [table.cite_whole()]
    schema = listed((f"{column.name} ({column.kind})" for column in table.columns), at_most=100)
    facts = [Fact("count", f"{counted(table.row_count, 'row')}.", whole), Fact("schema", f"Columns: {schema}.", whole)]
    for topic, where, rows in (("title", "Above", table.titles), ("footer", "Below", table.footers)):
        for number, cells in rows:
            text = f"{where} the table, and not counted as a row: {quoted([' '.join(filter(None, cells))])}."
            facts.append(Fact(topic, text, [table.cite(table.columns[0], number)]))
    possible = [it for it in table.columns if it.filled == table.row_count > 1 and not is_measure(it)]
    possible = [it for it in possible if len(set(it.sample)) == len(it.sample)][:MAX_KEY_CANDIDATES]
    if keys := [column for column in possible if table.distinct([column]) == table.row_count]:
        text = f"Different in every row, and so usable as a key: {quoted(it.name for it in keys)}."
        facts.append(Fact("key", text, [table.cite_column(it) for it in keys]))
    return facts


def _of_column(table: Table, column: Column) -> list[Fact]:
    name, texts = f"“{column.name}”", []
    if column.total is not None:
        left_out = column.errors + column.strays
        proviso = f", leaving out {counted(left_out, 'cell')} without a number" if left_out else ""
        texts.append(("total", f"{name} totals {plain(column.total, grouped=True)}{proviso}."))
    if column.lowest is not None:
        topic = "dates" if column.kind == "date" else "distribution"
        texts.append((topic, f"{name} runs from {column.lowest} to {column.highest}."))
    if column.frequent:
        topic = "distribution" if STATUS_WORDS.isdisjoint(column.words) else "status"
        values = listed((f"{value[:80]} ({count:,})" for value, count in column.frequent), at_most=20)
        texts.append((topic, f"{name} holds {values}."))
    if empty := table.row_count - column.filled:
        texts.append(("empty", f"{name} is empty in {counted(empty, 'row')}."))
    return [Fact(topic, text, [table.cite_column(column)]) for topic, text in texts]


def _anomalies(table: Table) -> list[Fact]:
    facts = [Fact("anomaly", text, [table.cite_whole()]) for text in table.oddities]
    for column in table.columns:
        cited = [table.cite_column(column)]
        if column.ambiguous:
            setting = "order of dates" if column.kind == "date" else "decimal mark"
            facts.append(Fact("anomaly", f"{ambiguity(column)} Set the {setting} to say which is meant.", cited))
        if column.strays:
            cells = counted(column.strays, "cell")
            text = f"“{column.name}” has {cells} without a {column.kind}, such as {quoted([column.first_stray])}."
            facts.append(Fact("anomaly", text, cited))
        if column.errors:
            facts += _error_cells(table, column)
        facts += wrong_total(table, column)
    return facts


def _error_cells(table: Table, column: Column) -> list[Fact]:
    facts = []
    errors = f"FROM {table.relation} WHERE regexp_full_match({column.sql}, '{ERROR_PATTERN}')"
    for uncached in (False, True):
        chosen = f"{errors} AND starts_with({column.sql}, '{UNCACHED}') = {uncached}"
        found = table.store.all(f"SELECT n, {column.sql}, count(*) OVER () {chosen} ORDER BY n LIMIT {CITED_CELLS}")
        if not found:
            continue
        (row, value, count), cited = found[0], [table.cite(column, n, text) for n, text, _ in found]
        where = f"{column.letters}{row}"
        if uncached:
            text = f"“{column.name}” has {counted(count, 'formula')} with no saved result, the first in {where}."
            facts.append(Fact("gap", f"{text} Open the workbook in a spreadsheet and save it again.", cited))
        else:
            text = f"“{column.name}” has {counted(count, 'error cell')}, the first {value} in {where}."
            facts.append(Fact("anomaly", text, cited))
    return facts


def wrong_total(table: Table, column: Column) -> list[Fact]:
    stated = table.stated_total(column)
    if not stated or column.total is None or column.errors or column.strays:
        return []
    number, text = stated
    value = read_cell(text, column.spelling)
    if not isinstance(value, Number):
        return []
    # Each row may have been rounded to as many decimals as the total has.
    exponent = int(value.value.as_tuple().exponent)
    rounding = Decimal(table.row_count).scaleb(exponent) / 2 if exponent < 0 else 0
    if abs(value.value - column.total) <= rounding:
        return []
    said = f"The total row gives {text} for “{column.name}”, whose rows add up to {plain(column.total, grouped=True)}."
    return [Fact("anomaly", said, [table.cite(column, number, text), table.cite_column(column)])]
