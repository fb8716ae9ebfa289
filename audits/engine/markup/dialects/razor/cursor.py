"""The place in a file that the markup scanner and the code scanner share."""

import re
from collections.abc import Iterator
from contextlib import contextmanager

from audits.engine.errors import FileError
from audits.engine.limits import MAX_TEMPLATE_DEPTH
from audits.engine.markup.dialects.razor.nodes import Scan
from audits.engine.markup.pieces import Markup, markup
from audits.engine.source import SourceText, Span


class Cursor:
    def __init__(self, source: SourceText) -> None:
        self.source = source
        self.text = source.text
        self.at = 0
        self.depth = 0
        self.scan = Scan()

    @property
    def is_done(self) -> bool:
        return self.at >= len(self.text)

    def sees(self, *texts: str) -> bool:
        return self.text.startswith(texts, self.at)

    def peek(self, pattern: re.Pattern[str]) -> re.Match[str] | None:
        return pattern.match(self.text, self.at)

    def take(self, pattern: re.Pattern[str]) -> re.Match[str] | None:
        found = self.peek(pattern)
        self.at = found.end() if found else self.at
        return found

    def markup_to(self, end: int) -> Markup:
        start, self.at = self.at, end
        return markup(self.source, start, end)

    def span_from(self, start: int) -> Span:
        return self.source.span(start, self.at)

    @contextmanager
    def nested(self) -> Iterator[None]:
        if self.depth >= MAX_TEMPLATE_DEPTH:
            raise FileError(f"Code and markup are nested deeper than the limit of {MAX_TEMPLATE_DEPTH}.")
        self.depth += 1
        try:
            yield
        finally:
            self.depth -= 1
