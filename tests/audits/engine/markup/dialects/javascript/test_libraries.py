"""What the entries find and leave alone. scripts/check-libraries compares them with the real libraries."""

import pytest

from audits.engine.markup.components.libraries.catalog import FOLDER, entries_of, index
from audits.engine.markup.components.libraries.entries import CHILD, CHILDREN, NOTHING, UNKNOWN, changed, names_in
from audits.engine.markup.vocabulary import ARIA_ROLES, HTML_ELEMENTS


def test_the_index_lists_every_file():
    assert set(index()) == {path.stem for path in FOLDER.glob("*.toml")}


@pytest.mark.parametrize("library", index())
def test_an_entry_renders_html_and_refers_to_entries_of_its_library(library):
    entries = entries_of(library)
    for name, written in entries.items():
        for entry in (written, *(changed(written, it) for it in written.when.values())):
            assert entry.tag in {*HTML_ELEMENTS, "", CHILD, CHILDREN, NOTHING, UNKNOWN}, name
            assert entry.own_attributes.get("role", "none") in ARIA_ROLES, name
            for others in (entry.title, entry.field, *entry.rows, *entry.rows.values()):
                assert not others or not entries.keys().isdisjoint(names_in(others)), name


def test_radix_under_the_apps_own_components(check):
    own = """
    import * as Primitive from "@radix-ui/react-dialog";
    import { Slot } from "@radix-ui/react-slot";
    export const Panel = ({ children }) => (
      <Primitive.Portal><Primitive.Overlay /><Primitive.Content>{children}</Primitive.Content></Primitive.Portal>
    );
    export const Title = (props) => <Primitive.Title {...props} />;
    export const Control = (props) => <Slot id="word" {...props} />;
    export const Password = (props) => <div><input type="password" {...props} /></div>;
    """
    source = """
    import { Checkbox, Dialog, DropdownMenu as Menu, Label, Select, Slider, Tabs, Tooltip } from "radix-ui";
    import { Link } from "react-router-dom";
    import { Trash } from "lucide-react";
    import { BellIcon } from "@heroicons/react/24/outline";
    import { Control, Panel, Password, Title } from "./ui";
    export default ({ children }) => <>
      <ul><li><Panel><Title>Delete it?</Title></Panel></li></ul>
      <Panel><p>For good.</p></Panel> {/* fails aria-dialog-name */}
      <Dialog.Content>{children}</Dialog.Content>
      <Dialog.Content> {/* fails aria-dialog-name */}
        <Dialog.Content><Dialog.Title>Inner</Dialog.Title></Dialog.Content>
      </Dialog.Content>
      <Dialog.Trigger><Trash /></Dialog.Trigger> {/* fails button-name */}
      <Dialog.Trigger asChild aria-label="Delete"><button><Trash /></button></Dialog.Trigger>
      <Menu.Trigger asChild><div>Open</div></Menu.Trigger> {/* fails click-without-keyboard */}
      <Tooltip.Trigger asChild><span>Late</span></Tooltip.Trigger>
      <button><Trash aria-label="Delete" /></button>
      <button><BellIcon aria-label="Alerts" /></button> {/* fails button-name */}
      <Menu.Item onClick={copy}>Copy</Menu.Item>
      <Menu.Item asChild><Link to="/fares">Fares</Link></Menu.Item>
      <Tabs.List><div><Tabs.Trigger>One</Tabs.Trigger></div></Tabs.List>
      <Label.Root htmlFor="agree">Agree</Label.Root><Checkbox.Root id="agree" />
      <div><Select.Trigger><Select.Value placeholder="Port" /></Select.Trigger></div> {/* fails button-name */}
      <Slider.Root><Slider.Thumb /></Slider.Root> {/* fails aria-input-field-name */}
      <Label.Root htmlFor="word">Password</Label.Root><Control><Password /></Control>
    </>;
    """
    check("Page.jsx", source, {"ui.jsx": own})


def test_mui(check):
    source = """
    import { Autocomplete, Avatar, Box, Button, Card, Checkbox, Chip, Dialog, DialogTitle, FormControlLabel, List,
      ListItemButton, ListItemText, MenuItem, Select, TextField, Tooltip } from "@mui/material";
    import IconButton from "@mui/material/IconButton";
    import Delete from "@mui/icons-material/Delete";
    import { Link } from "react-router-dom";
    const Boxed = (props) => <Box><IconButton {...props} /></Box>;
    export default ({ attributes, Other }) => <>
      <Dialog aria-labelledby="asks"><DialogTitle>Delete it?</DialogTitle></Dialog>
      <Dialog><p>For good.</p></Dialog> {/* fails aria-dialog-name */}
      <IconButton><Delete /></IconButton> {/* fails button-name */}
      <IconButton component={Link} to="/bin"><Delete /></IconButton> {/* fails link-name */}
      <Tooltip title="Delete"><IconButton><Delete /></IconButton></Tooltip>
      <Tooltip title="Delete"><Boxed /></Tooltip>
      <Button startIcon={<Delete />}>Delete</Button>
      <TextField label="Name" type={shown ? "text" : kind} />
      <TextField aria-label="Town" /> {/* fails label */}
      <TextField inputProps={{ "aria-label": "Code" }} />
      <TextField inputProps={attributes} />
      <Autocomplete renderInput={(params) => <TextField {...params} />} /> {/* fails label */}
      <FormControlLabel control={<Checkbox />} label="Agree" />
      <Checkbox /> {/* fails label */}
      <Select><MenuItem>Dover</MenuItem></Select> {/* fails aria-input-field-name */}
      <Avatar src="ann.png" /> {/* fails image-alt */}
      <Avatar>A</Avatar>
      <List><ListItemButton onClick={open}><ListItemText primary="Inbox" /></ListItemButton></List>
      <Chip label="Red" onClick={pick} />
      <Card onClick={choose}>Fares</Card> {/* fails click-without-keyboard */}
      <Box component={Other} onClick={choose} />
    </>;
    """
    check("Page.jsx", source)


def test_headless_ui(check):
    source = """
    import { Fragment } from "react";
    import { Dialog, Field, Input, Label, Switch, Transition } from "@headlessui/react";
    export default () => <>
      <Transition as={Fragment}><Dialog><Dialog.Title as="h2">Leave?</Dialog.Title></Dialog></Transition>
      <Dialog> {/* fails aria-dialog-name */}
        <Transition.Child as={Fragment}><Dialog.Panel>For good.</Dialog.Panel></Transition.Child>
      </Dialog>
      <Field><Label>Name</Label><Input /></Field>
      <Field><Switch /></Field> {/* fails button-name */}
    </>;
    """
    check("Page.jsx", source)


def test_a_ligature_is_not_text(check):
    check("print.component.html", '<button (click)="go()" aria-label="Print"><mat-icon>local_offer</mat-icon></button>')


def test_the_suggestion_says_how_the_library_takes_a_name(audit):
    source = 'import { Checkbox } from "@mui/material";\nexport default () => <Checkbox aria-label="All" />;'
    (finding,) = audit({"All.jsx": source})["All.jsx"].violations
    assert finding.suggestion == "To name <Checkbox>, give it an aria-label in `inputProps`."


def test_a_material_dialog_needs_its_title(check):
    content = '<mat-dialog-content *ngIf="shown">For good.</mat-dialog-content>'
    check("titled.component.html", f"<h2 mat-dialog-title>Delete it?</h2>{content}")
    check("bare.component.html", f"<h2>Delete it?</h2>{content} <!-- fails aria-dialog-name -->")


def test_mudblazor(check):
    source = """
    <MudIconButton Icon="@Icons.Material.Filled.Menu" OnClick="Toggle" /> <!-- fails button-name -->
    <MudIconButton Icon="@Icons.Material.Filled.Menu" aria-label="Menu" />
    <MudMenu Label="Actions"><MudMenuItem OnClick="Copy">Copy</MudMenuItem></MudMenu>
    <MudMenu><ActivatorContent><MudButton>More</MudButton></ActivatorContent></MudMenu>
    <MudTable><RowTemplate><MudTd><MudCheckBox /></MudTd></RowTemplate></MudTable> <!-- fails label -->
    <MudSwitch>Dark</MudSwitch><MudTextField Label="@Words.Name" @bind-Value="name" />
    <MudImage Src="ferry.png" /> <!-- fails image-alt -->
    <MudText Typo="Typo.h2">Fares</MudText>
    <MudText Typo="@Typo.h6">Adults</MudText> <!-- fails heading-order -->
    """
    check("Fares.razor", source)


def test_the_settings_win_over_a_library(check):
    source = 'import { IconButton } from "@mui/material";\nexport default () => <IconButton tip="Delete" />;'
    check("Bin.jsx", source, {"a11y-studio.yaml": "components:\n  IconButton: {renders: button, name: tip}\n"})


def test_vuetify_and_element_plus(check):
    source = """<template><div>
      <v-btn icon="mdi-close" /> <!-- fails button-name -->
      <v-btn text="Save" /><v-list-item title="Fares" @click="open" />
      <v-menu><template #activator="{ props }"><v-btn v-bind="props" /></template></v-menu> <!-- fails button-name -->
      <v-btn icon><v-tooltip activator="parent">Edit</v-tooltip></v-btn> <!-- fails button-name -->
      <v-checkbox><template #label>Agree</template></v-checkbox>
      <v-switch /> <!-- fails label -->
      <el-form-item label="Name"><el-input /></el-form-item>
      <el-form-item><template #label>Port</template><el-select><el-option label="Dover" /></el-select></el-form-item>
      <el-form-item><el-input /></el-form-item> <!-- fails label -->
      <el-dialog title="Delete it?" />
      <el-dialog>For good.</el-dialog> <!-- fails aria-dialog-name -->
      <el-image src="ferry.png" /> <!-- fails image-alt -->
    </div></template>"""
    check("Form.vue", source)


def test_a_prefix_counts_only_where_its_library_is_a_dependency(check):
    source = "<template><div><v-select /></div></template>"
    check("a/Port.vue", source, {"a/package.json": '{"dependencies": {"vue-select": "4"}}'})
    check("b/Port.vue", f"{source} <!-- fails label -->", {"b/package.json": '{"dependencies": {"vuetify": "3"}}'})


def test_base_ui_renders_the_element_that_it_is_given(check):
    own = """
    import { Button as Primitive } from "@base-ui/react/button";
    import { mergeProps, useRender } from "@base-ui/react";
    export const Button = (props) => <Primitive {...props} />;
    export const Item = ({ render, ...props }) =>
      useRender({ defaultTagName: "button", render, props: mergeProps({ className: "item" }, props) });
    """
    source = """
    import { Dialog } from "@base-ui/react/dialog";
    import { Button, Item } from "./ui";
    export default () => <>
      <Dialog.Trigger render={<Button />}>Open</Dialog.Trigger>
      <Dialog.Trigger aria-label="Open" render={<Button />}><svg /></Dialog.Trigger>
      <Dialog.Trigger render={<Button />}><svg /></Dialog.Trigger> {/* fails button-name */}
      <Dialog.Trigger render={(props) => <button {...props} />}>Open</Dialog.Trigger>
      <Item render={<a href="/fares" />}>Fares</Item>
      <Item render={<a href="/help" />}><svg /></Item> {/* fails link-name */}
      <Item><svg /></Item> {/* fails button-name */}
      <Dialog.Popup><Dialog.Title>Delete it?</Dialog.Title></Dialog.Popup>
      <Dialog.Popup><p>For good.</p></Dialog.Popup> {/* fails aria-dialog-name */}
    </>;
    """
    check("Page.jsx", source, {"ui.jsx": own})


def test_the_fields_that_an_app_registers_with_tanstack_form(check):
    hook = """
    import { createFormHook } from "@tanstack/react-form";
    const Text = ({ label }) => <label>{label}<input /></label>;
    export const { useAppForm } = createFormHook({ fieldComponents: { Text } });
    """
    source = """
    export default ({ form }) => <>
      <form.AppField children={(field) => <field.Text label="Port" />} />
      <form.AppField>{(field) => <field.Text />}</form.AppField> {/* fails label */}
    </>;
    """
    check("Page.jsx", source, {"form.jsx": hook})


def test_shoelace_keeps_aria_on_the_host(check):
    source = """
    <sl-button (click)="add()"><sl-icon label="Add" /></sl-button>
    <sl-button aria-label="Add"><sl-icon /></sl-button> <!-- fails button-name -->
    <sl-input><b slot="label">Port</b></sl-input>
    <sl-input /> <!-- fails label -->
    <a routerLink="/" routerLinkActive="active" ariaCurrentWhenActive="page">Home</a>
    """
    check("page.component.html", source, {"package.json": '{"dependencies": {"@shoelace-style/shoelace": "2"}}'})


def test_a_render_function_that_stands_for_an_icon_or_its_slot(check):
    own = """
    import { Icon } from "@iconify/vue";
    export const Glyph = defineComponent({ render() { return h(Icon, { icon: this.icon }) } });
    export const Named = defineComponent({ render() { return h(Icon, { icon: "a", "aria-label": "Add" }) } });
    export const Fade = { render() { return h("div", {}, { default: () => [this.$slots.default()] }) } };
    export const Allowed = { setup: (props, { slots }) => () => (may(props) ? slots.default?.() : null) };
    """
    source = """
    <script setup>import { Allowed, Fade, Glyph, Named } from "./own";</script>
    <template>
      <button><Glyph icon="add" /></button> <!-- fails button-name -->
      <button><Named /></button>
      <button v-motion><svg /></button> <!-- fails button-name -->
      <button v-label="name"><svg /></button>
      <button><Fade><Allowed>Add</Allowed></Fade></button>
      <button><Fade><Allowed><svg /></Allowed></Fade></button> <!-- fails button-name -->
    </template>
    """
    check("Page.vue", source, {"own.js": own})


def test_a_class_that_extends_a_mudblazor_component_renders_what_that_does(check):
    classes = {
        "PortPicker.cs": "public class PortPicker : MudAutocomplete<Guid> { }",
        "ShipPicker.cs": 'class ShipPicker : MudAutocomplete<Guid> { void Start() { Label = L["Ship"]; } }',
    }
    source = """
    <PortPicker @bind-Value="port" /> <!-- fails label -->
    <PortPicker Label="Port" /><ShipPicker />
    <MudButton HtmlTag="label" Href="/fares" /> <!-- fails link-name -->
    """
    check("Trip.razor", source, classes)


def test_neither_a_class_that_builds_no_markup_nor_a_library_s_slot_is_opaque(audit):
    classes = {
        "Rules.cs": "public class Rules : ComponentBase { }",
        "Stamp.cs": "class Stamp : ComponentBase { protected override void BuildRenderTree(RenderTreeBuilder b) { } }",
    }
    crumbs = "<MudBreadcrumbs><SeparatorTemplate>/</SeparatorTemplate></MudBreadcrumbs>"
    result = audit({"Trip.razor": "<p>Trip</p><Rules /><Stamp />" + crumbs}, classes)["Trip.razor"]
    assert [name for it in result.not_checked for name in it.opaque_components] == ["Stamp"]


def test_an_alias_of_a_vuetify_component(check):
    plugin = """import {createVuetify} from 'vuetify'; import {VBtn} from 'vuetify/components/VBtn'
    export default createVuetify({aliases: {IconBtn: VBtn}})"""
    source = """<template><div>
      <IconBtn icon="mdi-close" /> <!-- fails button-name -->
      <IconBtn icon="mdi-close" aria-label="Close" />
    </div></template>"""
    check("Bar.vue", source, {"vuetify.ts": plugin})


def test_the_input_of_a_material_directive_is_not_taken_for_another_directive(audit):
    source = """<a mat-tab-link routerLink="/" [active]="isHome"></a>
    <a mat-tab-link routerLink="/" [uiHint]="words"></a>"""
    result = audit({"tabs.component.html": source})["tabs.component.html"]
    assert [(it.rule_id, it.line) for it in result.violations] == [("link-name", 1)]
    assert [(it.rule_id, it.line) for it in result.needs_review] == [("link-name", 2)]


@pytest.mark.parametrize(("version", "lines"), [("^12.3.0", []), ("13.4.1", [2]), ("latest", [2])])
def test_since_next_13_a_link_with_passhref_is_an_element_of_its_own(faults, version, lines):
    source = """import Link from "next/link"; export default () => <p>
        <Link href="/fares" passHref><span className="icon" /></Link>
        <Link href="/ports" passHref legacyBehavior><span className="icon" /></Link></p>;"""
    found = faults("pages/index.jsx", source, {"package.json": f'{{"dependencies": {{"next": "{version}"}}}}'})
    assert found == [("link-name", line) for line in lines]
