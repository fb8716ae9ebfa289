"""Contrast in cells, and colour as the only sign of something."""

import re
from collections import defaultdict

from audits.engine.documents.office.colours import BLACK, WHITE, Colour
from audits.engine.documents.office.contrast import ContrastLedger
from audits.engine.documents.office.recolouring import Paint
from audits.engine.documents.office.survey import Survey, integer, local_name
from audits.engine.documents.xlsx.ranges import ranges_of
from audits.engine.documents.xlsx.references import Area, areas_of
from audits.engine.documents.xlsx.workbook import Sheet, Workbook
from studio.formats.ooxml import Element, q

CONDITIONAL = (q("x:conditionalFormatting"), q("x14:conditionalFormatting"))
# Under the other kinds of rule, such as "greater than" or "contains", the cell's value says what the colour does.
UNSPOKEN_RULES = ("expression", "duplicateValues", "uniqueValues", "top10", "aboveAverage")
BANDING = re.compile(r"(?i)(MOD|ISEVEN|ISODD)\(\s*(ROW|COLUMN|SUBTOTAL)")


def note_contrast(ledger: ContrastLedger, workbook: Workbook, sheet: Sheet) -> None:
    conditional = [area for it in sheet.grid.kept(*CONDITIONAL) for area in _areas(it)]
    has_picture = bool(sheet.grid.kept(q("x:picture")))
    part = next(iter(workbook.package.related(workbook.package.main, "styles")), "")
    for cell in sheet.grid.first_by_style.values():
        look, (font, fill, own) = workbook.styles.look(cell.style), workbook.styles.sources(part, cell.style)
        is_styled = any(map(cell.area.meets, sheet.structured))
        ink = Paint(look.ink, font)
        paper = Paint(look.paper, fill) if look.is_filled else Paint(None if is_styled or has_picture else look.paper)
        doubt = "Conditional formatting may change its colours." if any(map(cell.area.meets, conditional)) else ""
        is_plain = look.ink == BLACK and (is_styled or paper.colour == WHITE)  # a table's style may choose its colour
        if not is_plain and (text := workbook.text(cell).strip()):
            ledger.note(sheet.place(cell.area), text, ink, paper, look.size, look.bold, own, doubt)
        else:
            ledger.note_use(ink, paper, look.size, look.bold, own, not doubt)


def check_colour_alone(survey: Survey, workbook: Workbook, sheet: Sheet) -> None:
    key = sheet.place().key
    for formatting in sheet.grid.kept(*CONDITIONAL):
        if any(_only_colours(workbook, rule) for rule in formatting.iterfind("{*}cfRule")):
            message = "A conditional format marks cells by colour alone. Check that words or a symbol say the same."
            place = sheet.place(next(iter(_areas(formatting)), None))
            survey.add("XLSX-W002", place, f"{key} conditional", decided=False, message=message)
            return
    for found in ranges_of(sheet):
        fills: dict[int, set[Colour | None]] = defaultdict(set)
        for row in found.rows[1:-1]:  # a header and a total have looks of their own
            for cell in row:
                fills[cell.column].add(workbook.styles.look(cell.style).paper)
        # One colour is emphasis or banding. Several in a column are a code.
        if any(len(it - {WHITE, None}) > 1 for it in fills.values()):
            message = "Cells in this range are filled with different colours. Check that words say what they mean."
            survey.add("XLSX-W002", sheet.place(found.area), f"{key} fills", decided=False, message=message)
            return


def _areas(formatting: Element) -> list[Area]:
    return areas_of(formatting.get("sqref") or formatting.findtext("{*}sqref"))


def _only_colours(workbook: Workbook, rule: Element) -> bool:
    if rule.get("type") not in UNSPOKEN_RULES or BANDING.search("".join(rule.itertext())):
        return False
    difference = rule.find("{*}dxf")
    if difference is None:
        difference = dict(enumerate(workbook.styles.differences)).get(integer(rule.get("dxfId"), -1))
    changes = set() if difference is None else {local_name(it) for it in difference.iter() if it.get("val") != "0"}
    return bool(changes & {"color", "bgColor", "fgColor"}) and not changes & {
        "b",
        "i",
        "u",
        "strike",
        "numFmt",
        "border",
    }
