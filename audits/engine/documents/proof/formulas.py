"""Reads the references in a formula, whatever holds it."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

LAST_ROW, LAST_COLUMN = 1_048_576, 16_384
_WORD = r"[^\s\"'!:,;()\[\]{}<>=+\-*/^&%#@$]+"
_CELL, _COLUMN, _ROW = r"\$?[A-Z]{1,3}\$?\d{1,7}", r"\$?[A-Z]{1,3}", r"\$?\d{1,7}"
_SHEETS = rf"(?:'(?P<quoted>(?:[^']|'')+)'|(?P<book>\[[^\]]*\])?(?P<bare>{_WORD}(?::{_WORD})?))!"
SHEETS = re.compile(rf'(?P<text>"(?:[^"]|"")*")|{_SHEETS}')
CELLS = re.compile(rf"(?i)(?<![\w.$])({_CELL}(?::{_CELL})?|{_COLUMN}:{_COLUMN}|{_ROW}:{_ROW})(?![\w.(])")
CORNER = re.compile(r"(?i)(?:(\$?)([A-Z]+))?(?:(\$?)(\d+))?")
# In a resolved formula, what stands for a run of sheets. XML cannot hold these characters.
RESOLVED = re.compile("\x01(.*?)\x02")


class Block(NamedTuple):
    sheets: range
    rows: range
    columns: range

    def holds(self, sheet: int, row: int, column: int) -> bool:
        return sheet in self.sheets and row in self.rows and column in self.columns


def resolved(formula: str, sheets: Sequence[str]) -> str:
    """The formula with each sheet's position in place of its name. `sheets` are the names, in lower case."""

    def replace(match: re.Match[str]) -> str:
        if match["text"]:  # HYPERLINK and INDIRECT take a reference as a text
            return f'"{resolved(match[0][1:-1], sheets)}"'
        names = (match["bare"] or match["quoted"].replace("''", "'")).lower().split(":")
        cell = f"{names.pop(0)}:" if len(names) == 2 and names[0] not in sheets else ""  # as in A1:Data!B2
        if match["book"] or not all(it in sheets for it in names):
            return f"\x01\x02{match[0]}"
        return f"{cell}\x01{sheets.index(names[0])}:{sheets.index(names[-1])}\x02"

    return SHEETS.sub(replace, formula) if "!" in formula else formula


def blocks_read(formula: str, sheets: Sequence[str], own: range, down: int = 0, across: int = 0) -> Iterator[Block]:
    """A formula that is shared by a range also reads `down` and `across` from where its relative references point."""
    pieces = RESOLVED.split(resolved(re.sub(r'"[^"]*"', "", formula), sheets))
    for span, piece in zip([None, *pieces[1::2]], pieces[::2], strict=True):
        named = own if span is None else _positions(span)
        for match in CELLS.finditer(piece):
            is_foreign = span == "" and "!" in piece[: match.start()][-1:]
            if not is_foreign:
                yield block_of(match[0], own if match.start() else named, down, across)


def _positions(span: str) -> range:
    ends = sorted(map(int, span.split(":"))) if span else [0, -1]
    return range(ends[0], ends[1] + 1)


def block_of(reference: str, sheets: range, down: int = 0, across: int = 0) -> Block:
    rows: list[int] = []
    columns: list[int] = []
    for corner in filter(None, map(CORNER.match, reference.split(":"))):
        fixed_column, letters, fixed_row, digits = corner.groups()
        column = sum((ord(it) - 64) * 26**power for power, it in enumerate(reversed((letters or "").upper())))
        columns += [column, column + across * (not fixed_column)] if letters else [1, LAST_COLUMN]
        rows += [int(digits), int(digits) + down * (not fixed_row)] if digits else [1, LAST_ROW]
    return Block(sheets, range(min(rows), max(rows) + 1), range(min(columns), max(columns) + 1))
