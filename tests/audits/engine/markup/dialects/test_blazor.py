def test_correct_components_give_nothing(faults):
    source = """@page "/edit"
<PageTitle>Edit</PageTitle>
<EditForm Model="model" OnValidSubmit="Save">
    <DataAnnotationsValidator /><ValidationSummary role="alert" />
    <label for="name-@Id">Name</label><InputText id="@($"name-{Id}")" @bind-Value="model.Name" />
    <label><InputCheckbox @bind-Value="model.Agrees" /> I agree</label>
    <Label For="() => model.Age" /><InputNumber @bind-Value="model.Age" />
    <InputDate @bind-Value="model.Day" Type="InputDateType.Month" aria-label="Month" />
    <InputText Type="hidden" @bind-Value="model.Token" /><InputNumber Label="Count" @bind-Value="model.Count" />
    <input @attributes="Rest" @bind="text" @bind:event="oninput" />
</EditForm>
<Button Icon="save" OnClick="() => Save("a")" />
<button @onclick="Save">@ChildContent</button>
<div @onclick:stopPropagation="true">Text</div>
<div role="button" tabindex="0" @onclick="Save" @onkeydown="Press">Save</div>
<ul><Virtualize Items="items"><ItemContent>@Row(context)</ItemContent></Virtualize>@Extra</ul>
<AuthorizeView>
    <Authorized><label for="a">A</label><input id="a"></Authorized>
    <NotAuthorized><label for="a">B</label><input id="a"></NotAuthorized>
</AuthorizeView>
@code {
    [Parameter] public RenderFragment? Extra { get; set; }
    RenderFragment Row(string text) => @<li>@text</li>;
}"""
    assert faults("Edit.razor", source) == []


def test_faults_are_found_on_their_lines(faults):
    source = """<EditForm Model="model"><DataAnnotationsValidator />
<InputText @bind-Value="model.Name" DisplayName="Name" /><ValidationMessage For="@(() => model.Name)" />
<InputSelect id="size" @bind-Value="model.Size"><option>S</option></InputSelect></EditForm>
<NavLink href="home" Match="NavLinkMatch.All"><span class="icon" aria-hidden="true"></span></NavLink>
<div @onclick="() => Open("a")" @onkeydown:preventDefault>Open</div>
<AuthorizeView><NotAuthorized><img src="lock.png" /></NotAuthorized></AuthorizeView>
@code { RenderFragment Close => @<button @onclick="Hide"></button>; }"""
    assert faults("Edit.razor", source) == [
        ("label", 2),
        ("error-not-tied", 2),
        ("select-name", 3),
        ("link-name", 4),
        ("click-without-keyboard", 5),
        ("image-alt", 6),
        ("button-name", 7),
    ]


def test_a_page_is_judged_in_its_layout_with_scoped_and_global_styles(faults):
    beside = {
        "App.razor": '<link rel="stylesheet" href="@Assets["app.css"]" /><Routes />',
        "Routes.razor": '<RouteView DefaultLayout="typeof(Layout.MainLayout)" />',
        "wwwroot/app.css": ".faint { color: #ccc; background: #fff }",
        "Layout/MainLayout.razor": "@inherits LayoutComponentBase\n<main><h1>Shop</h1>@Body</main>",
        "Layout/MainLayout.razor.css": "p, main ::deep b { color: #ddd; background: #fff }",
        "Pages/Home.razor.css": "@media screen { .note, .other::before { color: #ccc; background: #fff } }",
    }
    source = """@page "/"
<h3>Offers</h3>
<p>Out of the layout's scope</p>
<p class="note">Own styles</p>
<p class="faint">Global styles</p>
<b>Reached by the layout</b>"""
    contrast = [("color-contrast", line) for line in (4, 5, 6)]
    assert faults("Pages/Home.razor", source, beside) == [("heading-order", 2), *contrast]


def test_a_described_component_is_judged_as_its_element(faults):
    config = "components:\n  AppButton: {renders: button, name: Label}\n"
    source = '<AppButton Label="@Text" />\n<AppButton OnClick="Save" />'
    assert faults("A.razor", source, {"a11y-studio.yaml": config}) == [("button-name", 2)]
