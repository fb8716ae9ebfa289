"""Fixes whose effect lies beyond the finding's own element: on other pages, other text or a library's component."""

import re

import pytest

from audits.engine.fixes.outcome import RepairRequest
from audits.engine.fixes.repair import repair
from audits.engine.options import AuditOptions
from audits.engine.rules.unseen import listed, listed_sheets
from tests.support.markup import PAGE

NAV = "<nav>" + "".join(f'<p><a href="/{n}">Deck {n}</a></p>' for n in range(4)) + "</nav>"
BLOCK = "{% block content %}{% endblock %}"
LINK_COLOUR = "<style>a { color: #3498db } .hero { position: relative; height: 99px } .hero * { position: absolute }"
PICTURE = "linear-gradient(#111, #222)"


def page(body, head=""):
    return PAGE.format(body).replace("</head>", f"{head}</head>")


def child(layout, content):
    return f'{{% extends "{layout}" %}}{{% block content %}}{content}{{% endblock %}}'


def untitled(heading):
    return re.sub("<title>[^<]*", "<title>", page(f"<main><h1>{heading}</h1></main>"))


def with_hero(hero):
    body = f'<main><h1>A</h1><p><a href="/a">Fares</a></p>{hero}</main>'
    return page(body, f"{LINK_COLOUR}</style>")


SHEET = '<link rel="stylesheet" href="site.css">'
FILES = {
    "on-picture.html": with_hero(f'<div style="background: {PICTURE}"><a href="/b">Maps</a></div>'),
    "above-picture.html": with_hero(
        f'<div class="hero"><i style="inset: 0; background: {PICTURE}"></i><a href="/b">Maps</a></div>'
    ),
    "covered-picture.html": with_hero(
        f'<div style="background: {PICTURE}"><p style="background: #fff"><a href="/b">Maps</a></p></div>'
    ),
    "scrolled.html": page(
        '<main><h1>A</h1><p class="bar"><b>Fares</b></p></main>',
        "<style>.bar { background: #222 } .bar.scrolled { background: #fff } b { color: #c0392b }</style>",
    ),
    "white-text.html": page(
        "<main><h1>A</h1><p>Fares</p></main>", "<style>body { background: #39e; color: #fff }</style>"
    ),
    "caption-heading.html": '<h1>A</h1><div><h4>From</h4><input type="date" aria-label="From"></div>',
    "base.html": page(f'{NAV}<div class="container">{BLOCK}</div>'),
    "a-child.html": child("base.html", "<h1>Sign in</h1>"),
    "b-child.html": child("base.html", "<p>Fares</p>"),
    "open.html": page(f"{NAV}{{% block wrapper %}}<main>{BLOCK}</main>{{% endblock %}}"),
    "replaces-main.html": '{% extends "open.html" %}{% block wrapper %}<h1>Maps</h1>{% endblock %}',
    "advert.html": page(
        f'<header>{NAV}</header><div style="position: absolute; top: -999px">Advert</div>'
        '<section id="content"><h2>Fares</h2></section>'
    ),
    "off-page.html": page(
        f'{NAV}<h1 style="position: absolute; left: -9999px">Fares</h1><p>Day tickets</p>',
        "<style>main { padding: 2em }</style>",
    ),
    "sheet-1.html": page(f"{NAV}<main><h1>Day</h1></main>", SHEET),
    "sheet-2.html": page(f"{NAV}<main><h1>Night</h1></main>", SHEET),
    "same-heading.html": untitled("Island Lines"),
    "own-heading.html": untitled("Winter times"),
    "email/welcome.html": page("<h1>Welcome</h1><p>Aboard</p>"),
    "loose-label.html": '<p><input class="wide" placeholder="Port"></p><p><label>Open today</label></p>',
    "card.component.html": '<mat-card (click)="open()">Day ticket</mat-card>',
}
BESIDE = {
    "site.css": "p { margin: 1em }\n",
    "not-asked-for.html": untitled("Island <b>Lines</b>"),
    "karma.conf.js": "plugins = [\n  require('karma-jasmine'),\n]",
}


@pytest.fixture(scope="module")
def done(auditor, tmp_path_factory):
    root = tmp_path_factory.mktemp("across")
    (root / "email").mkdir()
    for name, source in (FILES | BESIDE).items():
        (root / name).write_text(source)
    return repair(auditor, root, list(FILES), AuditOptions(quick=True), RepairRequest(grades=["safe", "review"]))


def proposal(done, path, rule):
    return next(it for it in done.proposals if (it.path, it.rule_id) == (path, rule))


@pytest.mark.parametrize("name", ["on-picture.html", "above-picture.html"])
def test_text_over_a_picture_keeps_its_colour(done, name):
    assert name not in done.files
    assert "“Maps” would change colour too, and lies over a picture" in proposal(done, name, "color-contrast").problem


def test_a_picture_that_is_covered_holds_nothing_back(done):
    assert proposal(done, "covered-picture.html", "color-contrast").verified


def test_a_colour_must_hold_on_the_background_that_a_script_may_switch_to(done):
    assert "too faint once its background turns" in proposal(done, "scrolled.html", "color-contrast").problem


def test_a_whole_pages_light_text_is_not_turned_dark(done):
    assert not proposal(done, "white-text.html", "color-contrast").applied


def test_a_heading_that_stands_for_a_label_is_not_raised(done):
    assert proposal(done, "caption-heading.html", "heading-order").grade == "plan"


def test_a_layouts_skip_link_has_its_target_in_the_layout(done):
    assert b'class="container" id="main-content"' in done.files["base.html"]
    assert "a-child.html" not in done.files


def test_a_skip_link_that_one_page_would_leave_dead_is_turned_down(done):
    assert "would lead nowhere in replaces-main.html" in proposal(done, "open.html", "skip-link-missing").problem


def test_a_skip_link_leads_to_content_that_people_see(done):
    assert b'</header><main id="main-content">' in done.files["advert.html"]
    assert "out of sight" in proposal(done, "off-page.html", "skip-link-missing").problem


def test_pages_that_share_a_stylesheet_get_the_skip_links_rules_there_once(done):
    assert done.files["site.css"].count(b".skip-to-content {") == 1
    for name in ("sheet-1.html", "sheet-2.html"):
        assert b'class="skip-to-content"' in done.files[name] and b"<style>" not in done.files[name]


def test_the_audit_speaks_of_a_page_that_lacks_its_layouts_skip_target(audit):
    base = page(f'<a href="#start">Skip to content</a>{NAV}<main>{BLOCK}</main>')
    beside = {"base.html": base, "has.html": child("base.html", '<h1 id="start">A</h1>')}

    result = audit(beside | {"lacks.html": child("base.html", "<h1>B</h1>{{ form|safe }}")})["base.html"]

    [finding] = (it for it in result.violations + result.needs_review if it.rule_id == "skip-link-missing")
    assert finding.reaches == ["lacks.html"]


def test_a_heading_that_another_page_has_is_no_title(done):
    assert proposal(done, "same-heading.html", "document-title").grade == "input"
    assert b"<title>Winter times</title>" in done.files["own-heading.html"]


def test_an_email_gets_no_main(done):
    assert "email/welcome.html" not in [it.path for it in done.proposals]


def test_a_label_that_was_loose_before_does_not_count_against_its_neighbours_fix(done):
    [after] = (it for it in done.after.files if it.path == "loose-label.html")

    assert b'aria-label="Port"' in done.files["loose-label.html"]
    assert [it.rule_id for it in after.violations] == ["label-without-field"]


def test_a_role_on_a_librarys_element_is_not_called_verified(done):
    made = proposal(done, "card.component.html", "click-without-keyboard")

    assert made.applied and made.not_compared == ["the role and attributes that <mat-card> gives itself"]


def test_a_material_icon_with_a_tab_stop_is_still_hidden(audit):
    icon = '<mat-icon (click)="go()" (keydown.enter)="go()" role="button" tabindex="0">home</mat-icon>'

    result = audit({"a.component.html": icon})["a.component.html"]

    assert [it.rule_id for it in result.violations + result.needs_review] == ["aria-hidden-focus"]


def test_what_was_not_compared_is_named_so_that_it_can_be_found():
    scripts = ["https://js.pay.example/v3/", "https://cdn.example/kit/kit.min.js?v=2", "chart/auto"]

    assert listed("the script", scripts) == ["the script js.pay.example, kit.min.js, chart/auto"]
    assert listed_sheets([f"ui/scss/_{n}.scss" for n in range(9)]) == ["the look under the 9 stylesheets in ui/scss/"]


def test_a_skip_link_leads_to_the_main_that_is_added_with_it(mend):
    fixed = mend({"a.html": page(f"{NAV}<section><p>Closed today</p><h1>Fares</h1></section>")}).files["a.html"]

    assert b'href="#main-content"' in fixed and b'<main id="main-content">' in fixed


def test_a_sheet_that_a_build_tool_wrote_is_not_edited(mend):
    built = "/*\n! shipcss v3.4.4 | MIT License\n*/\np { color: #999 }"

    done = mend({"a.html": page(f"{NAV}<main><h1>A</h1><p>Fares</p></main>", SHEET)}, beside={"site.css": built})

    assert list(done.files) == ["a.html"]
    assert b".skip-to-content:not(:focus)" in done.files["a.html"]


def test_a_fix_that_one_page_turns_down_while_another_is_compared_is_left(mend):
    pages = {f"{n:02}.html": page("<main><h1>A</h1><p><b>Fares</b></p></main>", SHEET) for n in range(34)}
    pages["03.html"] = page('<main><h1>A</h1><p style="background: #000"><b>Fares</b></p></main>', SHEET)

    done = mend(pages, beside={"site.css": "b { color: #999 }"}, options=AuditOptions(quick=True))

    assert not done.files
    assert all("would get fainter" in it.problem for it in done.proposals)
