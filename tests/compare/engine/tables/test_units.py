"""Units and scales that stand outside a table's cells."""

import pytest

from tests.compare.files import compared

ROWS = "Housing,6340,7050\nHighways,9840,9350\nParks,120,131\n"


def below_header(*units):
    return "Service,Budget,Actual\n" + "".join(f",{it},{it}\n" for it in units) + ROWS


def in_title(unit):
    return f"Outturn ({unit})\nService,Budget,Actual\n{ROWS}"


def verdicts(sentence, table):
    return [it.verdict for it in compared(sentence, table, ("a.md", "b.csv"))[1].comparison.claims]


@pytest.mark.parametrize("rows", [["£000"], ["£'000"], ["£000s"], ["2025/26 £k"], ["2025/26", "£000"]], ids=" ".join)
def test_a_row_of_units_gives_the_scale(rows):
    assert verdicts("Housing overspent by £710,000.", below_header(*rows)) == ["agrees"]


def test_a_table_that_does_not_state_its_thousands_contradicts_nothing():
    assert verdicts("Housing overspent by £710,000.", below_header()) == ["unverifiable"]


@pytest.mark.parametrize("written", [below_header, in_title])
@pytest.mark.parametrize(("other", "differs"), [("£m", True), ("€000", True), ("£'000", False)])
def test_the_same_cells_in_another_unit_differ(written, other, differs):
    assert compared(written("£000"), written(other), ("a.csv", "b.csv"))[1].comparison.differs == differs


@pytest.mark.parametrize("amount", ["£100", "£2025", "0", "5%"])
def test_amounts_with_no_label_are_a_row(amount):
    assert compared(below_header(), below_header(amount), ("a.csv", "b.csv"))[1].comparison.differs


@pytest.mark.parametrize(
    "below",
    ["\nNote: includes £{},000 of grant\n", "Subtotal,16300,165{}\nTotal,16300,16531\n"],
    ids=["note", "subtotal"],
)
def test_a_figure_below_the_table_is_compared(below):
    old, new = (below_header() + below.format(it) for it in (31, 90))
    assert [compared(old, it, ("a.csv", "b.csv"))[1].comparison.differs for it in (old, new)] == [False, True]


@pytest.mark.parametrize(("year", "status"), [("2024/25", "completed"), ("2025/26", "partial")])
def test_a_reports_column_is_not_taken_for_another_years(year, status):
    report = f"Service|Budget {year}\n-|-\nHousing|6340\nHighways|9840\n"
    assert compared(f"Outturn 2024/25\n{below_header()}", report, ("a.csv", "b.md"))[1].status == status
