"""A finding says in which branch it occurs, and which pages it reaches."""

BAD, GOOD = '<img src="a.png" />', '<img src="a.png" alt="" />'
BRANCHES = {
    "a.cshtml": (f"@if (Model.HasPhoto) {{ {GOOD} }} else {{ {BAD} }}", "when `Model.HasPhoto` is false"),
    "a.razor": (f"@switch (kind) {{ case 1: {BAD} break; default: {GOOD} break; }}", "when `kind == 1` is true"),
    "a.html": (f"@if (open) {{ @if (photo) {{ {BAD} }} }}", "when `open` is true and `photo` is true"),
    "a.djhtml": ('<img src="a.png"{% if wide %} alt="A ferry"{% endif %}>', "when `wide` is false"),
    "a.j2": (f"{{% for it in photos %}}{GOOD}{{% else %}}{BAD}{{% endfor %}}", "when `photos` is false"),
    "a.vue": (f'<template><p v-if="photo">{GOOD}</p><p v-else>{BAD}</p></template>', "when `photo` is false"),
    "a.jsx": (f"<p>{{photo && {BAD}}}</p>", "when `photo` is true"),
    "always.jsx": (f"<p>{{photo && {GOOD}}}{BAD}</p>", None),
}


def test_a_finding_names_its_branch(audit):
    results = audit({path: source for path, (source, _) in BRANCHES.items()})
    found = {path: [it.when for it in result.violations] for path, result in results.items()}
    assert found == {path: [when] for path, (_, when) in BRANCHES.items()}


def test_a_shared_fault_reaches_the_pages_that_show_it(audit):
    results = audit(
        {
            "templates/photo.html": BAD,
            "templates/card.html": '{% include "photo.html" %}',
            "templates/one.html": '{% include "card.html" %}',
            "templates/two.html": '{% if full %}{% include "photo.html" %}{% endif %}',
            "templates/three.html": "<p>{{ words }}</p>",
        }
    )
    found = {path: [it.reaches for it in result.violations] for path, result in results.items() if result.violations}
    assert found == {"templates/photo.html": [["templates/one.html", "templates/two.html"]]}
