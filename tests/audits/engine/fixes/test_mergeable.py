"""`--all` makes the edits that a project's authors would write. One that they may not want is a question."""

import re

import pytest

from audits.engine.fixes.outcome import RepairRequest
from audits.engine.fixes.repair import repair
from audits.engine.options import AuditOptions
from tests.support.markup import PAGE


def page(content, css):
    return PAGE.format(f"<main><h1>Ferries</h1>{content}</main>").replace("</head>", f"<style>{css}</style></head>")


CHIP = '<span class="chip" onclick="pick()">Day</span>'
PAGES = {
    "chip.html": page(CHIP, "\n.chip {\n  display: inline-block;\n  padding: 4px;\n  color: #036;\n}"),
    "reset.html": page(CHIP, "button, .chip { all: unset; outline: revert }"),
    "only-when-wide.html": page(CHIP, "@media (min-width: 9em) { .chip { padding: 4px; color: #036 } }"),
    "hovered.html": page(CHIP, ".chip { padding: 4px; color: #036 } button:hover { background: #fee }"),
    "no-class.html": page('<span onclick="pick()">Day</span>', "h1 { color: #036 }"),
    "gold.html": page('<p class="fare">Fares</p>', ".fare { color: gold }"),
    "blue.html": page('<p class="fare">Fares</p>', ".fare { color: #3498db }"),
    "lines.html": page(
        '<p class="fare">Fares</p><p class="box">Times</p>',
        ":root { --pale: #bbb } .fare { color: var(--pale) } .box { border: 1px solid var(--pale) }",
    ),
    "far-token.html": page('<p class="fare">Fares</p>', ":root { --shadow: #111 } .fare { color: gray }"),
    "pale-variable.html": page('<p class="fare">Fares</p>', ":root { --fill: #e1d2f3 } .fare { color: var(--fill) }"),
    "half.html": page(
        '<p class="fare">Fares</p><p class="box"><span class="fare">Times</span></p>',
        ".fare { color: #3498db } .box { background: #bbb }",
    ),
    "Field.jsx": "export default () => <p><label>Port</label><input /></p>;",
    "Twice.jsx": 'import Field from "./Field";\nexport default () => <div><Field /><Field /></div>;',
    "Menu.jsx": 'export default () => (\n  <ul>\n    <a href="/a">\n      Fares\n    </a>\n  </ul>\n);',
    "bar.html": PAGE.format('<div id="title"><a href="/">Home</a></div><h1>Ferries</h1>'),
    "styled-id.html": page('<p>Berth: <input name="berth"></p>', ""),
    "password.html": page(
        '<h2>Change password</h2><form><input type="password" name="newpw" aria-label="Password">'
        '<input type="password" name="cpw" aria-label="Once more"></form>',
        "",
    ),
    **{
        f"{name}.html": page(f'<h2>{heading}</h2><form><input type="password" aria-label="Your password"></form>', "")
        for name, heading in {"first": "Sign up", "again": "Log in", "either": "Log in or sign up"}.items()
    },
    "brand.html": page('<p class="fare">Fares</p>', ":root { --brand: #fb6f92 } .fare { color: var(--brand) }"),
    "veiled.html": page('<p class="fare">Fares</p>', ".fare { color: rgba(55, 53, 47, 0.6) }"),
    "menu.component.html": '<a class="dropdown-item" (click)="leave()">Log out</a>',
    "bare.component.html": '<a class="leave" (click)="leave()">Log out</a>',
    "copied.html": page(
        '<label for="mail">Port</label><input name="port"><label for="mail">Day</label><input name="day">', ""
    ),
    "stray.html": page(
        '<p><label for="port">Port</label><input id="port"></p>'
        '<p><label for="port">Berth</label><input id="berth" placeholder="Berth"></p>',
        "",
    ),
    "purpose.html": page(
        '<form><p><label for="a">First name</label><input id="a"></p>'
        '<p><label for="a">Pier</label><input id="b"></p></form>',
        "",
    ),
    "radios.html": page(
        '<label for="no">Yes</label><input type="radio" id="yes">'
        '<label for="no">No</label><input type="radio" id="no">',
        "",
    ),
    "range.html": page('<label for="to">From</label><label for="to">To</label><input id="from"><input id="to">', ""),
    "error.html": page(
        '<label for="code">Code</label><input id="code"><label for="code">It is required</label><input id="day">', ""
    ),
    "switch.html": page(
        '<label for="pets">Pets</label><input type="checkbox" id="pets"><label for="pets">Yes</label><input id="day">',
        "",
    ),
    "old.blade.php": """<label>Port</label><input name="port" placeholder="Port" value="{{ old('port') }}">""",
    "register.html": page('<form><input type="password" aria-label="Your password"><button>Log in</button></form>', ""),
    "figure.html": page("<div><h6>Sailings</h6><h2>12</h2></div>", "h2, h6 { font-size: 1em; margin: 0 }"),
    "side.html": PAGE.format('<div><div class="sidebar"><h1>Menu</h1></div><p>Fares and times of sailings</p></div>'),
    "contact.html": page(
        '<h2>Contact us</h2><form><label>Name <input type="email"></label><label>Address <input></label>'
        '<label>Flat <input name="address2"></label></form>',
        "",
    ),
    "open-quote.html": page(
        '<label>Email <input name="email" placeholder="a@b.example></label><p class=" box">A</p>', ""
    ),
    "Search.jsx": "export default () => (\n  <input\n"
    '    placeholder="Port"\n    onInput={() => {\n      go()\n    }}\n  />\n);',
    "titled.html": page('<label>Port</label> <input id="port" title="port">', ""),
    "two-greys.html": page(
        '<p class="fare">Fares</p>', ":root { --muted: #666666; --pale: #999 } .fare { color: var(--pale) }"
    ),
    "brand-lines.html": page(
        '<p class="fare">Fares</p><p class="box">Times</p>',
        ":root { --brand: gold } .fare { color: var(--brand) } .box { border: 1px solid var(--brand) }",
    ),
    "brand-fill.html": page(
        '<p class="fare">Fares</p><p class="bar"></p>',
        ":root { --brand: gold } .fare { color: var(--brand) } .bar { background: var(--brand); height: 4px }",
    ),
    "Link.jsx": 'export const More = ({ go }) => <a className="more" onClick={go}>More</a>;',
    "Typed.tsx": "export const A = () => <span ref={useRef<HTMLSpanElement>(null)} onClick={go}>More</span>;",
    "Backdrop.vue": '<template><div style="position: fixed; inset: 0" @click="leave"><div>Fares</div></div></template>',
    "Row.vue": '<template><div @click="open"><div>Oban</div><svg @click.stop="drop"></svg></div></template>',
}


@pytest.fixture(scope="module")
def fix(auditor, tmp_path_factory):
    root = tmp_path_factory.mktemp("mergeable")
    for name, source in (PAGES | {"app.js": "document.querySelector('#berth')"}).items():
        (root / name).write_text(source)
    return lambda names, **request: repair(auditor, root, list(names), AuditOptions(), RepairRequest(**request))


@pytest.fixture(scope="module")
def done(fix):
    return fix(PAGES, grades=["safe", "review"])


def test_a_styled_clickable_becomes_a_button_and_its_own_rule_keeps_the_look(done):
    fixed = done.files["chip.html"].decode()

    assert '<button class="chip" onclick="pick()" type="button">Day</button>' in fixed
    assert ".chip {\n  border: 0;\n  background: none;\n  font: inherit;\n  text-align: inherit;\n  display:" in fixed


def test_no_style_is_added_where_the_project_resets_its_buttons(done):
    button = '<button class="chip" onclick="pick()" type="button">Day</button>'

    assert done.files["reset.html"].decode() == PAGES["reset.html"].replace(CHIP, button)


@pytest.mark.parametrize("name", ["only-when-wide.html", "hovered.html", "Link.jsx", "Backdrop.vue", "Row.vue"])
def test_a_clickable_that_would_look_or_act_differently_is_left(done, name):
    assert name not in done.files
    assert not any(it.applied for it in done.proposals if it.path == name)


def test_an_element_whose_type_the_code_names_keeps_its_tag(done):
    assert b"<span ref=" in done.files["Typed.tsx"]


def test_a_colour_that_stays_itself_is_changed_unasked(done):
    assert b"#3498db" not in done.files["blue.html"]


def test_a_variable_that_also_draws_lines_is_kept_and_so_is_its_use(done):
    asked = next(it for it in done.proposals if it.path == "lines.html")

    assert "lines.html" not in done.files
    assert "in place of `var(--pale)`" in asked.question and "border-color" in asked.reason


def test_a_property_far_from_the_colour_needed_is_no_token(done):
    assert b".fare { color: #767676 }" in done.files["far-token.html"]


def test_a_variable_is_not_moved_far_unasked(done):
    assert "pale-variable.html" not in done.files


def test_a_colour_is_not_changed_for_some_of_its_texts_while_another_waits_for_an_answer(done):
    first, second = (it for it in done.proposals if it.path == "half.html")

    assert "half.html" not in done.files
    assert "everywhere or nowhere" in first.problem and "quite different" in second.question


def test_a_component_that_a_page_shows_twice_gets_no_id(done):
    assert b" id=" not in done.files.get("Field.jsx", b"")


def test_a_new_item_around_several_lines_indents_them(done):
    assert b'    <li>\n      <a href="/a">\n        Fares\n      </a>\n    </li>\n' in done.files["Menu.jsx"]


def test_no_main_goes_around_the_sites_bar(done):
    assert "bar.html" not in done.files


def test_a_label_goes_around_a_field_that_cannot_have_its_id(done):
    assert b'<label>Berth: <input name="berth"></label>' in done.files["styled-id.html"]


def test_the_field_after_a_new_password_is_for_a_new_password_too(done):
    assert done.files["password.html"].count(b'autocomplete="new-password"') == 2


def test_a_password_is_new_or_current_by_its_heading_and_asked_about_where_that_says_both(done):
    asked = next(it for it in done.proposals if it.path == "either.html" and it.rule_id == "autocomplete-missing")

    assert b'"new-password"' in done.files["first.html"] and b'"current-password"' in done.files["again.html"]
    assert [it.value for it in asked.choices] == ["current-password", "new-password"]


def test_a_vivid_variable_is_changed_only_after_a_yes(done):
    assert "brand.html" not in done.files
    assert any("Change --brand" in (it.question or "") for it in done.proposals)


def test_translucent_text_stays_translucent(done):
    assert b"rgba(55, 53, 47, 0.7)" in done.files["veiled.html"]


def test_a_link_with_no_address_becomes_a_button_where_its_class_suits_one_and_is_asked_about_otherwise(done):
    assert done.files["menu.component.html"].startswith(b'<button class="dropdown-item" (click)="leave()" type=')
    assert [it.grade for it in done.proposals if it.path == "bare.component.html"] == ["input"]


def test_labels_that_point_at_one_id_are_each_tied_to_their_own_field(done):
    pairs = (
        f'<label for="{it.lower()}">{it}</label><input name="{it.lower()}" id="{it.lower()}">' for it in ("Port", "Day")
    )

    assert "".join(pairs) in done.files["copied.html"].decode()


def test_a_copied_label_is_tied_to_the_field_that_is_alone_with_it(done):
    labels = re.findall(r'<label for="(\w+)">(\w+)', done.files["stray.html"].decode())

    assert labels == [("port", "Port"), ("berth", "Berth")]


@pytest.mark.parametrize("name", ["switch.html", "radios.html", "range.html", "error.html"])
def test_a_second_label_among_several_fields_is_left_where_it_points(done, name):
    assert [it.grade for it in done.proposals if (it.path, it.rule_id) == (name, "label")] == ["input"]


def test_a_fix_for_what_another_fix_brought_to_light_is_listed_too(done):
    made = [it.rule_id for it in done.all_proposals if it.path == "purpose.html" and it.verified]

    assert b'autocomplete="given-name"' in done.files["purpose.html"]
    assert made == ["label", "autocomplete-missing"]
    assert "autocomplete-missing" not in [it.rule_id for it in done.proposals if it.path == "purpose.html"]


def test_a_call_in_a_fields_value_does_not_keep_its_label_from_being_tied(done):
    assert done.files["old.blade.php"].startswith(b'<label for="port">')


def test_a_password_is_asked_about_where_the_button_and_the_files_name_disagree(done):
    assert [it.grade for it in done.proposals if it.path == "register.html"] == ["input"]


@pytest.mark.parametrize(("name", "rule"), [("figure.html", "heading-order"), ("side.html", "landmark-one-main")])
def test_a_figures_caption_gets_no_new_level_and_a_sidebar_no_main_around_it(done, name, rule):
    assert [it.grade for it in done.proposals if (it.path, it.rule_id) == (name, rule)] == ["plan"]


def test_an_edit_that_a_project_may_not_want_is_made_only_after_a_yes(done, fix):
    asked = {it.path: it for it in done.proposals if it.path in ("gold.html", "no-class.html")}
    agreed = fix(asked, answers={it.fingerprint: "yes" for it in asked.values()})

    assert [(it.applied, it.choices[0].value) for it in asked.values()] == [(False, "yes")] * 2
    assert b"gold" not in agreed.files["gold.html"]
    assert b'style="all: unset; outline: revert">Day</button>' in agreed.files["no-class.html"]


def test_a_fields_purpose_follows_its_label_and_the_fields_beside_it(done):
    purposes = re.findall(r'autocomplete="(.*?)"', done.files["contact.html"].decode())

    assert purposes == ["name", "address-line1", "address-line2"]


def test_a_tag_with_an_open_quote_is_not_edited(done):
    assert [
        it.grade for it in done.proposals if (it.path, it.rule_id) == ("open-quote.html", "autocomplete-missing")
    ] == ["plan"]


def test_a_new_attribute_gets_its_own_line_after_a_value_of_several_lines(done):
    assert b'    }}\n    aria-label="Port"\n  />' in done.files["Search.jsx"]


def test_a_field_with_only_a_tooltip_is_tied_to_the_label_beside_it(done):
    assert b'<label for="port">' in done.files["titled.html"]


def test_a_variable_does_not_take_the_value_of_another(done):
    assert b"--muted: #666666; --pale: #767676" in done.files["two-greys.html"]


def test_a_yes_to_an_edit_that_is_turned_down_makes_no_other_edit(done, fix):
    asked = next(it for it in done.proposals if it.path == "brand-lines.html")

    agreed = fix([asked.path], answers={asked.fingerprint: "yes"})

    assert "--brand, for all that use it" in asked.question
    assert not agreed.files
    assert "border-color" in agreed.proposals[0].problem


def test_a_yes_to_a_variable_covers_the_backgrounds_that_use_it(done, fix):
    asked = next(it for it in done.proposals if it.path == "brand-fill.html")

    assert b"--brand: #" in fix([asked.path], answers={asked.fingerprint: "yes"}).files[asked.path]
