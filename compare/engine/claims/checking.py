"""Checks each sentence of a narrative against the tables of a file."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import groupby, pairwise

from compare.engine.claims.clause import PREDICATES, Clause
from compare.engine.claims.clauses import clauses_of
from compare.engine.claims.findings import Finding, Unsettled
from compare.engine.claims.judging import judge_beside
from compare.engine.claims.language.tokens import Token, tokens_of
from compare.engine.claims.mentions import mentions_of, names_a_row
from compare.engine.claims.phrasing import read_in_context
from compare.engine.claims.records import Claim, ClaimCheck, Verdict
from compare.engine.claims.statements import judge_as_one_row
from compare.engine.claims.table import Table
from compare.engine.evidence import Conclusion, Level
from compare.engine.grid import Grid
from compare.engine.narrative.facts import quoted
from compare.engine.narrative.records import Narrative, Passage
from studio.phrases import counted

MAX_TOKENS = 150
CITED_CLAIMS = 10
TALLIES: dict[tuple[Verdict, Level], str] = {
    ("contradicts", "row"): "The cells of a row contradict {}.",
    ("contradicts", "aggregate"): "Figures computed from the table contradict {}.",
    ("agrees", "row"): "The cells of a row bear out {}.",
    ("agrees", "aggregate"): "Figures computed from the table bear out {}.",
    ("unverifiable", "narrative"): "{} could not be checked against the table.",
}
WHOLE = {"company", "group", "firm", "company - wide", "companywide", "overall", "consolidated", "across"}


@dataclass
class _Reading:
    """A sentence as one table sees it."""

    claims: list[Claim]
    links: int

    @property
    def verdicts(self) -> set[Verdict]:
        return {claim.verdict for claim in self.claims} - {"unverifiable"}


def check_claims(
    narrative: Narrative, grids: Sequence[Grid], glossary: Mapping[str, str] | None = None, focus: Sequence[str] = ()
) -> ClaimCheck:
    tables = [Table(grid, glossary or {}) for grid in grids if grid.rows]
    claims = []
    for passage, context in _sentences(narrative):
        tokens = tokens_of(passage.text)
        readings = [_read(passage, tokens, context, table) for table in tables]
        claims += [claim for claim in _best(passage, readings) if _in_focus(claim, focus)]
    warnings = [f"{grid.name} was read only in part, so it settles no total." for grid in grids if not grid.complete]
    return ClaimCheck(claims, _conclusions(claims), warnings)


def _sentences(narrative: Narrative) -> Iterator[tuple[Passage, str]]:
    """Each with what stands before it: its heading and the rest of its paragraph."""
    earlier: list[str] = []
    for passage in narrative.passages:
        earlier = [] if passage.opens_paragraph else earlier
        if passage.kind in ("text", "note", "heading"):
            heading = "" if passage.kind == "heading" else passage.citation.heading or ""
            yield passage, " ".join([heading, *earlier[-5:]])
            earlier.append(passage.text)


def _read(passage: Passage, tokens: Sequence[Token], context: str, table: Table) -> _Reading:
    if len(tokens) > MAX_TOKENS:
        reason = f"The sentence is longer than {MAX_TOKENS} words and marks, which is the limit."
        return _Reading([_unverifiable(passage, reason)] if any(it.is_number for it in tokens) else [], 0)
    sentence = Clause(mentions_of(tokens, table))
    if not sentence.of("quantity", "cell", "column"):
        return _Reading([], 0)
    read_in_context(sentence, table)
    links = len(sentence.of("cell", "column"))
    if not _makes_a_claim(sentence, passage):
        return _Reading([], links)
    if finding := judge_as_one_row(sentence, table):
        return _Reading([_claim(passage, finding)], links)
    claims = []
    for clause, following in pairwise([*clauses_of(sentence), Clause()]):
        try:
            finding = judge_beside(clause, following, table)
            if not finding.holds and _may_mean_a_row(clause, sentence, context, table):
                raise Unsettled("The claim names no row, but may be about one that is named near it.")
            claims.append(_claim(passage, finding))
        except Unsettled as doubt:
            claims.append(_unverifiable(passage, str(doubt), clause))
    return _Reading(claims, links)


def _may_mean_a_row(clause: Clause, sentence: Clause, context: str, table: Table) -> bool:
    """Under the heading "North", "revenue was $1.2m" is not about the whole table."""
    if clause.of("cell", "every", "none") or clause.says(*WHOLE):
        return False
    others = sentence.without(*clause)
    is_bare = not any(it.quantity.unit for it in clause.of("quantity")) and not sentence.says("we", "our")
    return bool(others.of("cell") or (is_bare and others.of("quantity", "unknown"))) or names_a_row(context, table)


def _makes_a_claim(sentence: Clause, passage: Passage) -> bool:
    linked = sentence.of("cell", "column")
    if passage.kind == "heading":  # "3 Revenue in the North" only names its subject
        return bool(linked and sentence.of("be", "have", "at", "up", "down") and sentence.of(PREDICATES))
    is_about_a_row = sentence.of("cell") and len(sentence.of("cell", "column", "period")) > 1
    return bool(sentence.of("quantity") or (linked and sentence.of(PREDICATES)) or is_about_a_row)


def _best(passage: Passage, readings: Sequence[_Reading]) -> list[Claim]:
    decided = [reading for reading in readings if reading.verdicts]
    if len({frozenset(reading.verdicts) for reading in decided}) > 1:
        return [_unverifiable(passage, "Several tables fit the sentence, and they do not give the same answer.")]
    return (
        max(decided or readings, key=lambda reading: (bool(reading.claims), reading.links)).claims if readings else []
    )


def _claim(passage: Passage, finding: Finding) -> Claim:
    verdict: Verdict = "agrees" if finding.holds else "contradicts"
    citations = [quoted(passage), *finding.citations]
    return Claim(passage.text, verdict, finding.level, finding.reason, citations, finding.arithmetic, finding.columns)


def _unverifiable(passage: Passage, reason: str, clause: Clause | None = None) -> Claim:
    claim = Claim(passage.text, "unverifiable", "narrative", reason, [quoted(passage)])
    if clause:
        claim.columns = list(dict.fromkeys(it.header for mention in clause.of("column") for it in mention.columns))
        runs = groupby(
            clause, key=lambda mention: mention.role in ("unknown", "occasion") and mention.tokens[0].is_word
        )
        claim.terms = list(dict.fromkeys(" ".join(it.word for it in run) for is_unknown, run in runs if is_unknown))
    return claim


def _in_focus(claim: Claim, focus: Sequence[str]) -> bool:
    texts = [claim.sentence, *claim.columns]
    return not focus or any(word.casefold() in text.casefold() for word in focus for text in texts)


def _conclusions(claims: Sequence[Claim]) -> list[Conclusion]:
    conclusions = []
    for (verdict, level), wording in TALLIES.items():
        if found := [claim for claim in claims if (claim.verdict, claim.level) == (verdict, level)]:
            citations = [citation for claim in found[:CITED_CLAIMS] for citation in claim.citations[:2]]
            conclusions.append(Conclusion(level, wording.format(counted(len(found), "claim")), citations))
    return conclusions or [Conclusion("narrative", "The document makes no claim to check against the table.")]
