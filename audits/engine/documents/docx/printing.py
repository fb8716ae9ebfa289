"""Where a Word file's paragraphs, pictures and tables land on its pages, as LibreOffice prints it.

The file does not say. So in a copy, each becomes a link to a name of its own, and the PDF says where its links are.
"""

from collections import Counter, defaultdict

from lxml import etree

from audits.engine.documents import libreoffice
from audits.engine.documents.docx.document import Document, Paragraph, Story
from audits.engine.documents.model import PagePlace, Printout
from audits.engine.documents.office.survey import opened
from audits.engine.documents.pdf.document import opened as opened_pdf
from audits.engine.documents.pdf.geometry import Page, around, rectangle
from audits.engine.documents.pdf.objects import dictionary, listed
from audits.engine.errors import FileError
from studio.formats.ooxml import NAMESPACES, Element, q
from studio.formats.ooxml.package import relationships_part
from studio.formats.ooxml.patch import Patch

ADDRESS = "https://place.invalid/"
STYLE = "PlaceOnPage"  # it changes no look, but LibreOffice prints no link whose text lacks a character style
MOST_PARAGRAPHS = 20_000


def printout_of(data: bytes) -> Printout:
    """Raises FileError."""
    with opened(data, "docx") as package:
        if package.is_signed:
            raise FileError("The file is signed, so the studio makes no marked copy of it.")
        document, patch = Document(package), Patch(package)
        locations = _link_paragraphs(document, patch)
        for part in package.related(package.main, "styles"):
            style = etree.SubElement(patch.edit(part), q("w:style"), {q("w:type"): "character", q("w:styleId"): STYLE})
            etree.SubElement(style, q("w:name"), {q("w:val"): STYLE})
        pdf = libreoffice.convert(patch.save(), ".docx", "pdf")
    boxes: dict[str, list[PagePlace]] = defaultdict(list)
    for address, place in _links_in(pdf):
        for location in locations.get(address, ()):
            boxes[location].append(place)
    return Printout(pdf=pdf, places={location: _on_first_page(found) for location, found in boxes.items()})


def _link_paragraphs(document: Document, patch: Patch) -> dict[str, list[str]]:
    """For each address, its paragraph's location and its table's. One that names two places is left out."""
    places = {id(it.place): it.place.location for story in document.stories for it in story.blocks}
    uses = Counter(places.values())
    locations: dict[str, list[str]] = {}
    for story in document.stories:
        listing, tables = _relationships(story, patch), {it.element: it.place.location for it in story.tables}
        for paragraph in story.paragraphs[:MOST_PARAGRAPHS]:
            key = f"place{len(locations)}"
            holding = (tables[it] for it in paragraph.element.iterancestors(q("w:tbl")) if it in tables)
            locations[ADDRESS + key] = [it for it in (paragraph.place.location, *holding) if uses[it] == 1]
            link = {"Type": f"{NAMESPACES['r']}/hyperlink", "Target": ADDRESS + key, "TargetMode": "External"}
            etree.SubElement(listing, q("rel:Relationship"), link, Id=key)
            _link(paragraph, key)
    return locations


def _relationships(story: Story, patch: Patch) -> Element:
    patch.edit(story.part)
    if (name := relationships_part(story.part)) not in patch.package:
        patch.put(name, etree.Element(q("rel:Relationships"), nsmap={None: NAMESPACES["rel"]}))
    return patch.edit(name)


def _link(paragraph: Paragraph, key: str) -> None:
    for run in (it.element for it in paragraph.runs if it.text.strip()):
        if (link := run.getparent()) is None or link.tag != q("w:hyperlink"):
            run.addprevious(link := etree.Element(q("w:hyperlink")))
            link.append(run)
        link.attrib.clear()
        link.set(q("r:id"), key)
        if run.find(q("w:rPr")) is None:
            run.insert(0, etree.Element(q("w:rPr")))
        for look in run.iterfind(q("w:rPr")):
            if look.find(q("w:rStyle")) is None:
                look.insert(0, etree.Element(q("w:rStyle"), {q("w:val"): STYLE}))
    for properties in (it for drawing in paragraph.drawings for it in drawing.iterfind(f"*/{q('wp:docPr')}")):
        properties[:] = [etree.Element(q("a:hlinkClick"), {q("r:id"): key})]


def _links_in(data: bytes) -> list[tuple[str, PagePlace]]:
    found = []
    with opened_pdf(data) as pdf:
        for page in (Page.read(number, it.obj) for number, it in enumerate(pdf.pages, 1)):
            for link in map(dictionary, listed(page.source.get("/Annots"))):
                if (area := rectangle(link.get("/Rect"))) and (box := page.shares(area)):
                    found.append((str(dictionary(link.get("/A")).get("/URI")), PagePlace(page=page.number, box=box)))
    return found


def _on_first_page(places: list[PagePlace]) -> PagePlace:
    page = places[0].page
    return PagePlace(page=page, box=list(around([side for it in places if it.page == page for side in it.box])))
