import pytest

from audits.engine.markup.dialects.blazor.folding import fold

FIELD = """@if (!string.IsNullOrEmpty(Label))
{
    <label for="@FieldId">@Label</label>
}
<input id="@FieldId" type="@Type" @attributes="Rest" />"""
FIELD_CLASS = """public partial class Field : FieldBase
{
    private readonly string _made = $"field-{Guid.NewGuid()}";
    // [Parameter] public string Label { get; set; } = "Old";
    [Parameter, EditorRequired] public string? Label { get; set; }
    [Parameter] public string Type { get; set; } = "text";
    [Parameter] public string? Id { get; set; }
    private string FieldId => Id ?? _made;
}"""
FIELD_BASE = """public class FieldBase : ComponentBase
{
    [Parameter(CaptureUnmatchedValues = true)]
    public Dictionary<string, object>? Rest { get; set; }
}"""
BUTTON = """<button aria-label="@Hint" @onclick="OnClick">@Icon @ChildContent</button>
@code {
    [Parameter] public string? Hint { get; set; }
    [Parameter] public RenderFragment? Icon { get; set; }
    [Parameter] public RenderFragment? ChildContent { get; set; }
    [Parameter] public EventCallback OnClick { get; set; }
}"""
CAPTURES = "[Parameter(CaptureUnmatchedValues = true)] public Dictionary<string, object> Rest { get; set; }"
APP = {
    "Web/Shop.csproj": '<Project><ProjectReference Include="..\\Kit\\Kit.csproj" /></Project>',
    "Web/_Imports.razor": "@using Acme.Kit.Forms",
    "Kit/Kit.csproj": "<Project><RootNamespace>Acme.Kit</RootNamespace></Project>",
    "Kit/Forms/Field.razor": FIELD,
    "Kit/Forms/Field.razor.cs": FIELD_CLASS,
    "Kit/FieldBase.cs": FIELD_BASE,
    "Kit/Forms/Button.razor": BUTTON,
    "Kit/Forms/Search.razor": f'<Field Type="search" @attributes="Rest" />\n@code {{ {CAPTURES} }}',
    "Kit/Forms/Text.razor": '@inherits InputBase<string>\n<input @attributes="AdditionalAttributes" />',
    "Kit/Forms/Forgetful.razor": '<input />\n@code { [Parameter] public string Id { get; set; } = ""; }',
}


def marked(source):
    lines = enumerate(source.split("\n"), start=1)
    return [(line.partition("@* fails ")[2].split()[0], number) for number, line in lines if "@* fails " in line]


def test_a_call_is_judged_by_what_it_passes(faults):
    source = """<Field Label="Name" /><Field Label="@Localizer["City"]" /><Field Label="Street" />
<Field /> @* fails label *@
<Field Type="hidden" /><Field aria-label="Town" /><Field @attributes="Anything" />
<label for="mail">Mail</label><Field Id="mail" />
<label for="find">Find</label><Search id="find" />
<Search /> @* fails label *@
<label for="note">Note</label><Text id="note" @bind-Value="model.Note" />
<Text @bind-Value="model.Other" /> @* fails label *@
<Button>Save</Button><Button Hint="@hint"><Icon><i class="bi"></i></Icon></Button>
<Button><Icon><i class="bi"></i></Icon></Button> @* fails button-name *@
<Button><Icon><i class="bi"></i></Icon><ChildContent>Go</ChildContent></Button>
<Acme.Kit.Forms.Button /> @* fails button-name *@"""
    assert faults("Web/Pages/Edit.razor", source, APP) == marked(source)
    assert faults("Web/Pages/Edit.razor", '<Button Icon="@Picture" />', APP) == []


def test_a_wrapper_that_does_not_pass_its_id_on_is_found(audit):
    page = '<label for="a">A</label><Forgetful Id="a" />'
    results = audit({"Web/Page.razor": page, "Kit/Forms/Forgetful.razor": APP["Kit/Forms/Forgetful.razor"]}, APP)
    assert "label" in {finding.rule_id for result in results.values() for finding in result.violations}


def test_what_cannot_be_followed_stays_opaque(faults):
    beside = {
        **APP,
        "Other/Other.csproj": "<Project />",
        "Other/Far.razor": "@namespace Shop\n<button></button>",
        "Kit/Hidden/Unused.razor": "<button></button>",
        "Web/Broken.razor": "<button></button>@if (a) {",
        "Web/Built.razor": "<button>@{ base.BuildRenderTree(__builder); }</button>",
        "Web/Tab.razor": "@code { [Parameter] public RenderFragment ChildContent { get; set; } }",
        "Web/Loop.razor": "<p>Again</p><Loop />",
    }
    source = """<Far /><Unused /><Broken /><Built /><Loop />
<Tab><img src="a.png" /></Tab> @* fails image-alt *@"""
    assert faults("Web/Page.razor", source, beside) == marked(source)


def test_a_parameter_that_the_component_sets_itself_is_unknown(faults):
    close = """<button aria-label="@Hint"></button>
@code {
    [Parameter] public string? Hint { get; set; }
    protected override void OnParametersSet() { Hint ??= Localizer["Close"]; }
}"""
    assert faults("Page.razor", "<Close />", {"Shared/Close.razor": close}) == []


def test_a_followed_component_brings_its_scoped_styles(faults):
    beside = {
        "Note.razor": """<p class="@Classes">@ChildContent</p>
@code {
    [Parameter] public RenderFragment ChildContent { get; set; }
    [Parameter] public Tone Tone { get; set; } = Tone.Plain;
    string Classes => Tone switch { Tone.Faint => "faint", _ => "plain" };
}""",
        "Note.razor.css": ".faint { color: #ccc; background: #fff }",
    }
    source = """<Note>Plain</Note><p class="faint">Out of scope</p>
<Note Tone="Tone.Faint">Faint</Note> @* fails color-contrast *@"""
    assert faults("Page.razor", source, beside) == marked(source)


@pytest.mark.parametrize(
    ("code", "folded"),
    [
        ('null ?? "a"', '"a"'),
        ("other ?? null", "other"),
        ('passed ?? "a"', "passed"),
        ('!string.IsNullOrWhiteSpace(" ") || other', "other"),
        ("!string.IsNullOrEmpty(passed) && true", "true"),
        ("string.IsNullOrEmpty(other)", "string.IsNullOrEmpty(other)"),
        ('null is not null ? "a" : "b" + "-" + null', '"b-"'),
        ("!null.HasDelegate", "true"),
        ('"a" is { Length: > 0 }', "true"),
        ('"a" is { Length: > 5 }', '"a" is { Length: > 5 }'),
        ("Size.Large != Size.Small", "true"),
        ("Size.Large == Model.Size", "Size.Large == Model.Size"),
        ('"a" is "b" or "a"', '"a" is "b" or "a"'),
        ('other switch { 1 => "a", _ => "b" }', 'other switch { 1 => "a", _ => "b" }'),
        ("null?.Trim()", "null"),
        ("(unclosed", "(unclosed"),
    ],
)
def test_constants_are_folded_and_the_rest_is_left(code, folded):
    assert fold(code, given={"passed"}) == folded
