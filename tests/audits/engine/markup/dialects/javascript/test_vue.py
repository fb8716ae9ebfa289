def test_bindings_that_give_names_pass(check):
    check(
        "A.vue",
        """<script setup lang="ts">const a = "<template><img></template>"</script>
        <i18n>{"en": "<img>"}</i18n>
        <template>
        <img :src="url" :alt="$t('logo')"><img :src :alt><img v-bind="picture"><img :[name]="value">
        <label :for="`f-${id}`">A</label><input :id="'f-' + id" v-model.trim="a">
        <button v-text="a" /><button v-html="a" /><button v-t="'save'" /><button><slot /></button>
        <button>{{ a<b ? 'Less' : "More" }}</button><Button /><Input /><a href="/">{{ a | capitalize }}</a>
        <div role="button" tabindex="0" @click="go" @keydown.enter.space.prevent="go">Go</div><div @click.stop>A</div>
        <button><template v-if="a">A</template> <!-- or --> <b v-else-if="b">B</b><b v-else>C</b></button>
        <ul><template v-for="a in all" :key="a"><li>{{ a }}</li></template><Transition><li>B</li></Transition></ul>
        <TransitionGroup tag="ul"><li v-for="a in all">A</li></TransitionGroup>
        <ul><router-link tag="li" to="/" @click.native="hide"><a>Home</a></router-link></ul>
        <component :is="tag" @click="go" /><RouterLink to="/" custom><b>A</b></RouterLink>
        <button>A<Teleport to="body"><a href="/">B</a></Teleport></button><p v-pre>{{ not code }}</p>
        </template>""",
    )


def test_faults_are_found_behind_bindings(check):
    check(
        "A.vue",
        """<template>
        <img v-if="a" :src="url" :alt="name">
        <img v-else :src="url" v-show="b"> <!-- fails image-alt -->
        <input v-model="a" v-focus :disabled="off"> <!-- fails label -->
        <li v-for="a in all" v-on:click.prevent="go(a)">{{ a }}</li> <!-- fails click-without-keyboard -->
        <router-link :to="{name: 'a'}"><i class="x" /></router-link> <!-- fails link-name -->
        <NuxtImg src="a" /> <!-- fails image-alt -->
        <component is="button" /> <!-- fails button-name -->
        <button :aria-label="a ? 'Close' : undefined" /> <!-- fails button-name -->
        <Card><template #top="{ a }"><img :src="a"></template></Card> <!-- fails image-alt -->
        <slot><img src="a"></slot> <!-- fails image-alt -->
        <p :style="{ color: '#ccc', backgroundColor: 'white' }">Some text</p> <!-- fails color-contrast -->
        <p :style="{ color: tone, backgroundColor: 'white' }">Some text</p>
        <p class="note" :class="{ pale: off }">Some text</p> <!-- fails color-contrast -->
        </template>
        <style scoped>.note { color: #000; background: #fff } .pale { color: #ccc }</style>""",
    )


def test_what_cannot_be_read_makes_the_file_partial_and_says_where(audit):
    broken = [
        '<template lang="pug">\nimg(src="a")</template>',
        "<template><img v-else></template>",
        '<template><img :alt="a +"></template>',
        "<template><p>A</p>",
        "<img>",
    ]
    results = audit({f"{number}.vue": f"\n{text}" for number, text in enumerate(broken)})
    assert {(it.status, it.error[:7], len(it.violations)) for it in results.values()} == {("partial", "Line 2:", 0)}


def test_a_configured_component_is_judged_by_its_bound_properties(check):
    check(
        "A.vue",
        """<template><AppButton :label="a" @click="go" />
        <app-button @click="go" /> <!-- fails button-name -->
        </template>""",
        {"a11y-studio.yaml": "components:\n  AppButton: {renders: button, name: label}"},
    )


def test_a_base_control_may_get_its_name_from_where_it_is_used(check):
    check("A.vue", """<template><input @input="$emit('update:modelValue', $event.target.value)"></template>""")
    check("B.vue", '<template><input v-model="query"></template> <!-- fails label -->')
