"""The rules that axe-core lacks: one line of markup for each way to fail or pass."""

import pytest

from tests.support.markup import page

LINKS = "".join(f'<a href="/{name}">The {name} page</a> ' for name in ("routes", "fares", "freight"))
FAILING = [
    ("click-without-keyboard", '<div onclick="book()">Book</div>'),
    ("click-without-keyboard", '<a onclick="book()">Book</a>'),
    ("click-without-keyboard", '<span role="button" tabindex="0" onclick="book()">Book</span>'),
    ("click-without-keyboard", '<span role="button" onclick="book()" onkeydown="key(event)">Book</span>'),
    ("click-without-keyboard", '<a data-bs-toggle="modal" data-bs-target="#fares">Fares</a>'),
    ("click-without-keyboard", '<span data-dismiss="alert">Close</span>'),
    ("editor-without-name", '<div contenteditable><p contenteditable="true">Notes</p></div>'),
    ("control-without-role", '<div tabindex="0" onclick="book()" onkeydown="key(event)">Book</div>'),
    ("placeholder-as-label", '<input placeholder="Vessel">'),
    ("placeholder-as-label", '<textarea placeholder="Notes"></textarea>'),
    ("label-without-field", '<label for="nowhere">Vessel</label><input aria-label="Vessel">'),
    ("label-without-field", '<label for="text">Vessel</label><div id="text">Aurora</div>'),
    ("label-without-field", "<label>Vessel</label>"),
    ("redundant-role", '<button role="button">Book</button>'),
]
PASSING = [
    '<button onclick="book()"><span onclick="count()">Book</span></button>',
    '<span role="button" tabindex="0" onclick="book()" onkeydown="key(event)">Book</span>',
    '<div onclick="event.stopPropagation()">Words</div>',
    '<button data-toggle="collapse" data-target="#fares"><span data-toggle="collapse">Fares</span></button>',
    '<span data-bs-toggle="tooltip" title="Per adult">Fares</span>',
    '<div contenteditable role="textbox" aria-label="Notes"></div><p contenteditable="false">Notes</p>',
    '<div contenteditable title="Notes"></div><div contenteditable tabindex="-1"></div>',
    '<label>Vessel <input placeholder="Aurora"></label>',
    '<input placeholder="Aurora" aria-label="Vessel">',
    '<label id="caption">Deck</label><div role="group" aria-labelledby="caption">Upper</div>',
    '<label for="picker">Date</label><date-picker id="picker"></date-picker>',
    '<a href="/"><img src="a.png" alt=""> Home</a>',
    '<a href="/" aria-label="Home"><img src="a.png" alt=""></a>',
    '<ul role="list"><li>One</li></ul>',
    '<a href="/" aria-label="E-mail">Email</a>',
]
UNDECIDABLE = [
    '<div onclick="open()"><a href="/trip">Trip</a> at nine</div>',
    '<span data-bs-dismiss="modal">Close</span>',
    '<span data-dismiss="alert">Saved</span><button data-dismiss="alert">Close</button>',
    '<span role="button" tabindex="0" data-toggle="dropdown">Routes</span>',
    '<div class="backdrop" onclick="close()"></div>',
    '<a href="/" aria-label="Harbour Street">Harbour Str.</a>',
]


def results_for(audit, sources):
    return list(audit({f"{number}.html": source for number, source in enumerate(sources)}).values())


def test_each_fault_is_found(audit):
    results = results_for(audit, [source for _, source in FAILING])
    assert [[it.rule_id for it in result.violations] for result in results] == [[rule] for rule, _ in FAILING]


def test_correct_markup_is_left_alone(audit):
    assert [it.violations + it.needs_review for it in results_for(audit, PASSING)] == [[]] * len(PASSING)


def test_what_cannot_be_decided_goes_to_review(audit):
    counts = [(len(it.violations), len(it.needs_review)) for it in results_for(audit, UNDECIDABLE)]
    assert counts == [(0, 1)] * len(UNDECIDABLE)


def test_a_clickable_image_with_an_empty_alt_has_two_faults(faults):
    found = faults("a.html", '<img src="a.png" alt="" onclick="remove()">')
    assert found == [("click-without-keyboard", 1), ("functional-image-empty-alt", 1)]


@pytest.mark.parametrize(
    ("before", "message"),
    [
        (f"<nav>{LINKS}</nav>", "has no link to skip it"),
        (f"<header>{LINKS}{LINKS}</header>", "has no link to skip it"),
        (f'<a href="#gone">Skip to content</a><nav>{LINKS}</nav>', '"#gone", which is not on the page'),
        (f'<a href="#/1">Ferries</a><nav>{LINKS}</nav>', "has no link to skip it"),
        (f'<a href="#!/main">Skip to content</a><nav>{LINKS}</nav>', None),
        (f'<a href="#start" style="display: none">Skip</a><nav>{LINKS}</nav>', "has no link to skip it"),
        (f'<a href="#start">Zum Inhalt</a><nav>{LINKS}</nav>', None),
        ('<nav><a href="/">Home</a></nav>', None),
    ],
)
def test_a_page_that_opens_with_navigation_needs_a_skip_link(audit, before, message):
    result = audit({"a.html": page('<p id="start">Hourly.</p>', before=before)})["a.html"]
    found = [it for it in result.violations if it.severity != "low"]
    assert [(it.rule_id, it.severity) for it in found] == ([("skip-link-missing", "critical")] if message else [])
    assert all(message in it.message for it in found)
