"""Reads a document of any format into passages, tables and evidence."""

import re
from bisect import bisect_right
from collections.abc import Iterator
from importlib import import_module
from pathlib import Path
from typing import NamedTuple

from msgspec.structs import replace

from compare.engine.decoding import encoding_of
from compare.engine.errors import CompareError
from compare.engine.evidence import Citation
from compare.engine.grid import Grid
from compare.engine.manifest import TEXT_ENGINES
from compare.engine.narrative.blocks import Document, Paragraph, Table, check_passage_count
from compare.engine.narrative.facts import evidence_of
from compare.engine.narrative.formatting import GENERATED, without_struck
from compare.engine.narrative.records import Narrative, Passage
from compare.engine.narrative.sentences import sentence_spans
from compare.engine.narrative.wording import LIST_LABEL

READERS = {
    "pdf": "pdf.document",
    "docx": "word.document",
    "pptx": "pptx",
    "html": "html",
    "markdown": "markdown",
    "text": "text",
}
CELL_SEPARATOR = " | "
COLOUR_CODE = r"\x1b\[[\d;]*m"
INVISIBLE = re.compile(
    COLOUR_CODE + "|[\x00-\x08\x0e-\x1f\x7f\xad\u200b\u200e\u200f\u2060\ufeff\ufff9\ufffb\ufffe\uffff\ud800-\udfff]"
)
LINE_END = re.compile(r"[ \t]*[\n\r\v\f\u2028\u2029]\s*")
CAPTION = re.compile(r"(?:Table|Exhibit|Schedule)\s[\dA-Z]|.*\((?:in\s|[$€£]|USD|EUR|GBP)[^()]*\):?$")


def read_narrative(path: Path, file_id: str, engine: str, codec: str = "") -> Narrative:
    read = import_module(f"compare.engine.narrative.readers.{READERS[engine]}").read
    document = (
        read(path, codec or encoding_of(path, is_html=engine == "html").codec) if engine in TEXT_ENGINES else read(path)
    )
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
    evidence = evidence_of(document, cutter.passages, cutter.tables)
    return Narrative(engine, cutter.passages, cutter.tables, evidence, document.pictures)


def as_asserted(narrative: Narrative) -> Narrative:
    """Without its struck text, which the page shows but does not claim."""
    return replace(narrative, passages=[replace(it, text=without_struck(it.text)) for it in narrative.passages])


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
            self.heading, self.paragraph = " ".join(pieces[0].lines), 0
        elif pieces and not block.place:
            self.paragraph += 1
        for position, (start, lines, label, shown) in enumerate(pieces):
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
            label = f"{block.label} {label}".strip() if first else label
            self.passages.append(Passage(text, citation, block.kind, first, numbered, tuple(breaks), label, shown))

    def add_table(self, block: Table) -> None:
        rows = [[without_struck(" ".join(_lines(cell))) for cell in row] for row in block.rows]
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
                shown = CELL_SEPARATOR.join(map(_shown, row)).rstrip(CELL_SEPARATOR)
                shown = "" if shown == text else shown
                self.passages.append(Passage(text, citation, "row", True, line_breaks=tuple(breaks[1:]), shown=shown))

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


class _Piece(NamedTuple):
    start: int
    lines: list[str]
    label: str
    shown: str


def _pieces(block: Paragraph) -> Iterator[_Piece]:
    """The sentences. A list's bullet or number is kept apart, since one new item changes all that follow."""
    start = len(block.text) - len(block.text.lstrip())
    if opening := LIST_LABEL.match(block.text, start):
        start = opening.end()
    text = block.text[start:]
    for begin, end in [(0, len(text))] if block.kind in ("heading", "running") else sentence_spans(text):
        label = LIST_LABEL.match(text, begin, end) if begin else opening
        words = text[label.end() if label and begin else begin : end]
        if lines := _lines(words):
            shown = _shown(words) if GENERATED.search(words) else ""
            yield _Piece(start + begin, lines, label[0].strip() if label else "", shown)


def _shown(text: str) -> str:
    return " ".join(_lines(GENERATED.sub(r"\1", text)))


def _without_labels(cell: str) -> str:
    return " ".join(line[label.end() :] if (label := LIST_LABEL.match(line)) else line for line in _lines(cell))


def _lines(text: str) -> list[str]:
    lines = LINE_END.split(INVISIBLE.sub("", GENERATED.sub("", text)).strip())
    return [line.replace("\t", " ") for line in lines if line]
