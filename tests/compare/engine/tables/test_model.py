import pytest

from compare.engine.tables.model.columns import Derivation
from compare.engine.tables.model.figures import read_figure
from compare.engine.tables.model.periods import period_of
from compare.engine.tables.model.table import TableModel
from tests.support.narratives import grid_of

ACCOUNTS = """
Line (£000),2025,2026
Revenue,9100,10200
Cost of sales,(4800),(5700)
Gross profit,4300,4500
Staff,(1900),(2000)
Marketing,(2600),(2700)
Operating profit,(200),(200)
"""


def model_of(text):
    return TableModel(grid_of(text))


@pytest.mark.parametrize(
    ("rows", "totals"),
    [
        ("Housing,100\nHighways,200\nLibraries,50\nTotal expenditure,350", {3: True}),
        ("Housing,100\nHighways,200\nLibraries,50\nTotal expenditure,360", {3: False}),
        ("Housing,1013\nHighways,2207\nLibraries,518\nCouncil,3738", {3: True}),
        ("England,37384\nNorth,10131\nSouth,22072\nEast,5181", {0: True}),
        ("Ash,100\nBirch,200\nCedar,300", {}),
        ("Ash,100\nBirch,200\nTotal Fitness Ltd,40\nAll Saints,75", {}),
        ("A,10\nB,21\nTotal pay,31\nC,5\nD,7\nTotal other,12\nTotal,43", {2: True, 5: True, 6: True}),
        ("Over 65,40\nAll,75\nUnder 18,22", {}),
        ("Sales,900\nCosts,650\nProfit,250", {2: True}),
    ],
)
def test_totals_are_found_by_arithmetic_and_by_label(rows, totals):
    assert {at: it.adds_up for at, it in model_of(f"Name,Budget\n{rows}").totals.items()} == totals


def test_a_row_for_all_is_a_total_beside_rates_and_averages():
    assert list(model_of("School,Passed\nAsh,61%\nElm,70%\nAll schools,66%").totals) == [2]
    assert list(model_of("Team,Bills,Days to pay\nA,120,31\nB,205,22\nAll teams,325,25").totals) == [2]


def test_percentages_grades_and_codes_are_not_summed():
    model = model_of(
        "School,URN,Pupils,Attendance (%),Ofsted grade,Passed\nAsh,101,200,95.1,2,61%\nElm,102,310,96,1,70%"
    )
    assert [it.header for it in model.columns if it.summable] == ["Pupils"]


def test_a_variance_and_its_percentage_are_derived():
    model = model_of("Service,Budget,Outturn,Variance,Variance %\nA,200,230,-30,-15.0\nB,500,460,40,8.0")
    assert [it.derived for it in model.measures] == [
        None,
        None,
        Derivation("difference", (1, 2)),
        Derivation("ratio", (3, 1)),
    ]


def test_a_statement_has_a_scale_and_holds_costs_but_not_losses_as_negatives():
    model = model_of(ACCOUNTS)
    assert model.is_statement
    assert model.figures(2)[1] == (-5_700_000, 1000, "GBP")
    assert [row for row in range(6) if model.is_held_negative(row, 2)] == [1, 3, 4]


def test_a_figure_matches_at_the_precision_shown():
    assert read_figure("97%").matches(read_figure("97.1%"))
    assert not read_figure("97.0%").matches(read_figure("97.1%"))
    assert read_figure("£3.7m").matches(read_figure("3,726", "GBP", 1000))
    assert not read_figure("€3.7m").matches(read_figure("3,726", "GBP", 1000))


@pytest.mark.parametrize(
    ("cell", "period"),
    [("2024-25", "2024/25"), ("Mar-26", "March 2026"), ("Q3 FY25", "Q3 2025"), ("2025-04", "April 2025")],
)
def test_periods_are_read_as_headers_write_them(cell, period):
    assert str(period_of(cell)) == period
