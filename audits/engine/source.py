"""A file's text, and positions in it."""

import logging
import re
from bisect import bisect_right
from functools import cached_property
from typing import NamedTuple

from audits.engine.errors import EmptyFile, FileError
from audits.engine.findings import Excerpt

LINE_END = re.compile(r"\r\n|\r|\n")
CONTROL_CHARACTER = re.compile(r"[\x00-\x08\x0e-\x1a\x1c-\x1f]")
EXCERPT_BEFORE = 60
EXCERPT_AFTER = 140

# It warns of bytes that it cannot decode without naming the file. decode() names the fault itself.
logging.getLogger("bs4.dammit").setLevel(logging.ERROR)


class Span(NamedTuple):
    """Characters `start` up to `end` of a file's text, which has no BOM."""

    path: str
    start: int
    end: int


class SourceText:
    def __init__(self, text: str, path: str = "", encoding: str = "utf-8") -> None:
        self.text = text
        self.path = path
        self.encoding = encoding

    @cached_property
    def lines(self) -> list[str]:
        return LINE_END.split(self.text)

    @cached_property
    def _line_starts(self) -> list[int]:
        return [0, *(match.end() for match in LINE_END.finditer(self.text))]

    def span(self, start: int, end: int) -> Span:
        return Span(self.path, start, end)

    def position(self, offset: int) -> tuple[int, int]:
        """Line and column, both from 1. A column counts characters, not bytes or UTF-16 units."""
        line = bisect_right(self._line_starts, offset)
        return line, offset - self._line_starts[line - 1] + 1

    def offset(self, line: int, column: int) -> int:
        return self._line_starts[line - 1] + column - 1

    def excerpt(self, span: Span) -> Excerpt:
        line, column = self.position(span.start)
        text, at = self.lines[line - 1], column - 1
        first, last = max(0, at - EXCERPT_BEFORE), min(len(text), at + EXCERPT_AFTER)
        lead = "…" if first else ""
        return Excerpt(
            text=lead + text[first:last] + ("…" if last < len(text) else ""),
            start=len(lead) + at - first,
            length=max(1, min(span.end - span.start, last - at)),
        )


def decode(data: bytes, path: str = "") -> SourceText:
    try:
        text, encoding = data.decode("utf-8-sig"), "utf-8"
    except UnicodeDecodeError:
        from bs4.dammit import UnicodeDammit  # slow to import

        decoded = UnicodeDammit(data, user_encodings=["utf-8", "windows-1252"], is_html=True)
        text, encoding = decoded.unicode_markup or "", decoded.original_encoding or "utf-8"
    if "\0" in text or len(CONTROL_CHARACTER.findall(text)) > max(2, len(text) // 100):
        raise FileError("The file is binary, not text.")
    if not text.strip():
        raise EmptyFile("The file is empty.")
    return SourceText(text, path, encoding)
