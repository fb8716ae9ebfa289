import re
from decimal import Decimal

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from compare.engine.options import Tolerance
from compare.engine.tables.values.cells import CANONICAL_PATTERN, TRUTH_VALUES, Equality, Spelling, canonical
from compare.engine.tables.values.numbers import read_number

PLAIN = Equality(Spelling(), Spelling())
SAME = [
    ("2.50", "2.5"),
    ("-0.0", "0"),
    (".5", "0.50"),
    ("1,234.50", "1234.5"),
    ("1.234,50", "1234.5"),
    ("1 234,5", "1'234.5"),
    ("12,34,567", "1234567"),
    ("($5.00)", "−5"),
    ("5.00-", "-$5"),
    ("EUR 5", "5 €"),
    ("12.5%", "0.125"),
    ("1.5E+3", "1500"),
    ("１２．５", "12.5"),
    ('="007"', "007"),
    (" Cafe\u0301 ", "Café"),
    ("TRUE", "true"),
    ("2026-03-25", "25.03.2026"),
    ("2026-03-25", "3/25/26"),
    ("2026-03-25", "Wednesday, March 25th, 2026"),
    ("2026-03-25", "25-Mar-26"),
    ("2026-03-25", "25. März 2026"),
    ("2026-03-25", "2026/03/25 00:00"),
    ("2026-03-25", "20260325"),
    ("2026-03-25", "46106"),
    ("2026-03-25T14:30:00Z", "2026-03-25 15:30+01:00"),
    ("25/03/2026 2:30 PM", "2026-03-25T14:30:00.000"),
    ("9:30", "09:30:00"),
]
DIFFERENT = [
    ("00123", "123"),
    ("12345678901234567890123", "12345678901234567890124"),
    ("9007199254740993", "9007199254740992"),
    ("0.1234567890123456789", "0.1234567890123456788"),
    ("1.23457E+17", "123456789012345678"),
    ("2310009E13", "23100090000000000000"),
    ("$5", "€5"),
    ("5%", "5"),
    ("", "0"),
    ("n/a", ""),
    ("ash", "Ash"),
    ("1.2.10", "2010-02-01"),
    ("2026-03-25", "2026-03-25 00:00:01"),
    ("2026-03-25", "46107"),
    ("2026-02-30", "2026-03-02"),
]


@pytest.mark.parametrize(("before", "after"), SAME)
def test_one_value_in_two_spellings_is_the_same(before, after):
    assert PLAIN.holds(before, after) and PLAIN.holds(after, before)


@pytest.mark.parametrize(("before", "after"), DIFFERENT)
def test_values_that_only_look_alike_differ(before, after):
    assert not PLAIN.holds(before, after) and not PLAIN.holds(after, before)


def test_the_same_text_differs_between_columns_that_spell_differently():
    equality = Equality(Spelling(), Spelling(decimal_comma=True, day_first=False))
    assert not equality.holds("1.234", "1.234")
    assert not equality.holds("03/04/2026", "03/04/2026")


@pytest.mark.parametrize(
    ("tolerance", "after", "same"),
    [("0.1", "200.1", True), ("0.1", "200.11", False), ("1%", "198", True), ("1%", "197", False)],
)
def test_a_tolerance_is_an_amount_or_a_share(tolerance, after, same):
    assert Equality(Spelling(), Spelling(), Tolerance.parse(tolerance)).holds("200", after) is same


@settings(derandomize=True, deadline=None)
@given(st.decimals(-(10**25), 10**25, places=4))
def test_a_number_survives_either_convention(value):
    english = f"{value:,f}"
    assert read_number(english).value == value
    assert read_number(english.translate(str.maketrans(".,", ",.")), True).value == Decimal(value)


@settings(derandomize=True, deadline=None, max_examples=120)
@given(
    st.text("0123456789-.,/:eETMarUSD$%() ", max_size=12)
    | st.from_regex(re.compile(CANONICAL_PATTERN, re.ASCII), fullmatch=True)
)
def test_what_sql_takes_for_canonical_is(text):
    form = canonical(text, Spelling())
    assert form == text or not re.fullmatch(CANONICAL_PATTERN, text) or text.lower() in TRUTH_VALUES
