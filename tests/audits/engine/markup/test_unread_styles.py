"""Each way to refer to styles that cannot be read is named, so that the run cannot simply pass."""

from audits.analysis.coverage import coverage_of

LINK = '<link rel="stylesheet" href="{}"><p>Words</p>'.format
VUE = "<template><p>Words</p></template>{}".format
JSX = "{}\nexport const A = () => <p>Words</p>".format
ANGULAR = "@Component({{template: '<p>Words</p>', {}}}) class A {{}}".format
BESIDE = {
    "site.scss": "$ink: #111; p { color: $ink }",
    "broken.scss": "p {\n  color: $ink }",
    "blank.scss": "// Nothing yet\n",
    "one.module.css": ".a { color: #111 }",
    "two.module.css": ".a { color: #222 }",
    "imports.css": "@import 'gone.css';",
    "source.css": "@tailwind base;",
    "Shop.csproj": "<Project />",
}
BROKEN = "broken.scss:2 (does not compile: Undefined variable)"
UNREAD = {
    "missing.html": (LINK("gone.css"), ["gone.css"]),
    "import.html": (LINK("imports.css"), ["gone.css"]),
    "cdn.html": (LINK("https://cdn.example/a.css"), ["https://cdn.example/a.css"]),
    "sass.html": (LINK("broken.scss"), [BROKEN]),
    "unbuilt.html": (LINK("source.css") + LINK("site.scss"), []),
    "unknown.djhtml": (LINK("{{ theme }}"), ["…"]),
    "script.djhtml": ('<script src="//cdn.tailwindcss.com"></script><p>Words</p>', ["//cdn.tailwindcss.com"]),
    "tag.djhtml": ("<html><head>{% bootstrap_css %}</head><p>Words</p></html>", ["the output of `bootstrap_css`"]),
    "lang.vue": (
        VUE('<style lang="stylus">p\n  top 0</style>'),
        ["lang.vue (does not compile: stylus is not among the languages that are built)"],
    ),
    "imports.vue": (VUE("<script>\nimport './broken.scss'\n</script>"), [BROKEN]),
    "sass.jsx": (JSX("import './broken.scss'"), [BROKEN]),
    "modules.jsx": (JSX("import a from './one.module.css'; import b from './two.module.css'"), []),
    "urls.ts": (ANGULAR("styleUrls: ['./gone.scss']"), ["gone.scss"]),
    "inline.ts": (ANGULAR("styles: ['p { @include wide; }']"), ["inline.ts:1 (does not compile: Undefined mixin)"]),
    "blank.ts": (ANGULAR("styleUrl: './blank.scss'"), []),
    "fonts.html": (LINK("https://fonts.googleapis.com/css2?family=Inter") + LINK("lib/ionicons.min.css"), []),
    "bundle.html": (LINK("Shop.styles.css"), []),
    "none.vue": (VUE(""), []),
}


def unread(result):
    return sorted({name for it in result.not_checked for name in it.unread_styles})


def test_unread_styles_are_named_and_fonts_are_not(audit):
    results = audit({path: source for path, (source, _) in UNREAD.items()}, BESIDE)
    assert {path: unread(it) for path, it in results.items()} == {path: names for path, (_, names) in UNREAD.items()}


def test_a_configured_stylesheet_that_is_missing_or_does_not_compile_is_named(audit):
    beside = BESIDE | {"a11y-studio.yaml": "stylesheets: [dist/app.css, site.scss, broken.scss]"}
    assert unread(audit({"a.vue": VUE("")}, beside)["a.vue"]) == [BROKEN, "dist/app.css"]


def test_a_file_whose_text_gets_its_colour_as_the_app_runs_is_not_counted_as_judged(audit):
    page = 'export default () => <p className="{}">Words</p>'.format
    sheet = ".known { color: #111 } .unknown { color: var(--set-by-a-script); background: #222 }"
    results = audit(
        {"a.jsx": page("known"), "b.jsx": page("unknown")}, {"a.css": sheet, "a11y-studio.yaml": "stylesheets: [a.css]"}
    )

    assert coverage_of(list(results.values()), {}).summary.startswith(
        "Contrast judged in 1 of 2 files and in part in 1"
    )
