"""An unknown value turns a failure into a question, and never into a pass."""

PALE = "<style>.note { color: #aaa; background: #fff } .bare { outline: none }</style>"
ASKED = {
    PALE + '<p class="note {{ kind }}">Words</p>': "color-contrast",
    PALE + '<p class="note" style="font-weight: {{ weight }}">Words</p>': "color-contrast",
    '<x-card><p style="color: #aaa">Words</p></x-card>': "color-contrast",
    PALE + '<a href="/" class="bare {{ kind }}">Home</a>': "focus-not-visible",
    '<input aria-label="Town" autocomplete="nope" {{ more }}>': "autocomplete-valid",
    '<div aria-checked="true" {{ more }}>Words</div>': "aria-allowed-attr",
    "<ul {{ more }}><p>Words</p></ul>": "list",
    '<div aria-hidden="true" class="{{ kind }}"><a href="/">Home</a></div>': "aria-hidden-focus",
    '<div role="button" tabindex="0">Go <input aria-label="Town" type="{{ kind }}"></div>': "nested-interactive",
    '<button aria-label="Remove {{ name }}">Delete</button>': "label-content-name-mismatch",
}
FOUND = {'<p style="width: {{ wide }}; letter-spacing: 0.01em !important">Words</p>': "avoid-inline-spacing"}
SOUND = [
    PALE + '<p class="note" style="color: {{ ink }}">Words</p>',
    '<x-banner><p style="color: #eee">Words</p></x-banner>',
    '<input aria-label="Town" autocomplete="{{ purpose }}">',
    '<button aria-label="Delete {{ name }}">Delete</button>',
]
LAYOUT = """<!doctype html><html lang="en"><head><title>Ferries</title><style>body { background: #fff }
.hint { color: #9cf } .dark { background: #000; color: #fff }</style></head>
<body>{% if dark %}<p>Night</p>{% endif %}
<main class="{% if dark %}dark{% endif %}"><h1>Ferries</h1>{% block main %}{% endblock %}</main></body></html>"""


def test_a_failure_beside_an_unknown_value_is_still_raised(verdicts):
    assert verdicts([("djhtml", it) for it in (*ASKED, *FOUND, *SOUND)]) == {
        **{source: ([], [rule]) for source, rule in ASKED.items()},
        **{source: ([rule], []) for source, rule in FOUND.items()},
        **{source: ([], []) for source in SOUND},
    }


def test_each_branch_of_a_page_is_judged_in_each_theme_of_its_layout(audit):
    hints = '{% if late %}<p class="hint">Late</p>{% else %}<p class="hint">On time</p>{% endif %}'
    source = '{% extends "base.html" %}{% block main %}' + hints + "{% endblock %}"

    result = audit({"templates/times.html": source}, {"templates/base.html": LAYOUT})["templates/times.html"]

    assert [(it.rule_id, it.when) for it in result.violations] == [
        ("color-contrast", "when `late` is true and `dark` is false"),
        ("color-contrast", "when `late` is false and `dark` is false"),
    ]


def test_dropped_results_are_counted_once_and_listed_on_request(audit, tmp_path_factory):
    files = dict.fromkeys(("templates/a.html", "templates/b.html"), '{% include "field.html" %}')
    files["templates/field.html"] = '\n<input aria-label="Town" autocomplete="{{ purpose }}">'
    folder = str(tmp_path_factory.mktemp("cache"))

    counted, listed = (audit(files, cache_folder=folder, show_dropped=it) for it in (False, True))

    assert [(it.dropped, it.dropped_results) for it in counted.values()] == [(0, []), (0, []), (1, [])]
    [result] = listed["templates/field.html"].dropped_results
    assert (result.rule_id, result.line) == ("autocomplete-valid", 2)
    assert "stand-in" in result.suppressed_because
