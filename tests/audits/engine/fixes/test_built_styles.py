"""A faint colour is named and fixed where it is written: in the Sass, the theme or the class."""

import json

import pytest

from audits.engine.fixes.outcome import RepairRequest
from audits.engine.fixes.repair import repair
from audits.engine.options import AuditOptions
from tests.support.markup import PAGE

SWITCH = "export const darken = () => document.documentElement.classList.toggle('dark');"
TAILWIND_4 = '@import "tailwindcss";\n@custom-variant dark (&:is(.dark *));\n'
TAILWIND_3 = "@tailwind base;\n@tailwind utilities;\n"
CONFIG = "module.exports = { theme: { extend: { colors: {\nquiet: '#aaaaaa', soft: 'hsl(var(--soft))' } } } };"
TWICE = '<><p className="{0}">Fares</p>\n<p className="{0}">Times</p></>'
# For each app: its Tailwind, its files, its markup, the cause with its place, and the edit that fixes it.
APPS = {
    "sass": (
        None,
        {"main.scss": '@use "ink";\n.note { color: ink.$quiet; }', "_ink.scss": "// Inks\n\n$quiet: #aaa !default;"},
        TWICE.format("note"),
        ("$quiet", "src/_ink.scss:3"),
        ("src/_ink.scss", "#aaa", "#767676"),
    ),
    "both-themes": (
        None,
        {
            "main.scss": "$ink: #aaa;\n.note { color: $ink; }\n.dark { body { background: #111; } p { color: $ink; } }",
            "theme.js": SWITCH,
        },
        '<p className="note">Fares</p>',
        ("$ink", "src/main.scss:1"),
        ("src/main.scss", ".note { color: $ink", ".note { color: #767676"),
    ),
    "shade": (
        "4.1.0",
        {"main.css": TAILWIND_4},
        '<p className="p-2 text-gray-300">Fares</p>',
        ("text-gray-300", "src/App.jsx:1"),
        ("src/App.jsx", "gray-300", "gray-500"),
    ),
    "dark-shade": (
        "4.1.0",
        {"main.css": TAILWIND_4 + "body { @apply dark:bg-black; }", "theme.js": SWITCH},
        '<p className="text-gray-700 dark:text-gray-600">Fares</p>',
        ("dark:text-gray-600", "src/App.jsx:1"),
        ("src/App.jsx", "gray-600", "gray-400"),
    ),
    "shade-of-both-themes": (
        "4.1.0",
        {"main.css": TAILWIND_4 + "body { @apply dark:bg-gray-900; }", "theme.js": SWITCH},
        '<><p className="text-gray-300">Fares</p><hr className="animate-pulse" /></>',
        ("text-gray-300", "src/App.jsx:1"),
        ("src/App.jsx", "text-gray-300", "text-gray-500 dark:text-gray-300"),
    ),
    "unseen-dark-theme": (
        "4.1.0",
        {"main.css": TAILWIND_4 + "@custom-variant dark (&:where(.night *));"},
        '<><p className="text-gray-300">Fares</p><p className="dark:text-white">Times</p></>',
        ("text-gray-300", "src/App.jsx:1"),
        ("src/App.jsx", "text-gray-300", "text-gray-500 dark:text-gray-300"),
    ),
    "hover": (
        "4.1.0",
        {"main.css": TAILWIND_4},
        '<p className="bg-sky-600 hover:bg-sky-700 text-white">Fares</p>',
        ("bg-sky-600", "src/App.jsx:1"),
        ("src/App.jsx", "bg-sky-600 hover:bg-sky-700", "bg-sky-700 hover:bg-sky-800"),
    ),
    "opacity": (
        "4.1.0",
        {"main.css": TAILWIND_4},
        '<p className="text-black/40">Fares</p>',
        ("text-black/40", "src/App.jsx:1"),
        ("src/App.jsx", "black/40", "black/60"),
    ),
    "fill": (
        "4.1.0",
        {"main.css": TAILWIND_4 + ".tag {\n@apply bg-sky-600 text-white; }"},
        '<b className="tag">Fares</b>',
        ("bg-sky-600", "src/main.css:4"),
        ("src/main.css", "sky-600", "sky-700"),
    ),
    "token": (
        "4.1.0",
        {"main.css": TAILWIND_4 + "@theme inline { --color-soft: var(--soft); }\n:root { --soft: oklch(0.8 0 0); }"},
        TWICE.format("text-soft"),
        ("--soft", "src/main.css:4"),
        ("src/main.css", "0.8 0 0", "0.5658 0 0"),
    ),
    "theme-key": (
        "3.4.0",
        {"main.css": TAILWIND_3, "../tailwind.config.js": CONFIG},
        TWICE.format("text-quiet"),
        ("colors.quiet", "tailwind.config.js:2"),
        ("tailwind.config.js", "#aaaaaa", "#767676"),
    ),
    "dark-token": (
        "3.4.0",
        {
            "main.css": TAILWIND_3
            + "@layer base { :root { --soft: 0 0% 9% }\n.dark { --soft: 0 0% 30%; background: #000 } }",
            "../tailwind.config.js": CONFIG,
            "theme.js": SWITCH,
        },
        TWICE.format("text-soft"),
        ("--soft", "src/main.css:4"),
        ("src/main.css", "30%", "45.9%"),
    ),
    "channels": (
        "3.4.0",
        {"main.css": TAILWIND_3 + ":root { --soft: 0 0% 70%; }", "../tailwind.config.js": CONFIG},
        TWICE.format("text-soft"),
        ("--soft", "src/main.css:3"),
        ("src/main.css", "70%", "46.3%"),
    ),
}
PATHS = [f"{app}/src/App.jsx" for app in APPS]


def lay_app(folder, tailwind, files, markup):
    needs = {"react": "19"} | ({"tailwindcss": tailwind} if tailwind else {})
    (folder / "src").mkdir(parents=True)
    for name, text in {
        "../package.json": json.dumps({"dependencies": needs}),
        "../index.html": '<!doctype html><div id="root"></div><script type="module" src="/src/main.jsx"></script>',
        "main.jsx": f'import "./{next(iter(files))}";\nimport App from "./App";',
        "App.jsx": f"export default () => {markup};",
        **files,
    }.items():
        (folder / "src" / name).write_text(text)


@pytest.fixture(scope="module")
def root(tmp_path_factory):
    root = tmp_path_factory.mktemp("apps")
    for app, (tailwind, files, markup, _, _) in APPS.items():
        lay_app(root / app, tailwind, files, markup)
    return root


@pytest.fixture(scope="module")
def results(auditor, root):
    return {it.path.partition("/")[0]: it for it in auditor.audit(root, PATHS, AuditOptions()).files}


@pytest.fixture(scope="module")
def done(auditor, root, results):
    """The dark theme needs `$ink` as it is, and a colour takes a variable's place only after a yes."""
    answers = {it.fingerprint: "yes" for it in results["both-themes"].violations}
    return repair(auditor, root, PATHS, AuditOptions(), RepairRequest(grades=["review"], answers=answers))


@pytest.mark.parametrize("app", APPS)
def test_the_cause_is_named_with_its_line(results, app):
    name, place = APPS[app][3]

    assert {(it.cause, it.cause_at) for it in results[app].violations} == {(name, f"{app}/{place}")}


@pytest.mark.parametrize("app", APPS)
def test_one_edit_at_the_cause_fixes_every_text(root, done, app):
    path, old, new = APPS[app][4]
    changed = {name: data.decode() for name, data in done.files.items() if name.startswith(f"{app}/")}
    proposals = [it for it in done.proposals if it.path.startswith(f"{app}/")]

    assert changed == {f"{app}/{path}": (root / app / path).read_text().replace(old, new)}, proposals
    assert all(it.applied for it in proposals)


@pytest.mark.parametrize(("tailwind", "sheet"), [("4.1.0", TAILWIND_4), ("3.4.0", TAILWIND_3)], ids=["4", "3"])
def test_a_clickable_becomes_a_button_that_tailwinds_classes_keep_alike(auditor, tmp_path, tailwind, sheet):
    clickables = {
        '<div className="p-2" onClick={go}>Fares</div>': (
            '<button className="block w-full text-start p-2" onClick={go} type="button">Fares</button>'
        ),
        '<p><span className="underline" onClick={time}>Times</span></p>': (
            '<p><button className="underline" onClick={time} type="button">Times</button></p>'
        ),
        '<div className="flex gap-2" onClick={pick}><b>Oban</b> 9.15</div>': (
            '<button className="w-full text-start flex gap-2" onClick={pick} type="button"><b>Oban</b> 9.15</button>'
        ),
        "<div onClick={list}>Ports</div>": (
            '<button onClick={list} className="block w-full text-start" type="button">Ports</button>'
        ),
    }
    lay_app(tmp_path, tailwind, {"main.css": sheet}, f"<section>{''.join(clickables)}</section>")

    done = repair(auditor, tmp_path, ["src/App.jsx"], AuditOptions(), RepairRequest(grades=["review"]))

    fixed = f"export default () => <section>{''.join(clickables.values())}</section>;"
    assert {path: data.decode() for path, data in done.files.items()} == {"src/App.jsx": fixed}, done.proposals


def test_a_skip_link_is_hidden_by_tailwinds_classes_or_else_by_a_style_element_with_lines_of_its_own(mend):
    links = "".join(f'<a href="/{it}">Pier {it}</a> ' for it in range(12))
    body = f"<body>\n  <nav>{links}</nav>\n  <main><h1>Fares</h1></main>\n</body></html>"
    head = '<!doctype html><html lang="en">\n<head>\n  <title>Fares</title>{}\n</head>\n'
    pages = {
        "plain/a.html": head.format("") + body,
        "wind/a.html": head.format('<link rel="stylesheet" href="wind.css">') + body,
    }

    done = mend(pages, {"wind/wind.css": TAILWIND_4, "wind/package.json": '{"dependencies": {"tailwindcss": "4.1.0"}}'})

    assert b"</title>\n  <style>\n    .skip-to-content {\n      position: absolute;" in done.files["plain/a.html"]
    assert b"    }\n  </style>\n</head>" in done.files["plain/a.html"]
    assert b'class="sr-only focus:not-sr-only' in done.files["wind/a.html"]
    assert b"<style" not in done.files["wind/a.html"]


def test_the_pages_text_colour_is_not_changed_for_a_component_that_may_get_another(auditor, tmp_path):
    css = {"main.css": "body { color: #404040; background: #fff } .pill { color: inherit; background: #3972f4 }"}
    lay_app(tmp_path, None, css, '<b className="pill">Fares</b>')

    done = repair(auditor, tmp_path, ["src/App.jsx"], AuditOptions(), RepairRequest(grades=["safe", "review"]))

    assert [it.rule_id for it in done.proposals] == ["color-contrast"]
    assert not done.files


@pytest.mark.parametrize("way", ["imported", "linked"])
def test_the_proof_sees_the_styles_as_they_are_built_with_the_fix(auditor, tmp_path, way):
    sass = "$pale: #bbb;\nbody { background: #fff }\n.fare { color: $pale }\n.box { border: 1px solid $pale }"
    markup = '<div><p className="fare">Fares</p><p className="box">Times</p></div>'
    lay_app(tmp_path, None, {"main.scss": sass}, markup)
    page = PAGE.format(f"<main><h1>A</h1>{markup.replace('className', 'class')}</main>")
    (tmp_path / "a.html").write_text(page.replace("</head>", '<link rel="stylesheet" href="src/main.scss"></head>'))
    path = "src/App.jsx" if way == "imported" else "a.html"

    done = repair(auditor, tmp_path, [path], AuditOptions(), RepairRequest(grades=["safe", "review"]))

    assert not done.files
    assert "the border-color of" in done.proposals[0].reason
