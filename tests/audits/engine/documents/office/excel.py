"""Excel workbooks and their pieces, sound unless an argument makes them otherwise."""

from xml.sax.saxutils import quoteattr

from tests.audits.engine.documents.office.packages import THEME, pack, png

LOANS = [["Month", "Loans"], ["May", 12], ["June", 15], ["July", 9]]


def sheet(rows=(["Loans"],), after="", name="Loans", state="visible", table=None, drawing=None):
    """A cell is a text, a number, None, a (value, style) pair, or the XML that follows its r attribute."""
    return {"rows": rows, "after": after, "name": name, "state": state, "table": table, "drawing": drawing}


def workbook(*sheets, names="", code="0", font="", fills=("", ""), properties=None, parts=None, links=None):
    """Style 1 has the number format `code`, style 2 the `font`, and styles 3 and 4 the `fills`. 5 is 2 with 3."""
    strings, every, listed = [], {}, ""
    related = {
        "styles": ("styles", "xl/styles.xml"),
        "theme": ("theme", "xl/theme/theme1.xml"),
        "strings": ("sharedStrings", "xl/sharedStrings.xml"),
    }
    every_link = {}
    for number, it in enumerate(sheets or [sheet()], 1):
        part, drawing, table = (f"xl/{kind}s/{kind}{number}.xml" for kind in ("worksheet", "drawing", "table"))
        listed += f'<x:sheet name="{it["name"]}" sheetId="{number}" state="{it["state"]}" r:id="sheet{number}"/>'
        rows = "".join(_row(at, row, strings) for at, row in enumerate(it["rows"], 1))
        every[part] = f"<x:worksheet><x:sheetData>{rows}</x:sheetData>{it['after']}</x:worksheet>"
        every[drawing] = it["drawing"] and f"<xdr:wsDr>{it['drawing']}</xdr:wsDr>"
        every[table] = it["table"] and f'<x:table id="{number}" displayName="Lending" {it["table"]}/>'
        related[f"sheet{number}"] = ("worksheet", part)
        site = ("hyperlink", "https://library.example/loans")
        every_link[part] = {"drawing": ("drawing", drawing), "table": ("table", table), "site": site}
        every_link[drawing] = {"image": ("image", "xl/media/image1.png")}
    solid = '<x:fill><x:patternFill patternType="solid"><x:fgColor {}/></x:patternFill></x:fill>'
    every |= {
        "xl/workbook.xml": f"<x:workbook><x:sheets>{listed}</x:sheets><x:definedNames>{names}</x:definedNames>"
        "</x:workbook>",
        "xl/sharedStrings.xml": f"<x:sst>{''.join(f'<x:si><x:t>{it}</x:t></x:si>' for it in strings)}</x:sst>",
        "xl/styles.xml": f'<x:styleSheet><x:numFmts><x:numFmt numFmtId="164" formatCode={quoteattr(code)}/></x:numFmts>'
        f"<x:fonts><x:font/><x:font>{font}</x:font></x:fonts>"
        f"<x:fills><x:fill/>{''.join(map(solid.format, fills))}</x:fills>"
        '<x:cellXfs><x:xf/><x:xf numFmtId="164"/><x:xf fontId="1"/><x:xf fillId="1"/><x:xf fillId="2"/>'
        '<x:xf fontId="1" fillId="1"/></x:cellXfs>'
        '<x:dxfs><x:dxf><x:font><x:color rgb="FF9C0006"/></x:font></x:dxf>'
        '<x:dxf><x:font><x:b/><x:color rgb="FF9C0006"/></x:font></x:dxf></x:dxfs></x:styleSheet>',
        "xl/theme/theme1.xml": THEME,
        "xl/media/image1.png": png(),
    }
    every_link["xl/workbook.xml"] = related | (links or {})
    return pack("xl/workbook.xml", every | (parts or {}), every_link, properties)


def _row(number, row, strings):
    cells = ""
    for letter, value in zip("ABCDEFGH", row, strict=False):
        value, style = value if isinstance(value, tuple) else (value, 0)
        if isinstance(value, str) and "<" in value:
            cells += f'<x:c r="{letter}{number}" {value}</x:c>'
        elif isinstance(value, str):
            strings += [] if value in strings else [value]
            cells += f'<x:c r="{letter}{number}" s="{style}" t="s"><x:v>{strings.index(value)}</x:v></x:c>'
        else:
            content = "" if value is None else f"<x:v>{value}</x:v>"
            cells += f'<x:c r="{letter}{number}" s="{style}">{content}</x:c>'
    return f'<x:row r="{number}">{cells}</x:row>'


def formula(text, shown="0"):
    return f't="str"><x:f>{text}</x:f><x:v>{shown}</x:v>'


def picture(alt="", inside=""):
    return (
        "<xdr:oneCellAnchor><xdr:from><xdr:col>3</xdr:col><xdr:row>1</xdr:row></xdr:from><xdr:pic><xdr:nvPicPr>"
        f'<xdr:cNvPr id="2" name="Picture 1" descr="{alt}">{inside}</xdr:cNvPr></xdr:nvPicPr>'
        '<xdr:blipFill><a:blip r:embed="image"/></xdr:blipFill></xdr:pic></xdr:oneCellAnchor>'
    )


def merged(reference):
    return f'<x:mergeCells><x:mergeCell ref="{reference}"/></x:mergeCells>'


def linked(reference):
    return f'<x:hyperlinks><x:hyperlink ref="{reference}" r:id="site" display="stale"/></x:hyperlinks>'


def conditional(condition, difference=0):
    return (
        f'<x:conditionalFormatting sqref="A1:A9"><x:cfRule type="expression" dxfId="{difference}">'
        f"<x:formula>{condition}</x:formula></x:cfRule></x:conditionalFormatting>"
    )
