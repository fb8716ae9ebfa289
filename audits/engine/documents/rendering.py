"""Pictures of the charts, shapes, vector images and slides that questions are about, drawn by LibreOffice."""

import copy
import io
from collections.abc import Iterator, Mapping
from itertools import islice

import pypdfium2
from lxml import etree
from PIL import Image, ImageChops, ImageDraw

from audits.engine.documents import libreoffice
from audits.engine.documents.model import DocumentFix
from audits.engine.documents.office.graphics import is_vml
from audits.engine.documents.office.mending import targets_of
from audits.engine.documents.office.survey import attribute, integer, opened
from audits.engine.documents.pptx.deck import Deck
from audits.engine.errors import FileError
from studio.formats.ooxml import NAMESPACES, Element, Package, q
from studio.formats.ooxml.patch import Patch

PICTURED_ACTIONS = ("alt", "slide-title")
MOST_PICTURES = 200
SIZE = (640, 480)
FRAME_COLOUR = "#D6007A"
SHEET = "preview/document.xml"
SHEET_TYPE = "application/vnd.openxmlformats-officedocument.wordprocessingml.document.main+xml"
DECLARED = " ".join(f'xmlns:{it}="{NAMESPACES[it]}"' for it in ("w", "wp", "a"))
INLINE = (
    f'<w:drawing {DECLARED}><wp:inline><wp:extent cx="5400000" cy="3600000"/><wp:docPr id="1" name=""/>'
    "</wp:inline></w:drawing>"
)


def render(data: bytes, kind: str, fixes: Mapping[str, DocumentFix]) -> dict[str, bytes]:
    """A PNG for each fix whose subject can be drawn, under the same key. Raises FileError."""
    with opened(data, kind) as package:
        wanted = islice(fixes.items(), MOST_PICTURES)
        targets = {key: next(targets_of(fix, package.xml))[:2] for key, fix in wanted}
        drawn = _on_slides(package, targets) if kind == "pptx" else _each_on_a_page(package, targets)
        return {key: _png(image) for key, image in drawn}


def slides_as_pdf(data: bytes) -> bytes:
    """A page for each slide, the hidden ones too. Raises FileError."""
    with opened(data, "pptx") as package:
        deck, patch = Deck(package), Patch(package)
        for slide in deck.slides:
            patch.edit(slide.part).set("show", "1")
        printed = libreoffice.convert(patch.save(), ".pptx", "pdf")
    if deck.missing or len(pypdfium2.PdfDocument(printed)) != len(deck.slides):
        raise FileError("LibreOffice did not draw each slide once, so a picture could be of the wrong one.")
    return printed


def _on_slides(package: Package, targets: Mapping[str, tuple[str, Element]]) -> Iterator[tuple[str, Image.Image]]:
    """The slide, with a frame around the shape. A master's art is shown on the first slide that has it."""
    deck, patch, places = Deck(package), Patch(package), {}
    for key, (part, element) in targets.items():
        having = ((slide, it) for slide in deck.slides for it in slide.lineage if it.part == part)
        if found := next(having, None):
            shapes = (*found[1].shapes, *found[1].leaves)
            places[key] = found[0], next((it.box for it in shapes if it.holder is element), None)
    slides = [it for it in deck.slides if any(it is slide for slide, _ in places.values())]
    for slide in deck.slides:  # only those that are shown are drawn
        patch.edit(slide.part).set("show", str(int(slide in slides)))
    pages = _pages(patch.save(), ".pptx", len(slides))
    width = integer(attribute(deck.root, q("p:sldSz"), "cx")) or 1
    for key, (slide, box) in places.items():
        image = _drawn(pages[slides.index(slide)], SIZE[0]) if pages else None
        if image and box and box.right >= box.left and box.bottom >= box.top:
            corners = [it * image.width / width + away for it, away in zip(box, (-4, -4, 4, 4), strict=True)]
            ImageDraw.Draw(image).rectangle(corners, outline=FRAME_COLOUR, width=3)
        if image:
            yield key, image


def _each_on_a_page(package: Package, targets: Mapping[str, tuple[str, Element]]) -> Iterator[tuple[str, Image.Image]]:
    """The package gets a new main part: a Word document that shows one drawing on each page."""
    patch, root = Patch(package), etree.Element(q("w:document"), nsmap={it: NAMESPACES[it] for it in ("w", "r")})
    links = etree.Element(q("rel:Relationships"), nsmap={None: NAMESPACES["rel"]})
    body, keys = etree.SubElement(root, q("w:body")), []
    for key, (part, holder) in targets.items():
        if (drawing := _drawing_of(holder)) is not None:
            _relink(package, part, drawing, links)
            paragraph = etree.SubElement(body, q("w:p"))
            etree.SubElement(etree.SubElement(paragraph, q("w:pPr")), q("w:pageBreakBefore"))
            etree.SubElement(paragraph, q("w:r")).append(drawing)
            keys.append(key)
    for theme in package.related(package.main, "theme"):
        _link(links, "theme", theme)
    main = f"{NAMESPACES['r']}/officeDocument"
    listing = patch.edit("_rels/.rels")
    listing[:] = []
    patch.add(SHEET, root, SHEET_TYPE, "", main)
    patch.put("preview/_rels/document.xml.rels", links)
    for key, page in zip(keys, _pages(patch.save(), ".docx", len(keys)), strict=False):
        image = _drawn(page, 2 * SIZE[0])
        if box := ImageChops.invert(image).getbbox():
            yield key, image.crop(box)


def _drawing_of(holder: Element) -> Element | None:
    own = next(holder.iterancestors(q("w:drawing"), q("w:pict"), q("w:object")), None)
    if own is not None:
        return _in_view(copy.deepcopy(own))
    frame = next(holder.iterancestors(q("xdr:graphicFrame"), q("xdr:pic")), None)
    if frame is None:
        return None
    drawing = etree.fromstring(INLINE)
    if frame.tag == q("xdr:graphicFrame"):
        drawing[0].extend(map(copy.deepcopy, frame.iterfind(q("a:graphic"))))
        return drawing
    picture = copy.deepcopy(frame)  # Word's picture is Excel's under another namespace
    for element in picture.iter(q("xdr:") + "*"):
        element.tag = q(f"pic:{etree.QName(element).localname}")
    graphic = etree.SubElement(drawing[0], q("a:graphic"))
    etree.SubElement(graphic, q("a:graphicData"), uri=NAMESPACES["pic"]).append(picture)
    return drawing


def _in_view(drawing: Element) -> Element:
    """A floating drawing may be placed off this page, or on the one before."""
    for anchor in drawing.iterfind(q("wp:anchor")):
        anchor.tag = q("wp:inline")
        anchor.attrib.clear()
        anchor[:] = [it for it in anchor if it.tag in (q("wp:extent"), q("wp:docPr"), q("a:graphic"))]
    for shape in filter(is_vml, drawing):
        sizes = (it for it in shape.get("style", "").split(";") if it.strip().startswith(("width", "height")))
        shape.set("style", ";".join(sizes))
    return drawing


def _relink(package: Package, part: str, drawing: Element, links: Element) -> None:
    """Links to anything outside the file are left out."""
    for element in drawing.iter("{*}*"):
        for name, value in element.items():
            if str(name).startswith(q("r:")):
                if target := package.target(part, str(value)):
                    element.set(name, _link(links, package.relationships(part)[str(value)].type, target))
                else:
                    del element.attrib[name]


def _link(links: Element, kind: str, target: str) -> str:
    key = f"rId{len(links) + 1}"
    etree.SubElement(links, q("rel:Relationship"), Id=key, Type=f"{NAMESPACES['r']}/{kind}", Target=f"../{target}")
    return key


def _pages(data: bytes, ending: str, expected: int) -> list[pypdfium2.PdfPage]:
    """None at all unless there are as many as expected: a picture beside the wrong question would mislead."""
    pages = list(pypdfium2.PdfDocument(libreoffice.convert(data, ending, "pdf"))) if expected else []
    return pages if len(pages) == expected else []


def _drawn(page: pypdfium2.PdfPage, width: int) -> Image.Image:
    image: Image.Image = page.render(scale=width / max(page.get_size())).to_pil()
    return image.convert("RGB")


def _png(image: Image.Image) -> bytes:
    output = io.BytesIO()
    image.thumbnail(SIZE)
    image.save(output, "PNG")
    return output.getvalue()
