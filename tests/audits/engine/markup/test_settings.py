"""`components` and `stylesheets` mean the same in every dialect."""

SETTINGS = {
    "a11y-studio.yaml": """
components:
  AppButton: {renders: button, name: label}
  AppField: {renders: input, properties: {inputId: id}, attributes: {type: text}}
stylesheets: [dist/site.css]
""",
    "dist/site.css": "body { color: #111; background: #fff } .muted { color: #aaa }",
}
# Line 1 is correct. Line 2 has a button with no name, line 3 a field with no label, and line 4 pale text.
KEBAB = """<app-button {} /><label for="a">Port</label><app-field input-id="a" />
<app-button icon="bin" />
<app-field />
<p class="muted">Pale</p>"""
SAMPLES = {
    "form.cshtml": KEBAB.format('label="@Model.Action"'),
    "form.component.html": KEBAB.format('[label]="action"'),
    "form.djhtml": KEBAB.format('label="{{ action }}"'),
    "Form.vue": "<template>" + KEBAB.format(':label="action"') + "</template>",
    "Form.razor": """<AppButton><ChildContent>Go</ChildContent></AppButton><label>Port <AppField /></label>
<AppButton><ChildContent><i class="bin"></i></ChildContent></AppButton>
<AppField @bind-Value="port" />
<p class="muted">Pale</p>""",
    "Form.jsx": """export default () => <><AppButton label={go} /><label htmlFor="a">A</label><AppField inputId="a" />
<AppButton icon={<Bin />} />
<AppField />
<p className="muted">Pale</p></>""",
}


def test_described_components_and_built_css_are_judged(audit):
    found = {
        path: [(it.rule_id, it.line) for it in result.violations if it.severity != "low"]
        for path, result in audit(SAMPLES, SETTINGS).items()
    }
    expected = [("button-name", 2), ("hint-not-tied", 3), ("label", 3), ("color-contrast", 4)]
    assert found == dict.fromkeys(SAMPLES, expected)


def test_without_settings_they_are_listed_as_not_checked(audit):
    for result in audit(SAMPLES).values():
        assert [it.rule_id for it in result.violations if it.severity == "critical"] == []
        assert {"components", "contrast"} <= {it.check for it in result.not_checked}


def test_a_stylesheet_that_is_not_built_is_named(audit):
    result = audit({"Card.vue": "<template><p>Fares</p></template>"}, {"a11y-studio.yaml": "stylesheets: dist/app.css"})
    assert any("dist/app.css" in it.reason for it in result["Card.vue"].not_checked)
