"""Inputs that once crashed a scanner or made it slow. scripts/fuzz-scanners looks for more."""

import cProfile
import html

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from audits.engine.config import Config
from audits.engine.errors import FileError
from audits.engine.markup.characters import unescape
from audits.engine.markup.dialects import dialect_named
from audits.engine.markup.staging import scenes_of
from audits.engine.markup.suppressions import find_suppressions
from audits.engine.source import SourceText
from audits.engine.workspace import ProjectFiles, Workspace

DIGITS = "1" * 5000


@pytest.fixture
def read(tmp_path):
    def read(name, text):
        dialect, project = dialect_named(name), ProjectFiles(Workspace(tmp_path))
        path = {"jsx": "a.tsx", "vue": "a.vue"}.get(name, "a.html")
        return list(scenes_of(path, dialect.read(SourceText(text, path), project), dialect, Config(), project))

    return read


@pytest.fixture
def calls(read):
    """A measure of work that does not depend on the clock."""

    def calls(name, text):
        read(name, "<p>")
        with cProfile.Profile() as profile:
            read(name, text)
        return sum(it.callcount for it in profile.getstats())

    return calls


@pytest.mark.parametrize(
    ("dialect", "text"),
    [
        pytest.param("html", f'<title>&#{DIGITS};</title><p id="&#{DIGITS}">&#{DIGITS};</p>', id="long reference"),
        pytest.param("django", f'<p>{{{{ "&#{DIGITS};" }}}}</p>', id="long reference in a string"),
        pytest.param("jinja", f"<p>{{{{ super′{DIGITS}′a }}}}</p>", id="long level of a block"),
        pytest.param("vue", '<template><p v-html="a"><Teleport>b</Teleport></p></template>', id="replaced teleport"),
        pytest.param("angular", '<p [innerHTML]="a"><ng-container>b</ng-container></p>', id="replaced container"),
    ],
)
def test_what_once_crashed_is_read(read, dialect, text):
    assert "p" in {element.tag for scene in read(dialect, text) for element in scene.elements}


@settings(derandomize=True, deadline=None)
@given(st.lists(st.sampled_from(["&#", "&#x", "0000", "0", "65", "1114111", "99999", ";", "&amp"])).map("".join))
def test_references_are_decoded_as_python_does(text):
    assert unescape(text) == html.unescape(text)


def test_a_razor_tag_that_never_closes_is_not_read_again_for_each_recovery(calls):
    unclosed = '<a b="\n' * 3000
    assert calls("razor", unclosed) < 3 * calls("razor", f"{unclosed}>")


def test_jsx_that_would_keep_the_parser_for_minutes_fails_by_name(read, monkeypatch):
    monkeypatch.setattr("audits.engine.markup.dialects.grammars.PARSE_SECONDS", 0.1)
    with pytest.raises(FileError, match="too many syntax errors"):
        read("jsx", f"const A = () => {{{'<p/>' * 4000}}}")
    [scene] = read("jsx", f"const A = () => <div>{'<hr/>' * 1000}</div>")
    assert sum(it.tag == "hr" for it in scene.elements) == 1000


def test_a_vue_template_with_many_roots_takes_linear_work(calls):
    few, many = (calls("vue", f"<template>{'<input>' * count}</template>") for count in (100, 1000))
    assert many < 11 * few


def test_many_comments_before_one_element_all_reach_it():
    comments = "<!-- a11y-ignore image-alt: decoration -->" * 200
    assert {it.next_tag for it in find_suppressions(SourceText(f"{comments}<img>"))} == {len(comments)}
