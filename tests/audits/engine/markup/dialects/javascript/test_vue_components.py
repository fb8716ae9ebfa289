import json

import pytest

FIELD = """<script setup lang="ts">
import type { FieldProps } from "./types"
defineOptions({ inheritAttrs: false })
const props = withDefaults(defineProps<FieldProps & { id?: string }>(), { type: "text" })
const made = useId()
const fieldId = computed(() => props.id ?? made)
const hasLabel = computed(() => !!props.label && !props.bare)
const isLabelled = computed(() => hasLabel.value)
</script>
<template><div>
<label v-if="isLabelled || $slots.label" :for="fieldId"><slot name="label">{{ label }}</slot></label>
<input :id="fieldId" :type v-bind="$attrs">
</div></template>"""
BUTTON = """<script setup>
const { is = "button", hint } = defineProps(["is", "hint", "icon"])
</script>
<template><component :is="is" :aria-label="hint"><component :is="icon" /><slot /></component></template>"""
APP = {
    "package.json": '{"dependencies": {"vue": "^3.5.0"}}',
    "src/ui/types.ts": "interface Base { label?: string }\n"
    "export interface FieldProps extends Base { type?: string; bare?: boolean }",
    "src/ui/index.ts": 'export { default as Field } from "./Field.vue"',
    "src/ui/Field.vue": FIELD,
    "src/ui/Button.vue": BUTTON,
    "src/ui/Search.vue": '<script setup>import Field from "./Field.vue"</script>\n'
    '<template><Field type="search" /></template>',
    "src/ui/Row.vue": "<template><div><slot /></div></template>",
    "src/ui/Chip.vue": '<script setup>defineEmits(["click"])</script><template><div><slot /></div></template>',
    "src/ui/Group.vue": """<script setup>const id = useId(); defineProps({ label: String })</script>
        <template><div><label :for="id">{{ label }}</label><slot :field-id="id" /></div></template>""",
}


def test_a_call_is_judged_by_what_it_passes(check):
    check(
        "src/Page.vue",
        """<script setup>
        import { Plus } from "lucide-vue-next"
        import { Field } from "@/ui"
        import AppButton from "./ui/Button.vue"
        import Group from "./ui/Group.vue"
        const Search = defineAsyncComponent(() => import("./ui/Search.vue"))
        </script>
        <template>
        <Field label="Name" /><Field :label="t('city')" /><Field><template #label>Street</template></Field>
        <Field /> <!-- fails label -->
        <Field label="Town" bare /> <!-- fails label -->
        <Field type="hidden" /><Field aria-label="Code" />
        <label for="find">Find</label><Search id="find" />
        <Search /> <!-- fails label -->
        <Group label="Age" v-slot="{ fieldId }"><input :id="fieldId"></Group>
        <app-button>Save</app-button><AppButton :icon="Plus" hint="Add" /><AppButton :icon="Plus" title="Add" />
        <AppButton :icon="Plus" /> <!-- fails button-name -->
        <AppButton is="a" href="/"><Plus /></AppButton> <!-- fails link-name -->
        </template>""",
        APP,
    )


def test_a_listener_falls_through_unless_the_event_is_declared(check):
    check(
        "src/Page.vue",
        """<script setup>import Row from "./ui/Row.vue"; import Chip from "./ui/Chip.vue"</script>
        <template><Chip @click="open">A</Chip>
        <Row @click="open">B</Row> <!-- fails click-without-keyboard -->
        <Row role="button" tabindex="0" @click="open" @keydown.enter.space="open">C</Row></template>""",
        APP,
    )


def test_what_is_not_known_is_not_taken_as_absent(check):
    beside = {
        **APP,
        "src/Mixed.vue": """<script>import named from "kit"; export default { mixins: [named] }</script>
            <template><button :aria-label="name" /></template>""",
        "src/config.js": 'export const useConfig = () => computed(() => ({ name: "Close" }))',
        "src/Configured.vue": """<script setup>import { useConfig } from "./config"
            const config = useConfig(); const name = computed(() => config.value.name)</script>
            <template><button :aria-label="name" /></template>""",
        "src/Broken.vue": "<template><button /><i v-else /></template>",
        "src/Tabs.vue": "<script setup>const tabs = useSlots().default()</script><template><hr></template>",
    }
    names = ("Mixed", "Configured", "Broken", "Tabs")
    imports = "".join(f'import {name} from "./{name}.vue";' for name in names)
    check(
        "src/Page.vue",
        f"""<script setup>{imports} import {{ Field }} from "@/ui"</script>
        <template><Field v-bind="field" /><Mixed /><Configured /><Broken />
        <Tabs><img src="a.png"></Tabs> <!-- fails image-alt -->
        </template>""",
        beside,
    )


def test_a_slot_that_is_given_nothing_shows_its_fallback(check):
    beside = {
        "components/Close.vue": "<template><button><slot>Close</slot></button></template>",
        "components/Corner.vue": "<template><Close> <slot /> </Close></template>",
    }
    check(
        "Page.vue",
        """<template><Corner /><Close><b v-if="isLast">Finish</b></Close>
        <Close><template v-if="a" #default>A</template></Close>
        <Corner><i class="x" /></Corner> <!-- fails button-name -->
        </template>""",
        beside,
    )


def test_vue_2_components_are_registered_and_have_options(check):
    beside = {
        "package.json": '{"dependencies": {"vue": "^2.7.0"}}',
        "src/main.js": 'import Close from "./Close"\nVue.component("x-close", Close)',
        "src/Close.vue": """<template><button :aria-label="name"><slot name="text" /></button></template>
            <script>export default {
              props: { label: { type: String, default: "" } }, computed: { name() { return this.label || null } },
            }</script>""",
        "src/Row.vue": "<template><div><slot /></div></template>",
    }
    check(
        "src/Page.vue",
        """<template><div><x-close label="Close" /><x-close><b slot="text">Close</b></x-close>
        <x-close /> <!-- fails button-name -->
        <list-row @click="open">A</list-row>
        <list-row @click.native="open">B</list-row> <!-- fails click-without-keyboard -->
        </div></template>
        <script>export default { components: { ListRow: () => import("./Row.vue") } }</script>""",
        beside,
    )


@pytest.mark.parametrize(
    ("package", "lines"), [("nuxt", [1, 2]), ("unplugin-vue-components", [3]), ("something-else", [])]
)
def test_auto_imports_are_named_as_the_build_names_them(faults, package, lines):
    beside = {
        "package.json": json.dumps({"devDependencies": {package: "^3.0.0"}}),
        "components/base/Photo.vue": """<script setup>defineProps({ text: String })</script>
            <template><img src="a.png" :alt="text"></template>""",
    }
    found = faults("pages/index.vue", "<template><BasePhoto />\n<LazyBasePhoto />\n<Photo /></template>", beside)
    assert found == [("image-alt", line) for line in lines]


@pytest.mark.parametrize(
    ("dirs", "lines"),
    [
        ("['src/']", [1, 2]),
        ("['./src/ui/**']", [1]),
        ("['!src/old', 'src/ui']", [1]),
        ("['**/ui']", [1, 2]),
        ("'lib'", []),
    ],
)
def test_auto_imports_come_from_the_folders_that_the_build_names(faults, dirs, lines):
    photo = '<script setup>defineProps({ text: String })</script><template><img src="a.png" :alt="text"></template>'
    beside = {
        "package.json": json.dumps({"devDependencies": {"unplugin-vue-components": "^3.0.0"}}),
        "vite.config.ts": f"export default {{ plugins: [Components({{ dts: true, dirs: {dirs} }})] }}",
        "src/ui/c-photo/c-photo.vue": photo,
        "src/ui/c-photo/c-photo.demo.vue": "<template><p>A demo</p></template>",
        "src/tools/Poster.vue": photo,
    }
    found = faults("src/Home.vue", "<template><c-photo />\n<Poster /></template>", beside)
    assert found == [("image-alt", line) for line in lines]


def test_a_root_that_some_uses_name_is_blamed_on_the_uses_that_do_not(audit):
    files = {
        "components/CloseButton.vue": '<template><button @click="close"><i class="x" /></button></template>',
        "Page.vue": '<template><CloseButton aria-label="Close" />\n<CloseButton /></template>',
    }
    found = [(path, it.rule_id, it.line) for path, result in audit(files).items() for it in result.violations]
    assert found == [("Page.vue", "button-name", 2)]


def test_a_provided_id_ties_a_label_to_its_field(check):
    beside = {
        "key.js": "export const KEY = Symbol()",
        "components/Item.vue": """<script setup>import { KEY } from "../key"; const id = useId(); provide(KEY, id)
            </script><template><div><slot /></div></template>""",
        "components/Caption.vue": """<script setup>import { KEY } from "../key"; const id = inject(KEY)</script>
            <template><label :for="id"><slot /></label></template>""",
        "components/Control.vue": """<script setup>import { KEY } from "../key"; const id = inject(KEY)</script>
            <template><input :id="id"></template>""",
    }
    check(
        "Page.vue",
        """<template><Item><Caption>Name</Caption><Control /></Item>
        <Item><Control /></Item> <!-- fails label -->
        </template>""",
        beside,
    )


def test_a_followed_component_brings_its_own_styles(check):
    beside = {
        "components/Note.vue": """<script setup>defineProps({ faint: Boolean })</script>
            <template><p :class="{ faint }"><slot /></p></template>
            <style scoped lang="scss">$grey: #ccc; .faint { color: $grey; background: #fff }</style>""",
        "components/Hint.vue": """<template><p :class="$style[tone]"><slot /></p></template>
            <script setup>defineProps(["tone"])</script>
            <style module>.pale { color: #ccc; background: #fff }</style>""",
    }
    check(
        "Page.vue",
        """<template><Note>Plain text</Note><p class="faint pale">Out of scope</p>
        <Note faint>Faint text</Note> <!-- fails color-contrast -->
        <Hint tone="pale">Pale text</Hint> <!-- fails color-contrast -->
        </template>""",
        beside,
    )
