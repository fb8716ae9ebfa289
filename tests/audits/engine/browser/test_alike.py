"""What was worked out for an element on one page is used on the next only if nothing that styles it differs."""

import pytest

LAYOUT = """<html lang="en"><head><title>Shop</title><link rel="stylesheet" href="/site.css"></head>
<body>{% block before %}{% endblock %}
<footer><p class="note">Open every day</p><a class="more" href="/about">About our shop</a></footer>
{% block after %}{% endblock %}</body></html>"""
BASE = "body { color: #111; background: #fff; margin: 0 } a { color: #111 } "


def page(block, markup=""):
    return f'{{% extends "base.html" %}}{{% block {block} %}}{markup}{{% endblock %}}'


@pytest.fixture
def faint_on(audit):
    """Audits a page between two that add nothing to the layout. Gives the pages that have faint text, and when."""

    def faint_on(css, changed):
        pages = {"a.html": page("before"), "b.html": changed, "c.html": page("after")}
        results = audit({**pages, "base.html": LAYOUT}, {"site.css": BASE + css}, dialect="django")
        layout = results["base.html"]
        found = [it for it in (*layout.violations, *layout.needs_review) if it.rule_id == "color-contrast"]
        return [(it.reaches, it.when) for it in found]

    return faint_on


@pytest.mark.parametrize(
    ("css", "changed"),
    [
        ("h1 + footer .note { color: #bbb }", page("before", "<h1>Sale</h1>")),
        ("body:has(h1) .note { color: #bbb }", page("after", "<h1>Sale</h1>")),
        ("footer:nth-child(2) .note, hr::before { color: #bbb }", page("before", "<h1>Sale</h1>")),
        ("footer { &:not(:last-child) { .note { color: #bbb } } }", page("after", "<h1>Sale</h1>")),
        ("@scope (h1 ~ footer) { .note { color: #bbb } }", page("before", "<h1>Sale</h1>")),
        ("", page("before", "<style>.note { color: #bbb }</style>")),
        (
            "body { display: flex } footer { flex: 1; container-type: inline-size } h1 { width: 900px }"
            "@container (width < 600px) { .note { color: #bbb } }",
            page("before", "<h1>Sale</h1>"),
        ),
    ],
    ids=["sibling", "has", "position", "nested", "scope", "sheet", "container"],
)
def test_a_page_that_restyles_its_layout_gets_its_own_verdict(faint_on, css, changed):
    assert faint_on(css, changed) == [(["b.html"], None)]


def test_what_a_page_paints_under_the_layouts_text_counts(faint_on):
    css = "footer { position: relative } .band { position: absolute; inset: 0 0 auto; height: 36px; background: #222 }"

    assert faint_on(css, page("before", '<div class="band"></div>')) == [(["b.html"], None)]


def test_a_state_is_judged_on_each_page_and_ends_with_its_probe(faint_on):
    found = faint_on("a:hover { color: #000 } h1 + footer a:hover { color: #bbb }", page("before", "<h1>Sale</h1>"))

    assert found == [(["b.html"], "when the pointer is over it")]
