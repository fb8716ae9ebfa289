"""What a build may read, what it says when it fails, what it rests on, and where its declarations came from."""

import json
import re

import pytest

from audits.engine.markup.page_styles import Origin, Place
from audits.engine.markup.styles import builds, compiler
from audits.engine.markup.theme_switches import is_switched
from audits.engine.pipeline.references import listing_the_deleted, referenced_files
from audits.engine.pipeline.usage_index import UsageIndex
from audits.engine.workspace import Workspace

PAGE = "app/src/Page.tsx"


def app(sheet, text, classes="", **dependencies):
    return {
        "app/package.json": json.dumps({"dependencies": dependencies}),
        "app/src/main.ts": f"import './{sheet}'",
        f"app/src/{sheet}": text,
        PAGE: f'export default () => <p className="{classes}">Words</p>',
    }


def origin_of(scene, selector, name):
    return scene.styles.origin(re.search(rf"{re.escape(selector)}[^}}]*?--a11y-rule: *([\w-]+)", scene.css)[1], name)


THEMED = app("site.scss", "@use 'parts/text';\n@tailwind utilities;", "text-brand-500", tailwindcss="3") | {
    "app/src/parts/_text.scss": "@use '../vars';\n.note {\n  color: vars.$ink;\n}",
    "app/src/_vars.scss": "// Colours\n$ink: #aaaaaa;",
    "app/tailwind.config.js": "module.exports = {theme: {extend: {colors: require('./colours')}}}",
    "app/colours.js": "module.exports = {\n  brand: {500: '#bbbbbb'},\n}",
    "other/package.json": "{}",
    "other/Page.tsx": "export default () => <p>Words</p>",
    "other/unused.scss": "p { top: 0 }",
}
SOURCES = {it for it in THEMED if it.startswith("app/")} - {PAGE}


def test_a_declaration_is_traced_to_its_variable_or_theme_key(staged):
    scene = staged(PAGE, THEMED)
    declaration, value = Place("app/src/parts/_text.scss", 3, 3), Place("app/src/_vars.scss", 2, 7)
    assert origin_of(scene, ".note", "color") == Origin(declaration, value, "$ink")
    key = Origin(None, Place("app/colours.js", 2, 17), "colors.brand.500", "text-brand-500")
    assert origin_of(scene, ".text-brand-500", "color") == key


def test_tailwind_4_traces_its_theme_and_what_is_applied(staged):
    sheet = '@import "tailwindcss";\n@theme {\n  --color-ink: #aaa;\n}\n.a { top: 0 }\n'
    sheet += ".note {\n  @apply text-sm text-ink;\n}"
    scene = staged(PAGE, app("site.css", sheet))
    assert origin_of(scene, ":root", "--color-ink").value == Place("app/src/site.css", 3, 16)
    applied = origin_of(scene, ".note", "color")
    assert (applied.declaration.line, applied.utility, scene.styles.palette["ink"]) == (7, "text-ink", "#aaa")


def test_each_source_is_noted_sent_along_and_reaches_its_users(staged, tmp_path):
    assert staged(PAGE, THEMED).read >= SOURCES
    assert set(referenced_files(Workspace(tmp_path), [PAGE])) == SOURCES
    pages = [PAGE, "other/Page.tsx"]
    for source in SOURCES:
        assert UsageIndex(Workspace(tmp_path)).reached_by({source}, pages) == [PAGE]
    assert UsageIndex(Workspace(tmp_path)).reached_by({"other/unused.scss"}, pages) == []
    (tmp_path / "app/src/_vars.scss").unlink()
    gone = {"app/src/_vars.scss"}
    assert UsageIndex(listing_the_deleted(Workspace(tmp_path), gone)).reached_by(gone, pages) == [PAGE]


def test_a_build_is_kept_on_disk_until_a_source_changes(staged, tmp_path_factory, monkeypatch):
    folder = str(tmp_path_factory.mktemp("kept"))
    files = app("site.scss", "@use 'kept';") | {"app/src/_kept.scss": "p { color: #111 }"}
    staged(PAGE, files, build_folder=folder)
    builds._in_memory.cache_clear()
    with monkeypatch.context() as patched:
        patched.setattr(builds, "COMPILER", None)
        scene = staged(PAGE, files, build_folder=folder)
    assert "#111" in scene.css and "app/src/_kept.scss" in scene.read
    assert "#222" in staged(PAGE, {"app/src/_kept.scss": "p { color: #222 }"}, build_folder=folder).css


def test_tailwind_writes_new_classes_for_a_sheet_that_an_earlier_process_built(staged, monkeypatch):
    staged(PAGE, app("site.css", '@import "tailwindcss";', "p-1"))
    monkeypatch.setattr(builds, "COMPILER", compiler.Compiler())
    assert ".text-red-300" in staged(PAGE, app("site.css", '@import "tailwindcss";', "text-red-300")).css


def test_a_missing_package_loses_only_what_needs_it(staged):
    sheet = """@use 'kit' as kit;\n@import 'bootstrap/scss/bootstrap';\n$mine: darken($primary, 5%);
        .own { color: #111; @include media-breakpoint-up(md) { top: 0 } background: $gray-100 }
        .derived { color: $mine; @extend .btn; @include kit.raised(2); border-color: #222 }"""
    scene = staged(PAGE, app("site.scss", sheet, bootstrap="5.3.0", kit="1.0.0"))
    declarations = re.findall(r"^ +([a-z-]+: .*);", re.sub(r".*--a11y-rule.*", "", scene.css), re.MULTILINE)
    unknown = "var(--a11y-unknown)"
    assert declarations == ["color: #111", f"background: {unknown}", f"color: {unknown}", "border-color: #222"]
    assert scene.missing_sheets == ["kit (an npm package)", "bootstrap/scss/bootstrap (an npm package)"]


@pytest.mark.parametrize(("classes", "missing"), [("card", []), ("swiper-slide", ["swiper/css (an npm package)"])])
def test_a_widgets_missing_sheet_counts_only_where_the_widget_is(staged, classes, missing):
    assert staged(PAGE, app("site.css", "@import 'swiper/css';", classes, swiper="11")).missing_sheets == missing


@pytest.mark.parametrize(
    ("sheet", "text", "named"),
    [
        (
            "a.scss",
            "p {}\n@use 'gone';",
            "a.scss:2 (does not compile: @use rules must be written before any other rules)",
        ),
        ("a.scss", "\n@use 'gone';", "a.scss:2 (does not compile: _gone.scss or gone.scss was not found)"),
        ("a.less", "\np { color: @gone }", "a.less:2 (does not compile: variable @gone is undefined)"),
        ("a.less", "\n@plugin 'main.ts';", "a.less:2 (does not compile: @plugin runs code, so it is not followed)"),
        ("a.less", "\np { top: `1 + 1` }", "a.less:2 (does not compile: Inline JavaScript is not enabled"),
        ("a.css", "\np { top: 0", "a.css:2 (does not compile: Unclosed block)"),
        (
            "a.css",
            "@tailwind base;\np { @apply text-gone }",
            "a.css:2 (does not compile: The `text-gone` class does not",
        ),
        ("a.css", "@import 'tailwindcss';\np { @apply text-gone }", "a.css:2 (does not compile: Cannot apply unknown"),
    ],
)
def test_a_sheet_that_does_not_compile_is_named_with_its_line(staged, sheet, text, named):
    [missing] = staged(PAGE, app(sheet, text)).missing_sheets
    assert missing.startswith(f"app/src/{named}")


@pytest.mark.parametrize("sheet", ["a.scss", "a.less", "a.css"])
def test_nothing_outside_the_root_is_read(staged, tmp_path, tmp_path_factory, sheet):
    outside = tmp_path_factory.mktemp("outside") / sheet
    outside.write_text("p { color: #123456 }")
    (tmp_path / f"link-{sheet}").symlink_to(outside)
    for name in (outside, outside.as_uri(), f"../../../{outside.parent.name}/{sheet}", f"../../link-{sheet}"):
        scene = staged(PAGE, app(sheet, f"@import '{name}';"))
        assert "#123456" not in scene.css and scene.missing_sheets


def test_a_build_that_never_ends_is_stopped_and_the_next_one_works(staged, monkeypatch):
    with monkeypatch.context() as patched:
        patched.setattr(compiler, "MAX_BUILD_SECONDS", 1)
        [missing] = staged(PAGE, app("a.scss", "@while true { $a: 1 }")).missing_sheets
    assert "needs more than 1 seconds" in missing
    assert "top: 1px" in staged(PAGE, app("a.css", "p { top: 1px }")).css


def test_a_theme_that_only_running_code_would_give_is_named(staged):
    files = app("a.css", "@tailwind utilities;", "text-a text-b", tailwindcss="3")
    config = "module.exports = {presets: [require('big-theme')], theme: {colors: {a: '#111', b: process.env.B}}}"
    scene = staged(PAGE, files | {"app/tailwind.config.js": config})
    assert scene.missing_sheets == ["app/tailwind.config.js (only running it would give the whole theme)"]
    assert "17 17 17" in scene.css and "color: var(--a11y-unknown)" in scene.css


@pytest.mark.parametrize(
    ("path", "written", "built"),
    [
        ("a.vue", ".a .b::before", ".a .b[in]::before"),
        ("a.vue", ".a :deep(.b > i)", ".a[in] .b > i"),
        ("a.vue", ":deep(.b)", "[in] .b"),
        ("a.vue", ".a >>> .b", ".a[in] .b"),
        ("a.vue", ":global(.b)", ".b"),
        ("a.ts", ".a > .b:hover", ".a[in] > .b:hover[in]"),
        ("a.ts", ".night :host(.on) .b", ".night [host]:is(.on) .b[in]"),
        ("a.ts", ":host-context(.dark) p", "[host]:is(:is(.dark), :is(.dark) *) p[in]"),
        ("a.ts", ":host ::ng-deep .b", "[host] .b"),
        ("a.ts", "::ng-deep .b", ".b"),
    ],
)
def test_selectors_are_scoped_as_the_framework_does(staged, path, written, built):
    sources = {
        "a.vue": f"<template><p>Words</p></template><style scoped>{written} {{ top: 0 }}</style>",
        "a.ts": f"@Component({{template: '<p>Words</p>', styles: ['{written} {{ top: 0 }}']}}) class A {{}}",
    }
    selector = staged(path, {path: sources[path]}).css.partition("{")[0]
    assert re.sub(r"data-a11y-(in)-\w+(?:-(host))?", lambda it: it[2] or it[1], " ".join(selector.split())) == built


def test_a_component_is_shown_inside_the_class_that_holds_its_apps_colours(staged):
    colours = "".join(f"--ink-{it}: #111;" for it in range(12))
    files = app("site.css", f".shop {{ {colours} }} .shop.dark {{ {colours} }}", **{"react-dom": "18"})
    files["app/client/index.jsx"] = "import '../src/site.css'\ncreateRoot(root).render(<App />)"
    del files["app/src/main.ts"]
    assert staged(PAGE, files).styles.frame[-1]["class"] == "shop"


def test_the_files_that_switch_a_theme_on_are_sent_along(lay):
    switch = {
        "app/src/names.ts": "export const NIGHT = 'theme-dark'",
        "app/src/switch.ts": "import {NIGHT} from './names'\ndocument.body.classList.add(NIGHT) // the theme",
    }
    workspace = Workspace(lay(THEMED | switch))
    assert is_switched(workspace, "class=theme-dark")
    assert set(referenced_files(workspace, [PAGE])) == SOURCES | switch.keys()
