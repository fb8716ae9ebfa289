"""Slides in their shown order, each with its title first and its speaker's notes last."""

from collections.abc import Iterator
from pathlib import Path

from compare.engine.errors import CompareError
from compare.engine.evidence import Coverage
from compare.engine.narrative.blocks import Block, Document, Paragraph, table_or_paragraphs
from compare.engine.narrative.readers.drawings import drawn_text, paragraphs_in, pictures_in
from compare.engine.narrative.records import PassageKind
from studio.formats.ooxml import Element, Package, PackageError, is_on, q, shown_children

KINDS: dict[str | None, PassageKind] = {"title": "heading", "ctrTitle": "heading", "ftr": "running", "hdr": "running"}
GENERATED = ("sldNum", "dt")


def read(path: Path) -> Document:
    try:
        with Package(path, "pptx") as package:
            return _document(package)
    except PackageError as error:
        raise CompareError(str(error)) from error


def _document(package: Package) -> Document:
    document = Document([], Coverage("slides"), page_word="slide")
    for number, entry in enumerate(package.xml(package.main).iterfind(q("p:sldIdLst/p:sldId")), 1):
        document.coverage.total += 1
        name = package.target(package.main, entry.get(q("r:id")))
        if name is None:
            document.coverage.gaps.append(f"Slide {number} is missing from the file.")
            continue
        slide = package.xml(name)
        blocks = sorted(_blocks(slide, number), key=lambda it: not (isinstance(it, Paragraph) and it.kind == "heading"))
        if not blocks and package.related(name, "image"):
            document.coverage.gaps.append(f"Slide {number} has only pictures, with no text to read.")
        else:
            document.coverage.read += 1
        document.blocks += [*blocks, *drawn_text(package, name, number), *_notes(package, name, number)]
        document.pictures = sorted({*document.pictures, *pictures_in(package, [name])})
        if next(slide.iter(q("m:oMath"), q("p:oleObj"), q("p:contentPart")), None) is not None:
            document.coverage.gaps.append(
                f"Slide {number} has an equation, ink or an embedded object, which was not read."
            )
        if not is_on(slide.get("show"), default=True):
            document.warnings.append(f"Slide {number} is hidden. It is read all the same.")
    return document


def _blocks(parent: Element, number: int) -> Iterator[Block]:
    for child in shown_children(parent):
        if child.tag == q("a:tbl"):
            rows = [["\n".join(paragraphs_in(cell)) for cell in row.iter(q("a:tc"))] for row in child.iter(q("a:tr"))]
            yield from table_or_paragraphs(rows, page=number)
        elif child.tag != q("p:sp"):
            yield from _blocks(child, number)
        elif (role := _role(child)) not in GENERATED:
            yield from (
                Paragraph(text, KINDS.get(role, "text"), number, numbered=True) for text in paragraphs_in(child)
            )


def _notes(package: Package, slide: str, number: int) -> Iterator[Paragraph]:
    for name in package.related(slide, "notesSlide"):
        for shape in package.xml(name).iter(q("p:sp")):
            if _role(shape) == "body":
                yield from (Paragraph(text, "note", number, place="notes") for text in paragraphs_in(shape))


def _role(shape: Element) -> str | None:
    placeholder = shape.find(q("p:nvSpPr/p:nvPr/p:ph"))
    return None if placeholder is None else placeholder.get("type")
