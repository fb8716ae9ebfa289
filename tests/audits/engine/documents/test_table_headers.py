"""One judgement of a table's headers, and every answer to its question, in each Office format."""

import pytest
from msgspec.structs import replace

from audits.engine.documents import xlsx
from audits.engine.documents.table_headers import Cell, clear_headers
from audits.engine.errors import FileError
from tests.audits.engine.documents.office import excel as x
from tests.audits.engine.documents.office import powerpoint as s
from tests.audits.engine.documents.office import word as w
from tests.audits.engine.documents.office.packages import examine, findings, questions, repaired, xpath

WORDS = [["Colour", "Meaning"], ["red", "closed"], ["green", "open"], ["blue", "booked"]]
UNCLEAR = {
    "DOCX-E002": w.document(w.table(*WORDS, first="")),
    "PPTX-E004": s.one(s.table("0", WORDS)),
    "XLSX-E002": x.workbook(x.sheet([["Name", "Ann"], ["Age", 34], ["Fee", "$5"], ["Ward", "North"]])),
}


def rows_of(table):
    """Rows end in a slash and cells in a bar. * is bold, # is shaded, and each + spans one more column."""
    rows = []
    for line in table.split(" / "):
        rows.append([])
        for text in line.split("|"):
            column = sum(it.span for it in rows[-1])
            rows[-1].append(Cell(text.strip("*#+"), column, 1 + text.count("+"), "*" in text, "grey" * ("#" in text)))
    return rows


@pytest.mark.parametrize(
    ("table", "expected"),
    [
        ("*Day|*Staff / Monday|Ann", "row-1"),
        ("#Item|#Owner|#Due / || / ||", "row-1"),
        ("*Name:|*Ward: / Ann|North / Bo|South", "row-1"),
        ("*Name: Ann|*Ward: North / Fee: 5|Due: May / Paid: no|By: Bo", None),
        ("Month|Loans / May|12 / June|1,500", "row-1"),
        ("*Day|*Staff / *1|*2 / Monday|Ann / Friday|Bo", "row-1"),
        ("*Ward|*Spent / North|much / *Total|*more", "row-1"),
        ("|2006|2007 / Income|17,542|17,900", "row-1-column-1"),
        ("*Table 1++ / *Ward|*Lead|*Deputy / North|Ann|Bo", "row-2"),
        ("*Ward|*Spending+ / |*Plan|*Actual / North|4|5 / South|6|7", "rows-1-2"),
        ("*Filed|19/09/2024 / *Accepted|04/10/2024 / *Committee|436", "column-1"),
        ("*Applicant+ / Name:|Ann / Ward:|North", "column-1"),
        pytest.param("*VEHICLES++ / 1|Brakes| / 2|Lights|", None, id="a section band"),
        pytest.param("*North+ / *Day|*Staff / Monday|Ann / *South+ / Friday|Bo", None, id="several sections"),
        pytest.param("*Name|*Date / Ann|today / *Ward|*Phone / North|none", None, id="a form's labels above fields"),
        pytest.param("*Name:|*Date: / Ward:|Phone:", None, id="a form's labels in its fields"),
        pytest.param("*Signature||*Date| / Name||| / Title|||", None, id="a form's labels beside its blanks"),
        pytest.param("Name|Ann / Born|1/2/1990 / Fee|$5", None, id="plain labels and values"),
        pytest.param("#Ann|#North / Bo|South / #Cy|#East / Di|West", None, id="stripes"),
        pytest.param("10|Is it locked?|Yes / 11|Is it lit?|No / 12|Is it dry?|No", None, id="a table that goes on"),
        pytest.param("*Ann|*North / *Bo|*South", None, id="all bold"),
    ],
)
def test_headers_are_taken_only_where_the_table_shows_them(table, expected):
    headers = clear_headers(rows_of(table))

    assert (headers and headers.name) == expected


@pytest.mark.parametrize("rule", UNCLEAR)
def test_every_choice_ends_the_question_and_is_quoted(rule):
    data = UNCLEAR[rule]
    (fix,) = examine(data).fixes.values()

    assert {"row-1", "column-1", "layout"} < {it.value for it in fix.choices}
    assert len(fix.table) == 4
    assert " | ".join(fix.table[0]) in replace(fix, value="row-1").reason
    for choice in fix.choices:
        mended = repaired(data, rule, choice.value)
        assert (findings(mended), questions(mended)) == ([], [])
    with pytest.raises(FileError, match="not one of the choices"):
        repaired(data, rule, "the top one")


def test_word_marks_a_caption_together_with_the_header_under_it():
    caption = [w.cell("Table 1", '<w:gridSpan w:val="2"/>')]
    data = w.document(w.table(caption, *([str(it) for it in row] for row in x.LOANS), first=""))

    assert xpath(repaired(data, "DOCX-E002"), "word/document.xml", "count(//w:tblHeader)") == 2


def test_word_gets_a_bookmark_for_a_header_column():
    mended = repaired(UNCLEAR["DOCX-E002"], "DOCX-E002", "column-1")

    assert xpath(mended, "word/document.xml", "//w:tr[1]/w:tc[1]//w:bookmarkStart/@w:name") == ["RowTitle_1"]


def test_a_note_under_the_data_stays_outside_the_table():
    mended = repaired(x.workbook(x.sheet([*x.LOANS, ["(1) Estimated."]])), "XLSX-E002")

    assert xpath(mended, "xl/tables/table1.xml", "@ref") == ["A1:B4"]


def test_a_header_of_two_rows_is_named_whole_and_leaves_the_next_range_reported():
    rows = [["Month", "Number"], [None, "of loans"], *x.LOANS[1:], [], [], [], *x.LOANS]
    data = x.workbook(x.sheet(rows))
    first, _ = examine(data).fixes.values()
    mended = xlsx.repair(data, [first])

    assert xpath(mended, "xl/workbook.xml", "//x:definedName/@name | //x:definedName/text()") == [
        "ColumnTitleRegion1.A1.B5.1",
        "'Loans'!$A$1:$A$2",
    ]
    assert [it.location for it in findings(mended)] == ["Sheet “Loans”, cells A9:B12"]


@pytest.mark.parametrize(
    ("rows", "name"),
    [
        ([[*x.LOANS[0], None, "Choose:"], *x.LOANS[1:]], "ColumnTitleRegion1.A1.B4.1"),
        ([*x.LOANS, ["All", "><x:f>SUBTOTAL(9,B2:B4)</x:f><x:v>36</x:v>"]], "ColumnTitleRegion1.A1.B5.1"),
    ],
    ids=["words beside it", "subtotals"],
)
def test_a_range_that_a_table_would_spoil_gets_a_name(rows, name):
    mended = repaired(x.workbook(x.sheet(rows)), "XLSX-E002")

    assert xpath(mended, "xl/workbook.xml", "//x:definedName/@name") == [name]
