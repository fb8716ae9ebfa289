import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from audits.engine.fixes.proof.scripts import queries_in
from audits.engine.fixes.proof.selectors import hooks_of, probe_for
from audits.engine.fixes.proof.stylesheets import rules_in


@pytest.mark.parametrize(
    ("text", "rules"),
    [
        ("a, b > c { content: '} d {' } /* e {} */", [["a", "b > c"]]),
        ("@media print { :is(a, b) { top: 0 } } @keyframes k { to { top: 0 } }", [[":is(a, b)"]]),
        (".a { &-b, .c & { top: 0 } > d { top: #{$x} } }", [[".a"], [".a-b", ".c .a"], [".a > d"]]),
        ("a { background: url(//x/y.png) } // b {\nc {}", [["a"], ["c"]]),
        ("@mixin m { &[role] { top: 0 } }", [["*[role]"]]),
    ],
)
def test_rules_are_read_with_their_nesting_filled_in(text, rules):
    assert list(rules_in(text)) == rules


@settings(derandomize=True, max_examples=60, deadline=None)
@given(st.lists(st.integers(0, 3), min_size=1, max_size=12))
def test_indented_syntax_gives_the_rules_that_braces_give(wanted_depths):
    indented, braced, depth = "", "", -1
    for number, wanted in enumerate(wanted_depths):
        braced += "}" * (depth + 1 - min(wanted, depth + 1)) + f".r{number} {{ top: 0;"
        depth = min(wanted, depth + 1)
        indented += f"{'  ' * depth}.r{number}\n{'  ' * depth}  top: 0\n"

    assert list(rules_in(indented, is_indented=True)) == list(rules_in(braced))


@settings(derandomize=True, max_examples=100, deadline=None)
@given(st.text("a.&{}[]()'\"/*\\;,@#:\n ", max_size=40), st.booleans())
def test_broken_styles_give_selectors_that_can_be_tried(text, is_indented):
    selectors = [it for rule in rules_in(text, is_indented) for it in rule]

    assert all(probe_for(it) and all(hooks_of(it)) for it in selectors)


def test_a_scripts_queries_are_found_however_it_asks():
    script = """$('.a'); el.closest<HTMLElement>("[role=\\"tab\\"]"); list.on('click', '.b', go); alert('.c')"""

    assert {it.selector for it in queries_in(script)} >= {".a", '[role="tab"]', ".b"}
    assert ".c" not in {it.selector for it in queries_in(script)}
