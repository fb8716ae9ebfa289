"""A Word document as it reads with its tracked changes accepted."""

import re
from collections.abc import Iterator
from pathlib import Path

from compare.engine.errors import CompareError
from compare.engine.evidence import Coverage
from compare.engine.narrative.blocks import Block, Document, Paragraph, Table, table_or_paragraphs
from compare.engine.narrative.readers.drawings import drawn_text
from studio.formats.ooxml import Element, Package, PackageError, is_on, q, shown_children

VALUE = q("w:val")
UNSEEN = {q(f"w:{name}") for name in ("del", "moveFrom", "pPr", "rPr", "sdtPr", "rt")}
TEXT = {q("w:t"), q("m:t")}
CHARACTERS = {q("w:tab"): "\t", q("w:ptab"): "\t", q("w:br"): "\n", q("w:cr"): "\n", q("w:noBreakHyphen"): "-"}
HEADING_STYLE = re.compile(r"heading \d|title", re.IGNORECASE)
PAGE_FIELD = re.compile(r"\s*(?:PAGE|NUMPAGES|SECTIONPAGES)\b")
UNREAD_PARTS = {"aFChunk": "Content imported from another file", "subDocument": "A subdocument"}
MAX_SPAN = 100


def read(path: Path) -> Document:
    try:
        with Package(path, "docx") as package:
            return _Reader(package).document()
    except PackageError as error:
        raise CompareError(str(error)) from error


class _Reader:
    def __init__(self, package: Package) -> None:
        self.package = package
        styles = package.related_xml(package.main, "styles")
        self.styles = {} if styles is None else {it.get(q("w:styleId")): it for it in styles.iter(q("w:style"))}
        self.boxes: list[Element] = []
        self.referenced: list[tuple[str, str | None]] = []
        self.in_page_field = False

    def document(self) -> Document:
        package, root = self.package, self.package.xml(self.package.main)
        blocks = list(self._blocks(root))
        blocks += [*self._text_boxes(), *drawn_text(package, package.main)]
        blocks += [*self._notes("footnote"), *self._notes("endnote"), *self._running()]
        related = {it.type for it in package.relationships(package.main).values()}
        gaps = [
            f"{name} was not read. Save the document from Word." for it, name in UNREAD_PARTS.items() if it in related
        ]
        warnings = ["Comments are not read."] if root.find(q(".//w:commentReference")) is not None else []
        if next(root.iter(q("w:ins"), q("w:del"), q("w:moveTo")), None) is not None:
            warnings.append("The document has tracked changes. It is read as if all of them were accepted.")
        return Document(blocks, Coverage(gaps=gaps), warnings)

    def _blocks(self, parent: Element) -> Iterator[Block]:
        carried = ""
        for child in shown_children(parent):
            if child.tag == q("w:p"):
                text = carried + "".join(self._text(child))
                carried = text if child.find(q("w:pPr/w:rPr/w:del")) is not None else ""
                if not carried:
                    yield self._paragraph(child, text)
            elif child.tag not in UNSEEN:
                yield Paragraph(carried)
                carried = ""
                yield from self._table(child) if child.tag == q("w:tbl") else self._blocks(child)
        yield Paragraph(carried)

    def _paragraph(self, element: Element, text: str) -> Paragraph:
        holders = [element]
        style = self.styles.get(_value(element, "w:pPr/w:pStyle"))
        while style is not None and style not in holders:
            holders.append(style)
            style = self.styles.get(_value(style, "w:basedOn"))

        def inherited(path: str) -> str | None:
            return next(filter(None, (_value(holder, path) for holder in holders)), None)

        level = inherited("w:pPr/w:outlineLvl")
        is_heading = level != "9" if level else HEADING_STYLE.fullmatch(inherited("w:name") or "")
        numbered = inherited("w:pPr/w:numPr/w:numId") not in (None, "0")
        return Paragraph(text, "heading" if is_heading else "text", numbered=numbered)

    def _text(self, parent: Element) -> Iterator[str]:
        for child in shown_children(parent):
            tag = str(child.tag)
            if tag in TEXT:
                yield "" if self.in_page_field else child.text or ""
            elif tag in CHARACTERS:
                yield CHARACTERS[tag]
            elif tag == q("w:txbxContent"):
                self.boxes.append(child)
            elif tag in (q("w:footnoteReference"), q("w:endnoteReference")):
                self.referenced.append((tag, child.get(q("w:id"))))
            elif tag == q("w:instrText"):
                self.in_page_field |= bool(PAGE_FIELD.match(child.text or ""))
            elif tag == q("w:fldChar"):
                self.in_page_field &= child.get(q("w:fldCharType")) != "end"
            elif tag not in UNSEEN and not _is_hidden(child) and not PAGE_FIELD.match(child.get(q("w:instr"), "")):
                yield from self._text(child)

    def _table(self, table: Element) -> list[Block]:
        rows = []
        for row in _members(table, "w:tr"):
            if row.find(q("w:trPr/w:del")) is None:
                cells = [""] * _count(row, "w:trPr/w:gridBefore")
                for cell in _members(row, "w:tc"):
                    cells += [self._plain(cell), *[""] * (_count(cell, "w:tcPr/w:gridSpan") - 1)]
                rows.append(cells)
        return table_or_paragraphs(rows)

    def _plain(self, parent: Element) -> str:
        texts = (
            "\n".join(cell for row in block.rows for cell in row) if isinstance(block, Table) else block.text
            for block in self._blocks(parent)
        )
        return "\n".join(texts).strip()

    def _text_boxes(self) -> Iterator[Block]:
        while self.boxes:
            for block in self._blocks(self.boxes.pop(0)):
                yield block if isinstance(block, Table) else Paragraph(block.text, "note", place="text box")

    def _notes(self, kind: str) -> Iterator[Paragraph]:
        root = self.package.related_xml(self.package.main, f"{kind}s")
        notes = {} if root is None else {note.get(q("w:id")): note for note in root}
        ids = [note_id for tag, note_id in self.referenced if tag == q(f"w:{kind}Reference") and note_id in notes]
        for number, note_id in enumerate(ids, 1):
            yield Paragraph(self._plain(notes[note_id]), "note", place=f"{kind} {number}", numbered=True)

    def _running(self) -> Iterator[Paragraph]:
        for kind in ("header", "footer"):
            parts = [self._plain(self.package.xml(name)) for name in self.package.related(self.package.main, kind)]
            parts += [block.text for block in self._text_boxes() if isinstance(block, Paragraph)]
            for text in dict.fromkeys(line for part in parts for line in part.split("\n")):
                yield Paragraph(text, "running", place=kind)


def _members(parent: Element, tag: str) -> Iterator[Element]:
    """Rows and cells may be wrapped in content controls."""
    for child in shown_children(parent):
        if child.tag == q(tag):
            yield child
        elif child.tag not in UNSEEN:
            yield from _members(child, tag)


def _value(element: Element, path: str) -> str | None:
    found = element.find(q(path))
    return None if found is None else found.get(VALUE)


def _count(element: Element, path: str) -> int:
    value = _value(element, path) or ""
    return min(MAX_SPAN, int(value[:9])) if value.isdecimal() else 0


def _is_hidden(run: Element) -> bool:
    vanish = run.find(q("w:rPr/w:vanish"))
    return vanish is not None and is_on(vanish.get(VALUE), default=True)
