"""Which merged cells block, and how they are split."""

import msgspec
import pytest

from audits.engine.documents import xlsx
from audits.engine.errors import FileError
from tests.audits.engine.documents.office import excel as x
from tests.audits.engine.documents.office import powerpoint as s
from tests.audits.engine.documents.office import word as w
from tests.audits.engine.documents.office.packages import examine, findings, outline, repaired, xpath

HEAD, SHEET = ["Branch", "Day", "Loans"], "xl/worksheets/worksheet1.xml"
FIRST, NEXT = '<w:vMerge w:val="restart"/>', "<w:vMerge/>"
ROWS = [HEAD, ["North", "Mon", 4], [None, "Tue", 5], ["South", "Mon", 6]]
FILTER = '<x:autoFilter ref="A1:C5"/>'


def wide(text, columns):
    return w.cell(text, f'<w:gridSpan w:val="{columns}"/>')


def rows_of(data):
    return [text.split("\t") for _, role, text in outline(data) if role == "row"]


def blocking(data):
    return [it.rule_id for it in findings(data) if it.severity == "critical" and it.confidence != "low"]


@pytest.mark.parametrize(
    "data",
    [
        w.document(w.table(HEAD, ["North", "Mon", "4"], [wide("Source: the catalogue", 3)])),
        w.document(w.table(["Place", wide("Week", 2)], HEAD, ["North", "Mon", "4"])),
        w.document(w.table([wide("Day", 2), "Opens"], ["Monday", wide("9", 2)])),
        w.document(w.table(["a", "b", "c"], [wide("d", 2), "e"], first="", properties="")),
        x.workbook(x.sheet([*ROWS, ["Source: the catalogue"]], FILTER + x.merged("A5:C5"))),
        w.document(*[w.p(w.PROSE)] * 40),
        w.document(w.heading(1), w.heading(3)),
        w.document(w.link("https://library.example/hours")),
        x.workbook(x.sheet(name="Sheet1")),
        s.deck(s.slide(s.title()), s.slide(s.title())),
    ],
    ids=str.split("note grouped-header uneven layout sheet-note letter skip address one-sheet same-titles"),
)
def test_what_fails_no_criterion_does_not_block(data):
    assert blocking(data) == []


def test_a_label_beside_several_rows_is_repeated_and_a_total_is_not():
    rows = [w.cell("North", FIRST), "Mon", "4"], [w.cell("", NEXT), "Tue", "5"], [wide("Total", 2), "9"]
    data = w.document(w.table(HEAD, *rows))
    assert blocking(data) == ["DOCX-E005"]

    assert rows_of(repaired(data, "DOCX-E005")) == [["North", "Mon", "4"], ["North", "Tue", "5"], ["Total", "", "9"]]


@pytest.mark.parametrize(("answer", "row"), [("repeat", ["North", "4", "4"]), ("split", ["North", "4", ""])])
def test_a_figure_under_two_headers_is_asked_about(answer, row):
    assert rows_of(repaired(w.document(w.table(HEAD, ["North", wide("4", 2)])), "DOCX-E005", answer)) == [row]


@pytest.mark.parametrize(("answer", "label", "merges"), [("repeat", "North", 0), ("split", "", 0), ("layout", "", 1)])
def test_a_sheet_is_asked_about_before_a_cell_gets_a_value(answer, label, merges):
    data = x.workbook(x.sheet(ROWS, FILTER + x.merged("A2:A3")))
    [fix] = examine(data).fixes.values()

    mended = xlsx.repair(data, [msgspec.structs.replace(fix, value=answer)])

    assert (blocking(data), blocking(mended)) == (["XLSX-E004"], [])
    assert (rows_of(mended)[2][0], len(xpath(mended, SHEET, "//x:mergeCells"))) == (label, merges)


def test_a_label_is_not_repeated_into_cells_that_a_formula_counts():
    data = x.workbook(x.sheet([*ROWS, [], [x.formula("COUNTA(A2:A4)")]], FILTER + x.merged("A2:A3")))

    with pytest.raises(FileError, match="COUNTA"):
        repaired(data, "XLSX-E004", "repeat")


def test_a_table_on_a_slide_is_split():
    table = s.table(rows=(HEAD, ("North", "Mon", "4"), ("", "Tue", "5")), span='rowSpan="2"')

    assert rows_of(repaired(s.one(table), "PPTX-W003"))[1] == ["North", "Tue", "5"]


def test_the_first_label_under_a_header_that_spans_columns_counts_too():
    rows = [w.cell("North", FIRST), "Mon", "4"], [w.cell("", NEXT), "Tue", "5"]

    assert blocking(w.document(w.table(["Branch", wide("Loans", 2)], *rows))) == ["DOCX-E005"]
