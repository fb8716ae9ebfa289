"""Turns a comparison's results into numbered pieces of evidence, which are all that the model sees."""

import re
from collections.abc import Iterator, Sequence
from itertools import chain, zip_longest

from compare.engine.evidence import Citation, Envelope, Level, Record
from compare.engine.report import Comparison, Report, Target
from compare.engine.tables.records import RowChange, TableDiff
from compare.exports.lines import key_of

MAX_PIECE_LENGTH = 600
MAX_CITATIONS = 4
MAX_PER_LIST = 2000  # rows, passages or claims of one target that are considered
WORD = re.compile(r"\w{3,}|\d+")

LEVELS = {"row": "row-level", "aggregate": "aggregate", "narrative": "narrative"}  # as the prompt calls them


class Piece(Record, kw_only=True):
    id: str = ""
    role: str  # "source", "target", or "source and target" for what a comparison of the two found
    file_id: str
    file_name: str
    level: Level
    text: str
    citations: list[Citation] = []

    def __str__(self) -> str:
        file = f"{self.file_name} ({self.file_id})"
        return f"[{self.id}] role: {self.role}; file: {file}; evidence: {LEVELS[self.level]}. {self.text}"


def pieces_of(report: Report, question: str, budget: int) -> tuple[list[Piece], int]:
    """The pieces that fit in `budget` characters, taken from each file in turn, and the number left out."""
    asked = set(WORD.findall(question.casefold()))
    files = [report.source, *report.targets]
    outlines = [list(_outline(it)) for it in files]
    details = [sorted(_details(it), key=lambda piece: -_shared_words(piece, asked)) for it in files]
    candidates = [*_in_turns(outlines), *_in_turns(details)]
    chosen: list[Piece] = []
    for piece in candidates:
        piece.id = f"E{len(chosen) + 1}"
        budget -= len(str(piece)) + 1
        if budget < 0:
            break
        chosen.append(piece)
    unlisted = sum(_unlisted(it.comparison) for it in report.targets if it.comparison)
    return chosen, len(candidates) - len(chosen) + unlisted


def _outline(file: Envelope) -> Iterator[Piece]:
    """The pieces that are sent before any detail: the outcome, and what could not be read."""
    if file.status == "failed":
        yield _about(file, f"This file could not be compared. {file.error}")
        return
    found = _comparison_of(file)
    if found and isinstance(file, Target):
        yield _between(file, _level_of(file), file.headline)
    yield from (_about(file, f"Not read: {gap}") for gap in file.coverage.gaps)
    if file.summary:
        yield _about(file, file.summary, file.citations)
    if found:
        yield from (_between(file, it.level, it.text, it.citations) for it in found.conclusions)
    yield from (_about(file, f"Warning: {it}") for it in [*file.warnings, *(found.warnings if found else [])])


def _details(file: Envelope) -> Iterator[Piece]:
    if found := _comparison_of(file):
        for claim in sorted(found.claims or [], key=lambda it: it.verdict != "contradicts")[:MAX_PER_LIST]:
            text = f"Verdict: {claim.verdict}. Claim: “{claim.sentence}” {claim.explanation}"
            yield _between(file, claim.level, text, claim.citations)
        for change in found.passage_changes[:MAX_PER_LIST]:
            old, new = ("".join(it.text for it in change.spans if it.change != but) for but in ("added", "removed"))
            sides = [f"{role}: “{_clipped(it, 270)}”" for role, it in (("Source", old), ("Target", new)) if it]
            places = [it for it in (change.before, change.after) if it]
            yield _between(file, "narrative", f"Passage {change.change}. {' '.join(sides)}", places)
        for diff in found.tables:
            yield from (_row(file, diff, row) for row in diff.changes[:MAX_PER_LIST])
    yield from (_about(file, fact.text, fact.citations) for fact in file.facts)


def _row(file: Envelope, diff: TableDiff, row: RowChange) -> Piece:
    cells = [f"{it.column} is “{it.before}” in the source and “{it.after}” in the target" for it in row.cells]
    values = [f"{column.source} “{value}”" for column, value in zip(diff.compared, row.values, strict=True)]
    what = {"added": "is only in the target", "removed": "is only in the source", "changed": "changed"}[row.change]
    places = []
    for table, number, side in ((diff.source, row.source_row, "source"), (diff.target, row.target_row, "target")):
        if number and diff.compared:
            changed = [it for it in diff.compared if row.cells and it.source == row.cells[0].column]
            cell = f"{getattr((changed or diff.compared)[0], f'{side}_letters')}{number}"
            places.append(Citation(table.file_id, f"{table.sheet}!{cell}", sheet=table.sheet, cell=cell))
    return _between(file, "row", f"Row “{key_of(diff, row)}” {what}: {'; '.join(cells or values)}.", places)


def _unlisted(found: Comparison) -> int:
    rows = sum(it.rows.differing - len(it.changes[:MAX_PER_LIST]) for it in found.tables if it.rows)
    return rows + len(found.passage_changes[MAX_PER_LIST:]) + len((found.claims or [])[MAX_PER_LIST:])


def _about(file: Envelope, text: str, citations: Sequence[Citation] = ()) -> Piece:
    return _piece(file.role, file, _level_of(file), text, citations)


def _between(target: Envelope, level: Level, text: str, citations: Sequence[Citation] = ()) -> Piece:
    return _piece("source and target", target, level, text, citations)


def _piece(role: str, file: Envelope, level: Level, text: str, citations: Sequence[Citation]) -> Piece:
    """Puts the text on one line, so that a file's content cannot pose as another piece of evidence."""
    return Piece(
        role=role,
        file_id=file.id,
        file_name=" ".join(file.name.split()),
        level=level,
        text=_clipped(" ".join(text.split()), MAX_PIECE_LENGTH),
        citations=list(citations[:MAX_CITATIONS]),
    )


def _comparison_of(file: Envelope) -> Comparison | None:
    return file.comparison if isinstance(file, Target) else None


def _level_of(file: Envelope) -> Level:
    return "narrative" if file.kind == "narrative" else "aggregate"


def _shared_words(piece: Piece, asked: set[str]) -> int:
    return len(asked.intersection(WORD.findall(piece.text.casefold())))


def _in_turns(lists: list[list[Piece]]) -> list[Piece]:
    return [it for it in chain.from_iterable(zip_longest(*lists)) if it]


def _clipped(text: str, length: int) -> str:
    return text if len(text) <= length else f"{text[:length]}…"
