"""The scanner that Razor and Blazor share, without a browser."""

from contextlib import suppress

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from audits.engine.errors import FileError
from audits.engine.markup.components.libraries.catalog import Catalog
from audits.engine.markup.dialects import dialect_named
from audits.engine.markup.lowering import lower
from audits.engine.markup.pieces import Markup, Unreadable, every_piece
from audits.engine.markup.unknowns import for_people
from audits.engine.markup.variants import variants_of
from audits.engine.source import decode
from audits.engine.workspace import ProjectFiles, Workspace

SCRAPS = [
    *'@ @@ @* *@ @{ @( @: @<p> { } ( ) [ ] " \' $" @" < > </ /> = ; ? : + , // /* <!-- --> 😀 é x null'.split(),  # noqa: SIM905
    *("\r\n", " ", "<p>", "</p>", "<text>", "</text>", "<img alt=", '<a title="', "<script>", "</script>", "@x.y"),
    *("@if (a) {", "} else {", "@switch (a) { case 1:", "@foreach (var a in b) {", "@section S {", "@code {"),
    *("@helper H() {", "@H()", "@try {", "} catch {", "return;", "Layout = ", "@Html.TextBoxFor(m => m.A, new {"),
    *("@Html.Raw(", "@Html.Label(", "@Html.ActionLink(", "<partial name=", "<input asp-for=", " @onclick=", "=>"),
    *("<AuthorizeView>", "<NotAuthorized>", "<environment>", "<CascadingValue>", "<ChildContent>", "<cache>"),
]
SOUP = st.lists(st.sampled_from(SCRAPS), max_size=25).map("".join)
SEEDED = settings(
    derandomize=True, max_examples=300, deadline=None, suppress_health_check=[HealthCheck.function_scoped_fixture]
)


@pytest.fixture
def read(tmp_path):
    def read(text, dialect="razor"):
        source = decode(text.encode(), "View.cshtml" if dialect == "razor" else "View.razor")
        return source, dialect_named(dialect).read(source, ProjectFiles(Workspace(tmp_path)))

    return read


def pieces_of(template):
    return [piece for view in template.views for piece in every_piece(view.pieces)]


def outputs(template):
    variants = (variant for view in template.views for variant in variants_of(view.pieces))
    return [" ".join(for_people(variant.text).split()) for variant in variants]


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        ("<p>ann@example.org @@ann item_@i.</p>", ["<p>ann@example.org @ann item_….</p>"]),
        ('<a title="@T("a \\" )", \')\')">@a?.b![0].c!</a>', ['<a title="…">…!</a>']),
        ("<p>@(Get<List<int>>(x))@* <img> *@</p>", ["<p>…</p>"]),
        ('<p id="@($"a-{(b ? "c" : "d")}")" lang=@("e" + f)></p>', ['<p id="a-…" lang="e…"></p>']),
        ('@{ var a = @"}""\\"; var b = \'}\'; var c = """ "} """; /* } */ List<int> d = new() { 1 }; }x', ["x"]),
        ("@{ var a = n switch { <Max => 1, _ => 2 }; if (a < b) a++; <b>it's</b> }", ["<b>it's</b>"]),
        ("@if (a) { <i>1</i> } @* c *@ else if (b) { @:two\n } else { <text>3</text> }", ["<i>1</i>", "two", "3"]),
        ("@if (a) { <div><div>}</div></div> <br> } elsewhere", ["<div><div>}</div></div><br> elsewhere", "elsewhere"]),
        ("@switch (a) { default: <i>0</i> break; case 1: case 2: <b>1</b> break; }", ["<b>1</b>", "<i>0</i>"]),
        ("@do { <i></i> } while (a); @lock (b) { @c } @await foreach (var d in e) { <b></b> }", ["<i></i> … <b></b>"]),
        ("@try { <i></i> } catch (E e) when (e.A) { <b></b> } finally { <br> }", ["<b></b><br>", "<i></i><br>"]),
        ("@if (a) { <i></i> return; }<b></b>", ["<i></i>", "<b></b>"]),
        ('<p @if (a) { <text>role="note"</text> }></p>', ['<p role="note"></p>', "<p ></p>"]),
        ('<input @(a ? "checked" : "") hidden="@false">', ["<input checked >", "<input >"]),
        ('<img alt="@(a ? b : null)" class="@(c ? "d" : "")">', ['<img alt="…" class="…">', '<img class="…">']),
        ('<!p @@click="a"></!p>', ['<p @click="a"></p>']),
        ("@if (a) { <h@(n)>x</h@(n)> }", ["<h…>x</h…>", ""]),
        ("@model List<A>\n@using A.B;\n@inject I<A> B\n<p>@model.A</p>", ["<p>…</p>"]),
        ("@section S { <script>if (a < b) { c('@d', '}') }</script> }", ["<script></script>"]),
        ("<ul>@Row(1)</ul>@helper Row(int n) { <li>@n</li> }", ["<ul><li>…</li></ul>"]),
        ("<ul>@{ Row(); }</ul>@functions { void Row() { <li>@{ Row(); }</li> } }", ["<ul><li>…</li></ul>"]),
        ("@{ Func<int, object> row = @<li>@item</li>; }<ul>@row(1)</ul>", ["<ul><li>…</li></ul>"]),
        ("@Grid(@<b>it's (</b>)", ["…", "<b>it's (</b>"]),
        ('@using (Html.BeginForm("A", "B")) { @Html.Raw("<hr>") }', ["<form><hr></form>"]),
        ('<environment include="A">1</environment><environment exclude="A">2</environment>', ["1", "2"]),
    ],
)
def test_a_view_renders(read, source, expected):
    _, template = read(source)
    assert outputs(template) == expected
    assert not any(isinstance(it, Unreadable) for it in pieces_of(template))


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        ('<b @onclick="() => Go("a")"></b>', ['<b @onclick="() =&gt; Go(&quot;a&quot;)"></b>']),
        ("<b @onclick=@(e => Go(e))></b>", ['<b @onclick="e =&gt; Go(e)"></b>']),
        ("@if (a) { <Input><b></b></Input> }", ["<Input><b></b></Input>", ""]),
        ("<p>@A</p>@code { RenderFragment A => __builder => { <b></b> }; int B { get; } = 1; }", ["<p><b></b></p>"]),
        ("@A(1)@code { RenderFragment A(int n) { return @<b></b>; } }", ["…", "<b></b>"]),
        ("<AuthorizeView><Authorized>1</Authorized><NotAuthorized>2</NotAuthorized></AuthorizeView>", ["2", "1"]),
    ],
)
def test_a_component_renders(read, source, expected):
    assert outputs(read(source, "blazor")[1]) == expected


@pytest.mark.parametrize(
    "broken", ["@if (a) { <p>", "@{ var a = 1;", "@* a", "@(a", '<img alt="@T("a>', "@ a", "@else { }", "@section S {"]
)
def test_broken_syntax_is_unreadable_from_its_line(read, broken):
    source, template = read(f"<p>a</p>\n{broken}\n")
    assert [source.position(it.span.start)[0] for it in pieces_of(template) if isinstance(it, Unreadable)] == [2]


@pytest.mark.parametrize("dialect", ["razor", "blazor"])
@pytest.mark.parametrize("scrap", ["@(\n", "<a ", '<a b="\n', "@if(a){", "@a(/*\n", "<!--", '@($"{\n', "@a ", "@{@:<"])
def test_garbage_is_read_or_refused(read, dialect, scrap):
    with suppress(FileError):
        source, template = read(scrap * 500, dialect)
        assert all(it.span.end <= len(source.text) for it in pieces_of(template) if hasattr(it, "span"))


@pytest.mark.parametrize("dialect", ["razor", "blazor"])
@SEEDED
@given(text=SOUP)
def test_any_input_gives_spans_that_slice_back(read, dialect, text):
    with suppress(FileError):
        source, template = read(f"\ufeff😀\r\n{text}", dialect)
        for piece in pieces_of(template):
            assert 0 <= piece.span.start <= piece.span.end <= len(source.text)
            if isinstance(piece, Markup):
                assert source.text[piece.span.start : piece.span.end] == piece.text
        for view in template.views:
            for variant in variants_of(view.pieces):
                lower(variant, dialect_named(dialect), {}, Catalog(""))
