"""What a finding says, and where it points."""

import pytest

from audits.engine.options import AuditOptions
from tests.support.markup import page

SIGNUP = '<h1>Café – “sign up”</h1>\n<p>Prix: 5 €</p>\n  <input id="port">\n<img src="a.png">\n'


def test_a_finding_has_the_contract_fields(audit):
    result = audit({"ui/signup.html": SIGNUP})["ui/signup.html"]
    field = result.violations[0]

    assert (result.module_id, result.ui_type, result.status) == ("ui/signup", "html", "audited")
    assert (field.rule_id, field.severity, field.confidence) == ("label", "critical", "high")
    assert (field.line, field.column, field.location, field.selector) == (3, 3, "line 3", "input#port")
    assert (field.wcag, field.act) == (["4.1.2"], ["e086e5"])
    assert field.suggestion == 'Add a <label for="port">.'
    assert (result.controls, result.sound_controls) == (1, 0)


def test_every_way_of_saving_a_file_gives_the_same_findings(audit):
    declared = '<meta charset="utf-8">' + SIGNUP
    results = audit(
        {
            "clean.html": declared,
            "bom.html": declared.encode("utf-8-sig"),
            "crlf.html": declared.replace("\n", "\r\n"),
            "cr.html": declared.replace("\n", "\r"),
            "utf16.html": declared.encode("utf-16"),
            "utf16be.html": ("\ufeff" + declared).encode("utf-16-be"),
            "western.html": declared.encode("cp1252"),
            "UPPER.HTM": declared.replace("<input id", "<INPUT ID").replace("<img src", "<IMG SRC"),
        }
    )
    for result in results.values():
        found = [(it.rule_id, it.line, it.column, it.fingerprint[8:]) for it in result.violations]
        assert found == [
            (it.rule_id, it.line, it.column, it.fingerprint[8:]) for it in results["clean.html"].violations
        ]
        assert [it[:3] for it in found] == [("label", 3, 3), ("image-alt", 4, 1)]


def test_a_column_counts_characters(audit):
    [finding] = audit({"a.html": "<p>🎭🎭</p><img src=x>"})["a.html"].violations
    assert finding.column == 10
    assert finding.excerpt.text[finding.excerpt.start :][: finding.excerpt.length] == "<img src=x>"


def test_page_rules_apply_to_whole_pages_only(faults):
    assert faults("part.html", "<h3>Fares</h3>\n<li>One</li>") == []
    assert faults("page.html", "<!doctype html>\n<html>\n<body><p>Fares</p>") == [
        ("document-title", 2),
        ("html-has-lang", 2),
        ("landmark-one-main", 2),
    ]


def test_a_lone_table_row_is_audited(faults):
    assert faults("row.html", "<tr>\n<td><input></td>\n</tr>") == [("label", 2)]


def test_an_element_that_a_script_makes_points_at_its_nearest_written_ancestor(audit):
    source = page('<div id="app"></div>\n<script src="js/app.js"></script>')
    script = "setTimeout(() => (app.innerHTML = '<p><img src=a.png><img src=a.png></p>'), 10)"
    first, second = audit({"a.html": source}, {"js/app.js": script})["a.html"].violations

    assert (first.rule_id, first.excerpt.text) == ("image-alt", '<div id="app"></div>')
    assert first.line == second.line
    assert first.fingerprint != second.fingerprint


def test_a_script_can_mend_what_the_source_lacks(faults):
    assert faults("a.html", '<img id="i" src="a.png"><script>i.alt = "A ferry"</script>') == []


def test_a_fault_in_a_frame_is_reported_once(audit):
    outer, inner = page('<iframe title="Map" src="map.html"></iframe>'), page("<img src=a.png>")

    [at_frame] = audit({"a.html": outer}, {"map.html": inner})["a.html"].violations
    assert (at_frame.rule_id, at_frame.excerpt.text[:7]) == ("image-alt", "<iframe")

    both = audit({"a.html": outer, "map.html": inner})
    assert [len(it.violations) for it in both.values()] == [0, 1]


def test_one_cause_is_one_finding(audit):
    source = '<label for="soil">Soil</label>\n<input id="soil-type">\n<a href="/"><img src="logo.png"></a>'
    found = [(it.rule_id, it.aliases) for it in audit({"a.html": source})["a.html"].violations]
    assert found == [("label", ["label-without-field"]), ("image-alt", ["link-name"])]


def test_a_fingerprint_survives_moves_and_reformatting_but_tells_twins_apart(audit):
    before = '<ul><li><a href="/a" class="x y"></a></li></ul><img src="a.png"><img src="a.png">'
    after = (
        "<h2>New</h2>\n<img src=b.png>\n<div>\n<A\n class='y x'\n href=/a ></A></div>\n<img src=a.png /><img src=a.png>"
    )
    old = {it.fingerprint for it in audit({"a.html": before})["a.html"].violations}
    new = {it.fingerprint for it in audit({"a.html": after})["a.html"].violations}
    assert len(old) == 3
    assert old < new
    assert len(new) == 4


def test_released_fingerprints_stay_as_they_are(audit):
    [finding] = audit({"a.html": '<input id="port" type="text">'})["a.html"].violations
    assert finding.fingerprint == "17aa267ca3a4033a101bc76ad137b278"


@pytest.mark.parametrize(
    ("source", "when", "confidence"),
    [
        ("<dialog aria-label='Rename'><input></dialog>", "when the dialog is open", "medium"),
        ("<details><summary>More</summary><input></details>", "when the details are open", "medium"),
        ("<div class='modal' aria-hidden='true'><input></div>", "when the hidden part is shown", "medium"),
        ("<div style='display: none'><input name='trap'></div>", "when the hidden part is shown", "low"),
    ],
)
def test_hidden_ui_is_opened_and_audited(audit, source, when, confidence):
    [finding] = audit({"a.html": source})["a.html"].violations
    assert (finding.rule_id, finding.when, finding.confidence, finding.act) == ("label", when, confidence, [])


def test_a_control_that_is_hidden_by_itself_is_left_alone(faults):
    assert faults("a.html", '<input type="file" hidden><button type="button">Upload</button>') == []


def test_pictures_are_taken_on_request(auditor, lay):
    root = lay({"a.html": "<input>\n<dialog aria-label=Port><input></dialog>"})
    audit = auditor.audit(root, ["a.html"], AuditOptions(pictures=True))
    pictures = [audit.pictures[finding.fingerprint] for finding in audit.files[0].violations]
    assert [picture[:4] for picture in pictures] == [b"\x89PNG"] * 2
    assert pictures[0] != pictures[1]


def test_a_nameless_editor_is_one_more_control_and_leaves_the_others_sound(audit):
    result = audit({"a.html": "<button>Save</button><div contenteditable></div>"})["a.html"]

    assert [it.rule_id for it in result.violations] == ["editor-without-name"]
    assert (result.controls, result.sound_controls) == (2, 1)


def test_working_out_bound_classes_keeps_released_fingerprints(audit):
    files = {
        "src/A.jsx": """import { cva } from "class-variance-authority";
const look = cva("box", { variants: { size: { s: "p-1", l: "p-4" } } });
export default ({ on, size }) => <>
  <select className={`h-11 ${on ? "dark" : "pale"}`} />
  <input className={cn("p-1 p-2", on && "ring", look({ size }))} />
</>;""",
        "src/B.vue": """<template><textarea class="note" :class="{ wide: on }" /></template>""",
        "src/c.component.html": """<select class="pick" [class.wide]="on" [ngClass]="on ? 'a' : 'b'"></select>""",
    }
    results = audit(files, {"package.json": '{"dependencies": {"react": "19", "vue": "3"}}'}, quick=True)

    assert [it.fingerprint for file in results.values() for it in (*file.violations, *file.needs_review)] == [
        "1289678af9108020b7252cb7b45bcae3",
        "1289678aab55d8efce5d5c1233ee78f6",
        "1f65d4cd18a0b3c7ae8dbd3b67b5209d",
        "102dfee2240ba9d27a26c4af00b9b4b2",
    ]
