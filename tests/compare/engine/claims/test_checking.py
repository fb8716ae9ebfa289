import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from compare.engine.claims.checking import check_claims
from tests.support.narratives import claims_on, grid_of, prose, verdict_on

TABLE = """
Depot,Turnover 2023 (GBP thousands),Turnover 2024 (GBP thousands),Vans
Hull,400,500,7
York,900,810,12
Bath,200,290,3
Total,1500,1600,22
"""
GRID = grid_of(TABLE)
QUICK = settings(derandomize=True, database=None, deadline=None)


def test_a_claim_gives_its_sentence_cells_and_arithmetic():
    (claim,) = claims_on("Hull's turnover grew 25% in 2024.", GRID)
    assert (claim.verdict, claim.level) == ("agrees", "aggregate")
    assert claim.arithmetic == "(500,000 − 400,000) ÷ 400,000 = 25%"
    assert [(it.file_id, it.place) for it in claim.citations] == [
        ("s1", "paragraph 1"),
        ("t1", "sales!C2"),
        ("t1", "sales!B2"),
    ]


def test_a_total_row_is_not_added_to_its_own_rows():
    (claim,) = claims_on("We have 44 vans in total.", GRID)
    assert (claim.verdict, claim.reason, claim.citations[1].cell) == ("contradicts", "Vans for Total is 22.", "D5")


def test_a_contradiction_says_what_the_cell_holds():
    (claim,) = claims_on("Hull has 12 vans.", GRID)
    assert (claim.level, claim.reason) == ("row", "Vans for Hull is 7.")


def test_a_sentence_may_make_several_claims():
    claims = claims_on("Hull had turnover of £500k in 2024, York has 20 vans, and morale rose 5%.", GRID)
    assert [claim.verdict for claim in claims] == ["agrees", "contradicts", "unverifiable"]
    assert (claims[2].level, [it.file_id for it in claims[2].citations]) == ("narrative", ["s1"])


def test_prose_that_claims_nothing_yields_nothing():
    check = check_claims(prose("# 3 Turnover in Hull", "We thank our drivers."), [GRID])
    assert check.claims == []
    assert "no claim" in check.conclusions[0].text


def test_a_glossary_links_a_term_that_was_unknown():
    sentence = "York's gross billings were £810,000 in 2024."
    assert claims_on("York's billings were £810,000 in 2024.", GRID)[0].terms == ["billings"]
    assert verdict_on(sentence, GRID) == "unverifiable"
    assert verdict_on(sentence, GRID, glossary={"gross billings": "Turnover"}) == "agrees"
    assert verdict_on(sentence, GRID, glossary={"gross billings": "Turnover 2023 (GBP thousands)"}) == "agrees"


def test_a_glossary_overrides_the_checkers_own_link():
    grid = grid_of("Depot,Revenue,Orders\nHull,900,40\nYork,700,30")
    assert verdict_on("Hull had 40 sales.", grid) == "unverifiable"
    assert verdict_on("Hull had 40 sales.", grid, glossary={"sales": "Orders"}) == "agrees"


@pytest.mark.parametrize(
    "sentence",
    ["We have 22 vans.", "York has the most vans.", "There are three depots.", "Hull has a third of the vans."],
)
def test_a_partly_read_table_settles_no_total_count_or_extreme(sentence):
    (claim,) = claims_on(sentence, grid_of(TABLE, complete=False))
    assert claim.verdict == "unverifiable"
    assert "only in part" in claim.reason


def test_a_partly_read_table_still_bears_out_a_row():
    assert verdict_on("Hull has 7 vans.", grid_of(TABLE, complete=False)) == "agrees"


def test_a_cell_without_a_number_settles_no_total():
    table = TABLE.replace(",3\n", ",#REF!\n").replace("Total,1500,1600,22", "")
    (claim,) = claims_on("We have 19 vans.", grid_of(table, unreadable={(2, 3)}))
    assert (claim.verdict, claim.reason) == ("unverifiable", "sales!D4 holds no number.")


def test_a_total_row_that_is_at_odds_with_its_rows_is_pointed_out():
    (claim,) = claims_on("We have 25 vans.", grid_of(TABLE.replace(",22", ",25")))
    assert (claim.verdict, claim.reason) == (
        "unverifiable",
        "The table's total does not match its own rows.",
    )


def test_a_sentence_under_a_rows_heading_is_not_held_against_the_total():
    (claim,) = check_claims(prose("# Hull", "Turnover came to £450,000 in 2024."), [GRID]).claims
    assert claim.verdict == "unverifiable"


def test_the_sheet_that_fits_is_used_and_two_that_disagree_settle_nothing():
    other = grid_of("Depot,Drivers\nHull,9\nYork,14", name="staff")
    assert claims_on("Hull has 9 drivers.", GRID, other)[0].citations[1].sheet == "staff"
    assert verdict_on("Hull has 7 vans.", GRID, grid_of(TABLE.replace(",7", ",8"), name="old")) == "unverifiable"


def test_decimal_commas_and_days_first_are_read_as_the_table_says():
    table = 'Order,Amount (EUR),Due date\nA1,"1.234,50",03/04/2026\nA2,"80,00",05/04/2026'
    grid = grid_of(table, decimal_commas={1}, day_first={2: True})
    assert verdict_on("The amount for A1 is €1,234.50.", grid) == "agrees"
    assert verdict_on("A1 is due on 3 April 2026.", grid) == "agrees"
    assert verdict_on("A1 is due on 3 April 2026.", grid_of(table)) == "unverifiable"


def test_a_focus_keeps_the_claims_about_its_words_or_columns():
    narrative = prose("Hull has 7 vans.", "York's sales fell in 2024.")
    assert [it.sentence for it in check_claims(narrative, [GRID], focus=["turnover"]).claims] == [
        "York's sales fell in 2024."
    ]


@QUICK
@given(st.integers(1_100_000, 900_000_000), st.sampled_from([-2, 2, 7]))
def test_a_rounded_figure_agrees_and_one_that_is_off_does_not(revenue, tenths_off):
    grid, millions = grid_of(f"Depot,Revenue\nHull,{revenue}\nYork,5000000"), round(revenue / 1e6, 1)
    assert verdict_on(f"Hull's revenue was ${millions:.1f} million.", grid) == "agrees"
    assert verdict_on(f"Hull's revenue was ${millions + tenths_off / 10:.1f} million.", grid) == "contradicts"


WORDS = (
    "Hull York depots turnover vans rose fell from to by of and , ( ) not all no only the most more than in 2023 2024 "
    "Q1 7 0 $0 25% £1.6m half twice total average respectively between second ² with up each year"
)


@settings(QUICK, max_examples=400)
@given(st.lists(st.sampled_from(WORDS.split()), min_size=1, max_size=12))
def test_whatever_is_said_a_verdict_cites_cells_and_only_a_verdict_does(words):
    for claim in claims_on(" ".join(words), GRID):
        cites_cells = any(citation.cell for citation in claim.citations)
        assert cites_cells == (claim.verdict != "unverifiable") == (claim.level != "narrative")


def test_an_undecided_figure_suggests_cells_with_their_verdict_and_the_word_to_learn():
    (claim,) = claims_on("York's billings fell by 10% in 2024.", GRID)
    first = claim.suggestions[0]
    assert (claim.verdict, claim.sentence[slice(*claim.span)]) == ("unverifiable", "10%")
    assert (first.verdict, first.arithmetic) == ("agrees", "(810,000 − 900,000) ÷ 900,000 = −10%")
    assert (first.term, first.meaning) == ("billings", "Turnover 2024 (GBP thousands)")
    assert (
        verdict_on("Hull's billings fell by 10% in 2024.", GRID, glossary={first.term: first.meaning}) == "contradicts"
    )


def test_a_glossary_term_may_mean_a_row():
    sentence = "Humberside had turnover of £500,000 in 2024."
    first = claims_on(sentence, GRID)[0].suggestions[0]
    assert (first.term, first.meaning) == ("humberside", "Hull")
    assert verdict_on(sentence, GRID, glossary={"humberside": "Hull"}) == "agrees"


def test_a_matching_figure_beside_an_unknown_word_is_only_suggested_until_the_word_is_learnt():
    grid, sentence = grid_of("Site,Gas (kWh)\nMill,41327\nYard,52914"), "Mill burned 41,327 kWh of gas."
    (claim,) = claims_on(sentence, grid)
    first = claim.suggestions[0]
    assert (claim.verdict, first.verdict, first.term) == ("unverifiable", "agrees", "burned")
    assert verdict_on(sentence, grid, glossary={first.term: first.meaning}) == "agrees"


def test_a_sentence_that_is_said_twice_makes_claims_that_can_be_told_apart():
    assert len({it.id for it in check_claims(prose("Hull has 7 vans.", "Hull has 7 vans."), [GRID]).claims}) == 2


def test_a_month_of_dated_rows_is_set_against_the_whole_month_before():
    grid = grid_of("Date,Sales\n2025-02-03,10\n2025-02-11,30\n2025-02-20,60\n2025-03-04,70\n2025-03-19,50")
    assert claims_on("Sales rose 20% in March 2025.", grid)[0].arithmetic == "(120 − 100) ÷ 100 = 20%"


def test_a_column_may_be_named_like_a_change():
    grid = grid_of("Ward,Admissions 2024,Admissions 2025,Falls\nAsh,310,290,9\nElm,280,305,14")
    assert verdict_on("Ash recorded nine falls, and its admissions fell by 20 in 2025.", grid) == "agrees"
