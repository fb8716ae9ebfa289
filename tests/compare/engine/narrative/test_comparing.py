import msgspec
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from compare.engine.narrative.comparing import compare_narratives, redline
from compare.engine.narrative.words import word_spans
from tests.support.narratives import prose, read, texts

A, B, C, D = (
    "The board met twice during the year.",
    "Our suppliers deliver within ten days.",
    "Every shop now accepts cards.",
    "Training continues at both sites.",
)
QUICK = settings(derandomize=True, database=None, deadline=None)


def compared(before, after, **options):
    return compare_narratives(prose(*before), prose(*after, file_id="t1"), **options)


def counts(comparison):
    return {kind: count for kind, count in msgspec.to_builtins(comparison.counts).items() if count}


def side(spans, without):
    return "".join(span.text for span in spans if span.change != without)


def test_added_removed_changed_and_moved_passages_are_told_apart():
    comparison = compared([A, B, C, D, "Parking is free."], [B.replace("deliver", "ship"), C, D, A, "We won a prize."])
    assert counts(comparison) == {"added": 1, "removed": 1, "changed": 1, "moved": 1}
    moved = next(change for change in comparison.changes if change.change == "moved")
    assert [(it.file_id, it.paragraph) for it in (moved.before, moved.after)] == [("s1", 1), ("t1", 4)]


def test_a_passage_that_moved_and_changed_is_one_change():
    (change,) = compared([A, B, C, D], [B, C, D, A.replace("twice", "once")]).changes
    assert (change.change, change.moved) == ("changed", True)


@pytest.mark.parametrize(
    ("before", "after", "signals"),
    [
        ("The fee is $1,200.50 a month.", "The fee is $1,200.05 a month.", ["number"]),
        ("Margins moved by -5% overall.", "Margins moved by 5% overall.", ["number"]),
        ("It cost 3 million in all.", "It cost 3 billion in all.", ["number"]),
        ("It is due on 3 March 2026.", "It is due on 3 April 2026.", ["date"]),
        ("The seller is liable for it.", "The seller isn't liable for it.", ["negation"]),
        ("The seller is liable for it.", "The buyer is liable for it.", []),
    ],
)
def test_numbers_dates_and_negations_are_flagged(before, after, signals):
    assert [change.signals for change in compared([before], [after]).changes] == [signals]


def test_flagged_changes_come_first_and_a_number_changes_whole():
    first, second = compared([C, "We sold 1,240 units."], [C.replace("now", "also"), "We sold 1,280 units."]).changes
    assert [span.text for span in first.spans] == ["We sold ", "1,240", "1,280", " units."]
    assert second.signals == []


def test_layout_is_no_change(tmp_path):
    markdown = read(tmp_path / "a.md", f'# Plans\n\n{A}\n{B}\n\n1. It\'s "done"\n2. {C}\n')
    page = read(tmp_path / "a.html", f"<h1>Plans</h1><p>{A}<p>{B}<ul><li>It’s&nbsp;“done”<li>{C}</ul>")
    assert compare_narratives(markdown, page).changes == []


def test_a_repeated_passage_that_is_dropped_once_is_one_removal():
    assert counts(compared([A, B, A, C, A], [A, B, C, A])) == {"removed": 1}


def test_a_focus_keeps_the_changes_that_mention_it_or_stand_under_it():
    before, after = ["# Terms", A, "# Shops", C], ["# Terms", A, B, "# Shops", C, D]
    assert [side(it.spans, "removed") for it in compared(before, after, focus=["suppliers"]).changes] == [B]
    assert [side(it.spans, "removed") for it in compared(before, after, focus=["shops"]).changes] == [D]


def test_a_long_document_in_which_every_sentence_changed_pairs_them_all():
    before = [f"Store {number} took {number * 3} orders." for number in range(400)]
    assert counts(compared(before, [text.replace("orders", "calls") for text in before])) == {"changed": 400}


sentences = st.lists(st.sampled_from(["Sales", "rose", "12", "not", "Costs"]), min_size=1, max_size=7).map(
    lambda words: f"We {' '.join(words)} today."
)


@QUICK
@given(st.lists(sentences, min_size=1, max_size=12), st.lists(sentences, min_size=1, max_size=12))
def test_the_redline_gives_back_both_documents(before, after):
    rows = redline(prose(*before), prose(*after))
    assert [side(it.spans, "added") for it in rows if it.change not in ("added", "moved-to")] == texts(prose(*before))
    assert [side(it.spans, "removed") for it in rows if it.change not in ("removed", "moved-from")] == after
    assert bool(compared(before, after).changes) == (before != after)


@QUICK
@given(st.text("ab 1,.$%'"), st.text("ab 1,.$%'"))
def test_the_word_spans_give_back_both_texts(before, after):
    spans = word_spans(before, after)
    assert (side(spans, "added"), side(spans, "removed")) == (before, after)
