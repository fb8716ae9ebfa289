"""A Word document whose tracked changes turn the source's text into the target's."""

from collections.abc import Iterator, Sequence
from datetime import UTC, datetime
from itertools import count
from typing import Any, BinaryIO

import docx
from docx.oxml import OxmlElement
from docx.oxml.ns import qn
from docx.text.paragraph import Paragraph

from compare.engine.narrative.comparing import redline
from compare.engine.narrative.records import Narrative, RedlineRow, Span

AUTHOR = "Accessibility Studio"
TAGS = {"added": "w:ins", "removed": "w:del"}


def write_redline(source: Narrative, target: Narrative, output: BinaryIO) -> None:
    document = docx.Document()
    document.core_properties.title, document.core_properties.author = "Changes from source to target", AUTHOR
    document.core_properties.comments = ""
    heading_style = document.styles["Heading 1"].style_id
    tracker = _Tracker()
    # python-docx searches the body for its end on each added paragraph, which is quadratic.
    end = document.add_paragraph()
    for rows in _paragraphs(redline(source, target)):
        paragraph = end.insert_paragraph_before()
        if rows[0].kind == "heading":
            paragraph._p.style = heading_style
        tracker.fill(paragraph, list(_spans(rows)))
    document.element.body.remove(end._p)
    document.save(output)


def _paragraphs(rows: Sequence[RedlineRow]) -> Iterator[Sequence[RedlineRow]]:
    start = 0
    for end in range(1, len(rows) + 1):
        if end == len(rows) or rows[end].opens_paragraph or rows[end].kind != rows[start].kind:
            yield rows[start:end]
            start = end


def _spans(rows: Sequence[RedlineRow]) -> Iterator[Span]:
    """A move is a deletion and an insertion, which every word processor can accept or reject."""
    for position, row in enumerate(rows):
        spans = row.spans
        if row.change == "moved-to":
            spans = [Span("added", "".join(span.text for span in spans if span.change != "removed"))]
        if position:
            yield Span(spans[0].change if len(spans) == 1 else "same", " ")
        yield from _label(row)
        yield from spans


def _label(row: RedlineRow) -> list[Span]:
    old, new = (f"{it} " if it else "" for it in row.labels)
    if row.change == "moved-to":
        old = ""
    spans = [Span("same", new)] if old == new else [Span("removed", old), Span("added", new)]
    return [span for span in spans if span.text]


class _Tracker:
    def __init__(self) -> None:
        self.ids = count(1)
        self.date = datetime.now(UTC).strftime("%Y-%m-%dT%H:%M:%SZ")

    def fill(self, paragraph: Paragraph, spans: Sequence[Span]) -> None:
        for span in spans:
            run = paragraph.add_run(span.text)._r
            if span.change != "same":
                revision = self._revision(span.change)
                run.addprevious(revision)
                revision.append(run)
            if span.change == "removed":
                for text in run.findall(qn("w:t")):
                    text.tag = qn("w:delText")
        changes = {span.change for span in spans}
        if changes in ({"added"}, {"removed"}):  # the paragraph's mark goes with it, or an empty line would stay
            mark: Any = OxmlElement("w:rPr")
            mark.append(self._revision(spans[0].change))
            paragraph._p.get_or_add_pPr().append(mark)

    def _revision(self, change: str) -> Any:
        attributes = {qn("w:id"): str(next(self.ids)), qn("w:author"): AUTHOR, qn("w:date"): self.date}
        return OxmlElement(TAGS[change], attributes)
