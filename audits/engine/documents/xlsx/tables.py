"""Tables, ranges that should be tables, merged cells and gaps."""

from itertools import count

from lxml import etree

from audits.engine.documents.model import DocumentFix
from audits.engine.documents.office.mending import Mend
from audits.engine.documents.office.survey import Survey, integer, local_name
from audits.engine.documents.office.wording import shorten
from audits.engine.documents.xlsx.ranges import Range, has_labels, ranges_of
from audits.engine.documents.xlsx.references import area_of, areas_of
from audits.engine.documents.xlsx.workbook import Sheet, Workbook
from audits.engine.findings import Confidence
from studio.formats.ooxml import NAMESPACES, q
from studio.phrases import counted

TABLE_TYPE = "application/vnd.openxmlformats-officedocument.spreadsheetml.table+xml"
# Screen readers take their headers from names that begin so.
HEADER_NAMES = ("_xlnm.print_titles", "title", "columntitle", "rowtitle")
MAX_LABEL = 255


def check_tables(survey: Survey, workbook: Workbook, sheet: Sheet) -> None:
    key = sheet.place().key
    for table, area in sheet.tables:
        if table.get("headerRowCount") == "0":
            message = f"The table “{table.get('displayName')}” has its header row turned off."
            survey.add("XLSX-E002", sheet.place(area), f"{key} table {table.get('displayName')}", message=message)
    ranges = list(ranges_of(sheet))
    for it in ranges:
        _check_range(survey, workbook, sheet, it)
    _check_merges(survey, sheet, ranges)
    _check_gaps(survey, sheet, ranges)
    stacked = [it for it in ranges if any(merge.top == it.area.top and merge.width > 1 for merge in sheet.grid.merges)]
    if stacked:
        message = "This range seems to have headers in more than one row."
        survey.add("XLSX-W003", sheet.place(stacked[0].area), key, decided=False, message=message)
    elif len(headed := [it for it in ranges if has_labels(workbook, it.rows)]) > 1:
        message = f"The sheet seems to hold {len(headed)} tables, one under the other."
        survey.add("XLSX-W003", sheet.place(headed[1].area), key, decided=False, message=message)


def _check_range(survey: Survey, workbook: Workbook, sheet: Sheet, found: Range) -> None:
    filters = [area for it in sheet.grid.kept(q("x:autoFilter")) for area in areas_of(it.get("ref"))]
    named = (it for it in workbook.names if it.get("name", "").lower().startswith(HEADER_NAMES))
    if any(map(found.area.meets, filters)) or any(f"{sheet.name}!" in (it.text or "").replace("'", "") for it in named):
        return
    if not has_labels(workbook, found.rows):
        return
    labels = [workbook.text(it) for it in found.rows[0]]
    # A link's words may be repaired in the same pass, and the table would keep the old ones.
    header = found.area._replace(bottom=found.area.top)
    is_linked = any(map(header.meets, (area for it in sheet.grid.links for area in areas_of(it.get("ref")))))
    fix = DocumentFix(
        grade="review",
        reason="Makes the range an Excel table with its first row as the header. Its look stays the same.",
        action="table",
        target="\n".join(f"{sheet.part}#\t{it}" for it in (found.area, *labels)),
        before=f"Plain cells {found.area}",
        value=f"A table with the headers {shorten(', '.join(labels), 120)}",
    )
    is_merged = any(map(found.area.meets, sheet.grid.merges))
    can_mend = sheet.takes_tables and not (is_merged or is_linked) and _can_head(found, labels)
    survey.add(
        "XLSX-E002",
        sheet.place(found.area),
        f"{sheet.place().key} range {found.area.left} {labels[0]}",
        fix=fix if can_mend else None,
        message="This range looks like a table, but nothing marks its first row as the header.",
        confidence=Confidence.MEDIUM if len(labels) == found.area.width and not is_merged else Confidence.LOW,
    )


def _can_head(found: Range, labels: list[str]) -> bool:
    """Excel wants a different, plain, constant text above each column, and calls the file damaged otherwise."""
    is_plain = all(it.strip() and it.isprintable() and len(it) <= MAX_LABEL and "_x" not in it for it in labels)
    is_constant = all(it.formula is None for it in found.rows[0])
    return is_plain and is_constant and len({it.casefold() for it in labels}) == found.area.width


def _check_merges(survey: Survey, sheet: Sheet, ranges: list[Range]) -> None:
    merges = sheet.grid.merges
    if not merges:
        return
    bodies = [area._replace(top=area.top + 1) for area in (*(it.area for it in ranges), *sheet.structured)]
    in_data = [it for it in merges if any(map(it.meets, bodies))]
    where = "among its data" if in_data else "in titles or headers"
    survey.add(
        "XLSX-E004",
        sheet.place((in_data or merges)[0]),
        sheet.place().key,
        message=f"The sheet has {counted(len(in_data or merges), 'merged range')} {where}.",
        confidence=Confidence.MEDIUM if in_data else Confidence.LOW,
    )


def _check_gaps(survey: Survey, sheet: Sheet, ranges: list[Range]) -> None:
    gaps = [gap for it in ranges for gap in it.gaps if not any(map(gap.meets, sheet.grid.merges))]
    if gaps:
        survey.add("XLSX-W001", sheet.place(gaps[0]), sheet.place().key, confidence=Confidence.LOW)


def add_table(mend: Mend) -> None:
    patch, sheet = mend.patch, mend.elements[0]
    reference, *labels = mend.details
    tables = patch.of_type(TABLE_TYPE)
    workbook = patch.package.xml(patch.package.main)
    taken = {it.get("displayName", "").lower() for it in tables}
    taken |= {it.get("name", "").lower() for it in workbook.iter(q("x:definedName"))}
    number = max((integer(it.get("id")) for it in tables), default=0) + 1
    name = next(it for suffix in count(number) if (it := f"Table{suffix}").lower() not in taken)
    attributes = {"id": str(number), "name": name, "displayName": name, "ref": str(area_of(reference))}
    table = etree.Element(q("x:table"), attributes, nsmap={None: NAMESPACES["x"]}, totalsRowShown="0")
    columns = etree.SubElement(table, q("x:tableColumns"), count=str(len(labels)))
    for position, label in enumerate(labels, 1):
        etree.SubElement(columns, q("x:tableColumn"), id=str(position), name=label)
    part = patch.free_name("xl/tables/table{}.xml")
    relationship = patch.add(part, table, TABLE_TYPE, mend.part, f"{NAMESPACES['r']}/table")

    listed = sheet.find(q("x:tableParts"))
    if listed is None:
        listed = sheet.makeelement(q("x:tableParts"))
        sheet.insert(len(sheet) - (local_name(sheet[-1]) == "extLst"), listed)
    etree.SubElement(listed, q("x:tablePart"), {q("r:id"): relationship}, nsmap={"r": NAMESPACES["r"]})
    listed.set("count", str(len(listed)))
