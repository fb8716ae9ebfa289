import io

import openpyxl
import pytest

from audits.engine.documents.xlsx.number_formats import with_minus
from audits.engine.documents.xlsx.renaming import renamed
from audits.engine.errors import FileError
from tests.audits.engine.documents.office import excel as x
from tests.audits.engine.documents.office.packages import (
    DECORATIVE,
    examine,
    findings,
    outline,
    parts_of,
    questions,
    repaired,
    rules,
    xpath,
    zipped,
)

SHEET = "xl/worksheets/worksheet1.xml"


def saved(book):
    book.properties.title, book.properties.language = "Loans", "en"
    output = io.BytesIO()
    book.save(output)
    return output.getvalue()


def with_cell_picture(origin="5"):
    parts = {
        "xl/metadata.xml": '<x:metadata><x:futureMetadata name="XLRICHVALUE"><x:bk><rvb i="0"/></x:bk>'
        '</x:futureMetadata><x:valueMetadata><x:bk><x:rc t="1" v="0"/></x:bk></x:valueMetadata></x:metadata>',
        "xl/values.xml": f'<rvData><rv s="0"><v>0</v><v>{origin}</v></rv></rvData>',
        "xl/kinds.xml": '<rvStructures><s t="_localImage"><k n="_rvRel:LocalImageIdentifier"/><k n="CalcOrigin"/></s>'
        "</rvStructures>",
    }
    links = {
        kind: (kind, part)
        for kind, part in zip(("sheetMetadata", "rdRichValue", "rdRichValueStructure"), parts, strict=True)
    }
    return x.workbook(x.sheet([[None, 't="e" vm="1"><x:v>#VALUE!</x:v>']]), parts=parts, links=links)


@pytest.mark.parametrize(
    "data",
    [
        pytest.param(x.workbook(x.sheet(drawing=x.picture("", DECORATIVE.format(1)))), id="decorative"),
        pytest.param(with_cell_picture("6"), id="decorative in a cell"),
        pytest.param(x.workbook(x.sheet(), x.sheet([], name="Sheet2", state="hidden")), id="hidden sheet"),
        pytest.param(x.workbook(x.sheet([], drawing=x.picture("Loans rose"))), id="only a drawing"),
        pytest.param(x.workbook(x.sheet([[("Text", 1), (None, 1)]]), code="0;[Red]0"), id="format not on a number"),
        pytest.param(x.workbook(x.sheet(x.LOANS, '<x:autoFilter ref="A1:B4"/>')), id="filtered range"),
        pytest.param(x.workbook(x.sheet(x.LOANS[1:] * 2)), id="labels down the side"),
        pytest.param(x.workbook(x.sheet(after=x.conditional("MOD(ROW(),2)=0"))), id="banding"),
        pytest.param(
            x.workbook(x.sheet([[("Loans", 5)]]), font='<x:color theme="0"/>', fills=('theme="3"', "")),
            id="light on dark, by Excel's swapped theme numbers",
        ),
        pytest.param(
            x.workbook(x.sheet([[("Month", 2)], ["May"]], table='ref="A1:A2"'), font='<x:color theme="0"/>'),
            id="white header of a styled table",
        ),
    ],
)
def test_what_only_looks_wrong_is_left_alone(data):
    assert rules(data) + questions(data) == []


@pytest.mark.parametrize(
    ("code", "mended"),
    [
        ("0.00;[Red]0.00", r"0.00;[Red]\-0.00"),
        ('"$"#,##0_);[RED]"$"#,##0_);"-";@', r'"$"#,##0_);[RED]\-"$"#,##0_);"-";@'),
        ("#,##0 [$€-407];[Color10]#,##0 [$€-407]", r"#,##0 [$€-407];[Color10]\-#,##0 [$€-407]"),
        ('0" a;b";[Red]0" a;b"', r'0" a;b";[Red]\-0" a;b"'),
        (r"#,##0_);[Red]\(#,##0\)", None),
        ("0;[Red]-0", None),
        ('0;[Red]0" CR"', None),
        ("0;[Red]▼0", None),
        ("[Red]0", None),
        ("0;[Red]", None),
        ("[>100]0;[Red]0", None),
    ],
)
def test_a_minus_is_added_only_where_colour_is_the_only_sign(code, mended):
    assert with_minus(code) == mended


def test_a_red_format_is_repaired_once_however_many_cells_use_it():
    data = x.workbook(x.sheet([["Net", (-3, 1), (4, 1)]]), code="0;[Red]0")

    assert [(it.location, it.fix) for it in findings(data)] == [("Sheet “Loans”, cell B1", "safe")]
    assert xpath(repaired(data, "XLSX-E007"), "xl/styles.xml", "//@formatCode") == [r"0;[Red]\-0"]


@pytest.mark.parametrize(
    ("formula", "expected"),
    [
        ("Sheet1!A1+sheet1!B2", "'Bob''s Q1'!A1+'Bob''s Q1'!B2"),
        ("SUM('Sheet1'!A:A,Sheet10!A1,MySheet1!A1)", "SUM('Bob''s Q1'!A:A,Sheet10!A1,MySheet1!A1)"),
        ("SUM(Sheet1:Last!A1)", "SUM('Bob''s Q1:Last'!A1)"),
        ("Sheet1!A1:Sheet1!B2", "'Bob''s Q1'!A1:'Bob''s Q1'!B2"),
        ("[1]Sheet1!A1&'[2]Sheet1'!A1&\"Sheet1\"", "[1]Sheet1!A1&'[2]Sheet1'!A1&\"Sheet1\""),
    ],
)
def test_only_references_to_the_sheet_are_rewritten(formula, expected):
    assert renamed(formula, "Sheet1", "Bob's Q1") == expected


@pytest.mark.parametrize(
    ("new", "sheets"),
    [("March", "Jan:March"), ("Q1", "'Jan:Q1'"), ("True", "'Jan:True'"), ("To date", "'Jan:To date'")],
)
def test_a_range_of_sheets_is_quoted_only_where_a_name_needs_it(new, sheets):
    assert renamed("SUM(Jan:Sheet3!B2)", "Sheet3", new, ["jan"]) == f"SUM({sheets}!B2)"


def test_renaming_a_sheet_reaches_formulas_names_links_and_charts():
    book = openpyxl.Workbook()
    data, summary = book.active, book.create_sheet("Summary")
    data.title, data["A1"], summary["A1"], summary["A2"] = "Sheet1", 4, "=Sheet1!A1*2", "The figures"
    summary["A2"].hyperlink = openpyxl.worksheet.hyperlink.Hyperlink(ref="A2", location="Sheet1!A1")
    book.defined_names["Total"] = openpyxl.workbook.defined_name.DefinedName("Total", attr_text="Sheet1!$A$1")
    chart = openpyxl.chart.BarChart()
    chart.add_data(openpyxl.chart.Reference(data, 1, 1))
    summary.add_chart(chart)

    mended = repaired(saved(book), "XLSX-E003", "Q1 loans")

    book = openpyxl.load_workbook(io.BytesIO(mended))
    assert (book.sheetnames, book["Summary"]["A1"].value) == (["Q1 loans", "Summary"], "='Q1 loans'!A1*2")
    assert not any(b"Sheet1" in part for part in parts_of(mended).values())


@pytest.mark.parametrize(
    ("text", "name", "cause"),
    [
        ("1", "A/B", "none of"),
        ("1", "loans", "already named"),
        ('HYPERLINK("#Sheet1!A1","Data")', "Q1", "no longer lead to the same cells"),
    ],
)
def test_a_rename_that_would_break_the_workbook_is_refused(text, name, cause):
    with pytest.raises(FileError, match=cause):
        repaired(x.workbook(x.sheet(name="Sheet1"), x.sheet([[x.formula(text)]])), "XLSX-E003", name)


def test_no_rename_is_offered_where_a_formula_may_build_the_name():
    data = x.workbook(x.sheet([[x.formula('INDIRECT("Sheet"&amp;B1)')]], name="Sheet1"))

    assert [it.fix for it in findings(data)] == ["plan"]


def test_plain_ranges_become_tables_that_excel_can_read():
    book = openpyxl.Workbook()
    book.active.title = "Loans"
    for row in [["Lending in 2024"], *x.LOANS, [], *x.LOANS]:
        book.active.append(row)

    tables = openpyxl.load_workbook(io.BytesIO(repaired(saved(book), "XLSX-E002"))).active.tables.values()

    assert [(it.id, it.name, it.ref, it.column_names) for it in tables] == [
        (1, "Table1", "A2:B5", ["Month", "Loans"]),
        (2, "Table2", "A7:B10", ["Month", "Loans"]),
    ]


@pytest.mark.parametrize("header", [["Month", "month"], ["Month", x.formula("C1", "Loans")], [None, "Loans"]])
def test_headers_that_excel_would_reject_in_a_table_get_a_defined_name(header):
    rows = [[*header, "Fines"], *([*row, 0] for row in x.LOANS[1:])]

    mended = repaired(x.workbook(x.sheet(rows)), "XLSX-E002")

    assert xpath(mended, "xl/workbook.xml", "//x:definedName/text()") == ["'Loans'!$A$1"]
    assert not any("tables/" in name for name in parts_of(mended))


@pytest.mark.parametrize(
    ("rows", "reference"),
    [
        pytest.param([*x.LOANS[:2], [], *x.LOANS[2:]], "A1:B5", id="a blank row"),
        pytest.param([x.LOANS[0], ["", "books"], *x.LOANS[1:]], "A1:B5", id="a row of units"),
        pytest.param([[str(it) for it in row] for row in x.LOANS], "A1:B4", id="numbers as text"),
        pytest.param([*x.LOANS, [], ["Total", "><x:f>SUM(B2:B4)</x:f><x:v>36</x:v>"]], "A1:B4", id="a total apart"),
    ],
)
def test_a_range_is_found_as_people_really_type_it(rows, reference):
    (finding,) = findings(x.workbook(x.sheet(rows)), "XLSX-E002")

    assert finding.location == f"Sheet “Loans”, cells {reference}"


def test_link_text_is_replaced_in_its_cell_alone():
    mended = repaired(x.workbook(x.sheet([["here"], *[[]] * 30, ["here"]], x.linked("A32"))), "XLSX-E005", "=Loans")

    assert [text for _, _, text in outline(mended)] == ["Loans", "here", "=Loans"]
    assert xpath(mended, SHEET, "//@display | //x:f") == ["=Loans"]


def test_a_hyperlink_formula_gets_new_words():
    data = x.workbook(x.sheet([[x.formula('HYPERLINK("https://library.example/a")', "")]]))

    mended = repaired(data, "XLSX-E005", 'The "A" list')

    assert xpath(mended, SHEET, "//x:f/text()") == ['HYPERLINK("https://library.example/a","The ""A"" list")']


def test_a_picture_in_a_cell_is_found_and_described():
    assert [it.location for it in findings(with_cell_picture())] == ["Sheet “Loans”, cell B1"]
    assert outline(repaired(with_cell_picture(), "XLSX-E001", "A door"))[-1] == (1, "image", "A door")
    assert "image" not in [role for _, role, _ in outline(repaired(with_cell_picture(), "XLSX-E001", ""))]


@pytest.mark.parametrize(("reference", "confidence"), [("A1:B1", "low"), ("A3:A4", "medium")])
def test_a_merged_banner_weighs_less_than_merged_data(reference, confidence):
    data = x.workbook(x.sheet([["Lending"], *x.LOANS], x.merged(reference)))

    assert [it.confidence for it in findings(data, "XLSX-E004")] == [confidence]


@pytest.mark.parametrize(
    ("colour", "cause"), [('indexed="22"', "#C0C0C0 on #FFFFFF"), ('theme="1" tint="0.5"', "#808080 on #FFFFFF")]
)
def test_indexed_and_tinted_colours_are_resolved(colour, cause):
    data = x.workbook(x.sheet([[("Loans", 2)]]), font=f"<x:color {colour}/>")

    assert [it.cause for it in findings(data)] == [cause]


def test_several_fills_in_a_column_are_left_to_a_person():
    rows = [x.LOANS[0], ["May", (1, 3)], ["June", (2, 4)], ["July", 3]]
    sheet = x.sheet(rows, '<x:autoFilter ref="A1:B4"/>')

    assert questions(x.workbook(sheet, fills=('rgb="FFFFC7CE"', 'rgb="FFC6EFCE"'))) == ["XLSX-W002"]


def test_rows_and_cells_need_no_references():
    parts = parts_of(x.workbook(x.sheet(x.LOANS)))
    parts[SHEET] = parts[SHEET].replace(b' r="', b' was="')

    assert [it.location for it in findings(zipped(parts))] == ["Sheet “Loans”, cells A1:B4"]


def test_a_missing_sheet_makes_the_audit_partial():
    result = examine(x.workbook(parts={SHEET: None})).result

    assert result.status == "partial"
    assert "the sheet “Loans”" in result.error


def test_the_outline_shows_sheets_tables_and_pictures():
    data = x.workbook(x.sheet([["Lending"], *x.LOANS[:2]], table='ref="A2:B3"', drawing=x.picture("Loans rose")))

    assert outline(data) == [
        (0, "sheet", "Loans"),
        (1, "cells", "Lending"),
        (1, "table", "2 rows, 2 columns"),
        (2, "header row", "Month\tLoans"),
        (2, "row", "May\t12"),
        (1, "image", "Loans rose"),
    ]
