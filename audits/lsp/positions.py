"""Places as an editor counts them: lines from 0, and columns in the code units that it asked for."""

from collections.abc import Sequence

from lsprotocol import types
from pygls.workspace import PositionCodec

from audits.engine.source import SourceText


class Positions:
    def __init__(self, text: str, codec: PositionCodec) -> None:
        self.source, self._codec = SourceText(text), codec

    def at(self, offset: int) -> types.Position:
        line, column = self.source.position(offset)
        return types.Position(line - 1, self._codec.client_num_units(self.source.lines[line - 1][: column - 1]))

    def between(self, start: int, end: int) -> types.Range:
        return types.Range(self.at(start), self.at(end))

    def edit_to(self, new: str) -> types.TextEdit:
        """One edit of whole lines, which therefore never parts a CR from its LF."""
        before, after = self.source.text.splitlines(keepends=True), new.splitlines(keepends=True)
        head = _lines_alike(before, after)
        tail = _lines_alike(before[head:][::-1], after[head:][::-1])
        start, end = (len("".join(before[:it])) for it in (head, len(before) - tail))
        return types.TextEdit(self.between(start, end), "".join(after[head : len(after) - tail]))


def _lines_alike(first: Sequence[str], second: Sequence[str]) -> int:
    pairs = enumerate(zip(first, second, strict=False))
    return next((number for number, (one, other) in pairs if one != other), min(len(first), len(second)))
