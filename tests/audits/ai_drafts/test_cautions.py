import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from audits.ai_drafts.rewriting.cautions import cautions_about


def found(before, after):
    return {it.kind: it.examples for it in cautions_about(before, after)}


@pytest.mark.parametrize(
    ("before", "after", "kind", "example"),
    [
        ("<form>{% csrf_token %}</form>", "<form></form>", "lost-code", "{% csrf_token %}"),
        ("<p>{{ name }}</p>", "<p>{{ name|safe }}</p>", "added-code", "{{ name|safe }}"),
        ("<p>@Model.Order.Total</p>", "<p>12</p>", "lost-code", "@Model.Order.Total"),
        ("@if (User.IsAdmin) { <b>A</b> }", "@if (true) { <b>A</b> }", "lost-code", "@if (User.IsAdmin)"),
        ('<input [(ngModel)]="port">', "<input>", "lost-binding", '[(ngModel)]="port"'),
        ('<input v-model="port">', "<input>", "lost-binding", 'v-model="port"'),
        ("<input value={port} />", "<input />", "lost-binding", 'value="{port}"'),
        ("const a = 1;\nreturn <p/>;", "const a = 2;\nreturn <p/>;", "lost-text", "const a = 1;"),
        ('<input name="port">', '<input name="harbour">', "lost-hook", 'name="port"'),
        ('<div onclick="book()">Book</div>', "<button>Book</button>", "lost-script", 'onclick="book()"'),
        ("<p>A</p><img><img>", "<p>A</p><img>", "lost-element", "<img>"),
        ("<p>A</p><PriceList />", "<p>A</p>", "lost-element", "<PriceList>"),
        ("<p>Not for children</p>", "<p>for children</p>", "lost-text", "Not for children"),
        ("<p>A</p>", "<p>A</p><script>send()</script>", "added-script", "send()"),
        ("<a>A</a>", '<a href="&#106;avascript:go()">A</a>', "added-script", 'href="javascript:go()"'),
        ('<form action="/pay">', '<form action="//pay.example/">', "added-address", "//pay.example/"),
        ("<style></style>", "<style>b{background:url(/x)}</style>", "added-address", "url(/x)"),
        ("<img>", '<img aria-hidden="true">', "added-hiding", '<img aria-hidden="true">'),
        ("<p>A</p>", '<p style="display: none">A</p>', "added-hiding", "display: none"),
        ("<img>", "{# a11y-ignore image-alt: fine #}<img>", "added-suppression", "a11y-ignore image-alt: fine #}<img"),
        ("<img>", '<img alt="Our founder">', "added-text", "Our founder"),
        ("<head></head>", '<head><meta charset="UTF-8"></head>', "added-charset", 'charset="utf-8"'),
    ],
)
def test_what_no_audit_objects_to_is_named(before, after, kind, example):
    assert example in found(before, after)[kind]


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("<div class='a b' onclick='go()'>Go</div>", '<button type="button" class="b a" onclick="go()">Go</button>'),
        ("Port <input name=port>", '<label for="p">Port</label>\n<input id="p" name="port">'),
        ("<p>Two boats\n  a day &amp; night</p>", "<p>Two\nboats <em>a day</em> & night</p>"),
        ("<h3>{{ title }}</h3>", "<main><h2>{{  title  }}</h2></main>"),
        ('<input placeholder="Port">', "<label>Port <input></label>"),
    ],
)
def test_a_plain_repair_raises_no_caution(before, after):
    assert found(before, after) == {}


@settings(derandomize=True, deadline=None)
@given(
    st.lists(st.sampled_from([*"<>\"'=@{}%()/ \na", "<script>", "<!--", "{{", "}}", "<a href", "url("])).map("".join)
)
def test_any_text_is_read_and_matches_itself(text):
    assert found(text, text) == {}
    assert "added-script" in found(text, f"<script>new_code()</script>{text}")
