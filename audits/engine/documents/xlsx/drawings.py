"""Pictures, charts and shapes over a sheet, and pictures placed in its cells."""

import copy
from collections.abc import Iterator
from typing import NamedTuple

from lxml import etree

from audits.engine.documents.office.alt_text import check_graphic, describe, image_of, judge
from audits.engine.documents.office.graphics import Graphic, graphic_of, members_of
from audits.engine.documents.office.mending import Mend
from audits.engine.documents.office.survey import Place, Survey, address, attribute, integer
from audits.engine.documents.xlsx.references import Area
from audits.engine.documents.xlsx.workbook import Sheet, Workbook
from studio.formats.ooxml import Element, Package, q, shown_children

STANDALONE, DECORATIVE = "5", "6"  # a rich value's CalcOrigin
IMAGE_KEY = "_rvRel:LocalImageIdentifier"


class CellPicture(NamedTuple):
    place: Place
    value: Element
    fields: dict[str, str]
    image: str | None


def graphics_on(package: Package, sheet: Sheet) -> Iterator[tuple[Place, Graphic]]:
    for part in sheet.drawings:
        for anchor in shown_children(package.xml(part)):
            row, column = (anchor.findtext(q(f"xdr:from/xdr:{name}")) for name in ("row", "col"))
            corner = (integer(row) + 1, integer(column) + 1)
            place = sheet.place(Area(*corner, *corner) if row else None, part)
            yield from ((place, it) for it in map(graphic_of, members_of(anchor)) if it)


def pictures_in_cells(package: Package, sheet: Sheet) -> Iterator[CellPicture]:
    """A cell names value metadata, which names a rich value, whose structure says what its fields are."""
    if not sheet.grid.rich_cells:
        return

    def listed(kind: str, path: str) -> tuple[str, dict[int, Element]]:
        part = next(iter(package.related(package.main, kind)), "")
        return part, dict(enumerate(package.xml(part).findall(q(path)) if part else ()))

    _, records = listed("sheetMetadata", "x:valueMetadata/x:bk")
    _, futures = listed("sheetMetadata", "x:futureMetadata[@name='XLRICHVALUE']/x:bk")
    _, structures = listed("rdRichValueStructure", "{*}s")
    values_part, values = listed("rdRichValue", "{*}rv")
    images_part, images = listed("richValueRel", "{*}rel")
    for cell, number in sheet.grid.rich_cells:
        future = futures.get(integer(attribute(records.get(number - 1), q("x:rc"), "v"), -1))
        value = values.get(integer(attribute(future, ".//{*}rvb", "i"), -1))
        structure = None if value is None else structures.get(integer(value.get("s")))
        if value is None or structure is None or structure.get("t") not in ("_localImage", "_webImage"):
            continue
        keys = (it.get("n", "") for it in structure)
        fields = dict(zip(keys, (it.text or "" for it in value.iterfind("{*}v")), strict=False))
        reference = images.get(integer(fields.get(IMAGE_KEY), -1))
        image = None if reference is None else package.target(images_part, reference.get(q("r:id")))
        if fields.get("CalcOrigin") != DECORATIVE:
            yield CellPicture(sheet.place(cell.area, values_part), value, fields, image)


def check_drawings(survey: Survey, workbook: Workbook, sheet: Sheet) -> None:
    package = workbook.package
    for place, graphic in graphics_on(package, sheet):
        check_graphic(survey, place, graphic)
    for place, value, fields, image in pictures_in_cells(package, sheet):
        likeness = survey.identify(place, f"cell picture {image and package.entry(image).CRC}")
        alt = fields.get("Text", "").strip()
        if fault := judge("xlsx", "picture", alt):
            fix = describe("picture", alt, "cell-alt", address(place.part, value))
            fix.subject, picture = image_of(survey, image)
            is_placed = fields.get("CalcOrigin") == STANDALONE  # otherwise a formula makes it
            survey.add(place=place, likeness=likeness, fix=fix if is_placed else None, picture=picture, **fault)


def set_cell_picture_alt(mend: Mend) -> None:
    value, package = mend.elements[0], mend.patch.package
    structures = mend.patch.edit(package.related(package.main, "rdRichValueStructure")[0])
    structure = structures[integer(value.get("s"))]
    keys = [it.get("n") for it in structure]
    fields = value.findall("{*}v")
    if not mend.value:
        fields[keys.index("CalcOrigin")].text = DECORATIVE
    if "Text" in keys:
        fields[keys.index("Text")].text = mend.value
    elif mend.value:
        wider = copy.deepcopy(structure)  # other pictures share the old one
        etree.SubElement(wider, wider[0].tag, n="Text", t="s")
        structures.append(wider)
        structures.set("count", str(len(structures)))
        value.set("s", str(len(structures) - 1))
        etree.SubElement(value, fields[0].tag).text = mend.value
