"""A fix keeps what an element shows under the pointer and with focus."""

import re

import pytest

from audits.engine.colours import css as colours
from audits.engine.fixes.outcome import RepairRequest
from audits.engine.fixes.repair import repair
from audits.engine.options import AuditOptions
from tests.support.markup import PAGE

FAINT, NEAR_ITS_FIX = "#3498db", "#1a77b5"


def page(css, content='<p class="fare" tabindex="0"><b>Fares</b></p>'):
    style = f"<style>{css}</style></head>"
    return PAGE.format(f"<main><h1>Ferries</h1>{content}</main>").replace("</head>", style)


REFUSED = {
    "variable.html": (
        page(f":root {{ --hot: {NEAR_ITS_FIX} }} .fare {{ color: {FAINT} }} .fare:hover {{ color: var(--hot) }}"),
        "no longer look different on hover",
    ),
    "earlier.html": (
        page(f"p.fare:focus {{ color: {NEAR_ITS_FIX} }} .fare {{ color: {FAINT}; transition: color 9s }}"),
        "no longer look different on focus",
    ),
    "ancestor.html": (
        page(f"main:hover .fare {{ color: {NEAR_ITS_FIX} }} .fare {{ color: {FAINT} }}"),
        "no longer look different on hover",
    ),
    "dark.html": (page(".fare { color: #999 } .fare:hover { background: #222 }"), "too faint on hover"),
}
FIXED = {
    "next.html": page(f".fare {{ color: {FAINT} }} .fare:hover {{ color: {NEAR_ITS_FIX} }}"),
    "underlined.html": page(
        f".fare {{ color: {FAINT} }} .fare:hover {{ color: {NEAR_ITS_FIX}; text-decoration: underline }}"
    ),
    "another.html": page(f".fare {{ color: {FAINT} }} h1:hover {{ color: {NEAR_ITS_FIX} }}"),
}


@pytest.fixture(scope="module")
def done(auditor, tmp_path_factory):
    root = tmp_path_factory.mktemp("states")
    pages = {name: source for name, (source, _) in REFUSED.items()} | FIXED
    for name, source in pages.items():
        (root / name).write_text(source)
    return repair(auditor, root, list(pages), AuditOptions(), RepairRequest(grades=["safe", "review"]))


@pytest.mark.parametrize("name", REFUSED)
def test_a_colour_that_spoils_a_state_is_turned_down_with_the_cause(done, name):
    assert name not in done.files
    assert any(REFUSED[name][1] in (it.problem or "") for it in done.proposals if it.path == name)


def test_the_hover_colour_moves_with_the_colour_that_would_look_like_it(done):
    rest, hover = re.findall(r"#\w{6}", done.files["next.html"].decode())

    assert colours.ratio(hover, "white") > colours.ratio(rest, "white") >= 4.5
    assert colours.distance(rest, hover) == pytest.approx(colours.distance(FAINT, NEAR_ITS_FIX), abs=0.02)


@pytest.mark.parametrize("name", ["underlined.html", "another.html"])
def test_a_hover_that_still_shows_keeps_its_colour(done, name):
    fixed = done.files[name].decode()

    assert FAINT not in fixed and NEAR_ITS_FIX in fixed
