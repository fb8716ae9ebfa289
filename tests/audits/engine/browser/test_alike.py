"""What was worked out for an element on one page is used on the next only if nothing that styles it differs."""

import random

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


def test_faint_text_in_a_layout_is_found_on_each_page(faint_on):
    assert faint_on(".note { color: #bbb }", page("before", "<h1>Sale</h1>")) == [
        (["a.html", "b.html", "c.html"], None)
    ]


LABELLED = """<html lang="en"><title>Shop</title><link rel="stylesheet" href="/site.css">
<p id="tip"><label for="gift">Wrap it</label></p><hr>{% block field %}{% endblock %}</html>"""


@pytest.mark.parametrize(
    "field", ['<input id="gift" disabled>', '<input aria-labelledby="tip" disabled>'], ids=["for", "labelledby"]
)
def test_a_label_is_excused_only_on_the_page_that_disables_its_field(audit, field):
    usual = page("field", '<input id="gift">')
    pages = {"a.html": usual, "b.html": page("field", field), "c.html": usual, "base.html": LABELLED}

    layout = audit(pages, {"site.css": BASE + "label { color: #bbb }"}, dialect="django")["base.html"]

    assert [it.reaches for it in layout.violations if it.rule_id == "color-contrast"] == [["a.html", "c.html"]]


PARTS = [
    '<p class="faint">Sold out</p>',
    '<p class="pale">New in <b class="dark">this week</b></p>',
    '<div class="dark"><p class="pale">Free delivery</p></div>',
    '<div class="band dark"></div>',
    '<div class="band veil"></div>',
    '<div class="short"><p>One line</p><p class="faint">Sold out</p></div>',
    '<div class="short scrolls"><p>One line</p><p class="faint">Sold out</p></div>',
    '<div class="lift"><p class="pale">Free delivery</p></div>',
    '<button class="tiny" aria-label="Add"></button><button class="tiny" aria-label="Remove"></button>',
    '<div class="menu" hidden><p class="faint">Sold out</p></div>',
]
LOOKS = """.faint { color: #aaa } .pale { color: #eee } .dark { background: #222 } .veil { background: #0004 }
.band { position: absolute; width: 600px; height: 70px } .lift { position: relative; z-index: 1 }
.short { height: 30px; overflow: hidden } .scrolls { overflow: auto } .tiny { width: 12px; height: 12px; padding: 0 }"""
NOTHING_IS_REMEMBERED = "@container (width < 1px) { p { order: 0 } }"


@pytest.mark.parametrize("seed", range(2))
def test_remembered_verdicts_are_those_of_judging_each_page_anew(audit, seed):
    chance = random.Random(seed)
    pages = {f"{number}.html": page("before", "".join(chance.choices(PARTS, k=4))) for number in range(30)}

    def found(css):
        results = audit({**pages, "base.html": LAYOUT}, {"site.css": BASE + LOOKS + css}, dialect="django", quick=True)
        return {path: (it.violations, it.needs_review) for path, it in results.items()}

    remembered = found("")

    assert sum(len(violations) for violations, _ in remembered.values()) > len(pages)
    assert remembered == found(NOTHING_IS_REMEMBERED)
