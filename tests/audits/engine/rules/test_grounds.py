"""A component is judged on the backgrounds where it is used, in each theme that the app offers."""

import pytest

from audits.engine.options import AuditOptions

CSS = """body { background: #fff; color: #111; font-family: serif }
.white { color: #fff } .snow { color: #f4f4f4 } .grey { color: #bbb } .ink { color: #222 } .night { background: #123 }
.col-2 { width: 2em } .tone-bad { color: red } .bare { outline: 2px solid transparent }
.ring { &:focus-visible { box-shadow: 0 0 #0000, 0 0 0 2px blue } }
.menu[data-focus] { background: #eee } .hint { color: #555 } .kit { color: var(--set-by-a-script); background: #111 }
.kit.paler { color: #333 }
.haze { background: linear-gradient(#fff8, transparent), linear-gradient(oklch(0.95 0 0), #fff) }
.dark body { background: #111; color: #eee } .dark .haze { background: none } .dark .haze p { color: #fff }
.dark :is(.ink, .grey) { color: #ccc } .dark .white { color: #fff }
[data-bs-theme="dark"] { body { background: #111 } }"""
FAINT, NO_RING = "color-contrast", "focus-not-visible"
FOUND, ASKED, SILENT = "found", "asked", "silent"
CASES = {
    '<p class="grey">Fares</p>': FOUND,
    '<p class="white">Fares</p>': SILENT,
    '<b class="white">Oban</b><p class="grey">Fares</p>': SILENT,
    '<b class="ink">Oban</b><p class="snow">Fares</p>': FOUND,
    '<p class="night">Fares</p>': SILENT,
    '<p class="night ink">Fares</p>': FOUND,
    '<div class="haze"><p class="grey">Fares</p></div>': FOUND,
    '<div class="haze"><p class="hint">Fares</p></div>': SILENT,
    '<p class="kit paler">Fares</p>': FOUND,
    '<div class="{{ motion }}"><p class="grey">Fares</p></div>': FOUND,
    '<div class="night {{ kind }}"><p class="hint">Fares</p></div>': ASKED,
    '<p class="kit">Fares</p>': SILENT,
    '<p class="grey col-{{ width }}">Fares</p>': FOUND,
    '<p class="grey tone-{{ kind }}">Fares</p>': ASKED,
    '<body class="{{ page }}"><p class="grey">Fares</p></body>': FOUND,
    '<x-card><p class="grey">Fares</p></x-card>': ASKED,
    '<x-card><b class="ink">Oban</b><p class="grey">Fares</p></x-card>': FOUND,
    '<p class="grey">Fares</p><i style="position: fixed; inset: 0; background: #0008"></i>': FOUND,
    '<link rel="stylesheet" href="//cdn.example/slider.css"><p class="grey">Fares</p>': FOUND,
    '<link rel="stylesheet" href="//cdn.example/kit.css"><div class="hero"><p class="grey">Fares</p></div>': ASKED,
    '<a href="/" class="bare white night">Home</a>': FOUND,
    '<x-card><a href="/" class="bare white night">Home</a></x-card>': FOUND,
    '<a href="/" class="bare white night ring">Home</a>': SILENT,
    '<a href="/" class="bare white night menu">Home</a>': ASKED,
}
SETTINGS = {"a11y-studio.yaml": "stylesheets: [app.css]", "app.css": CSS}


def about_looks(findings):
    return [it for it in findings if it.rule_id in (FAINT, NO_RING)]


@pytest.fixture(scope="module")
def results(auditor, tmp_path_factory):
    root = tmp_path_factory.mktemp("grounds")
    files = {f"{number}.djhtml": source for number, source in enumerate(CASES)}
    for name, text in (files | SETTINGS).items():
        (root / name).write_text(text)
    return {files[it.path]: it for it in auditor.audit(root, list(files), AuditOptions()).files}


@pytest.mark.parametrize("source", CASES)
def test_only_what_could_decide_a_value_keeps_it_from_being_judged(results, source):
    result = results[source]
    verdicts = [FOUND] * len(about_looks(result.violations)) + [ASKED] * len(about_looks(result.needs_review))

    assert (verdicts or [SILENT], result.error) == ([CASES[source]], None)


def test_a_component_is_judged_on_the_backgrounds_of_its_calls(audit):
    files = {
        "Tip.razor": '<p class="grey">Fares</p>',
        "Tips.razor": "<Tip />",
        "Side.razor": '<div class="night"><Tips /><Note /></div>',
        "Note.razor": '<p class="grey">Times</p>',
        "Home.razor": "<Note />",
    }
    results = audit(files, SETTINGS | {"App.csproj": "<Project />"})

    assert [(path, it.reaches) for path in files for it in about_looks(results[path].violations)] == [
        ("Note.razor", ["Home.razor"])
    ]


@pytest.mark.parametrize(
    ("script", "expected"),
    [
        ("document.documentElement.classList.toggle('dark', isDark)", ["when the dark theme is on"]),
        ('<ThemeProvider attribute="class" />', ["when the dark theme is on"]),
        ("document.body.dataset.bsTheme = isLate ? 'dark' : 'light'", ["when the dark theme is on"]),
        ("export const chart = { theme: 'dark' }", []),
    ],
)
def test_a_theme_is_judged_only_if_the_code_switches_it_on(audit, script, expected):
    result = audit({"a.djhtml": '<p class="hint">Fares</p>'}, SETTINGS | {"theme.jsx": script})["a.djhtml"]

    assert [it.when for it in about_looks(result.violations)] == expected


def test_a_missing_framework_counts_only_where_a_class_of_it_may_paint(audit):
    app = {
        "package.json": '{"dependencies": {"react": "19", "bootstrap": "5.3.3"}}',
        "index.html": '<div id="root"></div><script type="module" src="/main.jsx"></script>',
        "main.jsx": 'import "bootstrap/dist/css/bootstrap.css";\nimport "./app.css";\nimport "./App";',
        "app.css": ".grey { color: #bbb }",
    }
    around = [f'<div className="{it}"><p className="grey">Fares</p></div>' for it in ("row mb-3", "bg-dark")]
    result = audit({"App.jsx": "export default () => <>{}\n{}</>".format(*around)}, app)["App.jsx"]

    assert [[it.line for it in about_looks(found)] for found in (result.violations, result.needs_review)] == [[1], [2]]
