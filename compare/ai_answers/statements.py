"""Checks the model's answer against its evidence. Roles, types and locations come only from the evidence."""

import re
from collections.abc import Sequence
from decimal import Decimal

from compare.ai_answers.pieces import Piece
from compare.engine.evidence import Record

MAX_STATEMENTS = 40
MAX_STATEMENT_LENGTH = 2000
NAME = r"E\d{1,6}"
REFERENCE = re.compile(rf"[\[(【] ?({NAME}(?:(?: ?[,;–-] ?| and | ){NAME})*) ?[\])】]")
RANGE = re.compile(r"E(\d+)(?: ?[–-] ?E(\d+))?")
OTHER_REFERENCE = re.compile(r"\[[^\[\]]{1,100}\](?:\([^()\s]{1,500}\))?")
BULLET = re.compile(r"^(?:[-*•]|#+|\d{1,2}[.)]) ")
FIGURE = re.compile(r"(?<![\w.])\d+(?:,\d{3})*(?:\.\d+)?")
GAP_BEFORE_STOP = re.compile(r"[ ,]+([.,;:!?])(?= |$)")


class Statement(Record, kw_only=True):
    text: str
    evidence: list[Piece]
    unbacked_figures: list[str]  # in the text, but in none of the pieces that it cites


class Checked(Record, kw_only=True):
    statements: list[Statement]
    dropped_citations: int
    pieces_sent: int
    pieces_left_out: int
    is_cut: bool  # the model wrote more than is shown


def checked(answer: str, pieces: Sequence[Piece], left_out: int) -> Checked:
    known = {piece.id: piece for piece in pieces}
    lines = _lines(answer)
    statements, dropped = [], 0
    for line in lines[:MAX_STATEMENTS]:
        names = dict.fromkeys(name for group in REFERENCE.findall(line) for name in _names(group, len(pieces)))
        cited = [known[name] for name in names if name in known]
        text = REFERENCE.sub("", line)
        # Brackets that quote the evidence, such as a column "Weight [kg]", stay. Any others are made-up citations.
        invented = [it for it in OTHER_REFERENCE.findall(text) if not any(it in piece.text for piece in pieces)]
        for reference in invented:
            text = text.replace(reference, "")
        dropped += len(names) - len(cited) + len(invented)
        text = GAP_BEFORE_STOP.sub(r"\1", " ".join(text.split()))[:MAX_STATEMENT_LENGTH]
        if any(map(str.isalnum, text)):
            statements.append(Statement(text=text, evidence=cited, unbacked_figures=_unbacked(text, cited)))
    return Checked(
        statements=statements,
        dropped_citations=dropped,
        pieces_sent=len(pieces),
        pieces_left_out=left_out,
        is_cut=len(lines) > MAX_STATEMENTS or any(len(line) > MAX_STATEMENT_LENGTH for line in lines),
    )


def _lines(answer: str) -> list[str]:
    """Splits the answer into statements. A line with only citations is joined to the line before it."""
    lines: list[str] = []
    for written in answer.replace("**", "").splitlines():
        line = BULLET.sub("", " ".join(written.split()))[: 2 * MAX_STATEMENT_LENGTH]
        if any(map(str.isalnum, REFERENCE.sub("", line))):
            lines.append(line)
        elif lines and REFERENCE.search(line) and len(lines[-1]) < MAX_STATEMENT_LENGTH:
            lines[-1] += f" {line}"
    return lines


def _names(group: str, count: int) -> list[str]:
    names = []
    for first, last in RANGE.findall(group):
        between = range(int(first) + 1, min(int(last or 0), count + 1))
        names += [f"E{int(it)}" for it in (first, *between, last or first)]
    return names


def _unbacked(text: str, cited: Sequence[Piece]) -> list[str]:
    backed = {_value(it) for piece in cited for it in FIGURE.findall(f"{piece.file_name} {piece.text}")}
    return [it for it in dict.fromkeys(FIGURE.findall(text)) if _value(it) not in backed] if cited else []


def _value(figure: str) -> Decimal:
    return Decimal(figure.replace(",", ""))
