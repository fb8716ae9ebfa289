"""A table's names, measures and periods, arranged so that a sentence's words can find them."""

import re
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise
from typing import NamedTuple

from compare.engine.claims.quantities import NUMBER_WORDS
from compare.engine.claims.queries import Query
from compare.engine.claims.vocabulary import LABELS, SENSES, Phrase
from compare.engine.grid import Grid
from compare.engine.tables.model.columns import BLANKS, ColumnModel
from compare.engine.tables.model.labels import label_of
from compare.engine.tables.model.periods import Period
from compare.engine.tables.model.table import LINE_HEADERS, TableModel
from compare.engine.tables.model.totals import TOTAL
from compare.engine.tables.model.words import FUNCTION_WORDS, stem_set, stems

MAX_NAME_LENGTH = 200
MAX_NAMES_FOR_PARTS = 5000
KIN_LENGTH = 5
BOTTOM_LINE = stem_set("surplus deficit profit loss")
UNDATED_YEAR = 9999  # stands for “this year” where a table does not say which that is
RELATIVE_YEAR = re.compile(r"(?i)\b(?:(this|current)|last|prior|previous)[ _]year\b")

Rows = frozenset[int]


class Name(NamedTuple):
    """The rows that have one text in one column."""

    column: int
    rows: Rows
    text: str


@dataclass(eq=False)
class Measure:
    """One column, or one for each period: “Revenue 2024” and “Revenue 2025”."""

    words: Phrase
    asides: Phrase
    columns: dict[Period | None, ColumnModel]

    @property
    def column(self) -> ColumnModel:
        return next(reversed(self.columns.values()))

    def is_a(self, quality: str) -> bool:
        return not LABELS[quality].isdisjoint(self.words)


class Selection(NamedTuple):
    rows: Rows | None  # None for the whole table
    measure: Measure
    periods: tuple[Period, ...]  # none for all


def plain_stems(text: str) -> Phrase:
    return tuple(
        str(NUMBER_WORDS.get(word.lower(), "")) or it for word in re.split(r"[\s-]", text) for it in stems(word)
    )


def name_key(words: Sequence[str]) -> Phrase:
    return tuple(it for it in words if it not in ("and", "the"))


class Index:
    def __init__(self, grid: Grid, glossary: Mapping[str, str]) -> None:
        self.grid, self.table = grid, TableModel(grid)
        self.read_in_part = f"{grid.name} was read only in part."
        self.body = frozenset(self.table.body)
        self._groups: dict[int, list[Name]] = {}
        self.measures = self._measures()
        self.names = self._names()
        self.openers = {key[0] for key in self.names}
        self.glossary: dict[Phrase, Phrase] = {}
        for term, meaning in glossary.items():
            self._learn(plain_stems(term), meaning)

    def _measures(self) -> list[Measure]:
        found: dict[object, Measure] = {}
        year = self.table.title.period if self.table.title.period else Period(UNDATED_YEAR)
        for column in self.table.measures:
            label, period = column.label, column.period
            if not period and (relative := RELATIVE_YEAR.search(column.header)):
                label = label_of(column.header.replace(relative[0], ""))
                period = year._replace(year=year.year - (not relative[1]))
            words = tuple(str(NUMBER_WORDS.get(it, it)) for it in label.words)
            key = (words, label.asides, column.unit) if period else column.position
            if period in found.setdefault(key, Measure(words, label.asides, {})).columns:
                found[key := column.position] = Measure(words, label.asides, {})
            found[key].columns[period] = column
        return list(found.values())

    def _names(self) -> dict[Phrase, list[Name]]:
        found = defaultdict(list)
        for column in self.table.columns:
            is_numbering = column.kind == "measure" and not column.unit and len(self.body) <= MAX_NAMES_FOR_PARTS
            if column.kind in ("text", "identifier") or is_numbering:
                for name in self.groups(column.position) + (self._sections() if not column.position else []):
                    bare = re.sub(r"(?i)^total |(?<=\w)\W*\(\D*(?:000s?)?\)$| ?%$", "", name.text)
                    texts = [column.header] if name.text.lower() == "yes" else [name.text, bare]
                    for key in {name_key(plain_stems(it)) for it in texts} - {(), ("no",)}:
                        found[key].append(name)
        bottom = max(self.table.totals, default=0)
        if self.table.is_statement and self.table.totals and self.table.labels[bottom].lower().startswith("net "):
            for word in BOTTOM_LINE if not any(BOTTOM_LINE.intersection(key) for key in found) else ():
                found[word,] = [Name(self.line_column or 0, frozenset([bottom]), self.table.labels[bottom])]
        return dict(found)

    def words_around(self, name: Name) -> frozenset[str]:
        """Its own, and those of the totals that it is part of: “income” says nothing more beside “Grants”."""
        totals = self.table.totals.items()
        above = [self.table.labels[row] for row, it in totals if not it.less and name.rows <= set(it.parts)]
        return frozenset(plain_stems(" ".join([name.text, *above]))) - FUNCTION_WORDS

    def senses(self, phrase: Phrase) -> frozenset[str]:
        """What else a word may stand for here: a synonym, or another form, as “collected” is of “collection”."""
        if self.measure_words.issuperset(phrase):
            return frozenset()
        kin = self._by_opening.get(phrase[0][:KIN_LENGTH], ()) if len(phrase) == 1 else ()
        # One is the start of the other, or they share more than the opening.
        close = (
            it
            for it in kin
            if len({it[: KIN_LENGTH + 1], phrase[0][: KIN_LENGTH + 1]}) == 1 or KIN_LENGTH in (len(it), len(phrase[0]))
        )
        return SENSES.get(phrase, frozenset()).union(close)

    @cached_property
    def _by_opening(self) -> dict[str, list[str]]:
        found: dict[str, list[str]] = defaultdict(list)
        for word in self.measure_words.union(self.names_by_word if self.table.is_statement else ()):
            found[word[:KIN_LENGTH]] += [word] if len(word) >= KIN_LENGTH else []
        return dict(found)

    def groups(self, column: int) -> list[Name]:
        if column not in self._groups:
            rows = defaultdict(list)
            for at, row in enumerate(self.grid.rows):
                cell = row[column].casefold()
                is_name = cell not in BLANKS and len(cell) < MAX_NAME_LENGTH and at not in self.table.headings
                if is_name and not (" " not in cell and TOTAL.fullmatch(cell)):
                    rows[cell].append(at)
            self._groups[column] = [Name(column, frozenset(it), self.grid.rows[it[0]][column]) for it in rows.values()]
        return self._groups[column]

    def _sections(self) -> list[Name]:
        """A section's heading stands for the rows below it, unless a total has its name."""
        totals = {self.table.labels[it].casefold().removeprefix("total ") for it in self.table.totals}
        spans = pairwise([*sorted(self.table.headings), len(self.grid.rows)])
        found = [Name(0, self.body.intersection(range(at, end)), self.grid.rows[at][0]) for at, end in spans]
        return [it for it in found if it.rows and it.text.casefold() not in totals]

    def _learn(self, term: Phrase, meaning: str) -> None:
        """A header stands for its other periods too."""
        headed = [
            it for it in self.measures if meaning.casefold() in (c.header.casefold() for c in it.columns.values())
        ]
        worded = [it for it in self.measures if it.words and it.words == label_of(meaning).words]
        if measure := next(iter(headed or worded), None):
            self.glossary[term] = measure.words + measure.asides
        elif column := next((it for it in self.table.columns if it.header.casefold() == meaning.casefold()), None):
            self.glossary[term] = column.label.words
        elif (names := self.names.get(name_key(plain_stems(meaning)))) and (key := name_key(term)):
            self.names[key] = names
            self.openers.add(key[0])

    @cached_property
    def names_by_word(self) -> dict[str, list[tuple[Phrase, Name]]]:
        found: dict[str, list[tuple[Phrase, Name]]] = defaultdict(list)
        for key, names in self.names.items() if len(self.names) <= MAX_NAMES_FOR_PARTS else ():
            for word in set(key) - FUNCTION_WORDS:
                found[word] += [(key, name) for name in names if self.table.columns[name.column].kind == "text"]
        return {word: names for word, names in found.items() if names}

    @cached_property
    def measure_words(self) -> frozenset[str]:
        return frozenset(word for it in self.measures for word in it.words + it.asides)

    @cached_property
    def headers(self) -> frozenset[str]:
        """Those of the measures that are not changes, in lower case."""
        return frozenset(it.column.header.lower() for it in self.measures if not it.is_a("change"))

    @cached_property
    def nouns(self) -> dict[str, int]:
        """The words of the headers that say what a row is, each with its column."""
        columns = [it for it in reversed(self.table.columns) if it.kind != "measure"]
        return {word: it.position for it in columns for word in it.label.words}

    @cached_property
    def topic(self) -> frozenset[str]:
        return frozenset(
            [*self.table.title.words, *label_of(self.grid.name.rpartition(".")[0] or self.grid.name).words]
        )

    @cached_property
    def pairs(self) -> frozenset[Phrase]:
        """Neighbouring words of labels. In “over 52 weeks” and “expected standard”, none is a figure or a cue."""
        labels = [plain_stems(it) for it in (*self.grid.columns, *self.grid.titles)]
        labels += {key for names in self.names_by_word.values() for key, _ in names}
        return frozenset(pair for label in labels for pair in pairwise(label) if FUNCTION_WORDS.isdisjoint(pair))

    @cached_property
    def line_column(self) -> int | None:
        """In a statement, the column that says what each row measures."""
        texts = [it for it in self.table.columns if it.kind == "text"] if self.table.is_statement else []
        named = [it for it in texts if it.label.says(LINE_HEADERS)] or [it for it in texts if self._is_key(it)] or texts
        return named[0].position if named else None

    def _is_key(self, column: ColumnModel) -> bool:
        return len({self.grid.rows[it][column.position] for it in self.body}) == len(self.body)

    @cached_property
    def row_axis(self) -> dict[Period, Rows]:
        found = defaultdict(list)
        for row, period in enumerate(self.table.row_periods or ()):
            if period:
                found[period].append(row)
        return {period: frozenset(rows) for period, rows in found.items()}

    def axis(self, measure: Measure) -> list[Period]:
        """The periods for which the table has this measure, from the earliest."""
        periods = [it for it in measure.columns if it] or list(self.row_axis)
        is_dated = all(it.year and (it.months == 12 or not it.split) for it in periods)
        return sorted(periods) if is_dated else periods

    @cached_property
    def periods(self) -> frozenset[Period]:
        return frozenset([*self.row_axis, *(it for measure in self.measures for it in measure.columns if it)])

    @cached_property
    def _totals_by_leaves(self) -> dict[Rows, int]:
        return {frozenset(self.table.leaves(row)): row for row, it in self.table.totals.items() if not it.less}

    def query(self, selection: Selection, is_mean: bool = False) -> Query | None:
        """The cells' sum or mean. A total row stands for the rows that it adds."""
        rows, measure, periods = selection
        columns = [it for period, it in measure.columns.items() if not period or not periods or period in periods]
        rows = self.body if rows is None else rows
        if periods and None in measure.columns and self.row_axis:
            rows &= frozenset().union(*(self.row_axis.get(it, ()) for it in periods))
        rows = (rows & self.body or rows) if len(rows) > 1 else rows
        if not rows or not columns:
            return None
        total = self._totals_by_leaves.get(rows) if len(rows) > 1 and self.grid.complete else None
        if (
            total is not None
            and not (is_mean and measure.column.summable)
            and self.grid.rows[total][columns[0].position]
        ):
            rows = frozenset([total])
        is_mean |= not measure.column.summable
        is_one = len(rows) * len(columns) == 1
        return Query(
            "mean" if is_mean and not is_one else "sum", tuple(sorted(rows)), tuple(it.position for it in columns)
        )

    def polarity(self, selection: Selection) -> int:
        """1 where more is better, −1 where less is, and 0 where the labels do not say."""
        row = min(selection.rows) if selection.rows else self.table.grand_total
        above = [row] if row is not None else []
        above += [at for at, total in self.table.totals.items() if row in total.parts and not total.less]
        names = [label_of(self.table.labels[it]).words for it in above]
        names = [it if self.table.is_statement or "incom" in it else it[-1:] for it in names]
        # A “revenue budget” is one for day-to-day spending.
        topic = self.topic - stem_set("revenue") if self.topic & stem_set("budget outturn") else self.topic
        labels = [selection.measure.words, *names, tuple(topic)]
        for words in labels:
            if found := [sign for sign, it in ((-1, "better_lower"), (1, "better_higher")) if LABELS[it] & set(words)]:
                return found[0] if len(found) == 1 or words is not labels[-1] else 0
        return -1 if {"over", "under"} <= self.measure_words else 0  # “Variance over/(under)”
