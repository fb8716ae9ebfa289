"""Compares what stands around two tables' rows: titles, notes, units and total rows."""

import re
from collections.abc import Iterator, Sequence

from compare.engine.evidence import Conclusion
from compare.engine.phrases import quoted
from compare.engine.tables.columns import Pair
from compare.engine.tables.facts import wrong_total
from compare.engine.tables.model.figures import same_unit
from compare.engine.tables.model.labels import THOUSANDS, label_of, title_of
from compare.engine.tables.readers.layout import STAMP, is_total
from compare.engine.tables.table import NumberedRow, Table
from compare.engine.tables.values.cells import Spelling, canonical

SEPARATORS = re.compile(r"[\s;:]+|,(?!\d)|(?<!\d),|\.$")


def differences(source: Table, target: Table, pairs: Sequence[Pair]) -> list[Conclusion]:
    """A line that only one side has is none, since an export of the same data may leave it out."""
    found = [*_total_rows(source, target, pairs), *_units(source, target, pairs)]
    for where, *unshared in _unshared_lines(source, target):
        old, new = ([it for it in lines if not STAMP.match(_text(it))] for lines in unshared)
        if old and new:
            text = f"{where} the table, the source says {_quoted(old)}, and the target {_quoted(new)}."
            cited = [source.cite(source.columns[0], old[0][0]), target.cite(target.columns[0], new[0][0])]
            found.append(Conclusion("aggregate", text, cited))
    return found


def left_out(source: Table, target: Table) -> list[str]:
    """Names the lines that differ and are not counted as a difference."""
    warnings = []
    for where, old, new in _unshared_lines(source, target):
        if all(any(not STAMP.match(_text(it)) for it in lines) for lines in (old, new)):
            continue
        # A title over a bare table is how people save it, and needs no warning.
        if where == "Below" or (source.titles and target.titles):
            warnings += [
                f"{where} the table, only the {role} says {_quoted(lines)}. It is not counted as a difference."
                for role, lines in (("source", old), ("target", new))
                if lines
            ]
    return warnings


def _unshared_lines(source: Table, target: Table) -> Iterator[tuple[str, list[NumberedRow], list[NumberedRow]]]:
    notes = [[it for it in table.footers if not is_total(it[1])] for table in (source, target)]
    for where, sides in (("Above", [source.titles, target.titles]), ("Below", notes)):
        old, new = ({_meaning(line): line for line in lines} for lines in sides)
        yield where, [old[it] for it in old if it not in new], [new[it] for it in new if it not in old]


def _text(line: NumberedRow) -> str:
    return " ".join(filter(None, line[1]))


def _quoted(lines: Sequence[NumberedRow]) -> str:
    return quoted(map(_text, lines))


def _meaning(line: NumberedRow) -> str:
    """The same however its values are spelt, and wherever a delimiter has split it into cells."""
    cells = [canonical(it, Spelling(as_printed=True)) for it in line[1] if it]
    text = THOUSANDS.sub("000", ",".join(cells))
    return " ".join(filter(None, SEPARATORS.split(text))).replace(",", " ")


def _total_rows(source: Table, target: Table, pairs: Sequence[Pair]) -> Iterator[Conclusion]:
    for pair in pairs:
        olds, news = source.stated_totals(pair.source), target.stated_totals(pair.target)
        if not (olds and news):
            # A total that only one side states is held against its own rows.
            for role, table, column in (("source", source, pair.source), ("target", target, pair.target)):
                for fact in wrong_total(table, column):
                    yield Conclusion("aggregate", f"Only the {role} states a total. {fact.text}", fact.citations)
        # A subtotal may stand above the total. Where one side has more of them, only the last are alike.
        both = zip(olds, news, strict=True) if len(olds) == len(news) else zip(olds[-1:], news[-1:], strict=False)
        for old, new in both if pair.source.kind == "number" else ():
            if not pair.equality.holds(old[1], new[1]):
                text = f"The total row gives {old[1]} for “{pair.name}” in the source, and {new[1]} in the target."
                yield Conclusion("aggregate", text, [source.cite(pair.source, *old), target.cite(pair.target, *new)])


def _units(source: Table, target: Table, pairs: Sequence[Pair]) -> Iterator[Conclusion]:
    """Equal cells are other amounts under “£m” than under “£000”, whether a row of units or a title says so."""
    for it in pairs:
        if it.source.unit and it.target.unit and _unit_meant(it.source.unit) != _unit_meant(it.target.unit):
            text = f"“{it.name}” is in {it.source.unit} in the source, and {it.target.unit} in the target."
            yield Conclusion("aggregate", text, [source.cite_column(it.source), target.cite_column(it.target)])
    old, new = (title_of([" ".join(cells) for _, cells in it.titles], it.notes) for it in (source, target))
    if all(it.unit or it.scale != 1 for it in (old, new)) and (
        old.scale != new.scale or (old.unit and new.unit and not same_unit(old.unit, new.unit))
    ):
        text = "The titles or notes give the figures in different units."
        yield Conclusion("aggregate", text, [source.cite_whole(), target.cite_whole()])


def _unit_meant(text: str) -> object:
    label = label_of(text)
    return label if label.unit else text
