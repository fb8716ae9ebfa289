from tests.support.markup import page

FUNCTIONS = "function stop(e) { if (e) e.stopPropagation(); return false } function act(e) { stop(e); open() }"


def test_a_click_that_is_only_stopped_needs_no_key_but_one_that_also_acts_does(audit):
    results = audit(
        {
            "a.tsx": f"""{FUNCTIONS}
            export const A = () => {{
              const keep = useCallback((e: React.MouseEvent<HTMLDivElement>): void => {{ e.preventDefault(); }}, []);
              return <><div onClick={{stop}}>A</div><div onClick={{keep}}>B</div><p onClick={{(e) => stop(e)}}>C</p>
              <div onClick={{act}}>D</div></>; }}""",
            "a.vue": f"""<script setup>{FUNCTIONS}</script>
            <template><div @click="stop">A</div><div @click.prevent="stop($event)">B</div>
            <div @click="stop($event); open()">C</div>
            <div @click="act">D</div></template>""",
            "a.html": page(
                f"""<div onclick="stop(event)">A</div><div id="b" style="cursor: pointer">B</div>
                <div onclick="act(event)">C</div>
                <div id="d" style="cursor: pointer">D</div><script>{FUNCTIONS}
                b.addEventListener("click", stop); d.addEventListener("click", act)</script>"""
            ),
        },
        quick=True,
    )
    lines = {
        path: [it.line for it in (*result.violations, *result.needs_review) if it.rule_id == "click-without-keyboard"]
        for path, result in results.items()
    }
    assert lines == {"a.tsx": [5], "a.vue": [3, 4], "a.html": [6, 7]}
