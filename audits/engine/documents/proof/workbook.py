"""The proof for a workbook: every reference leads where it did, and no cell that is read has another value."""

import re
from collections.abc import Collection, Iterator, Mapping
from typing import cast

from audits.engine.documents.proof.formulas import CELLS, Block, block_of, blocks_read, resolved
from audits.engine.documents.proof.package import XML_ENDINGS
from audits.engine.documents.proof.xml_diff import Change, short
from audits.engine.errors import FileError
from studio.formats.ooxml import Element, Package, PackageError, q

# Words for people. Every other text and attribute is taken for a formula, so that an unknown place counts too.
PROSE = {"t", "v", "text", "display", "tooltip", "descr", "title", "alt", "prompt", "error", "name", "formatCode"}
PROSE |= {f"{page}{edge}" for page in ("odd", "even", "first") for edge in ("Header", "Footer")}
SHEET_NAMES = ("sheet", "sourceObject")  # attributes that hold a name alone
FORMULA = re.compile(r"(?i)n?f|formula[12]?|.*formula|fmla.*|.*link|linkedCell|listFillRange")
CELL = q("x:c")


class Book:
    def __init__(self, package: Package) -> None:
        self.package = package
        listed = package.xml(package.main).findall(q("x:sheets/x:sheet"))
        self.names = [it.get("name", "") for it in listed]
        self.sheets = [it.lower() for it in self.names]
        self.positions = {
            package.entry(part).filename: number
            for number, it in enumerate(listed)
            if (part := package.target(package.main, it.get(q("r:id"))))
        }
        related = package.related(package.main, "externalLink", "sharedStrings", "customXml", "styles", "theme")
        self.parts = [it for it in package.names if it.endswith(XML_ENDINGS) and it not in related]

    def references(self, part: str) -> Iterator[tuple[str, str]]:
        """Everything in the part that names a sheet: as it is written, and resolved."""
        data = self.package.read(part)
        if not any(mark in data for mark in (b"!", b"&#", b"sheet=", b"Object=")):
            return
        try:
            root = self.package.xml(part)
        except PackageError:  # Excel's VML is often not well-formed
            texts = re.findall(r">([^<]*![^<]*)<", data.decode(errors="replace"))
            yield from ((it, resolved(it, self.sheets)) for it in texts)
            return
        for element in cast(list[Element], root.xpath("//*[contains(text(), '!') or @*[contains(., '!')]]")):
            for key, text in _strings(element):
                is_address = key == "Target" and not text.startswith("#")
                if "!" in text and key not in PROSE and not is_address:
                    yield text, resolved(text, self.sheets)
        for element in cast(list[Element], root.xpath("//*[@sheet or @sourceObject]")):
            for name in filter(None, map(element.get, SHEET_NAMES)):
                if name.lower() in self.sheets and element.get(q("r:id")) is None:
                    yield name, str(self.sheets.index(name.lower()))

    def readers(self) -> Iterator[tuple[str, Block]]:
        """Each block of cells that a formula, format, validation, chart, control or pivot table reads."""
        every, words = range(len(self.sheets)), set[str]()
        named: list[tuple[str, list[Block]]] = []
        definitions: list[tuple[str, str]] = []
        for part in self.parts:
            if part.endswith((".rels", ".vml")):  # a control's VML repeats its properties part
                continue
            own = self.sheets_of(part)
            for element in self.package.xml(part).iter("{*}*"):
                tag = short(element.tag)
                if tag in ("c", "v", "row"):
                    continue
                if tag == "definedName":
                    definitions.append((element.get("name", ""), element.text or ""))
                elif tag == "table":
                    named.append((element.get("displayName", ""), [block_of(element.get("ref", ""), own)]))
                for formula in _formulas(element):
                    words.update(_words(formula))
                    yield from ((formula, it) for it in blocks_read(formula, self.sheets, own, *_spread(element)))
        # A name or a table counts once something uses it, which may be another name.
        while used := [it for it in definitions if it[0].lower() in words]:
            definitions = [it for it in definitions if it not in used]
            for name, formula in used:
                words.update(_words(formula))
                named.append((name, list(blocks_read(formula, self.sheets, every))))
        yield from ((name, block) for name, blocks in named if name.lower() in words for block in blocks)

    def sheets_of(self, part: str) -> range:
        """Those that a reference with no sheet's name may be on."""
        for sheet, position in self.positions.items():
            if part == sheet or part in (it.target for it in self.package.relationships(sheet).values()):
                return range(position, position + 1)
        return range(len(self.sheets))


def prove_workbook(
    old: Package, new: Package, changes: Mapping[str, list[Change]], declared: Collection[tuple[str, str]]
) -> None:
    """`declared` are the cells that may get another value, each as its part and its name. Raises FileError."""
    before, after = Book(old), Book(new)
    if before.sheets != after.sheets:
        _same_references(before, after)
    cells = {
        (before.positions[part], *_place(cell))
        for part, listed in changes.items()
        if part in before.positions
        for cell in _changed_cells(listed)
    }
    for part, listed in changes.items():
        if any(it.name == "+c" for it in listed):
            was, now = ({_place(it) for it in package.xml(part).iter(CELL)} for package in (old, new))
            cells |= {(before.positions[part], *it) for it in now - was}
    allowed = [block_of(name, before.sheets_of(part)) for part, name in declared] if cells else []
    if not all(any(it.holds(*cell) for it in allowed) for cell in cells):
        raise FileError("The fix would also change another cell.")
    for formula, block in before.readers() if cells else ():
        if any(block.holds(*cell) for cell in cells):
            raise FileError(
                f"“{formula[:80]}” reads this cell, so new text could change a result. Change it in Excel and check."
            )


def _same_references(before: Book, after: Book) -> None:
    for part in before.parts:
        # In the same order, though other fixes may have added some between.
        later = (meaning for _, meaning in after.references(part))
        for written, meaning in before.references(part):
            if meaning not in later:
                raise FileError(
                    f"“{written[:80]}” would no longer lead to the same cells. Rename the sheet in Excel and check it."
                )


def _changed_cells(changes: list[Change]) -> Iterator[Element]:
    """A formula whose text changed has a new value only if its stored result changed too."""
    for name, element in changes:
        if not name.startswith("f/"):
            yield from (it for it in (element, *element.iterancestors()) if it.tag == CELL)


def _place(cell: Element) -> tuple[int, int]:
    """A cell or row with no name of its own follows the one before it."""
    row = next(cell.iterancestors())
    return _number(row, "rows"), _number(cell, "columns")


def _number(element: Element, axis: str) -> int:
    steps = 0
    for steps, it in enumerate((element, *element.itersiblings(preceding=True))):
        if name := it.get("r"):
            return int(getattr(block_of(name, range(0)), axis).start) + steps
    return steps + 1


def _strings(element: Element) -> Iterator[tuple[str, str]]:
    if element.text:
        # A pivot chart names its source as [file]Sheet!Table, with no quotes.
        if element.tag == q("c:name") and (source := re.fullmatch(r"\[.*\](.*)!(.*)", element.text)):
            yield "source", "'{}'!{}".format(source[1].replace("'", "''"), source[2])
        else:
            yield short(element.tag), element.text
    yield from ((short(key), str(value)) for key, value in element.items())


def _formulas(element: Element) -> Iterator[str]:
    yield from (text for key, text in _strings(element) if FORMULA.fullmatch(key))
    tag = short(element.tag)
    if tag == "cfvo":
        yield element.get("val", "")
    elif tag in ("worksheetSource", "dataRef"):
        sheet = element.get("sheet", "").replace("'", "''")
        yield element.get("name") or f"'{sheet}'!{element.get('ref', '')}"
    elif tag == "conditionalFormatting":  # most rules compare the cells that they colour
        yield element.get("sqref") or element.findtext("{*}sqref", "")


def _spread(element: Element) -> tuple[int, int]:
    """How many more rows and columns share the formula."""
    holders = (element, *element.iterancestors("{*}conditionalFormatting", "{*}dataValidation"))
    shared = element.get("ref", "") if element.get("t") == "shared" else ""
    areas = " ".join([shared, *(it.get("sqref") or it.findtext("{*}sqref", "") for it in holders[1:])])
    corners = CELLS.findall(areas)
    if not corners:
        return 0, 0
    whole = block_of(":".join(corners), range(0))
    return len(whole.rows) - 1, len(whole.columns) - 1


def _words(formula: str) -> list[str]:
    return re.findall(r"[\w.\\]+", formula.lower())
