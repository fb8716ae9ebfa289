import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from audits.runs.request import DIALECTS
from audits.traces.highlight import highlight


def joined(pieces):
    return "".join(piece.text for piece in pieces)


@pytest.mark.parametrize(
    ("dialect", "line", "code"),
    [
        ("razor", "<p>@Model.Name</p>", "@Model.Name"),
        ("blazor", '<p @onclick="Go">Go</p>', "@onclick"),
        ("django", "<p>{{ name }}</p>", "name"),
        ("jinja", "<p>{% if a %}</p>", "if"),
        ("angular", "<p>{{ name }}</p>", "name"),
        ("vue", "<p>{{ name }}</p>", "{{"),
        ("jsx", "const a = <p>Hi</p>;", "const"),
    ],
)
def test_each_dialects_own_syntax_is_coloured(dialect, line, code):
    [shown] = highlight([line], dialect, 1, 1, len(line))

    assert (code, "code") in shown.marked
    assert ("p", "tag") in shown.marked


@settings(deadline=None, max_examples=200)
@given(st.sampled_from(list(DIALECTS)), st.lists(st.text("<>/p@{%}*\"'=! \t😀", max_size=30), min_size=1, max_size=6))
def test_the_pieces_are_exactly_the_source(dialect, lines):
    shown = highlight(lines, dialect, 1, 2, 3)

    assert [joined(line.before + line.marked + line.after) for line in shown] == lines
    assert joined(shown[0].marked) == lines[0][1:4]


def test_a_minified_line_is_cut_down_around_the_element():
    lead = "<p>x</p>" * 100_000
    [shown] = highlight([f"{lead}<img>{lead}"], "html", 1, len(lead) + 1, 5)

    assert joined(shown.marked) == "<img>"
    assert len(joined(shown.before + shown.after)) < 500
