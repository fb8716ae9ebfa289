"""A comment suppresses its rule on one element, and never on the one after that."""

IMAGE = '<img src="a.png" />'
# In each, the element on line 2 is suppressed and the one on line 3 is not.
SAMPLES = {
    "plain.html": f"<!-- a11y-ignore image-alt: A spacer -->\n{IMAGE}\n{IMAGE}",
    "view.cshtml": f"@* a11y-ignore image-alt: A spacer *@\n@if (shown) {{ {IMAGE} }}\n{IMAGE}",
    "helper.cshtml": '@* a11y-ignore label: A spacer *@\n@Html.TextBoxFor(m => m.Port)\n<input name="pier">',
    "Card.razor": f"@* a11y-ignore image-alt: A spacer *@\n{IMAGE}\n{IMAGE}",
    "card.component.html": f'<!-- a11y-ignore image-alt: A spacer -->\n<img [src]="url">\n{IMAGE}',
    "short.djhtml": f"{{# a11y-ignore image-alt: A spacer #}}\n{IMAGE}\n{IMAGE}",
    "long.djhtml": f"{{% comment %}}a11y-ignore image-alt: A spacer{{% endcomment %}}\n{IMAGE}\n{IMAGE}",
    "trimmed.j2": f"{{#- a11y-ignore image-alt: A spacer -#}}\n{IMAGE}\n{IMAGE}",
    "Card.vue": f"<template><!-- a11y-ignore tabindex, image-alt: A spacer -->\n{IMAGE}\n{IMAGE}</template>",
    "before.jsx": f"<p>{{/* a11y-ignore image-alt: A spacer */}}\n{{n<most && {IMAGE}}}\n{IMAGE}</p>",
    "among.jsx": f'<p>\n<img onLoad={{() => go()}} /* a11y-ignore image-alt: A spacer */ src="a" />\n{IMAGE}</p>',
    "property.jsx": f"<Card icon={{ // a11y-ignore image-alt: A spacer\n{IMAGE}}}>\n{IMAGE}</Card>",
}


def test_each_dialect_suppresses_one_element(audit):
    found = {
        path: ([(it.line, it.suppressed_because) for it in result.suppressed], [it.line for it in result.violations])
        for path, result in audit(SAMPLES).items()
    }
    assert found == dict.fromkeys(SAMPLES, ([(2, "A spacer")], [3]))


def test_a_comment_needs_its_reason_its_rule_and_its_element(audit):
    results = audit(
        {
            "reason.html": f"<!-- a11y-ignore image-alt -->{IMAGE}",
            "rule.html": f"<!-- a11y-ignore label: A spacer -->{IMAGE}",
            "include.djhtml": f'{{# a11y-ignore image-alt: A spacer #}}{{% include "gone.html" %}}{IMAGE}',
        }
    )
    assert [(len(it.violations), it.suppressed) for it in results.values()] == [(1, [])] * 3
    assert "only with a reason" in results["reason.html"].violations[0].suggestion
