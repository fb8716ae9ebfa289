"""A workbook's sheets, names and strings."""

from collections.abc import Iterator
from functools import cached_property
from itertools import islice

from audits.engine.documents.office.properties import theme_traits
from audits.engine.documents.office.survey import Place, attribute, integer
from audits.engine.documents.xlsx.grid import COMPUTED_REFERENCE, Cell, Grid, text_of
from audits.engine.documents.xlsx.references import Area, area_of
from audits.engine.documents.xlsx.styles import Styles
from studio.formats.ooxml import Element, Package, q
from studio.formats.ooxml.package import MEBIBYTE

MAX_EDITABLE_BYTES = 25 * MEBIBYTE  # a repair reads the sheet whole, which takes over ten times this
KEPT_CHARACTERS = 300


class Sheet:
    def __init__(self, package: Package, element: Element, part: str) -> None:
        self._package, self.element, self.part = package, element, part
        self.name = element.get("name", "")
        self.is_hidden = element.get("state", "visible") != "visible"
        self.is_worksheet = package.relationships(package.main)[element.get(q("r:id"), "")].type == "worksheet"
        self.is_editable = package.entry(part).file_size <= MAX_EDITABLE_BYTES
        self.grid = Grid(package, part if self.is_worksheet else None)

    def place(self, area: Area | None = None, part: str | None = None) -> Place:
        location = f"{'Hidden sheet' if self.is_hidden else 'Sheet'} “{self.name}”"
        if area:
            location += f", {'cell' if area.height * area.width == 1 else 'cells'} {area}"
        return Place(part or self.part, location, f"sheet {self.element.get('sheetId')}", hidden=self.is_hidden)

    @cached_property
    def tables(self) -> list[tuple[Element, Area]]:
        roots = map(self._package.xml, self._package.related(self.part, "table"))
        return [(it, area) for it in roots if (area := area_of(it.get("ref")))]

    @cached_property
    def structured(self) -> list[Area]:
        """Tables and pivot tables, which have their own headers and colours."""
        roots = map(self._package.xml, self._package.related(self.part, "pivotTable"))
        pivots = (area_of(attribute(it, q("x:location"), "ref")) for it in roots)
        return [*(area for _, area in self.tables), *filter(None, pivots)]

    @cached_property
    def drawings(self) -> list[str]:
        return [it for it in self._package.related(self.part, "drawing") if len(self._package.xml(it))]

    @property
    def takes_tables(self) -> bool:
        """Excel allows none over array formulas or imported data, nor in a shared workbook."""
        package = self._package
        is_barred = package.related(self.part, "queryTable") or package.related(package.main, "revisionHeaders")
        return self.is_editable and not (is_barred or self.grid.has_arrays)

    @property
    def is_empty(self) -> bool:
        holds = self._package.related(self.part, "comments", "oleObject", "package", "control", "ctrlProp")
        return self.is_worksheet and not (self.grid.blocks or self.drawings or self.structured or holds)


class Workbook:
    def __init__(self, package: Package) -> None:
        self.package = package
        root = package.xml(package.main)
        self.theme = package.related_xml(package.main, "theme")
        self.styles = Styles(package.related_xml(package.main, "styles"), self.theme)
        self.names = root.findall(q("x:definedNames/x:definedName"))
        self.sheets: list[Sheet] = []
        self.missing: list[str] = []
        for element in root.iterfind(q("x:sheets/x:sheet")):
            if part := package.target(package.main, element.get(q("r:id"))):
                self.sheets.append(Sheet(package, element, part))
            elif element.get(q("r:id")):  # an Excel 5 module is listed as a sheet, and has no part
                self.missing.append(f"the sheet “{element.get('name')}”")
        self._strings: list[str] = []
        parts = package.related(package.main, "sharedStrings")
        self._unread = (text_of(it)[:KEPT_CHARACTERS] for part in parts for it in package.stream(part, q("x:si")))

    @cached_property
    def computed_references(self) -> set[str]:
        """The functions in use that work out which cells to read."""
        in_names = COMPUTED_REFERENCE.findall(" ".join(it.text or "" for it in self.names))
        return set(in_names).union(*(it.grid.computed_references for it in self.sheets))

    def text(self, cell: Cell) -> str:
        """Shared strings are read only as far as they are asked for."""
        if cell.kind != "s":
            return cell.value
        number = integer(cell.value, -1)
        self._strings += islice(self._unread, max(0, number + 1 - len(self._strings)))
        return self._strings[number] if 0 <= number < len(self._strings) else ""

    def texts(self) -> Iterator[str]:
        """The different texts at the start of each block of rows."""
        seen = set()
        for cell in (it for sheet in self.sheets for block in sheet.grid.blocks for row in block.rows for it in row):
            if cell.is_text and (text := self.text(cell)) not in seen:
                seen.add(text)
                yield text

    def template_traits(self) -> Iterator[str]:
        yield from theme_traits(self.theme)
        yield from sorted(self.styles.custom_names)
