"""Links an assertion's words to rows, measures and periods. What a link assumes or leaves out is a doubt."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import combinations, groupby, pairwise
from typing import NamedTuple

from compare.engine.claims.assertions import Assertion
from compare.engine.claims.clauses import cued
from compare.engine.claims.index import UNDATED_YEAR, Index, Measure, Name, Rows
from compare.engine.claims.mentions import Mention
from compare.engine.claims.vocabulary import LABELS, Phrase
from compare.engine.tables.model.periods import Period
from compare.engine.tables.model.words import FUNCTION_WORDS, stem, stems

# What doubts weigh. Under SOFT in all, a claim can be contradicted. Up to VETO, enough matching digits bear it out.
TINY, SLIGHT, SOFT, STRONG, VETO = 0.15, 0.3, 1.0, 2.5, 4.0
MAX_OPTIONS = 8
SPAN_MONTHS = {"month": 1, "quarter": 3, "year": 12}
TO_DATE = (stems("so far"), stems("to date"))
AMBIGUOUS = "The sentence can be read in more than one way."
NO_ROW = "The sentence does not say which row it is about."
NO_COLUMN = "The sentence does not say which column it is about."
NO_PERIOD = "The sentence does not say which period it is about."

Subject = tuple[Name, ...]  # the rows that have all of these names; none for the whole table
Periods = tuple[Period, ...]


class Doubt(NamedTuple):
    weight: float
    reason: str = AMBIGUOUS
    needs_person: bool = False  # a word may mean something else, however many digits match


@dataclass(frozen=True)
class Link:
    used: frozenset[Mention] = frozenset()
    doubts: tuple[Doubt, ...] = ()

    def __add__(self, other: "Link") -> "Link":
        return Link(self.used | other.used, self.doubts + other.doubts)

    @property
    def weight(self) -> float:
        return sum(it.weight for it in self.doubts)


def link(used: Iterable[Mention] = (), weight: float = 0, reason: str = AMBIGUOUS) -> Link:
    return Link(frozenset(used), (Doubt(weight, reason),) if weight else ())


@dataclass
class Context:
    """What the report has said outside the sentence."""

    years: frozenset[int] = frozenset()  # all that it names; UNDATED_YEAR for “this year”
    main_year: int | None = None
    names: Sequence[Name] = field(default_factory=list)  # the last that its heading or paragraph named
    period: Period | None = None  # likewise


def rows_of(subject: Subject) -> Rows | None:
    return frozenset.intersection(*(it.rows for it in subject)) if subject else None


def is_in_a_name(mention: Mention, index: Index) -> bool:
    if mention.kind != "word" or mention.cue not in (None, "loss"):
        return mention.kind == "name"
    words = set(mention.stems) - index.measure_words - index.nouns.keys() - LABELS["optional"]
    return bool(words) and not index.names_by_word.keys().isdisjoint(words | mention.senses)


def names_in(mentions: Sequence[Mention], index: Index) -> list[tuple[Name, Link]]:
    """Names in full, and those of which the sentence has some words: “Housing” for “Housing and Homelessness”."""
    found = [(name, link([it])) for it in mentions for name in it.names]
    keys: dict[tuple[Phrase, Name], None] = {}
    for mention in mentions:
        senses = {*mention.stems, *mention.senses} - LABELS["optional"] - index.nouns.keys()
        for word in sorted(senses) if mention.cue in (None, "loss") or mention.is_implied else ():
            keys |= dict.fromkeys(index.names_by_word.get(word, ())[: 20 * MAX_OPTIONS])
    for key, name in keys:
        words = [it for it in key if it not in FUNCTION_WORDS]
        matched, used, weight = _match(words, mentions)
        whole = [it for it in used if it.names]  # a name in full is no part of another, unless that has more words
        if len(whole) == len(used) or any(name in it.names or not set(words).issuperset(it.stems) for it in whole):
            continue
        missing = set(words) - matched - LABELS["optional"] - index.topic - index.nouns.keys()
        if missing & LABELS["qualifier"]:
            weight += STRONG
        elif missing and index.table.is_statement and re.search(" and | & ", name.text):
            weight += SOFT  # “Legacies” are only a part of “Donations and legacies”
        elif missing and used[0].text[0].isupper() and (words[0] in matched or used[0].start):
            weight += TINY if used[0].start else SLIGHT
        elif missing:
            weight += 2 * SLIGHT if len(matched) >= len(missing) else SOFT + 0.1 * len(missing)
        text = " ".join(dict.fromkeys(it.text for it in used))
        found.append((name, link(used, weight + 0.1, f"“{text}” may not mean the row “{name.text}”.")))
    found = sorted(found, key=lambda it: it[1].weight - len(it[1].used))[: 2 * MAX_OPTIONS]
    return [
        (name, own)
        for name, own in found
        if not any(it.column == name.column and own.used < other.used and other.weight < SOFT for it, other in found)
    ][:MAX_OPTIONS]


def _match(words: Iterable[str], mentions: Sequence[Mention]) -> tuple[set[str], list[Mention], float]:
    """Which of a label's words the mentions give, and the weight of having taken a synonym for one."""
    wanted, used, weight = set(words), [], 0.0
    matched = {word for it in mentions for word in it.stems if word in wanted}
    for mention in mentions:
        if wanted.intersection(mention.stems):
            used.append(mention)
        elif (senses := wanted & mention.senses) and not (mention.is_filler and matched):
            weight = max(weight, 0 if senses <= matched else 0.5 if mention.is_filler else 0.1)
            used.append(mention)
            matched |= senses
    return matched, used, weight


def subjects(assertion: Assertion, index: Index, context: Context) -> list[tuple[Subject, Link]]:
    mentions = [*assertion.own, *assertion.borrowed]
    may_be_base = assertion.kind == "level" or assertion.is_base
    options = names_in([it for it in mentions if not it.is_base or (may_be_base and not it.is_implied)], index)
    by_column: dict[int, list[tuple[Name, Link]]] = defaultdict(list)
    for name, found in options:
        by_column[name.column] += (
            [(name, found)]
            if found.weight < SOFT and name.rows <= index.body and name not in dict(by_column[name.column])
            else []
        )
    for listed in by_column.values():
        if len(listed) > 1 and all(one.used.isdisjoint(other.used) for (_, one), (_, other) in combinations(listed, 2)):
            together = Name(listed[0][0].column, frozenset().union(*(it.rows for it, _ in listed)), "")
            doubt = link(
                (), 0 if assertion.cued("sum", "share", "between") else STRONG, "The rows may be meant one by one."
            )
            options.append((together, sum((it for _, it in listed), doubt)))
    found_subjects: list[tuple[Subject, Link]] = []
    for size in (1, 2, 3):
        for chosen in combinations(options, size):
            names, links = zip(*chosen, strict=True)
            joined = sum(links, Link())
            is_apart = len({it.column for it in names}) == size and len(joined.used) == sum(
                len(it.used) for it in links
            )
            if is_apart and rows_of(names):
                around = frozenset().union(*map(index.words_around, names))
                said = [it for it in mentions if it.stems and (around.issuperset(it.stems) or around & it.senses)]
                found_subjects.append((names, joined + link(it for it in said if it.cue in (None, "mean", "loss"))))
    is_whole, is_pronoun = (
        assertion.cued("sum", "we"),
        cued(assertion.own[:3], "pronoun") or cued(assertion.borrowed, "pronoun"),
    )
    if not any(it.weight < SOFT for _, it in options):
        weight = 2 * SLIGHT if is_pronoun and len(context.names) == 1 else SOFT
        found_subjects += [((it,), link((), weight + bool(is_whole), NO_ROW)) for it in context.names]
    weight = 0 if is_whole else SOFT if is_pronoun or context.names else TINY
    lent = [it for it in assertion.borrowed if it.names] if cued(assertion.own, "sum", "we") else []
    return [*found_subjects, ((), link(lent, weight + SLIGHT * bool(lent), NO_ROW))]


def measure_link(measure: Measure, mentions: Sequence[Mention], index: Index) -> Link | None:
    """None where no word points to the measure."""
    matched, used, weight = _match(measure.words + measure.asides, mentions)
    needed = set(measure.words) - LABELS["optional"] or set(measure.words)
    if all(it.names and it.senses & matched for it in used):
        return None
    if not matched & (needed | set(measure.asides) - LABELS["optional"]):
        return None
    missing = needed - matched - index.topic - index.nouns.keys() - LABELS["to_date"]
    weight += _other_span(measure, mentions, index)
    if (needed - matched) & LABELS["qualifier"] and not matched & LABELS["qualifier"]:
        weight += STRONG
    elif missing and re.search(" and | & ", measure.column.header):
        weight += SOFT  # “agency spend” is only a part of “Bank and agency spend”
    elif missing:
        weight += (TINY if len(matched & needed) > 1 else 0.4) + 0.1 * len(missing)
    text = " ".join(dict.fromkeys(it.text for it in used))
    found = link(used, weight, f"“{text}” may not mean the column “{measure.column.header}”.")
    lacks_verb = any(it.endswith("ed") and stem(it) in missing for it in measure.column.header.lower().split())
    verbs = [it.text for it in mentions if it.cue == "light" and it.text.endswith("ed") and it not in used]
    if lacks_verb and verbs:  # calls “handled” are not “Calls received”
        found += Link(
            doubts=(Doubt(SOFT, f"“{verbs[0]}” may not mean the column “{measure.column.header}”.", needs_person=True),)
        )
    return found


def _other_span(measure: Measure, mentions: Sequence[Mention], index: Index) -> float:
    """Where a table has figures to date, “has spent” is not its forecast, nor “budget so far” that for the year."""
    if measure.is_a("to_date") or not any(it.is_a("to_date") for it in index.measures):
        return 0
    if any(it.stems in TO_DATE and not it.is_base for it in mentions):
        return STRONG
    is_said = any("forecast" in {*it.stems, *it.senses} and "actual" not in it.senses for it in mentions)
    return SOFT * ("forecast" in measure.words and not is_said)


def measures(assertion: Assertion, index: Index, has_unknown_words: bool) -> list[tuple[Measure, Link]]:
    mentions = [*assertion.own, *assertion.borrowed]
    mentions = [it for it in mentions if not it.is_base or (assertion.kind == "level" and not it.is_implied)]
    found = [
        (
            it,
            measure_link(it, mentions, index) or link((), _unnamed(it, assertion, index, has_unknown_words), NO_COLUMN),
        )
        for it in index.measures
    ]
    return sorted(found, key=lambda it: it[1].weight - len(it[1].used))[: 2 * MAX_OPTIONS]


def _unnamed(measure: Measure, assertion: Assertion, index: Index, has_unknown_words: bool) -> float:
    """The weight of taking a measure to which no word points."""
    plain = [it for it in index.measures if not it.is_a("plan") and not it.column.derived]
    unit = measure.column.unit
    if not measure.words:  # “2025”
        return 0
    if (LABELS["optional"] | LABELS["actual"]).issuperset(measure.words):  # “Amount”, “Actual”, “Total”
        if index.table.is_statement or len(index.measures) == 1 or len(measure.columns) > 1:
            return 0.1
        is_forecast = "forecast" in measure.words and len(plain) > 1
        return SOFT if assertion.kind == "rank" else 2 * SLIGHT if assertion.kind == "level" or is_forecast else 0.1
    if measure not in plain:
        return STRONG + SLIGHT
    if has_unknown_words:
        return 2 * SOFT
    is_alone = all(it is measure or it.column.unit != unit for it in plain) and measure.column.position > 0
    is_of_its_kind = (
        assertion.stated.is_money or (unit and assertion.stated.unit == unit) or assertion.cued("over", "under")
    )
    is_only_number = len(plain) == 1 and assertion.anchor.quantity and not assertion.stated.unit
    return 2 * SLIGHT if is_alone and (is_of_its_kind or is_only_number) else SOFT


def periods_named(mention: Mention, axis: Sequence[Period]) -> tuple[Periods, Link] | None:
    if not (named := mention.period):
        return None
    within = [it for it in axis if named.holds(it) and (it.months < 12 or named.months == 12)]
    if within and not named.year:  # “in March” is the latest March
        within = [it for it in within if it.year == within[-1].year]
    if within:
        is_short = not within[0].day and sum(it.months for it in within) < named.months
        is_fiscal = named.months in (3, 6) and within[0].months == 1 and axis[0].month != 1
        return tuple(within), link([mention], SOFT * (is_short or is_fiscal), f"The table may not cover {named}.")
    # “At 31 March 2025” is the column “March 2025”, and may be the end of “2025” or of “2024/25”.
    for period in reversed(axis):
        if named.months == 1 and period.months == 1 and period.holds(named):
            return (period,), link([mention], SLIGHT)
        ends = named.year == period.year + period.split and period.months == 12
        if ends and (named.day >= 28 or (period.split and named.months == 12 and not named.split)):
            return (period,), link([mention], SOFT if named.day else STRONG, f"{named} may not mean {period}.")
    return None


def periods(
    assertion: Assertion, axis: Sequence[Period], is_summable: bool, context: Context
) -> Iterator[tuple[Periods, Link]]:
    """The periods of the figure itself."""
    if not axis:
        yield (), Link()
        return
    is_level = assertion.kind == "level"
    lent = [] if assertion.is_base else assertion.borrowed
    mentions = [it for it in (*assertion.own, *lent) if is_level or assertion.is_base or not it.is_base]
    named = list(filter(None, (periods_named(it, axis) for it in mentions)))
    if is_level and len(named) == 2 and assertion.cued("from", "between") and not assertion.is_base:
        first, last = axis.index(named[0][0][0]), axis.index(named[1][0][-1])
        yield tuple(axis[first : last + 1]), named[0][1] + named[1][1] + link(assertion.cued("from"))
    for chosen, found in named:
        years = {it.period.year for it in found.used if it.period} - {0, context.main_year}
        found += link((), STRONG * bool(years and not chosen[0].year), "The table does not say which year it is for.")
        also = sum((other for periods_too, other in named if set(chosen) < set(periods_too)), found)
        yield chosen, also
        if len(chosen) > 1 and not chosen[0].day:  # a balance or a headcount at the end of the year
            yield chosen[-1:], also + link((), SOFT if is_summable else SLIGHT, NO_PERIOD)
    if named:
        return
    for chosen, found in _assumed(assertion, axis, is_summable, context):
        if not assertion.is_base:
            yield chosen, found
            continue
        # What a figure is set against is the period before, unless it has a row or a measure of its own.
        is_other = any(it.kind == "name" or (it.kind == "word" and not it.cue) for it in assertion.own)
        cues = cued(assertion.own, "last_year", "last_period")
        yield chosen, found + link((), 0 if is_other and not cues else STRONG)
        for earlier, how in periods_before(chosen, axis, cues):
            yield earlier, found + how + link((), 2 * SLIGHT * (is_other and not cues))


def _assumed(
    assertion: Assertion, axis: Sequence[Period], is_summable: bool, context: Context
) -> Iterator[tuple[Periods, Link]]:
    lent = [found for it in assertion.borrowed if (found := periods_named(it, axis))]
    if lent or len(axis) == 1:
        yield from lent or [(tuple(axis), link(assertion.cued("this_year")))]
        return
    latest, this_year = axis[-1], assertion.cued("this_year")
    is_yearly = len({it.year for it in axis}) == len(axis)
    is_pair = len(axis) == 2 and (
        assertion.kind != "level" or assertion.is_base or assertion.cued("up", "down", "better", "worse")
    )
    is_current = is_yearly and (this_year or not context.years.isdisjoint((latest.year, UNDATED_YEAR)))
    if (last_year := assertion.cued("last_year")) and assertion.kind == "level" and not assertion.is_base:
        for earlier, _ in periods_before((latest,), axis, last_year):
            yield earlier, link(last_year, SOFT, "“Last year” may be the year of the report, or the one before.")
    yield (latest,), link(this_year, 0 if is_pair else TINY if is_current else SOFT, NO_PERIOD)
    for period in axis[-13:-1]:
        yield (period,), link((), 2 * SLIGHT if period == context.period else SOFT + 2 * SLIGHT, NO_PERIOD)
    is_total = assertion.cued("sum", "mean", "span") or any("year" in it.stems for it in assertion.own) or latest.day
    is_one_year = sum(it.months for it in axis) <= 12 or latest.day
    spans = [
        it
        for it in assertion.cued("span")
        if SPAN_MONTHS.get(it.stems[-1], 0) in (0, latest.months, len(axis) * latest.months)
    ]
    counts = [it.quantity.value for it in assertion.mentions if it.kind == "count" and it.quantity and spans]
    yield (
        tuple(axis),
        link(
            [*this_year, *spans] if counts in ([], [len(axis)]) else (),
            VETO
            if counts not in ([], [len(axis)])
            else SLIGHT
            if is_total and is_one_year
            else SOFT
            if is_summable and (is_total or is_one_year)
            else STRONG,
            NO_PERIOD,
        ),
    )


def periods_before(chosen: Periods, axis: Sequence[Period], cues: Sequence[Mention]) -> Iterator[tuple[Periods, Link]]:
    if chosen and chosen[0].day and len(chosen) > 1:  # days have gaps, so a month of them follows the month before
        months = [list(days) for _, days in groupby(axis, key=lambda it: (it.year, it.month))]
        for before, month in pairwise(months):
            if tuple(month) == chosen and (month[0].year - before[0].year) * 12 + month[0].month - before[0].month == 1:
                yield tuple(before), link(cued(cues, "last_period"), SLIGHT)
        return
    if not chosen or (at := axis.index(chosen[0])) < len(chosen):
        return
    previous = tuple(axis[at - len(chosen) : at])
    year_ago = tuple(it._replace(year=it.year - 1) for it in chosen)
    if all(it in axis for it in year_ago):
        yield year_ago, link(cues if year_ago == previous else cued(cues, "last_year"), SLIGHT * (year_ago != previous))
    if year_ago != previous:
        yield previous, link(cued(cues, "last_period"), 0.1)
    if at > len(chosen) == 1:
        yield (axis[0],), link((), SOFT, "The sentence does not say which period it compares with.")
