"""A Word document as it reads with its tracked changes accepted."""

import re
from collections.abc import Iterator
from pathlib import Path

from compare.engine.errors import CompareError
from compare.engine.evidence import Coverage
from compare.engine.narrative.blocks import Block, Document, Paragraph, Table, table_or_paragraphs
from compare.engine.narrative.formatting import generated
from compare.engine.narrative.readers.drawings import drawn_text, pictures_in
from compare.engine.narrative.readers.word.numbering import Numbering
from compare.engine.narrative.readers.word.runs import WRAPPERS, Runs
from compare.engine.narrative.readers.word.styles import VALUE, Styles, inherited, number_of
from compare.engine.phrases import listed
from studio.formats.ooxml import Element, Package, PackageError, is_on, q, shown_children

HEADING_STYLE = re.compile(r"heading \d|title", re.IGNORECASE)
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
        self.styles = Styles(package.related_xml(package.main, "styles"))
        self.numbering = Numbering(package.related_xml(package.main, "numbering"), self.styles)
        self.runs = Runs(self.styles)

    def document(self) -> Document:
        package, root = self.package, self.package.xml(self.package.main)
        blocks = list(self._blocks(root))
        blocks += [*self._text_boxes(), *drawn_text(package, package.main)]
        blocks += [*self._notes("footnote"), *self._notes("endnote"), *self._text_boxes(), *self._running(root)]
        self.runs.end_story()
        parts = [package.main, *(it for kind in ("header", "footer") for it in package.related(package.main, kind))]
        related = {it.type for it in package.relationships(package.main).values()}
        gaps = [
            f"{name} was not read. Save the document from Word." for it, name in UNREAD_PARTS.items() if it in related
        ]
        if self.runs.unread and not gaps:
            gaps.append(f"The document has {listed(self.runs.unread)}, which could not be read.")
        warnings = ["Comments are not read."] if root.find(q(".//w:commentReference")) is not None else []
        if next(root.iter(q("w:ins"), q("w:del"), q("w:moveTo")), None) is not None:
            warnings.append("The document has tracked changes. It is read as if all of them were accepted.")
        return Document(blocks, Coverage(gaps=gaps), warnings, pictures=pictures_in(package, parts))

    def _blocks(self, parent: Element) -> Iterator[Block]:
        carried = ""
        for child in shown_children(parent):
            if child.tag == q("w:p"):
                text = carried + self.runs.text_of(child)
                carried = text if child.find(q("w:pPr/w:rPr/w:del")) is not None else ""
                if not carried:
                    yield self._paragraph(child, text)
            elif child.tag not in {q("w:tbl"), *WRAPPERS}:
                self.runs.pass_over(child)
            else:
                yield Paragraph(carried)
                carried = ""
                yield from self._table(child) if child.tag == q("w:tbl") else self._blocks(child)
        yield Paragraph(carried)

    def _paragraph(self, element: Element, text: str) -> Paragraph:
        holders = [element, *self.styles.chain(self.styles.of_paragraph(element))]
        level = inherited(holders, "w:pPr/w:outlineLvl")
        is_heading = level != "9" if level else HEADING_STYLE.fullmatch(inherited(holders, "w:name") or "")
        numbered = inherited(holders, "w:pPr/w:numPr/w:numId") not in (None, "0")
        label = self.numbering.next_label(holders) if numbered else ""
        return Paragraph(text, "heading" if is_heading else "text", numbered=numbered, label=label)

    def _table(self, table: Element) -> list[Block]:
        rows = []
        for row in self._members(table, "w:tr"):
            if row.find(q("w:trPr/w:del")) is None:
                cells = [""] * _count(row, "w:trPr/w:gridBefore")
                for cell in self._members(row, "w:tc"):
                    cells += [self._plain(cell), *[""] * (_count(cell, "w:tcPr/w:gridSpan") - 1)]
                rows.append(cells)
        return table_or_paragraphs(rows)

    def _plain(self, parent: Element) -> str:
        return "\n".join(map(_flat, self._blocks(parent))).strip()

    def _text_boxes(self) -> Iterator[Block]:
        self.runs.end_story()
        while self.runs.boxes:
            for block in self._blocks(self.runs.boxes.pop(0)):
                if isinstance(block, Paragraph):
                    block = Paragraph(block.text, "note", place="text box", label=block.label)
                yield block

    def _notes(self, kind: str) -> Iterator[Paragraph]:
        root = self.package.related_xml(self.package.main, f"{kind}s")
        notes = {} if root is None else {note.get(q("w:id")): note for note in root}
        ids = [note_id for tag, note_id in self.runs.notes if tag == q(f"w:{kind}Reference") and note_id in notes]
        for number, note_id in enumerate(ids, 1):
            yield Paragraph(self._plain(notes[note_id]), "note", place=f"{kind} {number}", numbered=True)

    def _running(self, root: Element) -> Iterator[Paragraph]:
        for kind in ("header", "footer"):
            parts = [self._plain(self.package.xml(name)) for name in self._running_parts(root, kind)]
            parts += [_flat(block) for block in self._text_boxes()]
            for text in dict.fromkeys(line for part in parts for line in part.split("\n")):
                yield Paragraph(text, "running", place=kind)

    def _running_parts(self, root: Element, kind: str) -> list[str]:
        """Word keeps the header of a first or an even page also while none is shown."""
        package = self.package
        names: list[str | None] = []
        latest: dict[str | None, str | None] = {}  # a section without its own has those of the one before
        has_even = _is_set(package.related_xml(package.main, "settings"), "w:evenAndOddHeaders")
        for section in root.iter(q("w:sectPr")):
            latest |= {it.get(q("w:type")): it.get(q("r:id")) for it in section.iterfind(q(f"w:{kind}Reference"))}
            shown = {"first": _is_set(section, "w:titlePg"), "even": has_even}
            names += [package.target(package.main, it) for page, it in latest.items() if shown.get(page or "", True)]
        return list(dict.fromkeys(filter(None, names)))

    def _members(self, parent: Element, tag: str) -> Iterator[Element]:
        """Rows and cells may be wrapped in content controls."""
        for child in shown_children(parent):
            if child.tag == q(tag):
                yield child
            elif child.tag in WRAPPERS:
                yield from self._members(child, tag)
            else:
                self.runs.pass_over(child)


def _flat(block: Block) -> str:
    if isinstance(block, Table):
        return "\n".join(cell for row in block.rows for cell in row)
    return f"{generated(block.label)} {block.text}" if block.label else block.text


def _is_set(parent: Element | None, path: str) -> bool:
    found = None if parent is None else parent.find(q(path))
    return found is not None and is_on(found.get(VALUE), default=True)


def _count(element: Element, path: str) -> int:
    return min(MAX_SPAN, number_of(element, path))
