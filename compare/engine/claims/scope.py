"""Links a clause's words to rows and to a measure."""

from collections.abc import Sequence
from dataclasses import dataclass

from compare.engine.claims.clause import CHANGES, EXTREMES, Clause
from compare.engine.claims.columns import FILLERS, Column
from compare.engine.claims.findings import Unsettled
from compare.engine.claims.language.quantities import PERCENT
from compare.engine.claims.language.vocabulary import MEASURES
from compare.engine.claims.mentions import Mention
from compare.engine.claims.table import Table, families

SIZE_WORDS = {"largest", "biggest", "smallest", "larger", "bigger", "smaller"}
ALIKE = 10  # a target is not for a column that is this many times larger or smaller
Measure = list[Column]  # one column, or one for each period


class SeveralMeasures(Unsettled):
    """The word "outsold" may be about units or revenue. That does not matter if both give the same answer."""

    def __init__(self, message: str, measures: list[Measure]) -> None:
        super().__init__(message)
        self.measures = measures


@dataclass(frozen=True)
class Scope:
    rows: frozenset[int]
    name: str = ""  # empty for the whole table


def scope_of(cells: Sequence[Mention], table: Table) -> Scope:
    """Names from one column add their rows up. Names from different columns narrow each other."""
    by_column: dict[int, frozenset[int]] = {}
    for cell in cells:
        if len(cell.places) != 1:
            raise Unsettled(f"“{cell.text}” stands in more than one column.")
        ((position, rows),) = cell.places.items()
        if cell.is_partial and not _is_short_name(cell, position, table):
            raise Unsettled(f"“{cell.text}” is only a part of what the table's cells say.")
        by_column[position] = by_column.get(position, frozenset()) | rows
    if table.lines is not None and table.lines not in by_column:
        raise Unsettled("The sentence names none of the table's lines, and they do not add up.")
    if not by_column:
        return Scope(table.body)
    rows = frozenset.intersection(*by_column.values())
    name = ", ".join(dict.fromkeys(cell.text for cell in cells))
    if not rows:
        raise Unsettled(f"No row has {name} together.")
    return Scope(rows & table.body or rows, name)


def _is_short_name(cell: Mention, position: int, table: Table) -> bool:
    is_a_measure = any(token.lemma in MEASURES["flow"] | MEASURES["ratio"] for token in cell.tokens)
    is_a_measure &= (
        table.grid.rows[min(cell.rows, default=0)][position].casefold() != f"{cell.word} rate"
        or cell.lemma not in MEASURES["ratio"]
    )
    return len(table.groups(position, cell.rows)) == 1 and not is_a_measure


def columns_named(mention: Mention, clause: Clause) -> list[Column]:
    """The columns whose whole name the clause gives or, failing that, whose name it shortens harmlessly."""
    said = {word for other in clause.of("column") for word in other.words}
    said |= {token.lemma for other in clause if other.role != "cell" for token in other.tokens}
    whole = [column for column in mention.columns if said.issuperset(column.words)]
    if whole:
        best = max((len(it.words), len(it.asides & said - {"of", "the", "in"})) for it in whole)
        return [it for it in whole if (len(it.words), len(it.asides & said - {"of", "the", "in"})) == best]
    return [column for column in mention.columns if not column.is_numeric or _is_shortened(column, said)]


def _is_shortened(column: Column, said: set[str]) -> bool:
    missing = set(column.words) - said
    if not missing.isdisjoint(MEASURES["qualifier"]):
        return False
    # "Spend" shortens "Marketing spend", and "marketing" does not. "Churn" and "units" shorten their columns too.
    return column.words[-1] in said or missing <= MEASURES["optional"]


def measure_of(clause: Clause, table: Table) -> Measure:
    is_money = any(mention.quantity.is_money for mention in clause.of("quantity"))
    hints = [mention for mention in clause if mention.hints and (is_money or mention.role != "light")]
    named: dict[object, Measure] = {}
    for mention in clause.measures:
        found = families(column for column in columns_named(mention, clause) if column.is_numeric)
        if len(found) > 1:
            found = _parts_or_total([it for it in found if _suits(it, clause)] or found, clause)
        if len(found) > 1:
            raise Unsettled(f"“{mention.text}” may mean {' or '.join(it[0].header for it in found)}.")
        if found and _is_another_verb(mention, found[0][0], clause):
            raise Unsettled(f"What something costs may not be its {found[0][0].header}.")
        if found:
            named[found[0][0].family] = found[0]
        elif not mention.is_everyday:
            raise Unsettled(f"“{mention.text}” is only a part of a column's name.")
    if is_money and hints and all(it.word.endswith("s") for it in clause.measures) and not clause.of(EXTREMES, "mean"):
        # "Our stores brought in $4m"
        named = {key: it for key, it in named.items() if _suits(it, clause) or not it[0].is_a("counted")}
    if len(named) > 1:
        raise Unsettled(f"The sentence names several columns: {', '.join(it[0].header for it in named.values())}.")
    (measure,) = named.values() or [_implied(clause, hints, table)]
    _refuse_other_sense(measure[0], clause, table)
    for mention in clause.of("quantity"):
        refuse_other_unit(mention, measure[0], clause)
    told = set(measure[0].words) or table.topic & (MEASURES["flow"] | MEASURES["counted"])
    for hint in hints:
        if hint.lemma in MEASURES["handling"] and named and not measure[0].unit and not measure[0].is_a("money"):
            continue  # whatever is counted may be handled or employed
        if hint.role in EXTREMES | {"hint"} and told and told.isdisjoint(hint.hints):
            raise Unsettled(f"“{hint.text}” may say something else than {measure[0].header} does.")
    return measure


def _parts_or_total(found: list[Measure], clause: Clause) -> list[Measure]:
    """Beside Q1 units to Q4 units, Total units is meant unless the clause speaks of time."""
    totals = [it for it in found if not it[0].period and "total" in it[0].asides]
    parts = [it for it in found if it[0].period and len(it) > 1]
    if not (len(totals) == len(parts) == 1 and len(found) == 2 and totals[0][0].words == parts[0][0].words):
        return found
    speaks_of_time = clause.of("period", "mean", "always", "never", CHANGES) or clause.says("quarter", "month")
    return parts if speaks_of_time else totals if clause.of("sum", "span") else found


def _refuse_other_sense(column: Column, clause: Clause, table: Table) -> None:
    """Calls that were made are not Calls received, and the Cost of all units sold is no price."""
    is_unsaid = "receiv" in column.words and not any("receiv" in it.words or it.lemma == "receiv" for it in clause)
    if is_unsaid and (verbs := [it for it in clause if it.hints and it.lemma not in ("tak", "get")]):
        raise Unsettled(f"“{verbs[0].text}” may say something else than {column.header} does.")
    spenders = [clause.before(it) for it in clause.measures if it.word in ("spent", "spends")]
    if any(table.columns[position].is_a("paid_to") for it in spenders for position in it.places):
        raise Unsettled(f"The table says what was paid to {spenders[0].text}, and not what it spent.")
    is_verb = any(it.words == {"cost"} and clause.just_after(it).role == "quantity" for it in clause.measures)
    is_beside_sales = column.words == ("cost",) and any(it[0].is_a("sold") for it in table.measures)
    if is_beside_sales and (is_verb or any("pric" in it.hints for it in clause)):
        raise Unsettled(f"{column.header} may be that of one unit or of all of them.")


def refuse_other_unit(figure: Mention, column: Column, clause: Clause) -> None:
    """The figure of "the vehicles covered 380,000 km" is no number of vehicles."""
    unit = clause.just_after(figure)
    owners = [it.family for it in unit.columns if it.is_numeric]
    if unit.role == "aside" and unit.lemma not in FILLERS and owners and column.family not in owners:
        raise Unsettled(f"{column.header} is not measured in “{unit.text}”.")


def _is_another_verb(mention: Mention, column: Column, clause: Clause) -> bool:
    said = {word for other in clause.measures for word in other.words} | MEASURES["optional"]
    return mention.words == {"cost"} and clause.just_after(mention).role == "quantity" and not said >= set(column.words)


def actual_beside(plan: Measure, table: Table) -> Measure:
    """What a budget or a target is held against."""
    actuals = [it for it in table.measures if not it[0].is_a("qualifier") and it[0].unit == plan[0].unit]
    if "reorder" in plan[0].words:
        actuals = [it for it in actuals if MEASURES["held"].issuperset(it[0].words)]
    actuals = [it for it in actuals if it[0].is_a("actual")] or [it for it in actuals if not it[0].is_a("plan")]
    actuals = [it for it in actuals if set(it[0].words) & set(plan[0].words)] or actuals  # Units sold, of Target units
    if len(actuals) > 1 and plan[0].words in (("target",), ("quota",), ("goal",)):
        actuals = [it for it in actuals if _size(plan[0]) / ALIKE < _size(it[0]) < _size(plan[0]) * ALIKE]
    if len(actuals) != 1:
        raise Unsettled(f"The sentence does not say what is compared with {plan[0].header}.")
    return actuals[0]


def _size(column: Column) -> float:
    return sum(abs(number.value) for number in column.numbers if number)


def _implied(clause: Clause, hints: Sequence[Mention], table: Table) -> Measure:
    suited = [measure for measure in table.measures if _suits(measure, clause)]
    nameless = [measure for measure in table.measures if not measure[0].words]
    units = [mention for mention in clause.of("aside") if clause.just_before(mention).role == "quantity"]
    if len(in_unit := families(it for mention in units for it in mention.columns if it.is_numeric)) == 1:
        return in_unit[0]  # "9,200 tonnes"
    for hint in hints:
        hinted = [
            it
            for it in suited
            if not set(hint.hints).isdisjoint(it[0].words)
            and MEASURES["optional"].issuperset(set(it[0].words) - set(hint.hints))
        ]
        hinted = [it for it in hinted if it[0].words[-1] in hint.hints]
        if len(hinted) > 1 and not clause.of("quantity"):
            raise SeveralMeasures(f"“{hint.text}” does not tell which column is meant.", hinted)
        if len(hinted) > 1 and clause.of("quantity") and not any(it.quantity.unit for it in clause.of("quantity")):
            hinted = [it for it in hinted if not (it[0].unit or it[0].is_a("money"))]
        if len(hinted) == 1:
            return hinted[0]
        if hinted or not nameless:
            raise Unsettled(f"“{hint.text}” does not tell which column is meant.")
    actuals = [it for it in suited if it[0].words == ("actual",)]
    if len(actuals) == 1 and clause.of("at") and clause.of("cell"):
        return actuals[0]  # "Training came in at £96,000"
    held = [it for it in suited if it[0].words and MEASURES["held"].issuperset(it[0].words)]
    if len(held) == 1 and _counts_things(clause):
        return held[0]
    if len(nameless) == 1 and clause.of("cell", "topic"):
        return nameless[0]
    if len(suited) > 1 and clause.of("period", "up", "down", "flat") and table.axis is None:
        suited = [measure for measure in suited if measure[0].period]
    rates = [it for it in table.measures if it[0].is_a("change")]
    if len(rates) == 1 and clause.of(CHANGES) and not any(it[0].period for it in table.measures) and not table.axis:
        return rates[0]
    suited = [it for it in suited if not it[0].is_a("change")]
    sizes = [it for it in suited if it[0].is_additive]
    if len(sizes) > 1 and not clause.of("quantity") and any(it.word in SIZE_WORDS for it in clause):
        raise SeveralMeasures("The sentence does not say by which column size is measured, and they differ.", sizes)
    is_bare = any(not it.quantity.unit for it in clause.of("quantity"))
    if (
        len(suited) == 1
        and clause.of("cell", "sum", "mean", "topic", "column")
        and not (is_bare and len(table.measures) > 1)
    ):
        return suited[0]
    raise Unsettled("The sentence does not name a column of figures.")


def _counts_things(clause: Clause) -> bool:
    """True of "we have 5,000 bolts", and not of "we received 5,000 bolts"."""
    amounts = [it for it in clause.of("quantity", "more", "less") if not it.quantity.unit]
    is_plain = all(
        it.word in ("we", "there", "hold", "holds", "the", "in", "still", "now") for it in clause.of("light")
    )
    return is_plain and any(clause.just_after(amount).role == "cell" for amount in amounts)


def _suits(measure: Measure, clause: Clause) -> bool:
    column = measure[0]
    quantities = [mention.quantity for mention in clause.of("quantity")]
    if any(quantity.is_money for quantity in quantities):
        return column.unit != PERCENT and bool(column.unit or column.is_a("money") or not column.words)
    if any(it.unit == PERCENT for it in quantities) and not clause.of("up", "down", "share", "of", "more", "less"):
        return column.unit == PERCENT
    return True
