"""Django and Jinja templates in Chromium."""


def test_faults_are_found_on_their_lines(faults):
    source = """{% extends "missing.html" %}{% block content %}
<img src="{% static 'a.png' %}" {% if wide %}class="wide"{% endif %}>
{% for a in b %}{{ a }}{% empty %}<a href="{% url 'add' %}"><i class="plus"></i></a>{% endfor %}
<form>{% csrf_token %}{{ form.name.label_tag }}{{ form.name }}<input id="q" value="{{ q }}"></form>
<div @click="open = true">{% trans "Open" %}</div>
<div hx-get="{% url 'more' %}">More</div>
<template x-if="open"><button></button></template>
{% endblock %}"""
    assert faults("page.html", source) == [
        ("image-alt", 2),
        ("link-name", 3),
        ("label", 4),
        ("click-without-keyboard", 5),
        ("click-without-keyboard", 6),
        ("button-name", 7),
    ]


def test_correct_django_is_left_alone(faults):
    source = """{% load i18n widget_tweaks crispy_forms_tags %}
<form><label for="id_a">A</label>{{ form.a|add_class:"wide" }}</form>
<form>{{ form.b.label_tag }}<input id="{{ form.b.id_for_label }}"></form>
<form><label for="{{ form.c.id_for_label }}">C</label>{% render_field form.c class+="wide" %}</form>
<form>{% for field in form %}{{ field.label_tag }}{{ field }}{% endfor %}{{ other|crispy }}</form>
{% if url %}<a href="{{ url }}"{% else %}<span{% endif %}>{{ name }}{% if url %}</a>{% else %}</span>{% endif %}
<ul>{% for a in b %}<li>{{ a }}</li>{% endfor %}{% more_items %}</ul>
<button x-text="label"></button><img :alt="name" :src="url"><div @click.outside="close()">Menu</div>
<div hx-get="/news" hx-trigger="load">Loading</div>
{% field_row label="D" %}<input name="d">{% endfield_row %}
{# a11y-ignore image-alt: it is replaced on load #}<img src="a.png">"""
    assert faults("page.html", source) == []


def test_a_macro_is_judged_with_its_arguments(faults):
    source = """{% macro icon_button(label=none) %}
<button {% if label %}aria-label="{{ label }}"{% endif %}><i class="icon"></i></button>
{% endmacro %}{{ form.a.label }}{{ form.a(size=20) }}"""
    assert faults("named.j2", source + "{{ icon_button(_('Close')) }}") == []
    assert faults("unnamed.j2", source + "{{ icon_button() }}") == [("button-name", 2)]


def test_a_fault_is_reported_once_in_the_file_that_holds_it(audit):
    page = "{% include 'shop/logo.html' %}"
    results = audit({"templates/a.html": page, "templates/b.html": page, "templates/shop/logo.html": "<img src=a.png>"})
    assert [len(it.violations) for it in results.values()] == [0, 0, 1]
    assert results["templates/shop/logo.html"].violations[0].reaches == ["templates/a.html", "templates/b.html"]


def test_a_static_stylesheet_is_applied(faults):
    source = """<link rel="stylesheet" href="{% static 'shop/site.css' %}">\n<p class="faint">{{ note }}</p>"""
    styles = {"shop/static/shop/site.css": ".faint { color: #ccc; background: #fff }"}
    assert faults("templates/page.html", source, styles) == [("color-contrast", 2)]


def test_a_static_folder_may_have_a_longer_name_but_no_other_folder_counts(faults):
    source = """<link rel="stylesheet" href="{% static 'css/site.css' %}">\n<p class="faint">{{ note }}</p>"""
    faint = ".faint { color: #ccc; background: #fff }"
    assert faults("templates/page.html", source, {"manual/css/site.css": faint}) == []
    assert faults("templates/page.html", source, {"static_files/css/site.css": faint}) == [("color-contrast", 2)]


def test_another_language_makes_the_file_partial_without_guesses(audit):
    result = audit({"page.html": "<p>Hi</p>\n{{#if a}}<a href=/>{{else}}<button>{{/if}}"})["page.html"]
    assert (result.status, result.violations) == ("partial", [])
    assert result.error.startswith("Line 2: This looks like Handlebars")


def test_a_lone_header_cell_is_audited(faults):
    assert faults("cell.html", "<th>{{ label }}</th>") == []


def test_a_script_may_choose_among_hidden_labels(faults):
    source = """<style>.state { display: none }</style><script src="{% static 'theme.js' %}"></script>
<button><span class="state">Light</span><span class="state">Dark</span></button>
<button><span class="state">Close</span></button>"""
    assert faults("page.html", source) == [("button-name", 3)]
