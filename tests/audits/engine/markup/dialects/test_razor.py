import pytest

LAYOUT = """<!DOCTYPE html>
<html lang="en"><head><title>@ViewData["Title"]</title></head>
<body><main><h1>Shop</h1>
<partial name="_Banner" />
@RenderBody()
@if (IsSectionDefined("Links")) { <ul>@await RenderSectionAsync("Links", required: false)</ul> }
</main></body></html>"""


def found(result):
    return [(it.rule_id, it.line) for it in result.violations if it.severity != "low"]


def test_correct_fields_and_links_give_nothing(faults):
    source = """@model Order
<label asp-for="Input.Email"></label><input asp-for="@Model.Input.Email" />
<label for="Address_City">City</label><input asp-for="Address!.City">
@for (var i = 0; i < 3; i++) {
    <label for="Lines_@(i)__Count">Count</label> @Html.TextBoxFor(m => m.Lines[i].Count)
}
@Html.LabelFor(m => m.Size, htmlAttributes: new { @class = "a" }) <select asp-for="Size" asp-items="Sizes"></select>
<label for="@Html.IdFor(m => m.Note)">Note</label> @Html.TextAreaFor(m => m.Note, 5, 40, null)
@Html.TextBox("q", null, new { aria_label = Localizer["Search"] })
@Html.PasswordFor(m => m.Pin, new Dictionary<string, object> { { "aria-label", "PIN" } })
<label>@Html.CheckBoxFor(m => m.Agrees) @Html.DisplayNameFor(m => m.Agrees)</label>
@Html.HiddenFor(m => m.Id) <input asp-for="Token"> @Html.TextBoxFor(m => m.Open, Model.Attributes)
<shop-label asp-for="Input.Code" /><input asp-for="Input.Code">
<a asp-page="/Index" onclick="go()">Home</a> @Html.ActionLink(Model.Name, "Edit", new { id = 1 })
<button aria-label="@(Model.IconOnly ? Model.Text : null)">@if (!Model.IconOnly) { @Model.Text }</button>"""
    model = "class Order { [HiddenInput] public string Token { get; set; } }"
    assert faults("Edit.cshtml", source, {"Models/Order.cs": model}) == []


def test_faults_are_found_on_their_lines(faults):
    source = """\ufeff<div><input asp-for="Email" /></div>\r
<div>@Html.DropDownListFor(m => m.Size, Model.Sizes, "Choose", new { @class = "a" })</div>
<div>@Html.EditorFor(m => m.Name, new { htmlAttributes = new { @class = "a" } })</div>
<a asp-action="Delete" asp-route-id="@Model.Id"><i class="icon"></i></a>
@Html.ActionLink("", "Edit", null, new { @class = "icon" })
@if (Model.HasPhoto) { <img src="@Model.Photo" alt="@Model.Name"> } else { <img src="~/none.png"> }
<div><label asp-for="City"></label><input asp-for="City" id="town"></div>
<input asp-for="Agrees" type="checkbox" @(Model.Locked ? "disabled" : "")>
@functions { void Unused() { <button></button> } }"""
    assert faults("Edit.cshtml", source) == [
        ("label", 1),
        ("select-name", 2),
        ("label", 3),
        ("link-name", 4),
        ("link-name", 5),
        ("image-alt", 6),
        ("label", 7),
        ("label", 8),
        ("button-name", 9),
    ]


def test_a_project_s_tag_helper_adds_what_its_name_says(audit):
    source = """<!DOCTYPE html><html site-culture><head><title>Shop</title></head><body><main><h1 loc-key="Hello"></h1>
<div><button attr-aria-label='(isOpen, "Shut")'><i class="cross"></i></button></div>
<div><input type="text" shop-attrs="extra"></div>
<div><img shop-picture="Model.Cover"></div>
</main></body></html>"""
    result = audit({"A.cshtml": source})["A.cshtml"]
    assert found(result) == []
    assert [(it.rule_id, it.line) for it in result.needs_review] == [("label", 3), ("image-alt", 4)]


def test_other_tag_helpers_excuse_nothing(faults):
    source = """<!DOCTYPE html><html ng-app shop-theme><head><title>Shop</title></head><body><main><h1>Shop</h1>
<div><button shop-if="isOpen" attr-class='(isOpen, "on")'><i class="cross"></i></button></div>
<div><button shop-translate="true"></button></div>
<div><input type="text" loc-key="Town" data-attrs="a"></div>
<div><img cdn-src="Model.Cover"></div>
<div><img src="a.png" zoom-image="b.png"></div>
<div><a asp-page="/Find" asp-route-title="@Model.Title" asp-route-loc="north" class="lens"></a></div>
</main></body></html>"""
    assert faults("A.cshtml", source) == [
        ("html-has-lang", 1),
        ("button-name", 2),
        ("state-not-exposed", 2),
        ("button-name", 3),
        ("label", 4),
        ("image-alt", 5),
        ("image-alt", 6),
        ("link-name", 7),
    ]


def test_a_hidden_field_may_be_inherited_or_belong_to_a_member(faults):
    source = """@model Shop.Basket
<div><input asp-for="Stamp"> <input asp-for="@Model.Lines[i].Sku"> @Html.EditorFor(m => m.Buyer!.Key)</div>
<div><input asp-for="Sku"></div>
<div><input asp-for="Lines[i].Count"></div>"""
    models = {
        "Basket.cs": "class Basket : Shop.Form { List<Line> Lines { get; set; } Person? Buyer { get; set; } }",
        "Form.cs": "class Form : Basket { [HiddenInput] public string Stamp { get; set; } }",
        "Line.cs": "class Line { [HiddenInput] public string Sku { get; set; } public int Count { get; set; } }",
        "Person.cs": "record Person { [Required, HiddenInput] public int Key { get; init; } }",
    }
    assert faults("Edit.cshtml", source, models) == [("label", 3), ("label", 4)]


def test_nameof_is_its_last_word(audit):
    source = """<div><label for="@nameof(Model.Title)">Title</label><input asp-for="Title"></div>
<div><label for="@nameof(Model.Address.Town)">Town</label><input asp-for="Address.Town"></div>"""
    result = audit({"A.cshtml": source})["A.cshtml"]
    assert (found(result), result.needs_review) == ([("label", 2)], [])


def test_a_page_is_composed_and_each_fault_is_given_to_its_file(audit):
    results = audit(
        {
            "Views/_ViewStart.cshtml": '@{ Layout = "_Layout"; }',
            "Views/Shared/_Layout.cshtml": LAYOUT,
            "Views/Shared/_Banner.cshtml": '<img src="a.png">',
            "Views/Shared/Components/CartSummary/Default.cshtml": "<button></button>",
            "Views/Home/_Name.cshtml": '<input asp-for="Name">',
            "Views/Home/Index.cshtml": """<h3>Offers</h3>
<label asp-for="Buyer.Name"></label><partial name="_Name" for="Buyer" />
<label asp-for="Name"></label>@{ await Html.RenderPartialAsync("~/Views/Home/_name.cshtml"); }
<vc:cart-summary></vc:cart-summary>
@section Links { <li>One</li> }""",
        }
    )
    assert {path: found(it) for path, it in results.items() if found(it)} == {
        "Views/Shared/_Banner.cshtml": [("image-alt", 1)],
        "Views/Shared/Components/CartSummary/Default.cshtml": [("button-name", 1)],
        "Views/Home/Index.cshtml": [("heading-order", 1)],
    }
    assert results["Views/Shared/_Banner.cshtml"].violations[0].reaches == ["Views/Home/Index.cshtml"]
    assert {it.status for it in results.values()} == {"audited"}


def test_an_area_finds_the_shared_layout_but_not_another_application_s_partial(audit):
    path = "Shop/Areas/Admin/Views/Home/Index.cshtml"
    beside = {"Shop/Views/Shared/_Layout.cshtml": LAYOUT, "Views/Shared/_Other.cshtml": "<p>a</p>"}
    result = audit({path: '@{ Layout = "_Layout"; }\n<h4>A</h4>@Html.Partial("_Other")'}, beside)[path]
    assert (result.status, found(result)) == ("audited", [])  # the missing banner may hold a heading
    missing = [it.reason for it in result.not_checked if it.check in ("layout", "partial views")]
    assert missing == ["_Other was not among the files", "_Banner was not among the files"]


@pytest.mark.parametrize("source", ['<partial name="_A" /><img>', '@{ Layout = "_A"; }<img>'])
def test_a_cycle_stops(faults, source):
    assert faults("_A.cshtml", source) == [("image-alt", 1)]


def test_partials_that_multiply_stop_and_say_so(audit):
    beside = {f"_{n}.cshtml": f'<partial name="_{n + 1}" />' * 9 for n in range(9)}
    assert audit({"A.cshtml": '<partial name="_0" />'}, beside)["A.cshtml"].status == "partial"


def test_a_finding_names_its_branch_and_a_comment_suppresses_one(audit):
    source = """@if (Model.HasPhoto) { <p>a</p> } else { <img src="a.png"> }
@* a11y-ignore label: named by a script *@
@Html.TextBoxFor(m => m.Name)
@if (Model.Broken) { <img>"""
    result = audit({"A.cshtml": source})["A.cshtml"]
    assert [it.when for it in result.violations] == ["when `Model.HasPhoto` is false"]
    assert (result.status, result.error) == ("partial", "Line 4: A block of code is never closed.")
    result = audit({"B.cshtml": source.rpartition("\n")[0]})["B.cshtml"]
    assert [it.rule_id for it in result.suppressed] == ["label"]
