"""Queries that need no measure: whether a row has these cells, and how many rows do."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import combinations, islice, product

from compare.engine.claims.assertions import Assertion
from compare.engine.claims.candidates import Candidate
from compare.engine.claims.clauses import cued
from compare.engine.claims.index import Index, Name
from compare.engine.claims.leftovers import is_unknown
from compare.engine.claims.links import MAX_OPTIONS, SLIGHT, SOFT, STRONG, VETO, Link, link
from compare.engine.claims.mentions import Mention
from compare.engine.claims.quantities import Quantity
from compare.engine.claims.queries import Query
from compare.engine.tables.model.periods import period_of
from compare.engine.tables.model.words import stems


def row_candidates(assertion: Assertion, index: Index) -> Iterator[Candidate]:
    mentions = [*assertion.own, *assertion.borrowed]
    options = {it: names for it in mentions if (names := it.names or _dated(it, index))}
    for names in islice(product(*options.values()), 4 * MAX_OPTIONS):
        words = {word for it in names for word in index.table.columns[it.column].label.words}
        headers = [it for it in mentions if it not in options and words & {*it.stems, *it.senses}]
        found = link([*options, *headers], VETO * (not index.grid.complete), index.read_in_part)
        if len({it.column for it in names}) < len(names):
            found += link((), VETO, "The rows may be meant one by one.")
        rows = index.body.intersection(*(it.rows for it in names))
        if assertion.kind == "count":
            yield from _count(assertion, names, rows, found, index)
            continue
        if len(headers) > 1 or len(names) > 2:  # the sentence spells out what it speaks of, whatever its verb
            unknown = [it for it in mentions if is_unknown(it, index)]
            found += link(unknown, 2 * SLIGHT * len(unknown), "The table lacks too many of the sentence's words.")
        nouns = [it for it in mentions if it.kind == "word" and not index.nouns.keys().isdisjoint(it.stems)]
        if any(it.text.endswith("s") for it in (*headers, *nouns)) and rows and names and rows < names[0].rows:
            found += link((), STRONG, "It holds for some of those rows, and not for all.")
        negation = cued(assertion.own, "not")
        stated = replace(assertion.stated, bound="at_most") if negation else assertion.stated
        cited = tuple(sorted(rows or min(names, key=lambda it: len(it.rows)).rows))
        cells = tuple(Query("rows", cited, (it.column,)) for it in names)
        query = Query("rows", tuple(sorted(rows)), operands=cells, names=tuple(it.text for it in names))
        yield Candidate(query, found + link(negation) + _column_doubts(names, options, mentions, index), stated)


def _column_doubts(
    names: Sequence[Name], options: Mapping[Mention, Sequence[Name]], mentions: Sequence[Mention], index: Index
) -> Link:
    """Whether each name is taken in the column that the sentence gives it."""
    if not index.body.intersection(
        *(frozenset().union(*(it.rows for it in each)) for each in options.values())
    ) and not any(it.period for it in options):
        return Link()  # no row has them, in whichever columns
    said = {word for it in mentions if it.kind == "word" and not it.is_filler for word in it.stems}
    words = {it.position: set(it.label.words) for it in index.table.columns if it.kind != "measure"}
    taken = [words.get(it.column, set()) for it in names]
    spoken_of = {at for at, it in words.items() if it and it <= said}
    has_rival = any(words[at] & it for at in spoken_of - {it.column for it in names} for it in taken)
    is_in_several = any(len(spoken_of & {it.column for it in choices}) > 1 for choices in options.values())
    are_alike = any(one & other and len(one) == len(other) for one, other in combinations(taken, 2))  # home and away
    is_unclear = has_rival or is_in_several or are_alike or _is_under_other_header(names, options, mentions, index)
    doubt = link((), STRONG * is_unclear, "It is not clear which column holds which name.")
    has_choice = len(names) < sum(map(len, options.values()))
    return doubt + link((), 0.1 * has_choice * sum(len(it - said) for it in taken))


def _is_under_other_header(
    names: Sequence[Name], options: Iterable[Mention], mentions: Sequence[Mention], index: Index
) -> bool:
    """As in “the approver is Ann”, where Ann is the requester and another of the names is the approver."""
    columns = {stems(index.table.columns[it.column].header): it.column for it in names}
    for mention, name in zip(options, names, strict=True):
        before = sorted((it for it in mentions if it.start < mention.start), key=lambda it: it.start)[-2:]
        is_said_to_be = len(before) == 2 and (before[1].cue == "be" or before[1].text == "as")
        if is_said_to_be and columns.get(stems(before[0].text), name.column) != name.column:
            return True
    return False


def _dated(mention: Mention, index: Index) -> list[Name]:
    found = []
    for column in index.table.columns if mention.period else ():
        if column.kind == "period":
            day_first = index.grid.day_first.get(column.position)
            groups = [(period_of(it.text, day_first), it.rows) for it in index.groups(column.position)]
            rows = [rows for period, rows in groups if period and mention.period and mention.period.holds(period)]
            if all(period and mention.period and period.months <= mention.period.months for period, _ in groups):
                found.append(Name(column.position, frozenset().union(*rows), mention.text))
    return found


def _count(
    assertion: Assertion, names: tuple[Name, ...], rows: frozenset[int], found: Link, index: Index
) -> Iterator[Candidate]:
    nouns = [it for it in assertion.own if it.start > assertion.anchor.start and it.kind == "word" and not it.is_filler]
    column = index.nouns.get(nouns[0].stems[-1]) if nouns and nouns[0].stems else None
    if column is None:
        column, found = (
            0,
            found + link(nouns[:1], STRONG if index.table.is_statement else SOFT, "The table may list something else."),
        )
    groups = [it.rows for it in index.groups(column) if it.rows & index.body]
    counted = tuple(min(it & rows) for it in groups if it & rows)
    stated = Quantity(len(groups), 1) if assertion.anchor.cue == "every" else assertion.stated
    if (len(names) == 1 or assertion.anchor.quantity) and groups:
        cells = Query("rows", counted or tuple(map(min, groups)), (column, *(it.column for it in names)))
        query = Query("rows", counted, operands=(cells,), names=tuple(it.text for it in names))
        # With no test, “three services” may be any three of them.
        is_all = names or (
            assertion.own[0] is not assertion.anchor and not cued(assertion.own[:1], "joint", "turn", "only")
        )
        yield Candidate(query, found + link([assertion.anchor], SLIGHT if is_all else SOFT), stated)
