"""Reads a document of any format into passages, tables and evidence."""

import re
from bisect import bisect_right
from collections.abc import Iterator
from importlib import import_module
from pathlib import Path

from msgspec.structs import replace

from compare.engine.errors import CompareError
from compare.engine.evidence import Citation
from compare.engine.grid import Grid
from compare.engine.narrative.blocks import Document, Paragraph, Table, check_passage_count
from compare.engine.narrative.facts import evidence_of
from compare.engine.narrative.records import Narrative, Passage
from compare.engine.narrative.sentences import sentence_spans
from compare.engine.narrative.wording import LIST_LABEL

READERS = {
    "pdf": "pdf.document",
    "docx": "docx",
    "pptx": "pptx",
    "html": "html",
    "markdown": "markdown",
    "text": "text",
}
CELL_SEPARATOR = " | "
COLOUR_CODE = r"\x1b\[[\d;]*m"
INVISIBLE = re.compile(
    COLOUR_CODE + "|[\x00-\x08\x0e-\x1f\x7f\xad\u200b\u200e\u200f\u2060\ufeff\ufffe\uffff\ud800-\udfff]"
)
LINE_END = re.compile(r"[ \t]*[\n\r\v\f\u2028\u2029]\s*")
CAPTION = re.compile(r"(?:Table|Exhibit|Schedule)\s[\dA-Z]|.*\((?:in\s|[$€£]|USD|EUR|GBP)[^()]*\):?$")


def read_narrative(path: Path, file_id: str, engine: str) -> Narrative:
    document = import_module(f"compare.engine.narrative.readers.{READERS[engine]}").read(path)
    return narrative_of(document, file_id, engine)


def narrative_of(document: Document, file_id: str, engine: str) -> Narrative:
    cutter = _Cutter(file_id, document.page_word)
    for block in document.blocks:
        if isinstance(block, Table):
            cutter.add_table(block)
        else:
            cutter.add_paragraph(block)
    if all(passage.kind == "running" for passage in cutter.passages):
        raise CompareError("The document has no text. If it holds pictures of text, run text recognition (OCR) first.")
    return Narrative(engine, cutter.passages, cutter.tables, evidence_of(document, cutter.passages, cutter.tables))


class _Cutter:
    def __init__(self, file_id: str, page_word: str) -> None:
        self.file_id, self.page_word = file_id, page_word
        self.passages: list[Passage] = []
        self.tables: list[Grid] = []
        self.heading: str | None = None
        self.paragraph = 0

    def add_paragraph(self, block: Paragraph) -> None:
        pieces = list(_pieces(block))
        if pieces and block.kind == "heading":
            self.heading, self.paragraph = " ".join(pieces[0][1]), 0
        elif pieces and not block.place:
            self.paragraph += 1
        for position, (start, lines) in enumerate(pieces):
            page = block.page and block.page + bisect_right(block.page_starts, start)
            line = block.line and block.line + block.text.count("\n", 0, start)
            text, breaks = lines[0], []
            for more in lines[1:]:
                text += "" if re.search(r"\w-$", text[-2:]) else " "
                breaks.append(len(text))
                text += more
            first = position == 0
            numbered = first and (block.numbered or bool(LIST_LABEL.match(block.text.lstrip())))
            citation = self._cite(page, line, block.place)
            self.passages.append(Passage(text, citation, block.kind, first, numbered, tuple(breaks)))

    def add_table(self, block: Table) -> None:
        rows = [[" ".join(_lines(cell)) for cell in row] for row in block.rows]
        name = f"Table {len(self.tables) + 1}"
        before = self.passages[-1].text if self.passages else ""
        titles = [block.caption] if block.caption else [before] if CAPTION.match(before) else []
        self.add_paragraph(Paragraph(block.caption, page=block.page, line=block.line))
        self.tables.append(Grid.found_in_document(self._cite(block.page, block.line), name, rows, titles))
        for number, row in enumerate(block.rows):
            text, breaks = "", []
            for cell in filter(None, map(_without_labels, row)):
                text += CELL_SEPARATOR if text else ""
                breaks.append(len(text))
                text += cell
            if text:
                citation = self._cite(block.row_pages[number] if block.row_pages else block.page, block.line)
                citation = replace(citation, place=f"{citation.place}, {name}, row {number + 1}")
                self.passages.append(Passage(text, citation, "row", True, line_breaks=tuple(breaks[1:])))

    def _cite(self, page: int | None, line: int | None, place: str | None = None) -> Citation:
        position = len(self.passages) + 1
        check_passage_count(position)
        heading, paragraph = (None, None) if place else (self.heading, self.paragraph or None)
        if page:
            parts = [f"{self.page_word} {page}", place]
        elif line or place:
            parts = [place or f"line {line}"]
        else:
            parts = [heading, paragraph and f"paragraph {paragraph}"]
        words = ", ".join(str(part) for part in parts if part) or "start"
        return Citation(
            self.file_id, words, line=line, page=page, heading=heading, paragraph=paragraph, passage=position
        )


def _pieces(block: Paragraph) -> Iterator[tuple[int, list[str]]]:
    """Each sentence's offset and lines. A list's bullet or number is layout, and is left out."""
    start = len(block.text) - len(block.text.lstrip())
    if label := LIST_LABEL.match(block.text, start):
        start = label.end()
    text = block.text[start:]
    for begin, end in [(0, len(text))] if block.kind in ("heading", "running") else sentence_spans(text):
        label = LIST_LABEL.match(text, begin, end) if begin else None
        if lines := _lines(text[label.end() if label else begin : end]):
            yield start + begin, lines


def _without_labels(cell: str) -> str:
    return " ".join(line[label.end() :] if (label := LIST_LABEL.match(line)) else line for line in _lines(cell))


def _lines(text: str) -> list[str]:
    lines = LINE_END.split(INVISIBLE.sub("", text).strip())
    return [line.replace("\t", " ") for line in lines if line]
