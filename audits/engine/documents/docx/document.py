"""A Word file as stories of paragraphs and tables, each with the place where a person finds it."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property

from audits.engine.documents.docx.styles import Style, Styles, is_set, level_of, value
from audits.engine.documents.office.properties import image_traits, theme_traits
from audits.engine.documents.office.survey import Place, local_name
from audits.engine.documents.wording import shorten
from studio.formats.ooxml import Element, Package, q, shown_children

P, R, T, TBL, SDT, PPR, RPR = map(q, ("w:p", "w:r", "w:t", "w:tbl", "w:sdt", "w:pPr", "w:rPr"))
ALTERNATE, TEXT_BOX = q("mc:AlternateContent"), q("w:txbxContent")
DRAWINGS = {q("w:drawing"), q("w:pict"), q("w:object")}
PASSED_OVER = {PPR, q("w:del"), q("w:moveFrom"), q("w:sdtPr"), q("w:sdtEndPr"), q("w:tblPr"), q("w:trPr"), q("w:tcPr")}
CHARACTERS = {q("w:tab"): "\t", q("w:br"): "\n", q("w:cr"): "\n", q("w:noBreakHyphen"): "-", q("w:sym"): "\uf0b7"}


@dataclass
class Run:
    element: Element
    properties: Element | None
    text: str


@dataclass
class Paragraph:
    element: Element
    properties: Element | None
    style: Style
    cell: Element | None
    text_box: Element | None
    place: Place
    level: int | None
    runs: list[Run] = field(default_factory=list)
    drawings: list[Element] = field(default_factory=list)
    text: str = ""

    @property
    def is_empty(self) -> bool:
        return not self.text.strip() and not self.drawings and self.element.find(q(".//m:oMath")) is None

    def find(self, name: str) -> Element | None:
        """A paragraph property, set directly or by the style."""
        found = None if self.properties is None else self.properties.find(q(name))
        return self.style.find(f"w:pPr/{name}") if found is None else found

    @property
    def is_numbered(self) -> bool:
        number = self.find("w:numPr/w:numId")
        return number is not None and number.get(q("w:val")) != "0"


@dataclass
class Table:
    element: Element
    style: Style
    place: Place
    is_nested: bool
    rows: list[tuple[Element, list[Element]]]  # each with its cells


class Story:
    """The body, a header, a footer or the notes. Deleted and hidden text is left out."""

    def __init__(self, package: Package, part: str, kind: str, styles: Styles) -> None:
        self.part, self.kind, self._styles = part, kind, styles
        self.blocks: list[Paragraph | Table] = []
        self.controls: list[tuple[Element, Place]] = []
        self.cell_content: dict[Element, list[Paragraph | Table]] = {}
        self._section = "" if kind == "body" else kind.capitalize()
        self._paragraphs = self._tables = 0
        root = package.xml(part)
        if kind in ("footnotes", "endnotes"):
            notes = [it for it in shown_children(root) if it.get(q("w:type"), "normal") == "normal"]
            for number, note in enumerate(notes, 1):
                self._section, self._paragraphs = f"{kind[:-1].capitalize()} {number}", 0
                self._read(note, None, None, None)
        else:
            self._read(root, None, None, None)
        self.paragraphs = [it for it in self.blocks if isinstance(it, Paragraph)]
        self.tables = [it for it in self.blocks if isinstance(it, Table)]

    def text_of(self, cell: Element) -> str:
        return " ".join(it.text for it in self.cell_content.get(cell, ()) if isinstance(it, Paragraph)).strip()

    def _place(self, words: str) -> Place:
        location = f"{self._section}, {words}" if self._section else words.capitalize()
        return Place(self.part, location, self.kind, self.kind if self.kind in ("header", "footer") else None)

    def _read(self, parent: Element, cell: Element | None, box: Element | None, within: Place | None) -> None:
        for child in shown_children(parent):
            if child.tag == P:
                self._read_paragraph(child, cell, box, within)
            elif child.tag == TBL:
                self._read_table(child, cell, box)
            elif child.tag not in PASSED_OVER:
                if child.tag == SDT:
                    self.controls.append((child, within or self._place(f"paragraph {self._paragraphs + 1}")))
                self._read(child, cell, box, within)

    def _read_paragraph(
        self, element: Element, cell: Element | None, box: Element | None, within: Place | None
    ) -> None:
        properties = element.find(PPR)
        style = self._styles.get(value(properties, "w:pStyle"), "paragraph")
        outline = value(properties, "w:outlineLvl")
        level = style.level if outline is None else level_of(outline)
        paragraph = Paragraph(element, properties, style, cell, box, Place("", ""), level)
        controls: list[Element] = []
        self._read_runs(element, paragraph, controls)
        paragraph.text = "".join(run.text for run in paragraph.runs)
        if within:
            paragraph.place = within
        elif level and self.kind == "body" and paragraph.text.strip():
            self._section, self._paragraphs = f"Under “{shorten(paragraph.text, 50)}”", 0
            paragraph.place = Place(self.part, f"Heading “{shorten(paragraph.text, 50)}”", self.kind)
        else:
            self._paragraphs += 1
            paragraph.place = self._place(f"paragraph {self._paragraphs}")
        self._keep(paragraph, cell)
        self.controls += [(it, paragraph.place) for it in controls]
        for drawing in paragraph.drawings:
            for inner in _text_boxes(drawing):
                self._read(
                    inner, None, inner, paragraph.place._replace(location=f"{paragraph.place.location}, text box")
                )

    def _read_runs(self, parent: Element, paragraph: Paragraph, controls: list[Element]) -> None:
        for child in parent:
            tag = child.tag
            if tag == R:
                self._read_run(child, paragraph)
            elif tag == ALTERNATE:
                for branch in child[:1]:
                    self._read_runs(branch, paragraph, controls)
            elif tag not in PASSED_OVER and len(child):
                if tag == SDT:
                    controls.append(child)
                self._read_runs(child, paragraph, controls)

    def _read_run(self, element: Element, paragraph: Paragraph) -> None:
        properties, pieces = None, []
        for child in shown_children(element):
            tag = child.tag
            if tag == T:
                pieces.append(child.text or "")
            elif tag == RPR:
                properties = child
                if is_set(next(child.iterchildren(q("w:vanish")), None)):
                    return
            elif tag in DRAWINGS:
                paragraph.drawings.append(child)
            elif tag in CHARACTERS:
                pieces.append(CHARACTERS[str(tag)])
        paragraph.runs.append(Run(element, properties, "".join(pieces)))

    def _read_table(self, element: Element, cell: Element | None, box: Element | None) -> None:
        self._tables += 1
        place = self._place(f"table {self._tables}")
        rows = [(row, list(self._unwrapped(row, "tc", place))) for row in self._unwrapped(element, "tr", place)]
        rows = [(row, cells) for row, cells in rows if row.find(q("w:trPr/w:del")) is None]
        style = self._styles.get(value(element, "w:tblPr/w:tblStyle"), "table")
        self._keep(Table(element, style, place, cell is not None, rows), cell)
        for row_number, (_, cells) in enumerate(rows, 1):
            for number, inner in enumerate(cells, 1):
                location = f"{place.location}, row {row_number}, cell {number}"
                self._read(inner, inner, box, place._replace(location=location))

    def _unwrapped(self, parent: Element, name: str, place: Place) -> Iterator[Element]:
        """Rows and cells may stand inside content controls and custom XML."""
        for child in shown_children(parent):
            if local_name(child) == name:
                yield child
            elif local_name(child) in ("sdt", "sdtContent", "customXml"):
                if child.tag == SDT:
                    self.controls.append((child, place))
                yield from self._unwrapped(child, name, place)

    def _keep(self, block: Paragraph | Table, cell: Element | None) -> None:
        self.blocks.append(block)
        if cell is not None:
            self.cell_content.setdefault(cell, []).append(block)


def _text_boxes(parent: Element) -> Iterator[Element]:
    for child in shown_children(parent):
        if child.tag == TEXT_BOX:
            yield child
        elif len(child):
            yield from _text_boxes(child)


class Document:
    def __init__(self, package: Package) -> None:
        self.package = package
        self.styles = Styles(package.related_xml(package.main, "styles"))
        self.settings = package.related_xml(package.main, "settings")
        self.body = Story(package, package.main, "body", self.styles)
        notes = [(part, kind) for kind in ("footnotes", "endnotes") for part in package.related(package.main, kind)]
        others = dict([*self._margins(), *notes])
        self.stories = [self.body, *(Story(package, part, kind, self.styles) for part, kind in others.items())]

    @cached_property
    def theme(self) -> Element | None:
        return self.package.related_xml(self.package.main, "theme")

    def paragraphs(self) -> Iterator[Paragraph]:
        for story in self.stories:
            yield from story.paragraphs

    def run_property(self, paragraph: Paragraph, run: Run, name: str) -> tuple[Element | None, bool]:
        """The element that decides it, and whether that is set on the run itself and not by a style."""
        styles = [paragraph.style, self.styles.defaults]
        if run.properties is not None:
            if (found := next(run.properties.iterchildren(q(name)), None)) is not None:
                return found, True
            if (own := next(run.properties.iterchildren(q("w:rStyle")), None)) is not None:
                styles.insert(0, self.styles.get(own.get(q("w:val")), "character"))
        return next((it for style in styles if (it := style.find(f"w:rPr/{name}")) is not None), None), False

    def template_traits(self) -> Iterator[str]:
        """Word adds a built-in style to a file when it is first used, so only the others say where it came from."""
        yield from theme_traits(self.theme)
        for style in (self.styles.defaults, self.styles.get(None, "paragraph")):
            font = style.find("w:rPr/w:rFonts")
            yield f"{style.value('w:rPr/w:sz')} {None if font is None else font.get(q('w:ascii'))}"
        custom = (it for it in self.styles.elements.values() if it.get(q("w:customStyle")) in ("1", "true"))
        yield from sorted(value(it, "w:name") or "" for it in custom if it.get(q("w:type")) == "paragraph")
        for story in self.stories:
            if story.kind in ("header", "footer"):  # their words often name the document itself
                yield from image_traits(self.package, story.part)

    def _margins(self) -> Iterator[tuple[str, str]]:
        """The headers and footers in use. Word keeps those for first and even pages when they are switched off."""
        package = self.package
        even = self.settings is not None and is_set(self.settings.find(q("w:evenAndOddHeaders")))
        root = package.xml(package.main)
        shown = {"first": any(map(is_set, root.iter(q("w:titlePg")))), "even": even}
        for reference in root.iter(q("w:headerReference"), q("w:footerReference")):
            part = package.target(package.main, reference.get(q("r:id")))
            if part and shown.get(reference.get(q("w:type"), ""), True):
                yield part, local_name(reference).removesuffix("Reference")
