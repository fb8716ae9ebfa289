"""Contrast and size are judged from declared values only."""

from tests.support.markup import page

LINK = '<link rel="stylesheet" href="/css/site.css">'


def test_contrast_has_its_ratios_and_a_severity_to_match(audit):
    styles = {"css/site.css": "@import 'tones.css';", "css/tones.css": ".faint { color: #aaa } .dim { color: #888 }"}
    source = page('<p class="faint">Words</p>\n<p class="dim">Words</p>', LINK)
    found = audit({"pages/a.html": source}, styles)["pages/a.html"].violations
    assert [(it.line, it.severity, it.contrast_ratio, it.required_ratio) for it in found] == [
        (5, "critical", 2.32, 4.5),
        (6, "moderate", 3.54, 4.5),
    ]


def test_a_missing_stylesheet_is_named_and_no_default_stands_in_for_it(audit):
    content = (
        '<div class="hero"><p style="color: #eee">Words</p></div>\n<p style="color: #aaa; background: #fff">Words</p>'
    )
    result = audit({"a.html": page(content, LINK)})["a.html"]
    assert [it.line for it in result.violations] == [6]
    assert [it.line for it in result.needs_review] == [5]
    assert "css/site.css was not among the files" in result.not_checked[0].reason


def test_a_fragment_is_judged_with_the_stylesheet_that_it_links(faults):
    assert faults("a.html", f'{LINK}\n<p class="faint">Words</p>', {"css/site.css": ".faint { color: #aaa }"}) == [
        ("color-contrast", 2)
    ]


def test_the_configured_stylesheets_apply_to_fragments(faults):
    beside = {"a11y-studio.yaml": "stylesheets: [dist/app.css]", "dist/app.css": ".faint { color: #aaa }"}
    assert faults("a.html", '<p class="faint">Words</p>', beside) == [("color-contrast", 1)]


def test_a_colour_is_found_whatever_selector_declares_it(faults):
    selectors = [".v p:not(.x, .y)", ".x, #b", '[title="a, .x"]', ".w > p", ":is(.x, .e)", ".w .f[title]", r".g\:h"]
    css = "".join(f"{it} {{ color: #aaa; background: #fff }}" for it in selectors)
    lines = ['<div class="v"><p>A word</p></div>', '<p id="b">Words</p>', '<p title="a, .x">Words</p>']
    lines += ['<div class="w"><p>Words</p></div>', '<p class="e">Words</p>']
    lines += ['<div class="w"><b class="f" title="F">Words</b></div>', '<p class="g:h">Words</p>']
    found = faults("a.djhtml", f"<style>{css}</style>" + "\n".join(lines))
    assert found == [("color-contrast", line) for line in range(1, 8)]


def test_an_undefined_custom_property_decides_nothing(faults):
    assert faults("a.html", '<p style="color: var(--ink, #ccc); background: #fff">Words</p>') == []


def test_text_is_judged_after_it_has_faded_in(faults):
    fade = "<style>@keyframes in { from { opacity: 0.1 } } p { animation: in 60s }</style>"
    assert faults("a.html", page("<p>Words</p>", fade)) == []


def test_target_size_counts_only_where_the_author_set_it(faults):
    assert faults("a.html", '<ul><li><a href="/a">One</a></li><li><a href="/b">Two</a></li></ul>') == []
    small = '<button aria-label="Up" style="width: 12px; height: 12px; padding: 0"></button>'
    assert faults("a.html", small * 2) == [("target-size", 1)] * 2


def test_each_file_gets_a_shared_stylesheet_however_warm_the_page_is(audit):
    styles = {"css/site.css": "@import 'tones.css';", "css/tones.css": ".faint { color: #aaa }"}
    odd_links = '<link rel="stylesheet" href=""><link rel="stylesheet" type="text/less" href="a.less">'
    files = {f"{number}.html": f'{odd_links}{LINK}<p class="faint">Words</p>' for number in range(4)}
    assert [len(result.violations) for result in audit(files, styles).values()] == [1] * 4
