import re
from itertools import count

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from audits.engine.markup.dialects import dialect_named
from audits.engine.markup.pieces import Arm, Choice, Generated, every_piece
from audits.engine.markup.unknowns import may_equal, unknown_text
from audits.engine.markup.variants import variants_of
from audits.engine.source import Span
from audits.engine.workspace import ProjectFiles, Workspace

numbers = count()


def text(words):
    return Generated(words, Span("a", next(numbers), 0))


def when(condition, words):
    return Choice([Arm(condition, [text(words)])], Span("a", next(numbers), 0))


def outputs(*pieces):
    return {variant.text for variant in variants_of(pieces)}


conditions = st.sampled_from(["a", "!a", "b", "a && b", "not b or c", "k == 1", "k == 2", "k != 1"])
marks = st.builds(lambda: text(f"[{next(numbers)}]"))
templates = st.recursive(
    st.lists(marks, max_size=2),
    lambda inner: st.lists(
        marks
        | st.builds(
            Choice, st.lists(st.builds(Arm, conditions, inner), min_size=1, max_size=3), st.just(Span("a", 0, 0))
        ),
        max_size=3,
    ),
    max_leaves=12,
)


@settings(derandomize=True, max_examples=150, deadline=None)
@given(templates)
def test_every_arm_is_shown_in_no_more_variants_than_there_are_arms(pieces):
    shown = outputs(*pieces)
    every = list(every_piece(pieces))
    assert set(re.findall(r"\[\d+]", "".join(shown))) == {it.text for it in every if isinstance(it, Generated)}
    assert len(shown) <= max(1, sum(len(it.arms) + 1 for it in every if isinstance(it, Choice)))


def test_independent_conditions_share_variants():
    assert outputs(*(when(f"c{number}", "x") for number in range(60))) == {"x" * 60, ""}


@pytest.mark.parametrize(
    ("first", "second"),
    [
        ("open", "!open"),
        ("user.is_staff", "not user.is_staff"),
        ("a == b", "a != b"),
        ("items.length > 0", "items.length === 0"),
        ("Model.Rows.Any()", "Model.Rows.Count < 1"),
        ("photo != null", "photo == null"),
        ("a && b", "!a || !b"),
        ("(ready)", "!(ready)"),
    ],
)
def test_opposite_conditions_never_hold_together(first, second):
    assert outputs(when(first, "A"), when(second, "B")) == {"A", "B"}


def test_a_condition_implies_its_parts():
    assert "input" not in outputs(when("editing", "label "), when("editing and allowed", "input"))


def test_a_value_equals_one_constant_at_a_time():
    assert outputs(when("kind == 'a'", "A"), when('kind == "b"', "B")) <= {"A", "B", ""}


def test_stand_ins_pair_by_expression():
    assert unknown_text("'g-' + genre.id") == unknown_text('"g-"+genre.id') != unknown_text("genre.name")
    assert may_equal(f"row-{unknown_text('a')}", "row-7")
    assert not may_equal(f"row-{unknown_text('a')}", f"cell-{unknown_text('b')}")


def test_children_that_a_component_shows_in_several_arms_are_explored_once(lay):
    frame = "export default (p) => a ? <b>{p.children}</b> : c ? <i>{p.children}</i> : <u>{p.children}</u>"
    page = "import Frame from './Frame'\nexport default () => <Frame>{x ? <p>1</p> : y ? <p>2</p> : <p>3</p>}</Frame>"
    project = ProjectFiles(Workspace(lay({"Frame.jsx": frame, "Page.jsx": page})))
    template = dialect_named("jsx").read(project.required_source("Page.jsx"), project)
    texts = [it.text for it in variants_of(template.views[0].pieces, template.components)]
    assert sorted(texts) == [
        "<b><p>1</p></b>",
        "<b><p>2</p></b>",
        "<b><p>3</p></b>",
        "<i><p>1</p></i>",
        "<u><p>1</p></u>",
    ]


def test_an_arm_that_was_shown_does_not_rule_out_those_that_were_not():
    def field(name):
        kinds = [Arm(f"{name}.kind == {kind}", [text(f"[{name} {kind}]")]) for kind in (1, 2, 3, 4)]
        return [when(f"{name}.kind == 1", f"[{name} label]"), Choice(kinds, Span("a", next(numbers), 0))]

    shown = outputs(*(piece for name in "abcdefgh" for piece in field(name)))

    assert all(f"[{name} {kind}]" in "".join(shown) for name in "abcdefgh" for kind in (1, 2, 3, 4))
    assert len(shown) == 5  # the four kinds, and none of them
