"""Finds the lines that two files have in common, byte for byte and in the same order, without holding either."""

import io
from dataclasses import dataclass, field
from typing import BinaryIO

BLOCK_BYTES = 512 * 1024
STEP_BYTES, FINEST_STEP_BYTES = 4096, 128
NEAR_BYTES = 4096  # how far ahead a line is looked for, and twice as far after each that is not found
FREE_LINES = 2000
MOST_LINES = 0.2  # with a larger share of its own, a file is quicker read whole


@dataclass
class Split:
    """A line that only one file has is written behind its number and the delimiter."""

    runs: list[list[int]] = field(default_factory=list)  # [first in the old file, first in the new, how many]
    removed: int = 0
    added: int = 0


class Lines:
    """A file from the line after `skip` to the last that is not blank."""

    def __init__(self, stream: BinaryIO, skip: int) -> None:
        size = stream.seek(0, io.SEEK_END)
        stream.seek(max(0, size - STEP_BYTES))
        tail = stream.read()
        stream.seek(0)
        self._ending = b"\r\n" if [stream.readline() for _ in range(skip)][-1].endswith(b"\r\n") else b"\n"
        self._stream, self._left = stream, size - (len(tail) - len(tail.rstrip(b"\r\n"))) - stream.tell()
        self.buffer, self.at, self.number = b"\n", 1, skip + 1  # a line feed always stands before `at`

    def has_more(self) -> bool:
        while self._left > 0 and len(self.buffer) - self.at < BLOCK_BYTES:
            block = self._stream.read(min(BLOCK_BYTES, self._left))
            rest_of_line = self._stream.readline(self._left - len(block))
            self._left = self._left - len(block) - len(rest_of_line) if block else 0
            parts = memoryview(self.buffer)[self.at - 1 :], block, rest_of_line, self._ending * (not self._left)
            self.buffer, self.at = b"".join(parts), 1
        return self.at < len(self.buffer)

    def write_until(self, end: int, output: BinaryIO, delimiter: bytes) -> int:
        lines = self.buffer[self.at : end].split(b"\n")[:-1]
        for number, line in enumerate(lines, self.number):
            output.write(b"%d%b%b\n" % (number, delimiter, line))
        self.at, self.number = end, self.number + len(lines)
        return len(lines)


def split_lines(old: Lines, new: Lines, removed: BinaryIO, added: BinaryIO, delimiter: bytes) -> Split | None:
    """None for files with too little in common. A line that has moved far counts as removed and added."""
    split, reach = Split(), NEAR_BYTES
    while new.has_more():
        old.has_more()
        end = new.buffer.index(b"\n", new.at) + 1
        found = old.buffer.find(new.buffer[new.at - 1 : end], old.at - 1, old.at + end - new.at + reach)
        if found < 0:
            split.added += new.write_until(end, added, delimiter)
            # Only now and then is it worth looking far, for the end of a long deletion.
            reach = 2 * reach if reach < BLOCK_BYTES else NEAR_BYTES
        else:
            split.removed += old.write_until(found + 1, removed, delimiter) if found >= old.at else 0
            size = new.buffer.rindex(b"\n", 0, end + _same_bytes(old, new, end - new.at)) + 1 - new.at
            count = new.buffer.count(b"\n", new.at, new.at + size)
            split.runs.append([old.number, new.number, count])
            old.at, old.number, new.at, new.number = (
                old.at + size,
                old.number + count,
                new.at + size,
                new.number + count,
            )
            reach = NEAR_BYTES
        if split.added > FREE_LINES + MOST_LINES * new.number:
            return None
    while old.has_more():
        split.removed += old.write_until(len(old.buffer), removed, delimiter)
    return split


def _same_bytes(old: Lines, new: Lines, known: int) -> int:
    """About how many more bytes are the same after the first `known`."""
    same, step = known, STEP_BYTES
    starts_with, theirs, old_at, new_at = old.buffer.startswith, new.buffer, old.at, new.at
    while step >= FINEST_STEP_BYTES:
        piece = theirs[new_at + same : new_at + same + step]
        if piece and starts_with(piece, old_at + same):
            same += len(piece)
        else:
            step //= 2
    # Then line by line, up to the first that differs.
    while (end := theirs.find(b"\n", new_at + same) + 1) and starts_with(theirs[new_at + same : end], old_at + same):
        same = end - new_at
    return same - known
