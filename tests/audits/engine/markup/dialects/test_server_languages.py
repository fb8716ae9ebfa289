"""The languages that are translated into Jinja's tags."""

import contextlib

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from audits.engine.errors import FileError
from audits.engine.fixes.outcome import RepairRequest
from audits.engine.fixes.repair import repair
from audits.engine.markup.dialects import choose_dialect, dialect_named
from audits.engine.markup.pieces import Markup, Unreadable, every_piece
from audits.engine.markup.unknowns import for_people
from audits.engine.markup.variants import variants_of
from audits.engine.options import AuditOptions
from audits.engine.source import decode
from audits.engine.workspace import ProjectFiles, Workspace

NAMES = {
    "twig": "a.html.twig",
    "nunjucks": "a.njk",
    "liquid": "a.liquid",
    "php": "a.php",
    "blade": "a.blade.php",
    "erb": "a.html.erb",
    "thymeleaf": "a.html",
}


@pytest.fixture
def read(lay):
    def read(path, files):
        project = ProjectFiles(Workspace(lay(files)))
        return choose_dialect(path, project, None).read(project.required_source(path), project)

    return read


def outputs(template):
    texts = (for_people(variant.text) for view in template.views for variant in variants_of(view.pieces))
    return [" ".join(it.split()).replace(" >", ">") for it in texts]


def unreadable(template):
    return [it for view in template.views for it in every_piece(view.pieces) if isinstance(it, Unreadable)]


@pytest.mark.parametrize(
    ("dialect", "text", "expected"),
    [
        ("twig", "<p {{ a ? 'hidden' : b ? 'x' }}>", ["<p hidden>", "<p x>", "<p>"]),
        ("twig", '{%~ set a = "x#{b}" ~%}<p id="{{ a }}">{{ null ?? "Go on"|t }}', ['<p id="x…">Go on']),
        ("twig", "{% import _self as m %}{% macro b(c) %}<b>{{ c }}</b>{% endmacro %}{{ m.b(1) }}", ["<b>1</b>"]),
        ("twig", "{{ link('Home', u, {'class': 'a', id: 'b'}) }}", ['<a href="…" class="a" id="b">Home</a>']),
        ("nunjucks", "---\ntitle: <i>\n---\n{% if a === 1 %}<b>{% elseif b %}<u>{% endif %}", ["<b>", "<u>", ""]),
        ("nunjucks", "<p>{{ list({a: [{b: {c: [{d: {e: '}}'}}]}}]}) }}", ["<p>…"]),
        ("liquid", "{% case a %} {% when 1, 2 %}<b>{% else %}<i>{% endcase %}", ["<b>", "<i>"]),
        ("liquid", "{% liquid\n# it's\nassign a-b = 'x' | append: 'y'\n%}<p id='{{ a-b }}'>", ["<p id='xy'>"]),
        ("liquid", "{% assign a = '' %}<p>{% unless a != blank %}1{% endunless %}", ["<p>1"]),
        ("liquid", "{% schema %}<b>{% endschema %}{{ i | image_tag: alt: '' }}", ['<img src="…" alt="">']),
        ("php", "<?php if ($a): ?><b><?php elseif ($c): ?><i><?php else: ?><u><?php endif ?>", ["<b>", "<i>", "<u>"]),
        ("php", "<?php $h = '<p id=\"a'; $h .= '\">é'; echo $h, \"<b>$c</b>\";", ['<p id="a">é<b>…</b>']),
        ("php", "<?php printf('<a href=\"%2$s\">%1$s</a>', __('Go'), $u);", ['<a href="…">Go</a>']),
        ("php", "<?php function a($b = 'x') { ?><b><?= $b ?></b><?php } a(); ?>", ["<b>x</b>"]),
        ("php", "<?php switch ($a) { case 1: ?><b><?php break; default: ?><i><?php } ?>", ["<b>", "<i>"]),
        ("php", "<b><?php switch ($a) { case 1: case 2: echo 'x'; break; default: echo 'y'; }", ["<b>x", "<b>y"]),
        ("php", "<b><?php $a ? _e('x') : _e('y'); $c?->d();", ["<b>x…", "<b>y…"]),
        ("php", "<b><?php $a || print('x') ?><?xml?>", ["<b>x<?xml?>", "<b><?xml?>"]),
        ("blade", "<b>@switch($a) @case(1) @case(2)x @break @default y @endswitch", ["<b>x", "<b> y"]),
        ("blade", "<b>@can('a')x @endif", ["<b>x", "<b>"]),
        ("nunjucks", "{% switch a %}{% case 1 %}<b>{% default %}<i>{% endswitch %}", ["<b>", "<i>"]),
        ("liquid", "<p id='{% if a -%} x {%- endif %}' {%- if a %} b{% endif %}>", ["<p id='x' b>", "<p id=''>"]),
        ("erb", "<%= content_tag(:b) { 'x' } %><%= link_to(tag.i { 'y' }, u) %>", ['<b>x</b><a href="…">…</a>']),
        ("erb", "<b><%= if a then 'x' else 'y' end %><% concat 'z' %>", ["<b>xz", "<b>yz"]),
        ("erb", "<b <%= tag.attributes(aria: {label: 'x'}) %>>", ['<b aria-label="x">']),
        ("erb", "<%= text_field_tag :q, nil, more %>", ['<input type="text" id="q" name="q" …>']),
        ("erb", "<%= f.check_box :a, {id: 'x'}, 'yes', 'no' %>", ['<input type="checkbox" id="x" name="a">']),
        ("erb", "<%= radio_button_tag :a, 'B' %>", ['<input type="radio" id="a_B" name="a">']),
        ("thymeleaf", """<b title="a" th:attrappend="title='b'">""", ['<b title="ab">']),
        (
            "blade",
            "<p @click='a'>a@b.c @auth<b>@else<i>@endauth",
            ["<p @click='a'>a@b.c <b>", "<p @click='a'>a@b.c <i>"],
        ),
        ("blade", "{{-- <b> --}}@php $a = ')' @endphp<p>{{ $a }}@if(f(')'))1 @endif", ["<p>)1", "<p>)"]),
        ("blade", "@forelse($a as $b)<b>@empty<i>@endforelse", ["<b>", "<i>"]),
        ("erb", "<% if a # c %><b><% elsif b %><i><% end %><%# <u> %>", ["<b>", "<i>", ""]),
        ("erb", "<%= link_to u, aria: {label: 'Go'} do %><i><% end %>", ['<a href="…" aria-label="Go"><i></a>']),
        ("erb", "<%= tag.p 'é', id: \"a#{b}\" %><%= image_tag 'a.png' %>", ['<p id="a…">é</p><img src="a.png">']),
        (
            "erb",
            "<%= form_with scope: :a do |f| %><%= f.label :b, 'B' %><%= f.email_field :b %><% end %>",
            ['<form><label for="a_b">B</label><input type="email" id="a_b" name="b"></form>'],
        ),
        ("thymeleaf", '<a href="#" th:href="@{/a}" th:text="#{b}">Mock</a>', ['<a href="/a">…</a>']),
        ("thymeleaf", '<a href="/a" th:text="${b}"/>', ['<a href="/a">…</a>']),
        ("thymeleaf", '<b th:if="${a}">1</b><i th:unless="${a}">[[${c}]]</i>', ["<b>1</b>", "<i>…</i>"]),
        (
            "thymeleaf",
            '<ul th:remove="all-but-first"><li>1</li><li>2</li></ul><!--/* <b> */-->',
            ["<ul><li>1</li></ul>"],
        ),
    ],
)
def test_what_a_template_writes(read, dialect, text, expected):
    template = read(NAMES[dialect], {NAMES[dialect]: text})
    assert (outputs(template), unreadable(template)) == (expected, [])


@pytest.mark.parametrize(
    ("dialect", "text"),
    [
        ("twig", "{% set a = false %}{% for b in c %}{% if a %}<img>{% endif %}{% set a = true %}{% endfor %}"),
        ("liquid", "{% assign a = false %}{% for b in c %}{% assign a = b %}{% endfor %}{% if a %}<img>{% endif %}"),
        ("php", "<?php $a = ''; foreach ($c as $b) { $a .= $b; } if ($a) echo '<img>';"),
        ("php", "<?php $a = 0; $a++; if ($a) echo '<img>';"),
        ("php", "<?php $a = null; if ($a = b()) { if ($a) echo '<img>'; }"),
        ("blade", "@php($a = 0) @foreach($c as $b) @php($a += 1) @endforeach @if($a)<img>@endif"),
        ("erb", "<% a = nil %><% c.each { |b| a = b } %><% if a %><img><% end %>"),
        ("erb", "<% a = '' %><% a << b %><% if a != '' %><img><% end %>"),
    ],
)
def test_a_name_that_is_changed_later_hides_no_branch(read, dialect, text):
    assert "<img>" in outputs(read(NAMES[dialect], {NAMES[dialect]: text}))


def test_a_flag_still_opens_its_list_in_the_pass_that_is_shown(read):
    text = "<?php $a = true; foreach ($c as $b) { if ($a) { echo '<ul>'; $a = false; } echo '<li>'; }"
    assert outputs(read("a.php", {"a.php": text})) == ["<ul><li>"]


@pytest.mark.parametrize(("answer", "is_taken"), [("a ? b : 'c'", True), ("b if a else c", False), ("a|raw", False)])
def test_an_answer_in_twig_is_twigs(auditor, lay, answer, is_taken):
    workspace, options = lay({"a.twig": '<img src="{{ a ~ b ~ c }}">'}), AuditOptions(quick=True)
    [question] = repair(auditor, workspace, ["a.twig"], options, RepairRequest()).proposals
    done = repair(auditor, workspace, ["a.twig"], options, RepairRequest(expressions={question.fingerprint: answer}))
    assert bool(done.files) == is_taken


PROJECTS = {
    "twig": {
        "templates/a.twig": "{% extends 'base.twig' %}{% block m %}{% embed 'b.twig' with {t: 'x'} %}"
        "{% block m %}{{ t }}{% endblock %}{% endembed %}{% endblock %}",
        "templates/base.twig": "<main>{% block m %}{% endblock %}</main>",
        "templates/b.twig": "<b>{% block m %}{% endblock %}</b>",
    },
    "nunjucks": {
        "a.njk": "---\nlayout: base.njk\n---\n{% from 'b.njk' import b %}{{ b('x') }}",
        "_includes/base.njk": "<main>{{ content | safe }}</main>",
        "_includes/b.njk": "{% macro b(t) %}<b>{{ t }}</b>{% endmacro %}",
    },
    "jekyll": {
        "a.html": "---\nlayout: base\n---\n{% include b.html t='x' %}",
        "_config.yml": "",
        "_layouts/base.html": "<main>{{ content }}</main>",
        "_includes/b.html": "<b>{{ include.t }}</b>",
    },
    "shopify": {"sections/a.liquid": "<main>{% render 'b', t: 'x' %}</main>", "snippets/b.liquid": "<b>{{ t }}</b>"},
    "php": {
        "a.php": "<?php get_header(); $t = 'x'; include __DIR__ . '/parts/b.php'; get_footer('wide');",
        "header.php": "<main>",
        "footer.php": "</main>",
        "parts/b.php": "<b><?= esc_html($t) ?></b>",
    },
    "blade": {
        "views/a.blade.php": "@extends('layouts.base')@section('m')<x-ui.b t='x' />@endsection",
        "views/layouts/base.blade.php": "<main>@yield('m')</main>",
        "views/components/ui/b.blade.php": "@props(['t', 'u' => ''])<b {{ $attributes }}>{{ $t }}{{ $u }}</b>",
    },
    "erb": {
        "app/views/fares/show.html.erb": "<%= render 'b', t: 'x' %>",
        "app/views/layouts/application.html.erb": "<main><%= yield %></main>",
        "app/views/fares/_b.html.erb": "<b><%= t %></b>",
    },
    "thymeleaf": {
        "templates/a.html": "<html th:replace='~{base :: page(~{::body})}'><body>"
        "<i th:replace=\"~{b :: bold('x')}\"></i></body></html>",
        "templates/base.html": "<main th:fragment='page(m)' th:insert='${m}'></main>",
        "templates/b.html": "<b th:fragment='bold(t)' th:text='${t}'></b>",
    },
}


@pytest.mark.parametrize("files", PROJECTS.values(), ids=PROJECTS)
def test_a_page_is_composed_with_its_layout_and_parts(read, files):
    template = read(next(iter(files)), files)
    assert (outputs(template), template.not_checked) == (["<main><b>x</b></main>"], [])


@pytest.mark.parametrize(
    "files",
    [
        {"a.html": "<html th:replace='~{gone :: page(~{::body})}'><body><img></body></html>"},
        {"views/a.blade.php": "<x-b><img></x-b>", "views/components/b.blade.php": "<p>{{ strip($slot) }}</p>"},
        {"a.njk": "---\nlayout: b\n---\n<img>", "b.njk": "<p>{{ content | toc }}</p>"},
    ],
)
def test_markup_that_is_handed_to_something_unknown_is_still_audited(read, files):
    assert "<img>" in outputs(read(next(iter(files)), files))


@pytest.mark.parametrize(
    ("dialect", "text"),
    [
        ("twig", "<p>{% if a %}"),
        ("liquid", "<p>{{ a"),
        ("php", "<p><?php if ($a): ?>"),
        ("blade", "<p>@if($a)"),
        ("blade", "<p>{{ $a-> }}"),
        ("erb", "<p><% if a %>"),
    ],
)
def test_broken_code_is_named(read, dialect, text):
    assert unreadable(read(NAMES[dialect], {NAMES[dialect]: text}))


SCRAPS = (
    "{{|}}|{%|%}|<%|<%=|%>|<?php |<?=|?>|{!!|!!}|@if(|@endif|@php|@endphp|@props(|<x-a |</x-a>|/>|'|\"|(|)|[|]|{|}|"
    "<p |>|</p>|\r\n|😀| |a|$a|,|:|?|=|;|.| do | end|if |echo |render |case |when |liquid|link_to |printf(|"
    " th:text=| th:replace=|${|~{|::|---\n"
)


@settings(derandomize=True, max_examples=700, deadline=None, suppress_health_check=list(HealthCheck))
@given(st.lists(st.sampled_from(SCRAPS.split("|")), max_size=20), st.sampled_from(list(NAMES)))
def test_any_input_is_read_and_spans_slice_back(tmp_path, parts, dialect):
    source = decode(("\ufeff<p>😀\r\n" + "".join(parts)).encode(), NAMES[dialect])
    with contextlib.suppress(FileError):
        template = dialect_named(dialect).read(source, ProjectFiles(Workspace(tmp_path)))
        for piece in (it for view in template.views for it in every_piece(view.pieces)):
            assert 0 <= piece.span.start < piece.span.end <= len(source.text)
            assert not isinstance(piece, Markup) or source.text[piece.span.start : piece.span.end] == piece.text


VALUES = {"php": "<?= $u ?>", "blade": "{{ $u }}", "erb": "<%= u %>"}


def test_each_has_findings_at_their_line_comments_and_fixes(auditor, lay):
    def page(dialect):
        address = 'th:src="${u}"' if dialect == "thymeleaf" else f'src="{VALUES.get(dialect, "{{ u }}")}"'
        comment = dialect_named(dialect).spelling.comment.format("a11y-ignore image-alt: a spacer")
        return f'{comment}\n<img {address}>\n<img id="b" {address}>\n<button tabindex="2">Buy</button>'

    files = {NAMES[it]: page(it) for it in NAMES}
    request = RepairRequest(grades=["safe", "review"])
    done = repair(auditor, lay(files), list(files), AuditOptions(quick=True), request)

    for dialect, file in zip(NAMES, done.before.files, strict=True):
        found = [(it.rule_id, it.line) for it in (*file.suppressed, *file.violations)]
        assert (file.ui_type, found) == (dialect, [("image-alt", 2), ("image-alt", 3), ("tabindex", 4)])
        assert done.files[file.path].decode().split("\n")[:3] == files[file.path].split("\n")[:3]
        assert b'tabindex="2"' not in done.files[file.path]


def test_an_edit_above_a_finding_keeps_its_fingerprint(audit):
    files = {
        "a.html.erb": "<%= form_with model: @fare do |f| %><%= f.text_field :day %><% end %>",
        "a.blade.php": '<img src="@{{ photo }}">',
    }

    def fingerprints(above):
        results = audit({name: above + text for name, text in files.items()}, quick=True)
        return [it.fingerprint for file in results.values() for it in file.violations]

    before = fingerprints("")
    assert len(before) == 2
    assert fingerprints("<p>New words</p>\n") == before


def test_a_blade_components_fault_is_blamed_on_the_use_that_causes_it(audit):
    field = "<input {{ $attributes->merge(['type' => 'text']) }}>"
    page = '<label for="a">Day</label> <x-field id="a" />\n<x-field id="b" />'
    results = audit({"views/a.blade.php": page, "views/components/field.blade.php": field}, quick=True)

    assert [(path, it.rule_id, it.line) for path, file in results.items() for it in file.violations] == [
        ("views/a.blade.php", "label", 2)
    ]
