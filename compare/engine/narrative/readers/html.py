"""The text of a web page, without running it."""

import re
import warnings
from pathlib import Path

from bs4 import BeautifulSoup, Tag, UnusualUsageWarning
from bs4.element import NavigableString, PreformattedString

from compare.engine.errors import CompareError
from compare.engine.evidence import Coverage
from compare.engine.narrative.blocks import Block, Document, Paragraph, Table, table_or_paragraphs
from compare.engine.narrative.formatting import struck, subscript, superscript
from compare.engine.narrative.readers.decoding import text_of

UNSEEN = {"head", "script", "style", "template", "noscript", "svg", "del", "iframe", "object", "embed"}
HEADINGS = {f"h{level}" for level in range(1, 7)}
BLOCKS = HEADINGS | {
    *("address", "article", "aside", "blockquote", "body", "caption", "center", "dd", "details", "div", "dt"),
    *("fieldset", "figcaption", "figure", "footer", "form", "header", "hr", "legend", "li", "main", "nav", "ol"),
    *("option", "p", "pre", "section", "summary", "table", "td", "th", "tr", "ul"),
}
HIDDEN_STYLE = re.compile(r"display\s*:\s*none", re.IGNORECASE)
SPACES = re.compile(r"[ \t\r\n\f]+")
FORMATS = {"s": struck, "strike": struck, "sup": superscript, "sub": subscript}
MAX_SPAN = 100


def read(path: Path, codec: str) -> Document:
    return read_markup(text_of(path, codec))


def read_markup(markup: str, line_attribute: str | None = None) -> Document:
    with warnings.catch_warnings(action="ignore", category=UnusualUsageWarning):
        page = BeautifulSoup(markup, "lxml")
    walker = _Walker(line_attribute)
    try:
        walker.walk(page)
    except RecursionError:
        raise CompareError("The page's elements are nested too deeply to read. Look for unclosed tags.") from None
    walker.end_paragraph()
    frames = page.find_all(["iframe", "frame", "object", "embed"])
    gaps = ["The page embeds other pages or files, which were not read."] if frames else []
    return Document(walker.blocks, Coverage(gaps=gaps))


class _Walker:
    def __init__(self, line_attribute: str | None = None) -> None:
        self.line_attribute = line_attribute
        self.blocks: list[Block] = []
        self.pieces: list[str] = []
        self.line: int | None = None
        self.in_heading = self.in_pre = False

    def walk(self, parent: Tag) -> None:
        for node in parent.children:
            if isinstance(node, Tag):
                if not (node.name in UNSEEN or node.has_attr("hidden") or HIDDEN_STYLE.search(str(node.get("style")))):
                    self._element(node)
            elif isinstance(node, NavigableString) and not isinstance(node, PreformattedString):
                self.pieces.append(node if self.in_pre or self.line_attribute else SPACES.sub(" ", node))

    def end_paragraph(self) -> None:
        if text := re.sub(" {2,}", " ", "".join(self.pieces)).strip():
            for part in text.split("\n") if self.in_pre else [text]:
                self.blocks.append(Paragraph(part, "heading" if self.in_heading else "text", line=self.line))
        self.pieces = []

    def _element(self, tag: Tag) -> None:
        if tag.name == "br":
            self.pieces.append("\n")
        elif tag.name == "sup" and tag.find("a", href=re.compile("^#")):
            return  # a footnote's mark would run into the figure before it
        elif tag.name in FORMATS:
            self.pieces.append(FORMATS[tag.name](_text(tag)))
        elif tag.name not in BLOCKS:
            self.walk(tag)
        else:
            self.end_paragraph()
            if self.line_attribute and str(tag.get(self.line_attribute)).isdecimal():
                self.line = int(str(tag[self.line_attribute]))
            if tag.name == "table" and tag.get("role") != "presentation" and not tag.find(["table", *HEADINGS]):
                self._table(tag)
                return
            outer = self.in_heading, self.in_pre
            self.in_heading |= tag.name in HEADINGS
            self.in_pre |= tag.name == "pre"
            self.walk(tag)
            self.end_paragraph()
            self.in_heading, self.in_pre = outer

    def _table(self, table: Tag) -> None:
        rows: list[list[str]] = []
        covered: set[tuple[int, int]] = set()
        for number, row in enumerate(table.find_all("tr")):
            cells: list[str] = []
            for cell in row.find_all(["td", "th"], recursive=False):
                while (number, len(cells)) in covered:
                    cells.append("")
                across, down = _span(cell, "colspan"), _span(cell, "rowspan")
                covered |= {(number + y, len(cells) + x) for y in range(1, down) for x in range(across)}
                cells += [_text(cell), *[""] * (across - 1)]
            rows.append(cells)
        for block in table_or_paragraphs(rows, _text(table.caption) if table.caption else ""):
            block.line = self.line
            self.blocks.append(block)


def _text(tag: Tag) -> str:
    walker = _Walker()
    walker.walk(tag)
    walker.end_paragraph()
    return "\n".join(block.text for block in walker.blocks if not isinstance(block, Table))


def _span(cell: Tag, attribute: str) -> int:
    value = str(cell.get(attribute, "")).strip()
    return min(MAX_SPAN, max(1, int(value[:9]))) if value.isdecimal() else 1
