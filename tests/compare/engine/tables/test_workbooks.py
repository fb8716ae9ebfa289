import io
import zipfile
from datetime import date, datetime
from pathlib import Path

import pytest

from tests.compare.files import SALES, SALES_ROWS, compared, counts, diff, edits, xlsx

NAMES = ("a.csv", "b.xlsx")
BOTH = ("a.xlsx", "b.xlsx")
# stock.xls and stock.ods are this table as LibreOffice saves it, with =1/0 in D3, from row 2 and column B on.
STOCK = "zip,share,ratio,due\n00123,0.125,#DIV/0!,2026-03-25\n10115,0.5,2.5,2026-03-04 14:30\n"


def patched(workbook, old, new):
    output = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(workbook)) as source, zipfile.ZipFile(output, "w") as copy:
        for name in source.namelist():
            copy.writestr(name, source.read(name).replace(old, new))
    return output.getvalue()


def test_a_csv_equals_the_workbook_that_it_was_exported_from():
    rows = [
        ["Stock"],
        [],
        ["zip", "price", "share", "shipped", "seen", "paid"],
        [123, 0.1 + 0.2, 0.125, date(2026, 3, 25), datetime(2026, 3, 4, 14, 30), True],
        ["04109", 80, 1 / 3, None, None, False],
    ]
    text = (
        "zip,price,share,shipped,seen,paid\n00123,0.30,12.5%,25/03/2026,2026-03-04T14:30:00,true\n"
        "04109,80.00,0.3333333333333333,,,false\n"
    )
    found = diff(text, xlsx({"A4": "00000", "C4": "0.0%"}, Stock=rows), NAMES)
    assert (found.differs, found.rows.unchanged) == (False, 2)


def test_a_changed_cell_is_cited_by_sheet_and_address():
    found = diff(SALES.replace("760", "700"), xlsx(Sales=[[None, *row] for row in SALES_ROWS]), NAMES)
    assert edits(found) == [("revenue", "700", "760")]
    assert [it.place for it in found.conclusions[1].citations] == ["a.csv!B3", "Sales!C3"]


def test_a_long_number_loses_no_digit():
    workbook = patched(xlsx(S=[["name", "card"], ["ash", 777]]), b">777<", b">12345678901234567891<")
    assert not diff("name,card\nash,12345678901234567891\n", workbook, NAMES).differs


def test_an_error_cell_is_reported_and_is_not_empty():
    _, target = compared("id,cost\n1,\n2,4\n", xlsx(S=[["id", "cost"], [1, "#DIV/0!"], [2, 4]]), NAMES)
    assert edits(target.comparison) == [("cost", "", "#DIV/0!")]
    assert target.warnings == ["“cost” has 1 error cell, the first #DIV/0! in B2."]
    assert not target.comparison.tables[0].totals[0].complete


def test_an_uncached_formula_makes_the_file_partial():
    workbook = xlsx(S=[["id", "cost"], [1, "=1+1"]])
    _, target = compared(workbook, workbook, BOTH)
    assert target.status == "partial" and "1 formula with no saved result, the first in B2" in target.error
    assert edits(diff("id,cost\n1,\n", workbook, NAMES)) == [("cost", "", "#UNCALCULATED =1+1")]


@pytest.mark.parametrize("name", ["stock.xls", "stock.ods"])
def test_older_and_open_formats_read_alike(name):
    _, target = compared(STOCK, Path(__file__).with_name(name).read_bytes(), ("a.csv", name))
    assert (target.comparison.differs, target.comparison.rows.unchanged) == (False, 2)
    assert target.warnings == ["“ratio” has 1 error cell, the first #DIV/0! in D3."]


@pytest.mark.parametrize("name", ["b.xlsx", "b.xls", "b.ods"])
@pytest.mark.parametrize("content", [SALES, b"PK\x03\x04cut", b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1cut"])
def test_what_is_no_workbook_fails_with_a_cause(name, content):
    _, target = compared(SALES, content, ("a.csv", name))
    assert target.status == "failed" and target.error.startswith("The file is")


def test_sheets_are_matched_when_reordered_or_renamed():
    staff, costs = [["id", "name"], [1, "Ann"]], [["item", "cost"], ["Rent", 9]]
    found = diff(
        xlsx(Sales=SALES_ROWS, Staff=staff, Costs=costs),
        xlsx(People=[*staff, [2, "Bo"]], Sales=SALES_ROWS, Notes=[["topic"], ["Plans"]]),
        BOTH,
    )
    assert [(it.source.sheet, it.target.sheet) for it in found.tables] == [("Sales", "Sales"), ("Staff", "People")]
    assert counts(found) == (1, 0, 0)
    assert [it.text for it in found.conclusions[-2:]] == [
        "The sheet “Costs”, with 1 row, was removed.",
        "The sheet “Notes”, with 1 row, was added.",
    ]


def test_a_csv_finds_its_sheet_and_the_others_are_named():
    found = diff(SALES, xlsx(About=[["topic", "text"], ["a", "b"]], Sales=SALES_ROWS), NAMES)
    assert (found.differs, found.tables[0].target.sheet) == (False, "Sales")
    assert "“About”, with 1 row, has no counterpart" in found.conclusions[-1].text


def test_a_named_key_serves_the_sheets_that_have_it():
    workbook = xlsx(Sales=SALES_ROWS, Staff=[["id", "name"], [1, "Ann"]])
    found = diff(workbook, workbook, BOTH, key=["region"])
    assert [(it.rows.key, it.rows.key_origin) for it in found.tables] == [(["region"], "given"), (["id"], "inferred")]
