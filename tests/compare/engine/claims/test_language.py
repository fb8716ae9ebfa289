import pytest

from compare.engine.claims.precision import bears_out
from compare.engine.claims.quantities import quantities_in
from compare.engine.tables.model.periods import period_of


def quantity(text):
    [(start, end, found)] = quantities_in(text)
    assert (start, end) == (0, len(text))
    return found


@pytest.mark.parametrize(
    ("text", "value", "unit"),
    [
        ("US$1.2bn", 1.2e9, "$"),
        ("12 500 euros", 12500, "EUR"),
        ("−3.5 per cent", -3.5, "%"),
        ("40 basis points", 0.4, "points"),
        ("two hundred and forty-five", 245, None),
        ("half a million", 500_000, None),
        ("three quarters", 75, "%"),
    ],
)
def test_a_quantity_has_its_value_and_unit(text, value, unit):
    assert (quantity(text).value, quantity(text).unit) == (pytest.approx(value), unit)


@pytest.mark.parametrize(
    ("text", "right", "in_doubt", "wrong"),
    [
        ("1.2M", [1_150_000, 1_250_000], [], [1_149_000, 1_251_000]),
        ("$1 million", [1_040_000], [1_400_000], [1_600_000]),
        ("40", [40], [], [41]),
        ("1,200", [1200], [1240], [1260]),
        ("about 500", [480, 540], [570], [600]),
        ("nearly 100", [95], [85, 101], [70, 105]),
        ("more than 10", [11], [], [10]),
        ("10 or fewer", [10], [], [11]),
        ("about 98.2%", [98.3], [97.2], [80]),
    ],
)
def test_between_right_and_wrong_there_is_no_verdict(text, right, in_doubt, wrong):
    expected = dict.fromkeys(right, True) | dict.fromkeys(in_doubt) | dict.fromkeys(wrong, False)
    assert {actual: bears_out(quantity(text), actual) for actual in expected} == expected


@pytest.mark.parametrize(
    ("period", "spellings"),
    [
        ("Q1 2025", ["2025-Q1", "Q1 FY25", "first quarter of 2025", "Q1 '25"]),
        ("March 2025", ["2025-03", "Mar-25", "Mar 2025"]),
        ("13 March 2025", ["2025-03-13", "13/03/2025", "03/13/2025", "13.03.2025", "March 13th, 2025"]),
        ("None", ["03/04/2025", "Marchant"]),
    ],
)
def test_a_period_is_the_same_in_any_spelling(period, spellings):
    assert {str(period_of(spelling)) for spelling in spellings} == {period}
