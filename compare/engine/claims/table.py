"""A table as claims see it: its columns, its rows apart from totals, its time axis and the names in its cells."""

import math
import re
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property
from itertools import permutations

from compare.engine.claims.columns import BLANKS, SAMPLE, Column, Label, label_of
from compare.engine.claims.language.periods import Period
from compare.engine.claims.language.quantities import CURRENCIES
from compare.engine.claims.language.tokens import Token, lemmas_of, tokens_of
from compare.engine.claims.language.vocabulary import MEASURES, Phrase
from compare.engine.evidence import Citation
from compare.engine.grid import Grid

Places = dict[int, frozenset[int]]  # for each column's position, rows

GRAND_TOTAL = re.compile(
    r"(?:grand |company |group |overall )?(?:totals?|sum|overall)\W*|(?:total )?all(?: \w+s)?", re.I
)
PART_TOTAL = re.compile(r"(?:sub-? ?)?totals?\b.*|.*\b(?:sub-?)?total|average|mean|median", re.IGNORECASE)
# A line's unit, which is no part of its name: "Revenue (£k)".
BRACKETED = re.compile(r"(?<=\w) \((?:[$€£%'’0]|usd|eur|gbp|k|m|bn|s|thousands?|millions?| )+\)$", re.IGNORECASE)
MAX_NAME_TOKENS = 24
MAX_NAMES_FOR_PARTS = 5000
MAX_CITED = 20


class Table:
    def __init__(self, grid: Grid, glossary: Mapping[str, str]) -> None:
        self.grid = grid
        self.title = label_of(" . ".join(grid.titles))
        notes = label_of(
            " . ".join(note for note in grid.notes if re.search(r"(?i)\b(?:figures|amounts|values) ", note))
        )
        self.title.unit, self.title.scale = self.title.unit or notes.unit, max(self.title.scale, notes.scale)
        corner = label_of(grid.columns[0] if grid.columns else "")
        if corner.unit in CURRENCIES.values() and not any(
            row[0][:1].isdigit() or row[0][-1:].isdigit() for row in grid.rows[:1]
        ):
            self.title.unit, self.title.scale = corner.unit, max(self.title.scale, corner.scale)  # "Line item ($m)"
        self.topic = {*self.title.words, *label_of(grid.name).words}
        self.topic |= MEASURES["money"].intersection(corner.words[:-1])  # "Income source"
        self.columns = [Column(grid, position, self.title) for position in range(len(grid.columns))]
        self.glossary = {
            lemmas_of(term): columns for term, name in glossary.items() if (columns := self._columns_called(name))
        }
        self.total_row, totals = self._totals()
        self.body = frozenset(range(len(grid.rows))) - totals

    @cached_property
    def axis(self) -> list[Period | None] | None:
        """The period that each row reports on, from one column or from a year's and a quarter's together."""
        timed = [column for column in self.columns if column.is_time and MEASURES["axis"].issuperset(column.words)]
        if len(timed) == 2:
            for years, parts in permutations(column.periods for column in timed):
                if all(it.months == 12 for it in years if it) and all(it.months < 12 for it in parts if it):
                    return [_in_year(part, year) for year, part in zip(years, parts, strict=True)]
        return timed[0].periods if len(timed) == 1 else None

    @cached_property
    def axis_periods(self) -> list[Period]:
        return sorted({period for row in self.body if self.axis and (period := self.axis[row])})

    @cached_property
    def years(self) -> set[int]:
        periods = [*self.title.periods, *(column.period for column in self.columns)]
        periods += [period for column in self.columns if column.is_time for period in set(column.periods)]
        return {period.year for period in periods if period and period.year}

    @cached_property
    def currencies(self) -> list[str | None] | None:
        """Each row's currency, where a column gives it."""
        column = next((it for it in self.columns if it.words in (("currency",), ("ccy",))), None)
        cells = [row[column.position] for row in self.grid.rows] if column else []
        return [CURRENCIES.get(cell.lower(), cell) for cell in cells] or None

    @cached_property
    def names(self) -> dict[Phrase, Places]:
        found: dict[Phrase, Places] = defaultdict(dict)
        for column in self.columns:
            if not column.is_numeric and not column.is_time:
                for cell, rows in self.groups(column.position, range(len(self.grid.rows))).items():
                    if cell not in BLANKS and not GRAND_TOTAL.fullmatch(cell) and len(cell) < 10 * MAX_NAME_TOKENS:
                        for name in {cell, BRACKETED.sub("", cell) if column.position == self.lines else cell}:
                            places = found[name_key(tokens_of(name))]
                            places[column.position] = rows | places.get(column.position, frozenset())
        return dict(found)

    @cached_property
    def name_openers(self) -> set[str]:
        return {name[0] for name in self.names if name}

    @cached_property
    def names_by_lemma(self) -> dict[str, Places]:
        """The names of one word."""
        names = self.names if len(self.names) <= MAX_NAMES_FOR_PARTS else {}
        return {lemma: places for name, places in names.items() if len(name) == 1 for lemma in lemmas_of(name[0])}

    @cached_property
    def names_by_word(self) -> dict[str, list[Phrase]]:
        found = defaultdict(list)
        for name in self.names if len(self.names) <= MAX_NAMES_FOR_PARTS else ():
            for word in set(name):
                found[word].append(name)
        return dict(found)

    @cached_property
    def columns_by_word(self) -> dict[str, list[Column]]:
        found = defaultdict(list)
        for column in self.columns:
            for word in set(column.words):
                found[word].append(column)
        return dict(found)

    @cached_property
    def measures(self) -> list[list[Column]]:
        return families(column for column in self.columns if column.is_numeric and not column.is_identifier)

    @cached_property
    def rows_are_measures(self) -> bool:
        """Whether the rows are the lines of a statement, such as revenue and profit, which do not add up."""
        total = self.total_row if self.total_row is not None and self._sums_the_others(self.total_row) else None
        labels = {word for at, row in enumerate(self.grid.rows[:SAMPLE]) if at != total for word in lemmas_of(row[0])}
        has_lines = not labels.isdisjoint(MEASURES["line_item"]) or self._metrics is not None
        return has_lines and any(not it[0].words or it[0].is_a("generic") for it in self.measures)

    @cached_property
    def lines(self) -> int | None:
        """The position of the column that says what each row measures."""
        return (self._metrics or 0) if self.rows_are_measures else None

    @cached_property
    def _metrics(self) -> int | None:
        columns = [it for it in self.columns if it.words and MEASURES["metric"].issuperset(it.words)]
        return next((column.position for column in columns if not column.is_numeric), None)

    @cached_property
    def outgoings(self) -> list[Column]:
        """A column called only Amount, in a table whose name or other columns show that it lists spending."""
        is_spending = self.topic & MEASURES["outgoing"] or any(column.is_a("paid_to") for column in self.columns)
        return [column for column in self.columns if is_spending and column.words == ("amount",)]

    @cached_property
    def people(self) -> Column | None:
        """The column of names, where each row is a person."""
        is_personal = any(column.is_a("personal") for column in self.columns)
        for column in self.columns[:2]:
            is_name = column.is_a("person") or (is_personal and column.words == ("nam",))
            if is_name and not column.is_numeric and len(self.groups(column.position, self.body)) == len(self.body):
                return column
        return None

    @cached_property
    def is_keyed(self) -> bool:
        """Whether each row that was read has a name of its own, so that those not read likely do too."""
        return len(self.groups(0, self.body)) == len(self.body)

    def line_label(self, row: int) -> Label:
        """The unit and the scale that a statement's line gives itself."""
        found = BRACKETED.search(self.grid.rows[row][self.lines]) if self.lines is not None else None
        return label_of(f"amount {found[0]}" if found else "")

    def groups(self, position: int, rows: Iterable[int]) -> dict[str, frozenset[int]]:
        found = defaultdict(list)
        for row in sorted(rows):
            found[self.grid.rows[row][position].casefold()].append(row)
        return {cell: frozenset(members) for cell, members in found.items()}

    def are_alike(self, one: int, other: int) -> bool:
        """Whether two columns hold the same kind of thing, as a home and an away team do."""
        cells = [{row[it] for row in self.grid.rows[:SAMPLE]} - BLANKS for it in (one, other)]
        first, second = self.columns[one], self.columns[other]
        if first.is_numeric or second.is_numeric:
            return False
        has_digits = [any(map(str.isdigit, "".join(it))) for it in cells]
        return bool(cells[0] & cells[1]) or (first.words[-1:] == second.words[-1:] and has_digits[0] == has_digits[1])

    def cite(self, rows: Iterable[int], position: int) -> list[Citation]:
        runs: list[list[int]] = []
        for row in sorted(rows):
            if runs and runs[-1][1] == row - 1:
                runs[-1][1] = row
            else:
                runs.append([row, row])
        runs = runs if len(runs) <= MAX_CITED else [[runs[0][0], runs[-1][1]]]
        return [self.grid.cite_range(first, last, position) for first, last in runs]

    def _columns_called(self, name: str) -> list[Column]:
        """A header stands for its other periods too."""
        named = [column for column in self.columns if column.header.casefold() == name.casefold()]
        if named:
            return [column for column in self.columns if column.family == named[0].family]
        return [column for column in self.columns if column.words and list(column.words) == label_of(name).words]

    def _totals(self) -> tuple[int | None, set[int]]:
        rows = self.grid.rows
        labels = [column.position for column in self.columns if not column.is_numeric or column.position == 0][:3]
        grand = {at for at, row in enumerate(rows) if any(GRAND_TOTAL.fullmatch(row[it]) for it in labels[:1])}
        grand |= {at for at in (0, len(rows) - 1) if len(rows) > 3 and self._sums_the_others(at)}
        parts = {at for at, row in enumerate(rows) if any(PART_TOTAL.fullmatch(row[it]) for it in labels)}
        return (min(grand) if len(grand) == 1 else None), grand | parts

    def _sums_the_others(self, row: int) -> bool:
        """A total under another name, such as "Group", or under none."""
        additive = [column.numbers for column in self.columns if column.is_numeric and column.is_additive]
        sums = [
            math.isclose(2 * own.value, math.fsum(number.value for number in numbers if number))
            for numbers in additive
            if (own := numbers[row]) and own.value
        ]
        return all(sums) and len(sums) >= (2 if self.grid.rows[row][0] else 1)


def _in_year(part: Period | None, year: Period | None) -> Period | None:
    return part._replace(year=part.year or year.year) if part and year else None


def name_key(tokens: Sequence[Token]) -> Phrase:
    return tuple(token.stem for token in tokens if is_in_names(token))


def is_in_names(token: Token) -> bool:
    return token.is_word or token.is_number or token.text == ","


def families(columns: Iterable[Column]) -> list[list[Column]]:
    found = defaultdict(list)
    for column in columns:
        found[column.family].append(column)
    return list(found.values())
