"""A report's table against its data."""

import pytest

from tests.compare.files import compared, counts

DATA = (
    "Service,Budget (£000),Actual (£000),Collected\n"
    "Housing,6340,7050,97.1%\nHighways,9840,9350,94.7%\nChildren's Services,2140,2100,98.5%\nTotal,18320,18500,96.2%\n"
)


def checked(table, data=DATA, swapped=False, **options):
    header, *rows = table.split(";")
    report = "\n".join([header, "|".join("---" for _ in header.split("|")), *rows])
    files = [(report, "a.md"), (data, "b.csv")][:: -1 if swapped else 1]
    return compared(files[0][0], files[1][0], (files[0][1], files[1][1]), **options)[1]


def outcome(target):
    return "differs" if target.comparison.differs else target.status


CASES = {
    "rounded": ("Service|Collected;Housing|97%;Highways|95%", "completed"),
    "wrongly rounded": ("Service|Collected;Housing|97%;Highways|94%", "differs"),
    "more precise": ("Service|Collected;Housing|97.14%;Highways|94.7%", "differs"),
    "in millions": ("Service|Budget (£m);Housing|6.3;Highways|9.8", "completed"),
    "wrong in millions": ("Service|Budget (£m);Housing|6.4;Highways|9.8", "differs"),
    "thousands called millions": ("Service|Budget (£m);Housing|6,340;Highways|9,840", "differs"),
    "units in the cells": ("Service|Budget;Housing|£6.3m;Highways|£9,840,000", "completed"),
    "no scale stated": ("Service|Budget;Housing|6,340;Highways|9,840", "completed"),
    "a note's mark": ("Service|Budget (£000);Housing|6,340¹;Highways|9,840", "completed"),
    "another style": ("Service|Budget (£000);HOUSING|6,340;Children’s services|2,140", "completed"),
    "a row that the data lacks": ("Service|Budget (£000);Housing|6,340;Highways|9,840;Parks|5", "differs"),
    "a total of the rows shown": ("Service|Budget (£m);Housing|6.3;Highways|9.8;Total|16.2", "completed"),
    "a total of the rounded rows": ("Service|Budget (£m);Housing|6.3;Highways|9.8;Total|16.1", "completed"),
    "the total of all the data": ("Service|Budget (£m);Housing|6.3;Highways|9.8;Total|18.3", "completed"),
    "a wrong total": ("Service|Budget (£000);Housing|6,340;Highways|9,840;Total|16,181", "differs"),
    "a total by another name": (
        "Service|Budget (£000);Housing|6,340;Highways|9,840;Total spending|16,180",
        "completed",
    ),
    "a wrong overall rate": ("Service|Collected;Housing|97%;Highways|95%;Total|91%", "differs"),
    "another column's figures": ("Service|Actual (£000);Housing|6,340;Highways|9,840", "differs"),
    "wrong under another heading": ("Service|Budget (£000)|Spend;Housing|6,340|11;Highways|9,840|22", "partial"),
    "only another heading": ("Service|Spend;Housing|11;Highways|22", "partial"),
    "right under another heading": ("Service|Outturn (£m);Housing|7.1;Highways|9.4", "partial"),
    "a derived column": (
        "Service|Budget (£000)|Actual (£000)|Variance (£000);Housing|6,340|7,050|710;Highways|9,840|9,350|(490)",
        "completed",
    ),
    "nothing like the data": ("Planet|Moons;Mars|2;Earth|1", "partial"),
}


@pytest.mark.parametrize("swapped", [False, True], ids=["report first", "data first"])
@pytest.mark.parametrize("case", CASES)
def test_a_reports_table_is_held_to_what_it_says(case, swapped):
    table, expected = CASES[case]
    target = checked(table, swapped=swapped)
    assert outcome(target) == expected, (target.error, target.comparison.conclusions)


def test_an_extract_adds_no_rows_and_says_how_much_was_checked():
    target = checked("Service|Budget (£m);Housing|6.3;Highways|9.8;Total|16.2")
    assert (counts(target.comparison), target.comparison.columns.added) == ((0, 0, 0), [])
    assert target.headline == "No contradiction. Checked 3 of 3 table figures."


def test_a_dash_stands_for_an_empty_cell():
    data = "Service,Grant\nHousing,\nHighways,40\nParks,7\n"
    assert outcome(checked("Service|Grant;Housing|–;Highways|40", data)) == "completed"
    assert outcome(checked("Service|Grant;Housing|–;Highways|–;Parks|7", data)) == "differs"


def test_a_wrong_total_is_named_with_the_right_one():
    target = checked("Service|Budget (£m);Housing|6.3;Highways|9.8;Total|19.9")
    assert "Table 1: The row “Total” gives 19.9 for “Budget (£m)”, where the data gives 16.2." in [
        it.text for it in target.comparison.conclusions
    ]


@pytest.mark.parametrize("option", ["mapping", "glossary"])
def test_another_heading_can_be_named(option):
    named = {option: {"Outturn (£m)": "Actual (£000)"}}
    assert outcome(checked("Service|Outturn (£m);Housing|7.1;Highways|9.4", **named)) == "completed"
    assert outcome(checked("Service|Outturn (£m);Housing|6.3;Highways|9.8", **named)) == "differs"


def test_a_report_of_which_nothing_could_be_checked_cannot_be_told():
    _, target = compared("The weather was fine on 12 days.", DATA, ("a.txt", "b.csv"))
    assert (target.status, target.error) == ("partial", "Nothing in the document could be checked against the data.")


STATEMENT = (
    "Line,Budget,Actual,Variance\n,£'000,£'000,£'000\nFees,2450,2688,238\nGrants,3100,2960,-140\n"
    "Total income,5550,5648,98\nStaff,-4600,-4842,-242\nPremises,-850,-764,86\nTransport,-620,-655,-35\n"
    "Total expenditure,-6070,-6261,-191\nNet result,-520,-613,-93\n"
)
SIGNS = {
    "costs without their sign": ("Line|Actual £m;Fees|2.69;Staff|4.84;Premises|0.76", "completed"),
    "costs in brackets": ("Line|Actual £m;Fees|2.69;Staff|(4.84);Premises|(0.76)", "completed"),
    "a row of units": ("Line|Budget|Actual;||£m|£m;Staff|4.60|4.84;Premises|0.85|0.76", "completed"),
    "an overspend as a positive": ("Line|Variance £000;Fees|238;Staff|242;Premises|(86)", "completed"),
    "a total of the costs shown": ("Line|Actual £m;Staff|4.84;Premises|0.76;Total|5.61", "completed"),
    "a wrong cost": ("Line|Actual £m;Staff|4.84;Premises|0.86;Transport|0.66", "differs"),
    "one cost with the other sign": ("Line|Actual £m;Staff|4.84;Premises|(0.76);Transport|0.66", "differs"),
    "a deficit as a surplus": ("Line|Actual £m;Staff|4.84;Premises|0.76;Net result|0.61", "differs"),
    "income as a cost": ("Line|Actual £m;Fees|(2.69);Staff|4.84;Premises|0.76", "differs"),
}


@pytest.mark.parametrize("case", SIGNS)
def test_a_report_may_show_costs_that_the_data_holds_as_negatives(case):
    table, expected = SIGNS[case]
    target = checked(table, STATEMENT)
    assert outcome(target) == expected, (target.error, target.comparison.conclusions, target.comparison.doubts)


def test_only_the_rows_shown_are_counted_when_the_data_is_the_source():
    assert checked("Service|Budget (£m);Housing|6.3;Highways|9.8", swapped=True).comparison.rows.unchanged == 2
