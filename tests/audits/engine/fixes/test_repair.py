import io

import pytest
from PIL import Image

from audits.engine.options import AuditOptions
from tests.support.markup import PAGE

FORM = (
    '<label>Port</label><input id="port">\n<a href="/a" tabindex="2">Arrivals</a>\n<img src="a.png"><img src="b.png">'
)
FAINT = '<p style="color: #9db4c8; background: #fff">Fare</p>'


def test_only_safe_fixes_are_made_unless_more_is_asked_for(mend):
    done = mend({"a.html": FORM}, grades=["safe"])

    assert done.files["a.html"].decode() == FORM.replace("<label>", '<label for="port">')
    assert [(it.grade, it.applied) for it in done.proposals] == [
        ("safe", True),
        ("review", False),
        ("input", False),
        ("input", False),
    ]
    assert [it.rule_id for it in done.after.files[0].violations] == ["tabindex", "image-alt", "image-alt"]


def test_any_subset_can_be_chosen_and_a_persons_words_stay_text(mend, audit):
    source = "{% load static %}" + FORM
    _, tabindex, first, second = (it.fingerprint for it in audit({"a.html": source})["a.html"].violations)

    done = mend({"a.html": source}, only=[tabindex], answers={first: " ", second: '"><b> {{ secret {% x'})

    words = "&quot;&gt;&lt;b&gt; &#123; &#123;  secret &#123;% x"
    assert done.files["a.html"].decode() == (
        source.replace(' tabindex="2"', "")
        .replace('"a.png"', '"a.png" alt=""')
        .replace('"b.png"', f'"b.png" alt="{words}"')
    )


def test_an_answer_that_does_not_mend_the_finding_is_not_kept(mend, audit):
    source = PAGE.format("<main><h1>A</h1></main>").replace(' lang="en"', "")
    [finding] = audit({"a.html": source})["a.html"].violations

    done = mend({"a.html": source}, answers={finding.fingerprint: "Gaelic, I think"})

    assert done.files == {}
    assert "html-lang-valid" in done.proposals[0].problem


def test_a_harmful_fix_is_singled_out_and_the_others_are_kept(mend):
    # As a level 2 heading, the text would be too faint.
    style = "<style>h2 { color: #eee }</style><main><h1>A</h1><h3>Weekdays</h3>\n{}</main>"
    links = "".join(f'<p><a href="/{n}" tabindex="{n}">Deck {n}</a></p>' for n in range(1, 7))

    files = {"a.html": PAGE.format(style.replace("{}", links))}
    [heading] = [it for it in mend(files, grades=[]).proposals if it.rule_id == "heading-order"]

    done = mend(files, answers={heading.fingerprint: "yes"})

    [refused] = [it for it in done.proposals if not it.applied]
    assert (refused.rule_id, "color-contrast" in refused.problem) == ("heading-order", True)
    assert b"tabindex" not in done.files["a.html"] and b"<h3>Weekdays</h3>" in done.files["a.html"]


def test_a_stylesheet_is_edited_only_as_far_as_the_pages_that_were_not_asked_for_allow(mend):
    sheet = ":root { --muted: #999 } .day { color: var(--muted) } .night { color: var(--muted); background: #111 }"
    day, night = (
        PAGE.format(f'<link rel="stylesheet" href="site.css"><main><h1>A</h1><p class="{it}">Fare</p></main>')
        for it in ("day", "night")
    )

    done = mend({"day.html": day}, {"site.css": sheet, "night.html": night})

    assert done.files == {}
    assert [it.question for it in done.proposals] == ["Write #767676 here, in place of `var(--muted)`?"]


def test_the_key_of_a_translation_is_never_edited(mend):
    done = mend({"a.html": '{% load i18n %}{% blocktrans %}See <a href="/a" tabindex="2">fares</a>{% endblocktrans %}'})

    assert (done.files, [it.grade for it in done.proposals]) == ({}, ["plan"])


def test_built_css_is_left_to_its_source(mend):
    page = PAGE.format('<link rel="stylesheet" href="site.css"><main><h1>A</h1><p>Fare</p></main>')

    done = mend({"a.html": page}, {"site.css": "p { color: #999 }", "site.scss": "p { color: $grey }"})

    assert (done.files, [it.grade for it in done.proposals]) == ({}, ["plan"])


def test_substitutes_come_before_tokens_and_tokens_before_a_computed_colour(mend, audit):
    beside = {
        "a11y-studio.yaml": "designTokens: tokens.json\nsubstitutions: {'#9DB4C8': brand.navy}",
        "tokens.json": '{"brand": {"navy": "#002b4d", "slate": "#4d6478", "pale": "#64798c"}, "contrastThreshold": 5}',
    }
    [finding] = audit({"a.html": FAINT}, beside)["a.html"].violations

    ways = [mend({"a.html": FAINT}, passed_over={finding.fingerprint: n}) for n in range(3)]

    assert [it.files["a.html"].decode()[17:24] for it in ways] == ["#002b4d", "#4d6478", "#5c7284"]
    assert [it.proposals[0].other_ways for it in ways] == [2, 1, 0]


@pytest.mark.parametrize(
    ("mode", "grades", "applied"),
    [("auto", ["review"], True), ("suggest", ["review"], False), ("plan", ["plan"], False), ("off", [], False)],
)
def test_the_policy_says_how_far_a_rule_is_fixed(mend, mode, grades, applied):
    done = mend(
        {"a.html": FAINT}, grades=["safe"] if mode == "auto" else ["safe", "review"], modes={"color-contrast": mode}
    )

    assert ([it.grade for it in done.proposals], bool(done.files)) == (grades, applied)


def test_a_fault_in_a_layout_is_mended_there_once(mend):
    links = "".join(f'<p><a href="/{n}">Deck {n}</a></p>' for n in range(6))
    base = PAGE.format(f"<nav>{links}</nav>\n<main>{{% block content %}}{{% endblock %}}</main>")
    page = '{% extends "base.html" %}{% block content %}<h1>A</h1>{% endblock %}'

    done = mend({"base.html": base, "a.html": page, "b.html": page})

    assert list(done.files) == ["base.html"]
    assert (
        done.files["base.html"].count(b'<a href="#main-content"')
        == done.files["base.html"].count(b'id="main-content"')
        == 1
    )


def test_a_button_looks_as_the_element_did(mend):
    style = (
        "<style>.cta { padding: 12px 20px; background: #036; color: #fff; font-size: 18px; border-radius: 4px }</style>"
    )

    done = mend({"a.html": f'{style}<div class="cta" onclick="book()">Book</div>'}, options=AuditOptions(pictures=True))

    [name] = done.pictures_after
    before, after = (Image.open(io.BytesIO(it[name])).tobytes() for it in (done.before.pictures, done.pictures_after))
    assert b'<button class="cta" onclick="book()" type="button"' in done.files["a.html"]
    assert before == after


def test_a_shared_heading_gets_no_button_for_the_click_around_one_use(mend):
    files = {"a.html": '<div onclick="fold()">{% include "title.html" %}</div>', "title.html": "<h2>Fares</h2>"}

    done = mend(files)

    assert [it.rule_id for it in done.after.files[0].violations] == ["click-without-keyboard"]
    assert not done.files


def test_the_projects_default_language_is_asked_about_where_the_text_is_in_another(mend):
    text = "Los barcos salen cada hora del puerto, y los billetes se venden a bordo para todos los pasajeros."
    source = PAGE.format(f"<main><h1>Horarios</h1><p>{text}</p></main>").replace(' lang="en"', "")

    done = mend({"a.html": source}, {"a11y-studio.yaml": "defaultLanguage: en-US"})

    assert (done.files, [it.value for it in done.proposals[0].choices]) == ({}, ["es", "en-US"])


def test_a_role_that_is_no_slip_is_chosen_by_a_person(mend):
    files = {"a.html": '<div role="header">Ferries</div>'}
    [question] = mend(files).proposals

    done = mend(files, answers={question.fingerprint: "banner"})

    assert [it.value for it in question.choices] == ["banner", "heading", "group", "none"]
    assert done.files["a.html"] == b'<div role="banner">Ferries</div>'


def test_an_apps_root_is_not_put_in_a_landmark(mend):
    roots = {"a.html": "<ferry-app></ferry-app>", "b.html": '<div id="root">Loading</div>'}

    done = mend({name: PAGE.format(root) for name, root in roots.items()})

    assert {it.path for it in done.proposals if it.rule_id == "landmark-one-main"} == {"b.html"}
    assert not done.files


def test_a_skip_link_is_translated_as_the_rest_of_its_template_is(mend):
    links = "".join(f'<p><a href="/{n}">Deck {n}</a></p>' for n in range(6))
    source = "{% load i18n %}" + PAGE.format(f"<nav>{links}</nav><main><h1>{{% translate 'Fares' %}}</h1></main>")

    assert b">{% translate 'Skip to main content' %}</a>" in mend({"a.html": source}).files["a.html"]
