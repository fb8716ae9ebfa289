import io

from PIL import Image

from audits.engine.options import AuditOptions

FORM = """<h1>Book</h1>
<a href="/fares" tabindex="1" style="position: absolute; left: 300px; top: 200px">Fares</a>
<label><input type="checkbox" checked> With a {{ vehicle }}</label>
<p hidden>Unseen</p>
<button aria-expanded="false" style="width: 40px; height: 30px"></button>"""


def test_a_view_has_the_tab_order_the_findings_places_and_a_transcript(auditor, lay):
    root = lay({"a.html": "{% load static %}" + FORM, "b.html": "<p>Past the limit</p>"})

    audit = auditor.audit(root, ["a.html", "b.html"], AuditOptions(views=1))

    [view] = audit.views.values()
    button = next(it for it in audit.files[0].violations if it.rule_id == "button-name")
    assert Image.open(io.BytesIO(view.screenshot)).size == (view.width, view.height)
    assert [it.name for it in view.tab_stops] == ["Fares", "With a …", ""]
    assert (view.tab_stops[0].box.left, view.tab_stops[0].box.top) == (300, 200)
    assert view.boxes[button.fingerprint] == view.tab_stops[2].box
    assert [(it.role, it.name, it.states) for it in view.transcript[1:]] == [
        ("heading", "Book", ["level 1"]),
        ("link", "Fares", []),
        ("checkbox", "With a …", ["checked"]),
        ("button", "", ["collapsed"]),
    ]


WIDGETS = """<!doctype html><html lang="en"><title>Seats</title>
<fieldset><legend>Deck</legend><label><input type="radio" name="d" checked> Upper</label>
<label><input type="radio" name="d"> Lower</label></fieldset>
<div contenteditable aria-label="Note"></div>
<section aria-label="Terms" style="height: 20px; overflow: auto"><p style="height: 90px">No refunds</p></section>
<iframe title="Map" srcdoc="<a href='/oban'>Oban</a>"></iframe>
<input type="range" aria-label="Seats" max="20" value="12" onfocus="this.remove()">
<div role="group" aria-label="12 or 1"><b>12</b> seats at <b>1</b> pound</div>"""


def test_the_tab_order_is_the_browsers_and_the_transcript_loses_nothing(auditor, lay):
    [view] = auditor.audit(lay({"a.html": WIDGETS}), ["a.html"], AuditOptions(views=1, quick=True)).views.values()

    lines = [(it.role, it.name, it.states) for it in view.transcript]
    assert [it.name for it in view.tab_stops] == ["Upper", "Note", "Terms", "Oban", "Seats"]
    assert all(it.box for it in view.tab_stops)
    assert ("link", "Oban", []) in lines
    assert ("slider", "Seats", ["value 12"]) in lines
    assert [name for _, name, _ in lines[-4:]] == ["12", "seats at", "1", "pound"]


DIALOGS = """{% load static %}<style>.modal { display: none; position: fixed; inset: 0 }</style>
<div class="modal" role="dialog" aria-label="Book" style="background: #00f">{{ name }}<input value="{{ name }}"></div>
<div class="modal" role="dialog" aria-label="Pay" style="background: #0f0"><h2>Pay now</h2></div>"""


def picture_of_field(auditor, lay, template):
    audit = auditor.audit(lay({"a.html": template}), ["a.html"], AuditOptions(pictures=True, quick=True))
    [field] = [it for it in audit.files[0].violations if it.rule_id == "label"]
    return Image.open(io.BytesIO(audit.pictures[field.fingerprint])).convert("RGB")


def test_a_picture_shows_the_findings_own_dialog(auditor, lay):
    picture = picture_of_field(auditor, lay, DIALOGS)

    assert picture.getpixel((picture.width - 1, picture.height - 1)) == (0, 0, 255)


def test_a_picture_shows_no_stand_in_in_a_field(auditor, lay):
    written = picture_of_field(auditor, lay, DIALOGS.replace("{{ name }}", "‹dynamic text›"))

    assert picture_of_field(auditor, lay, DIALOGS).tobytes() == written.tobytes()
