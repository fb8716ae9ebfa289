"""What a template leaves open is never a fault, and what it settles still is."""

from tests.support.markup import page

LINK_COLOURS = "<style>div { color: #333; background: #fff } a { color: #124; text-decoration: none }</style>"
TRAIL = '<a href="/">Home</a> is where the list of all crossings begins'
ICON = 'import { FaBan } from "react-icons/fa"; export default () => '
HEADERS = "<tr><th>Port</th><th>Fare</th></tr>"
SCRIPT = '<script src="app.js"></script>'
PALE = "<style>p { color: #ccc; background: #fff } p::before { content: '+' }</style>"
BANNER = '<div style="position: fixed; inset: 0; z-index: -1; background: #024"></div>'
LINKS = " ".join(f'<a href="/{name}">{name}</a>' for name in ("routes", "fares", "freight", "news", "help"))
SHELL = '<!doctype html><html lang="en"><title>Ferries</title><body>{}<script src="app.js"></script></body></html>'
MAIN = "<main><h1>Fares</h1></main>"
SWITCH = '<div role="switch" aria-checked="false" tabIndex="0">{}</div>'
EDITOR = "<template><p><textarea {} /></p></template><script>CodeMirror.fromTextArea(notes.value)</script>"

CORRECT = [
    ("jsx", '<button>{(isWide ? <img src="a.png" alt="Book" /> : null) || "Book"}</button>'),
    ("html", '<button aria-label="Close"><span aria-hidden="true">&times;</span></button>'),
    ("djhtml", '<label title="Add a crossing"> <a href="/new">New</a> </label>'),
    ("html", f'{LINK_COLOURS}<div class="breadcrumbs">{TRAIL}</div>'),
    ("html", f"{LINK_COLOURS}<nav><div>{TRAIL}</div></nav>"),
    ("html", '<a href="/" title="Home"><img src="a.png" alt=""></a>'),
    ("html", SHELL.format('<div id="app"><p>Loading</p></div>')),
    ("djhtml", SHELL.format("")),
    ("djhtml", '<li role="presentation"><a role="menuitem" href="{{ url }}">Edit</a></li>'),
    ("djhtml", "<table><thead><th>Port</th></thead><tr><td>{{ port }}</td></tr></table>"),
    ("djhtml", "<style>html { overflow: hidden } body { height: 9px; overflow: auto }</style><p>{{ a }}<p>{{ b }}"),
    ("jsx", f'{ICON}<button><FaBan aria-label="Cancel" /></button>'),
    ("jsx", f'{ICON}<button><FaBan title="Cancel" /></button>'),
    ("djhtml", f"<table>{HEADERS}<tr>{{% for it in cells %}}<td>{{{{ it }}}}</td>{{% endfor %}}</tr></table>"),
    ("djhtml", f"<table>{HEADERS}<tr><td>Oban</td>{{% if fare %}}<td>Free</td>{{% endif %}}</tr></table>"),
    ("djhtml", f"<thead>{HEADERS}</thead>"),
    ("jsx", "const Head = () => draggable(<th>{label}</th>)"),
    ("jsx", "<table><tbody><tr><Tip><th>Port</th></Tip><td>Oban</td></tr></tbody></table>"),
    ("cshtml", '<img :src="port.photo" :alt="port.name"><button type="button" v-text="action"></button>'),
    ("djhtml", """<img data-bind="attr: {src: photo, 'alt': caption}">"""),
    ("djhtml", '<form><label>Add to <input name="append"></label><button>{{ action }}</button></form>'),
]
OPEN = [
    ("aria-toggle-field-name", "jsx", SWITCH.format('<DeckIcon label="Upper deck" />')),
    ("label", "djhtml", '<label title="Night crossings"> <input type="checkbox"> <span></span> </label>'),
    ("select-name", "djhtml", '<label class="pick" data-title="Port"> <select><option>Oban</select></label>'),
    ("label", "djhtml", '<input type="checkbox" id="night"><label for="night" title="Night crossings"> </label>'),
    ("label", "vue", EDITOR.format('ref="notes"')),
    ("label-without-field", "vue", "<template><p><label>Vessel</label><code>{{ vessel }}</code></p></template>"),
    ("label-without-field", "djhtml", "<div><p>{{ count }}</p><label>Cabins</label></div>"),
    ("skip-link-missing", "djhtml", SHELL.format(f'<nav><div class="dropdown-menu">{LINKS}</div></nav>{MAIN}')),
    ("skip-link-missing", "djhtml", SHELL.format(f'<nav aria-label="Breadcrumb">{LINKS}</nav>{MAIN}')),
    ("label", "html", '<label for="a"><b *ngIf="it.label">{{ it | title }}</b></label><hr *ngIf="b"><input id="a">'),
    ("skip-link-missing", "djhtml", SHELL.format(f"<p>{LINKS}</p><h1>Fares</h1>{{{{ fares|safe }}}}")),
    ("color-contrast", "djhtml", f"<style>body {{ color: #bbb; background: #eee }}</style>{BANNER}<p>Fares</p>"),
    ("link-name", "djhtml", f'<a href="/seats" class="free-seat-count"></a>{SCRIPT}'),
    ("button-name", "djhtml", f'<button><span id="port_name"></span><i class="caret"></i></button>{SCRIPT}'),
    ("aria-input-field-name", "vue", '<template><div role="slider" tabindex="0" :aria-valuenow="knots" /></template>'),
    ("color-contrast", "html", f'{PALE}<p style="width: 1em; height: 1em; overflow: hidden">Add a port</p>'),
    ("link-name", "djhtml", '<a href="/">{% if title %}{{ title }}{% endif %}</a>'),
    ("label", "djhtml", '{% if label %}<label for="a">{{ label }}</label>{% endif %}<input id="a">'),
    ("button-name", "jsx", 'import { Ban } from "acme"; export default () => <button><Ban /></button>'),
    ("link-name", "djhtml", '{% if a %}<a href="/">{% if a %}Me{% else %}<i></i>{% endif %}</a>{% endif %}'),
    ("color-contrast", "html", '<a class="disabled" href="/" style="color: #ccc; background: #fff">Next</a>'),
    ("color-contrast", "html", '<p style="color: #fff; background: linear-gradient(#000, #eee)">Fares</p>'),
]
FAULTY = [
    ("image-alt", "jsx", '<p>{(isWide ? <b>Deck</b> : null) || <img src="a.png" />}</p>'),
    ("select-name", "djhtml", '<label class="pick" data-title=""> <select><option>Oban</select></label>'),
    ("aria-toggle-field-name", "jsx", SWITCH.format('<i className="knob" />')),
    ("label", "djhtml", '<input type="checkbox" id="night"><label for="night"></label>'),
    ("label", "vue", EDITOR.format('name="remarks"')),
    ("label-without-field", "djhtml", '<p><label>Port</label><span>Or pier</span><input aria-label="Pier"></p>'),
    ("skip-link-missing", "djhtml", SHELL.format(f'<nav>{LINKS}<p class="dropdown-menu">{LINKS}</p></nav>{MAIN}')),
    ("image-alt", "djhtml", '<img data-bind="attr: {src: photo}">'),
    ("link-name", "djhtml", f'<a href="/seats" class="icon-seat text-muted"></a>{SCRIPT}'),
    ("color-contrast", "html", f'{PALE}<p style="overflow: hidden">Add a port</p>'),
    ("click-without-keyboard", "cshtml", '<div @@click="book">Book</div>'),
    ("link-in-text-block", "html", f"{LINK_COLOURS}<div>{TRAIL}</div>"),
    ("image-alt", "djhtml", '<img src="a.png" {% if caption %}alt="{{ caption }}"{% endif %}>'),
    ("label", "djhtml", '{% if a %}<label for="a">{{ label }}</label>{% endif %}<input id="a">'),
    ("label", "djhtml", '{% if open %}{% if wide %}<label for="a">Port</label>{% endif %}<input id="a">{% endif %}'),
    ("label", "razor", '<Microsoft.AspNetCore.Components.Forms.InputText @bind-Value="port" />'),
    ("button-name", "html", '<button mat-menu-item (click)="remove()"><mat-icon>delete</mat-icon></button>'),
    ("button-name", "jsx", f"{ICON}<button><FaBan /></button>"),
    ("aria-required-children", "html", '<ul role="menu"><li><a href="/a">Oban</a></li><li>Mull</li></ul>'),
]


def test_correct_markup_is_left_alone(verdicts):
    assert verdicts(CORRECT) == {source: ([], []) for _, source in CORRECT}


def test_what_the_data_decides_goes_to_review(verdicts):
    assert verdicts([it[1:] for it in OPEN]) == {source: ([], [rule]) for rule, _, source in OPEN}


def test_what_the_source_settles_is_one_fault(verdicts):
    assert verdicts([it[1:] for it in FAULTY]) == {source: ([rule], []) for rule, _, source in FAULTY}


def test_conditions_that_may_go_together_give_a_question(audit):
    source = '{% if a %}<label for="a">Port</label>{% endif %}{% if b %}<input id="a">{% elif c %}…{% endif %}'
    source += "{% if b and not a %}<hr>{% endif %}"
    result = audit({"a.djhtml": source})["a.djhtml"]
    assert result.violations == []
    assert any("can hold together" in it.message for it in result.needs_review)


def test_a_condition_names_a_variable_as_it_is_written(audit):
    source = '{% may "sell" as sells %}{% may "refund" as sells %}{% if sells %}<img src="till.png">{% endif %}'
    assert [it.when for it in audit({"a.djhtml": source})["a.djhtml"].violations] == ["when `sells` is true"]


def test_a_label_with_an_unknown_target_excuses_only_the_field_beside_it(faults):
    assert faults("a.cshtml", '<label for="@id">Port</label><input id="port">\n<input asp-for="Pier">') == [
        ("label", 2)
    ]


def test_a_shared_header_lacks_its_skip_link_once(audit):
    header = f'<header>{{% if user %}}<a href="/me">Me</a>{{% endif %}}{LINKS}</header>'
    result = audit({"a.djhtml": page("<p>Hourly.</p>", before=header)})["a.djhtml"]
    assert [it.rule_id for it in result.violations if it.severity == "critical"] == ["skip-link-missing"]


def test_a_title_that_a_layout_spells_out_is_asked_about_once_in_the_layout(audit):
    def asked(title):
        body = "<body><main><h1>Ferries</h1>{% block content %}{% endblock %}</main></body>"
        page = '{% extends "base.html" %}{% block content %}<p>Fares</p>{% endblock %}'
        layout = f'<html lang="en"><head><title>{title}</title></head>{body}</html>'
        results = audit({"base.html": layout, "fares.html": page, "times.html": page})
        return [(path, it.rule_id) for path, result in results.items() for it in result.needs_review]

    assert asked("Ferries") == [("base.html", "title-says-nothing")]
    assert asked("{% block title %}Ferries{% endblock %}") == []


def test_a_question_names_the_directive_that_the_answer_depends_on(audit):
    result = audit({"a.vue": '<template><ul><li v-menu-item @click="go()">Oban</li></ul></template>'})["a.vue"]

    assert [(it.rule_id, it.cause) for it in result.needs_review] == [("click-without-keyboard", "menu-item")]


def test_nuxts_icon_gives_a_button_no_name(faults):
    source = '<template><p><button @click="close()"><Icon name="mdi:close" /></button></p></template>'

    assert faults("a.vue", source, {"package.json": '{"dependencies": {"@nuxt/icon": "1"}}'}) == [("button-name", 1)]
