"""Checks each sentence of a document against the tables of a file."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from hashlib import sha256

from compare.engine.claims.assertions import Assertion, assertions_of
from compare.engine.claims.candidates import UNSIGNED, Candidates
from compare.engine.claims.clauses import is_measure
from compare.engine.claims.conclusions import conclusions_of
from compare.engine.claims.guesses import guesses
from compare.engine.claims.index import UNDATED_YEAR, Index
from compare.engine.claims.leftovers import leftover_doubts
from compare.engine.claims.links import NO_COLUMN, SOFT, Context, Doubt, is_in_a_name, names_in
from compare.engine.claims.mentions import Mention, mentions_of
from compare.engine.claims.records import Claim, ClaimCheck
from compare.engine.claims.rows import row_candidates
from compare.engine.claims.suggestions import suggestion_of, suggestions_for, unknown_terms
from compare.engine.claims.verdicts import Reading, decide, readings_of
from compare.engine.grid import Grid
from compare.engine.narrative.facts import quoted
from compare.engine.narrative.records import Narrative, Passage
from compare.engine.tables.model.periods import periods_in

MAX_WORDS = 150


@dataclass
class Sentence:
    passage: Passage
    mentions: dict[Index, list[Mention]]
    contexts: dict[Index, Context]


def check_claims(
    narrative: Narrative, grids: Sequence[Grid], glossary: Mapping[str, str] | None = None, focus: Sequence[str] = ()
) -> ClaimCheck:
    indexes = [Index(grid, glossary or {}) for grid in grids if grid.rows]
    claims: list[Claim] = []
    seen: Counter[str] = Counter()
    for sentence in _sentences(narrative, indexes):
        for claim in _claims(sentence):
            name = sha256(f"{claim.sentence}{claim.span}".encode()).hexdigest()[:12]
            seen[name] += 1
            claim.id = f"{name}-{seen[name]}"
            texts = [it.casefold() for it in (claim.sentence, *claim.columns)]
            claims += [claim] if not focus or any(word.casefold() in it for word in focus for it in texts) else []
    warnings = [
        f"{grid.name} was read only in part, so no total is checked against it." for grid in grids if not grid.complete
    ]
    return ClaimCheck(claims, conclusions_of(claims), warnings)


def _sentences(narrative: Narrative, indexes: Sequence[Index]) -> Iterator[Sentence]:
    passages = [it for it in narrative.passages if it.kind in ("text", "note", "heading")]
    contexts = under_heading = at_start = dict.fromkeys(indexes, _context_of(passages))
    for passage in passages if indexes else ():
        contexts = at_start if passage.kind == "heading" else under_heading if passage.opens_paragraph else contexts
        mentions = {
            it: [] if len(passage.text.split()) > MAX_WORDS else mentions_of(passage.text, it) for it in indexes
        }
        yield Sentence(passage, mentions, contexts)
        contexts = {index: _after(mentions[index], index, contexts[index]) for index in indexes}
        under_heading = contexts if passage.kind == "heading" else under_heading


def _context_of(passages: Sequence[Passage]) -> Context:
    named = Counter(period.year for it in passages for *_, period in periods_in(it.text) if period.year)
    years = {*named, *(UNDATED_YEAR for it in passages if "this year" in it.text.lower() or "last year" in it.text)}
    main = max(named, key=lambda it: (named[it], it), default=None)
    return Context(frozenset(years), main if main and named[main] > 1 else None)


def _after(mentions: Sequence[Mention], index: Index, context: Context) -> Context:
    own = [it for it in mentions if not it.is_base]
    names = list(dict.fromkeys(name for name, found in names_in(own, index) if found.weight < SOFT))
    period = next((it.period for it in own if it.period), context.period)
    return replace(context, names=names or context.names, period=period)


def _claims(sentence: Sentence) -> list[Claim]:
    """The table with most of the sentence's words says what is asserted. All tables may answer."""
    passage = sentence.passage
    mentions = {index: [replace(it) for it in found] for index, found in sentence.mentions.items()}
    if len(passage.text.split()) > MAX_WORDS and any(map(str.isdigit, passage.text)):
        reason = f"The sentence is longer than {MAX_WORDS} words, which is the limit."
        return [Claim(passage.text, "unverifiable", "narrative", reason, [quoted(passage)])]
    linked = {index: {it for it in found if is_in_a_name(it, index)} for index, found in mentions.items()}
    counts = {index: len(linked[index]) + sum(is_measure(it, index) for it in mentions[index]) for index in mentions}
    main = max(counts, key=counts.__getitem__)
    if passage.kind == "heading" and not any(it.quantity and it.quantity.unit for it in mentions[main]):
        return []
    asserted = {index: assertions_of(found, index, linked[index]) for index, found in mentions.items()}
    has_figure = any(it.anchor.quantity for it in asserted[main])
    claims, agreed_cells = [], set()
    wanted = [it for it in asserted[main] if it.anchor.quantity or counts[main]]
    for assertion in sorted(wanted, key=lambda it: it.anchor.kind != "figure"):
        answers = [
            _readings(it, index, sentence.contexts[index])
            for index, assertions in asserted.items()
            for it in assertions
            if (it.anchor.start, it.kind) == (assertion.anchor.start, assertion.kind)
        ]
        readings = sorted((it for found, _ in answers for it in found), key=lambda it: it.weight)
        for reading in readings:
            reading.is_borne_out = reading.cells in agreed_cells
        outcome = decide(assertion, readings, min((it for _, it in answers if it), default=None))
        if isinstance(outcome, Reading) and outcome.holds:
            agreed_cells.add(outcome.cells)
        if not (has_figure and _goes_without_saying(assertion, outcome)):
            claims.append(_claim(passage, assertion, readings, outcome, main))
    return sorted(claims, key=lambda it: it.span or (0, 0))


def _goes_without_saying(assertion: Assertion, outcome: Reading | str) -> bool:
    """Beside a figure, “rose” is a claim of its own only where it is not plainly true."""
    if assertion.kind == "row":
        return isinstance(outcome, str) or bool(outcome.holds)
    is_vague = all(it.kind == "word" and not it.is_base and it.cue for it in assertion.own) and outcome == NO_COLUMN
    is_judgement = is_vague or (outcome == UNSIGNED and assertion.anchor.cue in ("better", "worse"))
    return assertion.kind == "direction" and (is_judgement or (isinstance(outcome, Reading) and bool(outcome.holds)))


def _readings(assertion: Assertion, index: Index, context: Context) -> tuple[list[Reading], Doubt | None]:
    doubts = leftover_doubts(assertion.test or assertion, index, context)
    if assertion.kind in ("row", "count") and not assertion.test:
        return readings_of(row_candidates(assertion, index), doubts, index)
    return readings_of([*Candidates(assertion, index, context), *guesses(assertion, index)], doubts, index)


def _claim(
    passage: Passage, assertion: Assertion, readings: list[Reading], outcome: Reading | str, index: Index
) -> Claim:
    sentence, span = quoted(passage), (assertion.anchor.start, assertion.anchor.end)
    if isinstance(outcome, Reading):
        it = suggestion_of(assertion, outcome)
        return Claim(
            passage.text,
            it.verdict,
            it.level,
            it.reason,
            [sentence, *it.citations],
            it.arithmetic,
            it.columns,
            span=span,
        )
    suggestions = suggestions_for(assertion, readings)
    columns = suggestions[0].columns if suggestions else []
    terms = unknown_terms(assertion, index, frozenset())
    return Claim(
        passage.text,
        "unverifiable",
        "narrative",
        outcome,
        [sentence],
        None,
        columns,
        terms,
        span=span,
        suggestions=suggestions,
    )
