import pytest

from tests.compare.files import diff

TABLE = "item,cost,due\nash,1200,2026-03-25\nelm,300,2026-03-26\n"


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("Budget 2025", "Budget 2026"),
        ("Costs in the North", "Costs in the South"),
        ("Prices include VAT", "Prices do not include VAT"),
        ("Opening balance,-5", "Opening balance,5"),
        ("As at:,2026-03-31", "As at:,2026-04-30"),
    ],
)
def test_another_title_is_a_difference(old, new):
    found = diff(f"{old}\n\n{TABLE}", f"{new}\n\n{TABLE}")
    assert found.differs
    assert found.conclusions[-1].text.startswith("Above the table, the source says")
    assert [it.cell for it in found.conclusions[-1].citations] == ["A1", "A1"]


def test_another_note_is_a_difference():
    assert diff(f"{TABLE}\nNote: audited\n", f"{TABLE}\nNote: not audited\n").differs


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ('"Budget, 2025"', "BUDGET, 2025"),
        ("As at:,2026-03-31", "As at,31.03.2026"),
        ('"Includes £1,200 of grant"', "Includes £1,200 of grant"),
        ("Opening balance,1200", 'Opening balance,"1,200.00"'),
    ],
)
def test_a_title_in_another_spelling_is_the_same(old, new):
    found = diff(f"{old}\n\n{TABLE}", f"{new}\n\n{TABLE}")
    assert (found.differs, found.warnings) == (False, [])


def test_the_time_of_an_export_is_named_and_is_no_difference():
    found = diff(f"Stock\nExported 1 March\n\n{TABLE}", f"Stock\nExported 2 March\n\n{TABLE}")
    assert not found.differs and "only the target says “Exported 2 March”" in found.warnings[1]


@pytest.mark.parametrize(("total", "differs"), [(1500, False), (1700, True)])
def test_a_total_that_one_file_states_is_held_against_the_rows(total, differs):
    stated = f"{TABLE}Total,{total},\n"
    assert diff(TABLE, stated).differs == diff(stated, TABLE).differs == differs
