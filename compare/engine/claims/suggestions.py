"""Puts a reading into words, and picks those that a person is shown."""

from collections.abc import Sequence
from hashlib import sha256

from compare.engine.claims.assertions import Assertion
from compare.engine.claims.index import Index
from compare.engine.claims.leftovers import is_unknown
from compare.engine.claims.links import NO_COLUMN, NO_ROW, VETO
from compare.engine.claims.mentions import Mention
from compare.engine.claims.queries import citations_of, statement_of
from compare.engine.claims.records import Suggestion, Verdict
from compare.engine.claims.verdicts import Reading

MAX_SUGGESTIONS = 3
MAX_TERM_WORDS = 4
VERDICTS: dict[bool | None, Verdict] = {True: "agrees", False: "contradicts", None: "unverifiable"}


def suggestions_for(assertion: Assertion, readings: Sequence[Reading]) -> list[Suggestion]:
    found: dict[str, Suggestion] = {}
    ordered = sorted(readings, key=lambda it: it.unlikelihood)
    for reading in (it for it in ordered if it.unlikelihood < ordered[0].unlikelihood + VETO):
        suggestion = suggestion_of(assertion, reading)
        if suggestion.id not in found:
            suggestion.term, suggestion.meaning = _lesson(assertion, reading)
            found[suggestion.id] = suggestion
        if len(found) == MAX_SUGGESTIONS:
            break
    return list(found.values())


def suggestion_of(assertion: Assertion, reading: Reading) -> Suggestion:
    query, table, value = reading.candidate.query, reading.index.table, reading.value
    reason = statement_of(query, value, table)
    citations = citations_of(query, table)
    is_one_row = len({row for leaf in query.leaves() for row in leaf.rows}) == 1 and not value.arithmetic
    return Suggestion(
        sha256(f"{reason}{[it.place for it in citations]}".encode()).hexdigest()[:12],
        VERDICTS[reading.holds],
        "row" if is_one_row or assertion.kind == "row" else "aggregate",
        reason,
        citations,
        value.arithmetic,
        list(dict.fromkeys(table.grid.columns[it] for leaf in query.leaves() for it in leaf.columns)),
    )


def unknown_terms(assertion: Assertion, index: Index, used: frozenset[Mention]) -> list[str]:
    """Runs of words that the table lacks, the nearest to the figure first."""
    runs: list[list[Mention]] = []
    for mention in sorted((*assertion.own, *assertion.borrowed), key=lambda it: it.start):
        if mention not in used and is_unknown(mention, index):
            runs += [] if runs and mention.start - runs[-1][-1].end <= 1 else [[]]
            runs[-1].append(mention)
    runs.sort(key=lambda run: abs(run[0].start - assertion.anchor.start))
    return [" ".join(it.text for it in run) for run in runs]


def _lesson(assertion: Assertion, reading: Reading) -> tuple[str | None, str | None]:
    """Where one term was unknown, and only the column or only the row was a guess, the term means that."""
    selection, doubts = reading.candidate.selection, {it.reason for it in reading.doubts if it.weight >= 1}
    terms = unknown_terms(assertion, reading.index, reading.candidate.link.used)
    if len(terms) != 1 or len(terms[0].split()) > MAX_TERM_WORDS or not selection or assertion.anchor.kind != "figure":
        return None, None
    is_verb_for_it = terms[0].endswith("ed") and reading.holds  # “dialled”, of a column of calls
    if (NO_COLUMN in doubts or is_verb_for_it) and NO_ROW not in doubts:
        column = next(reading.candidate.query.leaves()).columns[0]
        return terms[0].lower(), reading.index.table.grid.columns[column]
    if NO_ROW in doubts and NO_COLUMN not in doubts and selection.rows and len(selection.rows) == 1:
        row = min(selection.rows)
        if row in reading.index.body and not any(it.names for it in reading.candidate.link.used):
            return terms[0].lower(), reading.index.table.labels[row]
    return None, None
