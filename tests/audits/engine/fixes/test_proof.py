"""Fixes that resolve their finding, and would break something else."""

import pytest

from audits.engine.fixes.outcome import RepairRequest
from audits.engine.fixes.repair import repair
from audits.engine.options import AuditOptions
from tests.support.markup import PAGE


def page(content, head=""):
    return PAGE.format(f"<main><h1>Ferries</h1>{content}</main>").replace("</head>", f"{head}</head>")


def component(name, settings=""):
    decorator = f"@Component({{ templateUrl: './{name}.html'{settings} }})"
    return f"import {{ Component }} from '@angular/core';\n{decorator}\nclass A {{}}"


NAV = '<nav role="navigation" class="{}"><a href="/a">Arrivals</a></nav>'
LABEL = '<label>Port</label><input id="port">'
# Each page, with what the reason for turning down its fix must name.
REFUSED = {
    "styled.html": (page(NAV.format("a"), "<style>nav[role] { background: #eee }</style>"), "`nav[role]`"),
    "hover.html": (page(NAV.format("b"), "<style>[role]:hover a::after { content: '>' }</style>"), ":hover a::after"),
    "narrow.html": (page(NAV.format("c"), "<style>@media (width < 9em) { [role] { top: 0 } }</style>"), "`[role]`"),
    "closed.html": (
        page('<div aria-hidden="true"><a href="/a">Maps</a></div>', "<style>[aria-hidden] { opacity: 0 }</style>"),
        "`[aria-hidden]`",
    ),
    "slid-away.html": (
        page('<div aria-hidden="true" style="translate: -200%"><a href="/a">Maps</a></div>'),
        "out of sight",
    ),
    "sass.html": ('<button role="button" class="pager">Next</button>', "theme/_pager.scss"),
    "less.html": ('<hr role="separator" class="rule">', "theme/rules.less"),
    "Indented.vue": ('<template><article role="article" class="story">A</article></template>', "theme/story.sass"),
    "queried.html": ('<aside role="complementary" class="tips">A</aside>', "app.js"),
    "inline-script.html": (
        page(NAV.format("d") + "<script>onclick = (e) => e.target.closest('[role=navigation]')</script>"),
        "would no longer match <nav",
    ),
    "woken.html": ('<label>Berth</label><input name="berth">', "`#berth` in app.js would also match"),
    "two-labels.html": (
        page('<p><label for="port"></label><label>Port</label><input id="port"></p>'),
        "named by 2 labels",
    ),
    "plans.html": (
        '<p><a href="/a" aria-label="See day fares">See all</a><p><a href="/b">See all</a>',
        "tells it from",
    ),
    "in-link.html": ('{% load static %}<a><span onclick="book()">Book</span></a>', "inside a link"),
    "translated.html": ('<p class="more" onclick="more()" data-i18n="more">Read on</p>', "data-i18n directive"),
    "heading.html": (page('<div class="card"><h3>Days</h3></div>', "<style>.card h3 { top: 0 }</style>"), "`.card h3`"),
    "advert.html": (
        PAGE.format('<header><h1>Ferries</h1></header><div style="position: absolute; top: -999px">Win a trip</div>'),
        "little of what the page shows",
    ),
    "padded.html": (PAGE.format("<style>main { padding: 2em }</style><h1>A</h1>"), "would move"),
}
FIXED = {
    "grey.html": page("<p>Fares</p>", "<style>body { background: #bbb } h1, p { color: #fff }</style>"),
    "plain.html": page(LABEL),
    "from-cdn.html": page(LABEL, '<link rel="stylesheet" href="https://cdn.example/kit.css">'),
    "with-script.html": page(f'{LABEL}<script src="gone.js"></script>'),
    "under-sass.html": LABEL,
    "ticking.html": page(f"{LABEL}<p id=n></p><script>n.textContent = Math.random()</script>"),
    "other-component.html": '<nav role="navigation" class="tabs"><a href="/a">Arrivals</a></nav>',
    "tabs.html": '<span class="tab" (click)="show()">Today</span>',
    "row.html": '<p style="display: flex"><input style="flex: 1" placeholder="Port"><button>Go</button></p>',
}
BESIDE = {
    "theme/_pager.scss": "// not: [role]\n.pager { color: $ink; &.is-last[role='button'] { opacity: .5 } }",
    "theme/rules.less": ".dark { hr[role=separator] { .tint(@grey); } }",
    "theme/story.sass": ".story\n  margin: 0\n  &[role=article]\n    margin: 1em\n",
    "app.js": "const TIPS = '.tips[role=complementary]';\ndocument.getElementById('berth')?.remove();",
    "tabs.ts": component("tabs", ", styleUrl: './tabs.scss'"),
    "tabs.scss": ".tabs[role] { margin: 0 } span.tab { padding: 1em }",
}


@pytest.fixture(scope="module")
def fix(auditor, tmp_path_factory):
    root = tmp_path_factory.mktemp("proof")
    pages = {name: source for name, (source, _) in REFUSED.items()} | FIXED
    (root / "theme").mkdir()
    for name, source in (pages | BESIDE).items():
        (root / name).write_text(source)
    return lambda names=pages, **request: repair(auditor, root, list(names), AuditOptions(), RepairRequest(**request))


@pytest.fixture(scope="module")
def done(fix):
    return fix(grades=["safe", "review"])


def proposal(done, name):
    return next(it for it in done.proposals if it.path == name)


@pytest.mark.parametrize("name", REFUSED)
def test_a_fix_that_changes_more_than_it_declares_is_turned_down_with_the_cause(done, name):
    refused, cause = proposal(done, name), REFUSED[name][1]

    assert name not in done.files
    assert refused.grade != "safe"
    assert cause in (refused.reason if refused.grade == "input" else refused.problem)


def test_a_contrast_fix_never_repaints_the_page(done):
    asked = proposal(done, "grey.html")

    assert "grey.html" not in done.files
    assert "Change the color" in asked.question and "background: #bbb" in asked.hunks[0].after


@pytest.mark.parametrize(
    ("name", "not_compared"),
    [
        ("plain.html", None),
        ("from-cdn.html", "kit.css"),
        ("with-script.html", "gone.js"),
        ("under-sass.html", "_pager.scss"),
        ("ticking.html", "each time it loads"),
    ],
)
def test_a_fix_is_safe_and_verified_only_if_everything_was_compared(done, name, not_compared):
    made = proposal(done, name)

    assert made.applied
    assert (made.grade, made.verified) == (("review", False) if not_compared else ("safe", True))
    assert not_compared in " ".join(made.not_compared) if not_compared else not made.not_compared


def test_what_was_not_compared_is_left_out_of_the_safe_fixes(fix):
    done = fix(["plain.html", "from-cdn.html", "under-sass.html", "ticking.html"], grades=["safe"])

    assert list(done.files) == ["plain.html"]


def test_the_audit_does_not_promise_a_safe_fix_under_missing_styles(audit):
    files = audit({name: FIXED[name] for name in ("plain.html", "from-cdn.html", "with-script.html")})

    assert [it.violations[0].fix for it in files.values()] == ["safe", "review", "review"]


@pytest.mark.parametrize(
    ("name", "written"),
    [
        ("tabs.html", '<span class="tab" (click)="show()" role="button" tabindex="0" (keydown.enter)="show()"'),
        ("row.html", 'placeholder="Port" aria-label="Port"><button>'),
    ],
)
def test_the_next_way_is_taken_where_the_first_would_change_the_look(done, name, written):
    assert written in done.files[name].decode()


def test_one_components_styles_do_not_hold_back_another(done):
    assert b"role" not in done.files["other-component.html"]
