"""Cells mean what they show, totals count once, and what cannot be told is said."""

from datetime import date, timedelta

import pytest

from compare.engine.tables import meaning
from tests.compare.files import compared, counts, diff, edits, xlsx

NAMES = ("a.csv", "b.xlsx")


@pytest.mark.parametrize(
    "table",
    ["tool,version\npump,3.10\ngate,2.5\n", "tool,build\npump,3.10\ngate,2.4.1\n", "code,n\n3.1,a\n3.10,b\n"],
    ids=["by its name", "by its values", "a key with both"],
)
def test_version_3_10_is_not_3_1(table):
    assert diff(table, table.replace("3.10", "3.1")).differs


def test_a_duration_is_the_same_with_its_seconds():
    workbook = xlsx({"B2": "[h]:mm"}, S=[["id", "worked"], [1, timedelta(hours=37.5)]])
    assert not diff("id,worked\n1,37:30\n", workbook, NAMES).differs
    assert diff("id,worked\n1,13:30\n", workbook, NAMES).differs


@pytest.mark.parametrize(("day", "code", "differs"), [(1, "mmm-yy", False), (31, "mmm-yy", False), (31, "d mmm", True)])
def test_a_month_is_the_date_cell_that_shows_it(day, code, differs):
    workbook = xlsx({"A2": code}, S=[["month", "sales"], [date(2026, 3, day), 5]])
    assert diff("month,sales\nMar-26,5\n", workbook, NAMES, key=["month"]).differs is differs


def test_a_month_as_a_heading_is_the_date_cell_that_shows_it():
    workbook = xlsx(S=[["area", date(2026, 3, 1), date(2026, 4, 1)], ["N", 1, 2], ["S", 3, 4]])
    assert not diff("area,Mar-26,Apr-26\nN,1,2\nS,3,4\n", workbook, NAMES).differs


def test_a_dash_among_amounts_is_zero():
    found = diff("item,cost\nash,-\nelm,£ –\noak,5\nyew,-\n", "item,cost\nash,0\nelm,0.00\noak,5\nyew,1\n")
    assert edits(found) == [("cost", "-", "1")] and found.tables[0].totals[0].complete


@pytest.mark.parametrize(
    ("name", "encoding"),
    [("Łukasz Żółć", "windows-1250"), ("Иван Петров", "windows-1251"), ("山田太郎", "shift-jis"), ("张伟", "gbk")],
)
def test_another_encoding_is_read_or_asked_for(name, encoding):
    text = f"id,name\n1,Ann\n2,{name}\n"
    _, target = compared(text, text.encode(encoding))
    if target.comparison:
        assert not target.comparison.differs and "was read as" in target.warnings[0]
    else:
        assert f"--encoding {encoding}" in target.error and target.asks == ["encoding"]
    _, target = compared(text, text.encode(encoding), encoding=encoding)
    assert (target.status, target.comparison.differs, target.warnings) == ("completed", False, [])


@pytest.mark.parametrize("word", ["£5", "Café", "Müller Größe", "€ – “so”", "Peña à São", "Ørsted Å"])
def test_a_change_in_windows_1252_is_a_change(word):
    _, target = compared("id,memo\n1,x\n", f"id,memo\n1,{word}\n".encode("cp1252"))
    assert edits(target.comparison) == [("memo", "x", word)]


def test_a_document_in_another_encoding_is_not_changed():
    _, target = compared("Żółć ma 5 lat.", "Żółć ma 5 lat.".encode("cp1250"), ("a.txt", "b.md"))
    assert target.asks == ["encoding"] or not target.comparison.differs


@pytest.mark.parametrize("day", ["2026-03-04", "2026-04-03"])
def test_a_date_that_nothing_settles_cannot_be_told(day):
    _, target = compared(f"id,due\n1,{day}\n", "id,due\n1,03/04/2026\n")
    assert (target.status, target.comparison.differs, target.asks) == ("partial", False, ["dates"])
    assert "--dates" in target.error and target.headline.startswith("Could not tell.")


def test_a_date_that_differs_either_way_is_a_change():
    assert counts(diff("id,due\n1,2026-09-09\n", "id,due\n1,03/04/2026\n")) == (0, 0, 1)


def test_a_file_settles_the_dates_of_its_next_version():
    _, target = compared("id,due\n1,03/04/2026\n2,03/25/2026\n", "id,due\n1,03/04/2026\n")
    assert (target.status, counts(target.comparison)) == ("completed", (0, 1, 0))


def test_a_thousandfold_number_is_not_read_in_the_way_that_matches():
    _, target = compared("id,qty\n1,1.234\n", 'id,qty\n1,"1,234"\n')
    assert (target.status, target.asks) == ("partial", ["decimal"])


@pytest.mark.parametrize("cells", [20_000, 0], ids=["small", "too large to model"])
def test_a_total_is_not_added_and_rates_and_grades_are_not_summed(cells, monkeypatch):
    monkeypatch.setattr(meaning, "MAX_MODELLED_CELLS", cells)
    table = "Service,Budget,Used,Grade\nHousing,100,9%,2\nRoads,200,8%,3\nBooks,50,7%,1\nTotal expenditure,350,8%,\n"
    assert [(it.column, it.before) for it in diff(table, table).tables[0].totals] == [("Budget", "350")]


def test_a_firm_called_total_is_added():
    table = "Supplier,Spend\nAsh,100\nElm,200\nTotal Fitness,40\n"
    assert diff(table, table).tables[0].totals[0].before == "340"


def test_a_result_says_how_much_was_checked():
    table = "id,qty,seen\n1,4,a\n2,5,b\n"
    assert compared(table, table, ignore=["seen"])[1].headline == (
        "No difference. Checked 2 of 2 rows and 2 of 3 columns."
    )


def test_each_sheet_can_have_its_own_key():
    workbook = xlsx(A=[["id", "name"], [1, "Ann"]], B=[["id", "name"], [1, "Bo"]], C=[["id", "name"], [1, "Cy"]])
    found = diff(workbook, workbook, ("a.xlsx", "b.xlsx"), sheet_keys={"A": ["name"], "B": ["id", "name"]})
    assert [it.rows.key for it in found.tables] == [["name"], ["id", "name"], ["id"]]
