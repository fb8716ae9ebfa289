"""Django and Jinja templates, as far as they can be followed without a browser."""

import contextlib

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from audits.engine.errors import FileError
from audits.engine.markup.dialects import choose_dialect, dialect_named
from audits.engine.markup.pieces import Markup, Unreadable, every_piece
from audits.engine.markup.unknowns import for_people
from audits.engine.markup.variants import variants_of
from audits.engine.source import decode
from audits.engine.workspace import ProjectFiles, Workspace

FRAGMENTS = (
    '{{|}}|{%|%}|{#|#}|-|\'|"|(|)|<|>|<%|%>|<?php |<a href="|<script>|</script>|<p>|\r\n|😀| |x|=|,|.|~| if | else |'
    "{% if a %}|{% else %}|{% endif %}|{% for a in b %}|{% endfor %}|{% block b %}|{% endblock %}|{{ super() }}|"
    "{% macro m(a) %}|{% endmacro %}|{{ m(|{% call |{% endcall %}|{% set |{% endset %}|{% include |{% extends |"
    "{% from |{% import |{% with |{% raw %}|{% endraw %}|{{ x }}|{{- x -}}|{{#if a}}|{% trans | as "
)


@pytest.fixture
def read(lay):
    def read(text, beside=None, dialect="django"):
        project = ProjectFiles(Workspace(lay({"page.html": text, **(beside or {})})))
        return dialect_named(dialect).read(project.required_source("page.html"), project)

    return read


def outputs(template):
    return [for_people(variant.text) for view in template.views for variant in variants_of(view.pieces)]


def unreadable(template):
    return [it for view in template.views for it in every_piece(view.pieces) if isinstance(it, Unreadable)]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("{# <img> #}{% comment 'why' %}<img>{% if %}{% endcomment %}", [""]),
        ("{% load i18n %}{% trans 'Save' as label %}{{ label }} {{ _('now') }}", ["Save now"]),
        ("{% blocktrans with n=user.name %}Hi {{ n }}{% endblocktrans %}", ["Hi …"]),
        ("{% if a %}1{% elif b %}2{% else %}3{% endif %}", ["1", "2", "3"]),
        ("{% for a in b %}1{% empty %}2{% endfor %}", ["1", "2"]),
        ("{% for a in b %}{% if forloop.first %}<ul>{% endif %}{% cycle 'x' 'y' %}{% endfor %}", ["<ul>…"]),
        ("{% ifchanged a %}1{% endifchanged %}", ["1"]),
        ("{% with a='x' b=c %}{% if a %}{{ a|add:'y' }}{% endif %}{% endwith %}", ["xy"]),
        ("{% verbatim %}{% if %}{{ a }}{% endverbatim %}", ["{% if %}…"]),
        ("<tr{{ attributes }}>", ["<tr …>"]),
        ("{% static 'a.css' %}", ["…/a.css"]),
        ("<link href='{{ static(\"a.css\")|cache_bust }}'>", ["<link href='…/a.css?…'>"]),
        ("{% card title='A' %}b{% endcard %}", ['<tag-card title="A">b</tag-card>']),
        ("{% setvar link %}<a>{% endsetvar %}1{{ link }}2</a>", ["1<a>2</a>"]),
        ("{% flag 'new' %}1{% else %}2{% endflag %}", ["1", "2"]),
        ("<script>{{#if a}}\n<%= b %></script>1{# c #}", ["<script>{{#if a}}\n<%= b %></script>1"]),
    ],
)
def test_django_tags_give_what_they_render(read, text, expected):
    assert outputs(read(f"<p>{text}")) == [f"<p>{it}" for it in expected]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("a \n{%- if true -%}\n b{% endif %}", ["ab"]),
        ("{% set a = 'x' ~ b %}{{ a }}{{ {'k': {'l': '}}'}}|tojson }}", ["x……"]),
        ("{% set a %}<b>{% endset %}{{ a }}", ["<b>"]),
        ("{% set a = 1 %}{% if b %}{% set a = 2 %}{% endif %}{{ a }}", ["…"]),
        ("<input {{ 'required' if a }}>", ["<input required>", "<input >"]),
        ("{% macro m(a, b='2', c=none) %}{{ a }}{{ b }}{% if c %}3{% endif %}{% endmacro %}{{ m('1') }}", ["12"]),
        ("{% macro m() %}[{{ caller('x') }}]{% endmacro %}{% call(a) m() %}{{ a }}{% endcall %}", ["[x]"]),
        ("{% macro m() %}1{{ m() }}{% endmacro %}{{ m() }}", ["1…"]),
        ("{% from 'm.html' import m as n %}{% import 'm.html' as all %}{{ n('1') }}{{ all.m(a='2') }}", ["12"]),
        ("{{ url_for('static', filename='a.css') }}{{ '<b>' }}", ["…/a.css&lt;b&gt;"]),
    ],
)
def test_jinja_tags_give_what_they_render(read, text, expected):
    template = read(f"<p>{text}", {"m.html": "{% macro m(a) %}{{ a }}{% endmacro %}"}, "jinja")
    assert outputs(template) == [f"<p>{it}" for it in expected]


@pytest.mark.parametrize("inherited", ["block.super", "super()"])
def test_a_page_fills_the_blocks_of_its_layouts(read, inherited):
    template = read(
        "{% extends 'mid.html' %}lost{% block a %}{{ " + inherited + " }}3{% include 'own.html' %}{% endblock %}",
        {
            "mid.html": "{% extends 'base.html' %}{% block a %}{{ " + inherited + " }}2{% endblock %}",
            "base.html": "<p>{% block a %}1{% endblock %}{% include 'shared.html' with a='5' only %}",
            "own.html": "4",
            "shared.html": "{{ a }}{% if b %}6{% endif %}",
        },
    )
    assert outputs(template) == ["<p>12345"]
    assert (template.includes, template.layouts) == ({"own.html"}, {"mid.html", "base.html", "shared.html"})


def test_a_layout_alone_leaves_its_blocks_open(read):
    assert outputs(read("<p>{% block a %}1{% endblock %}")) == ["<p>1…"]


def test_a_name_is_not_resolved_to_an_unrelated_file(read):
    template = read("{% extends 'base.html' %}{% block a %}<p>{% endblock %}", {"docs/base.html": "<html>"})
    assert outputs(template) == ["<p>"]
    assert [it.reason for it in template.not_checked] == ["base.html was not among the files"]


def test_a_name_of_angularjs_is_a_value(read):
    assert unreadable(read("<p>{{$chip.key}}</p>")) == []


def test_includes_that_multiply_stop(read):
    files = {f"{n}.html": f"{{% include '{n + 1}.html' %}}" * 10 for n in range(12)} | {"12.html": "x"}
    with pytest.raises(FileError, match="more than"):
        read("<p>{% include '0.html' %}", files)


@pytest.mark.parametrize(
    "region",
    [
        "{{#if a}}<img>{{else}}{{#each b}}<a>{{/each}}{{/if}}",
        "{{> partial}}",
        "{{ range .Items }}<img>{{ end }}",
        "{{ .Title }}",
        "{{ $title := .Title }}",
        "{{ format date }}",
        "<% if a %><img><% else %><a><% end %>",
        "<% items.forEach(function (it) { %><img><% }) %>",
        "<?php if ($a): ?><img><?php endif; ?>",
        "<?= $a ?>",
        "{% endif %}",
        "{% if a %}",
        "{{ a ",
    ],
)
def test_foreign_or_broken_syntax_is_unreadable(read, region):
    assert [it.span[1:] for it in unreadable(read(f"<p>{region}</p>"))] == [(3, 3 + len(region))]


@pytest.mark.parametrize(
    ("text", "beside", "dialect"),
    [
        ("<p>{{ a|date:'Y' }}", {}, "django"),
        ("<title>{{ a }}</title>", {}, "django"),
        ("<p>{{ url_for('a') }}", {}, "jinja"),
        ("<p>{{ a }}", {"requirements.txt": "Flask"}, "jinja"),
        ("{% extends 'base.html' %}", {"base.html": "{% set a = 1 %}"}, "jinja"),
        ("<script>a = '{{ b }}'</script><pre><b>{% if a %}</b></pre><code>{{ a }}</code><!-- {{ a }} -->", {}, "html"),
    ],
)
def test_content_and_project_decide_the_dialect(lay, text, beside, dialect):
    assert (
        choose_dialect("page.html", ProjectFiles(Workspace(lay({"page.html": text, **beside}))), None).name == dialect
    )


@pytest.mark.parametrize("garbage", ["{{ ", '{% a "', "{# ", "<% ", "{% raw %}", "{% enda %}", "{{ (a) }}"])
def test_much_garbage_is_still_read(read, garbage):
    assert read(garbage * 3000)


@settings(derandomize=True, max_examples=200, deadline=None, suppress_health_check=list(HealthCheck))
@given(st.lists(st.sampled_from(FRAGMENTS.split("|")), max_size=25), st.sampled_from(["django", "jinja"]))
def test_any_input_is_read_and_spans_slice_back(tmp_path, parts, dialect):
    source = decode(("\ufeff<p>😀\r\n" + "".join(parts)).encode(), "page.html")
    with contextlib.suppress(FileError):
        template = dialect_named(dialect).read(source, ProjectFiles(Workspace(tmp_path)))
        for piece in (it for view in template.views for it in every_piece(view.pieces)):
            assert 0 <= piece.span.start < piece.span.end <= len(source.text)
            assert not isinstance(piece, Markup) or source.text[piece.span.start : piece.span.end] == piece.text
