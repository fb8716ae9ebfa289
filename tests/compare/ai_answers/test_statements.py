import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from compare.ai_answers.pieces import Piece
from compare.ai_answers.statements import checked

TEXTS = ["Revenue rose to 1,240.50.", "Weight [kg] was added.", "2 rows changed."]
PIECES = [
    Piece(id=f"E{n}", role="target", file_id="f2v1", file_name="b.csv", level="row", text=text)
    for n, text in enumerate(TEXTS, start=1)
]


@pytest.mark.parametrize(
    ("answer", "text", "cited", "dropped"),
    [
        ("- **Revenue** rose [E1], [E9].", "Revenue rose.", ["E1"], 1),
        ("1. It rose (E1, E3)", "It rose", ["E1", "E3"], 0),
        ("It rose.\n[E1-E3]", "It rose.", ["E1", "E2", "E3"], 0),
        ("It rose [Sales!B4] [report](https://made-up.example).", "It rose.", [], 2),
        ("Weight [kg] is new [E2]", "Weight [kg] is new", ["E2"], 0),
        ("It rose [E0] [E3–E999999]", "It rose", ["E3"], 2),
    ],
)
def test_a_citation_that_is_not_in_the_evidence_is_dropped(answer, text, cited, dropped):
    result = checked(answer, PIECES, 0)
    [statement] = result.statements
    assert (statement.text, [it.id for it in statement.evidence], result.dropped_citations) == (text, cited, dropped)


def test_a_figure_that_the_cited_pieces_lack_is_named():
    [statement] = checked("Revenue rose to 1240.5 in 2 rows, by 7% [E1]", PIECES, 0).statements
    assert statement.unbacked_figures == ["2", "7"]


@settings(derandomize=True, deadline=None)
@given(st.lists(st.sampled_from([*"[]()-,. \nE129a²٣", "[E1]", "[E7]", "**"])).map("".join))
def test_any_answer_cites_only_the_evidence(answer):
    for statement in checked(answer, PIECES, 0).statements:
        assert all(it in PIECES for it in statement.evidence)
        assert "[E7]" not in statement.text
