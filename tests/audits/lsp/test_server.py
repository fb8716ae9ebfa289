"""`a11y-studio lsp`, through a real client."""

from lsprotocol import types

from tests.support.editor import in_editor
from tests.support.samples import write_folder

Level = types.DiagnosticSeverity
BUTTON = "export default function Button({ label }) { return <button aria-label={label}><svg /></button>; }"
ROW = 'import Button from "./Button";\nexport default () => <p className="note">Fares <Button label="Add" /></p>;'


def places(diagnostics):
    return [(it.code, it.range.start.line, it.range.start.character) for it in diagnostics if it.code]


def applied(text, action):
    ((edit,),) = action.edit.changes.values()
    lines = [it.encode("utf-16-le") for it in text.splitlines(keepends=True)]
    start, end = (len(b"".join(lines[: it.line])) + 2 * it.character for it in (edit.range.start, edit.range.end))
    data = b"".join(lines)
    return data[:start].decode("utf-16-le") + edit.new_text + data[end:].decode("utf-16-le")


def test_unsaved_text_gets_diagnostics_explanations_fixes_and_comments(tmp_path):
    write_folder(tmp_path, {"a.html": "<p>Saved</p>", "b.jsx": "", "a11y-studio.yaml": "stylesheets: []"})
    text = '<p>Fares</p>\r\n<p>🚌🚌 <img src="a.png"></p>\r\n  <button tabindex="3">Buy</button>\r\n'

    async def work(editor):
        editor.type("a.html", text)
        image, button = found = await editor.diagnostics("a.html")
        assert places(found) == [("image-alt", 1, 8), ("tabindex", 2, 2)]
        assert (image.range.end.character, image.severity, button.severity) == (25, Level.Error, Level.Warning)

        hover = types.HoverParams(editor.name("a.html"), types.Position(1, 10))
        assert "WCAG 1.1.1" in (await editor.client.text_document_hover_async(hover)).contents.value

        fix, ignore = await editor.actions("a.html", button)
        assert 'tabindex="3"' not in (fixed := applied(text, fix))
        assert fixed.count("\r\n") == 3
        commented = applied(text, ignore)
        assert "\r\n  <!-- a11y-ignore tabindex:  -->\r\n  <button" in commented
        editor.type("a.html", commented)
        assert len(places(await editor.diagnostics("a.html"))) == 2
        editor.type("a.html", commented.replace(":  -->", ": first by design -->"))
        assert places(await editor.diagnostics("a.html")) == [("image-alt", 1, 8)]

        editor.type("b.jsx", jsx := 'export default () => <img src="a.png" />;')
        (ignore,) = await editor.actions("b.jsx", (await editor.diagnostics("b.jsx"))[0])
        editor.type("b.jsx", applied(jsx, ignore).replace(":  */", ": a spacer */"))
        assert await editor.diagnostics("b.jsx") == []

    in_editor(tmp_path, work, "--no-cache")
    assert (tmp_path / "a.html").read_text() == "<p>Saved</p>"


def test_an_edit_reaches_the_files_that_use_it_but_a_half_typed_one_does_not(tmp_path):
    sheet, row = ".note { color: #222; background: #fff }", f'import "./a.scss";{ROW}'
    write_folder(tmp_path, {"package.json": "{}", "Button.jsx": BUTTON, "Row.jsx": row, "a.scss": sheet, "c.html": ""})

    async def work(editor):
        for path, text in {"Button.jsx": BUTTON, "a.scss": sheet, "c.html": "<p>Hi</p>", "Row.jsx": row}.items():
            editor.type(path, text)
        assert await editor.diagnostics("Row.jsx") == []

        editor.type("a.scss", sheet.replace("#222", "#ddd"))
        editor.type("Button.jsx", BUTTON.replace("{ label }", "{ title: label }"))
        faults = places(await editor.diagnostics("Row.jsx"))
        assert [it[0] for it in faults] == ["color-contrast", "button-name"]

        before = {path: len(editor.published[editor.uri(path)]) for path in ("c.html", "Button.jsx")}
        editor.type("c.html", '<p>Hi <img src="a.png" al</p>')
        editor.type("a.scss", sheet.replace("#222", "$in"))
        editor.type("Button.jsx", BUTTON.replace("<svg />", "{label ? }"))
        assert places(await editor.diagnostics("Row.jsx")) == faults
        assert {path: len(editor.published[editor.uri(path)]) for path in before} == before

        editor.save("Button.jsx", BUTTON.replace("<svg />", "{label ? }"))
        assert "Not fully checked" in (await editor.diagnostics("Button.jsx"))[-1].message

    in_editor(tmp_path, work, "--no-cache", "--quick")


def test_an_include_is_judged_in_its_page_and_by_the_saved_policy(tmp_path):
    field = '<input id="day" name="day" value="{{ day }}"><img src="a.png">'
    page = '<label for="day">Day</label>{% include "field.html" %}'
    write_folder(tmp_path, {"templates/field.html": field, "templates/page.html": page})

    async def work(editor):
        editor.type("templates/field.html", field)
        assert [it[0] for it in places(await editor.diagnostics("templates/field.html"))] == ["image-alt"]

        editor.save("a11y-studio.yaml", "validationRules: {blockOn: []}")
        assert (await editor.diagnostics("templates/field.html"))[0].severity == Level.Warning
        editor.save("a11y-studio.yaml", "validationRules: {gateOn: never}")
        assert "Not checked: a11y-studio.yaml" in (await editor.diagnostics("templates/field.html"))[0].message

    in_editor(tmp_path, work, "--no-cache", "--quick")
