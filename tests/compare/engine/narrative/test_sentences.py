import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from compare.engine.narrative.sentences import sentence_spans


def cut(text):
    return [text[start:end].strip() for start, end in sentence_spans(text)]


@pytest.mark.parametrize(
    "sentences",
    [
        ["Revenue was $1.2 million.", "Costs fell."],
        ["It rose in Q1.", "2025 was better."],
        ["Dr. Lund met J. Okafor at No. 5 St. James Street.", "Was it raining?", "No!"],
        ["U.S. Treasury yields rose, e.g. Series B.", "They fell in the U.K.", "The rest held."],
        ["She said “stop.”", "(We did.)", "eBay did not."],
        ["Acme Inc. sold approx. 5,000 units."],
        ["売上は増えた。", "費用は減った。"],
    ],
)
def test_a_paragraph_is_cut_only_where_a_sentence_ends(sentences):
    assert cut(" ".join(sentences)) == sentences


@settings(derandomize=True, database=None, deadline=None)
@given(st.text("aB1. !?\n“”()。"))
def test_the_sentences_make_up_the_paragraph(text):
    assert "".join(text[start:end] for start, end in sentence_spans(text)) == text
