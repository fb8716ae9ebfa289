import contextlib

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from audits.engine.errors import FileError
from audits.engine.fixes.outcome import RepairRequest
from audits.engine.fixes.repair import repair
from audits.engine.markup.dialects import dialect_named
from audits.engine.markup.pieces import Markup, Unreadable, every_piece
from audits.engine.markup.unknowns import for_people
from audits.engine.markup.variants import variants_of
from audits.engine.options import AuditOptions
from audits.engine.source import decode
from audits.engine.workspace import ProjectFiles, Workspace

APP = {
    "package.json": '{"devDependencies": {"@sveltejs/kit": "2"}}',
    "src/lib/Button.svelte": """<script lang="ts">
        let { label, kind = "button", children, ...rest }: Props = $props();
        let name = $derived(label);
    </script><button type={kind} aria-label={name} {...rest}>{@render children?.()}</button>""",
    "src/lib/Card.svelte": """<script>export let title = "None"; $: level = "h2";</script>
<svelte:element this={level}>{title}</svelte:element><slot name="note"><i>No note</i></slot><slot />""",
}
IMPORTS = '<script>import Button from "$lib/Button.svelte"; import Card from "../lib/Card.svelte";</script>'


@pytest.fixture
def read(lay):
    def read(text):
        project = ProjectFiles(Workspace(lay({"src/routes/a.svelte": text, **APP})))
        return dialect_named("svelte").read(project.required_source("src/routes/a.svelte"), project).views[0].pieces

    return read


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("{#if a}<b>1</b>{:else if c > 1}2{:else}3{/if}", ["<b>1</b>", "2", "3"]),
        ("{#each a as { id }, i (id)}{@const n = 'x'}{n}{:else}0{/each}", ["x", "0"]),
        ('<enhanced:img src="a.png" />', ['<img src="a.png">']),
        ("{#await a}1{:then b}2{:catch}3{/await}", ["1", "2", "3"]),
        (
            "<p {id} title=\"a {b ? '}' : `${c}\"`}\" bind:this={p}>{x.replace(/'/g, '')}</p>",
            ['<p id="…" title="a …">…</p>'],
        ),
        ("<p id='a' {...{ id: 'b' }}></p>", ['<p id="b"></p>']),
        ("{@render a('x')}{#snippet a(t: string)}<b>{t}</b>{/snippet}", ["<b>x</b>"]),
        ("{#snippet a()}<b>{@render a()}</b>{/snippet}", ["<b>…</b>"]),
        (f'{IMPORTS}<Button id="a">Go</Button>', ['<button type="button" id="a">Go</button>']),
        (f'{IMPORTS}<Card title="A"><b slot="note">B</b>C</Card>', ["<h2>A</h2><b>B</b>C"]),
        (f"{IMPORTS}<Card />", ["<h2>None</h2><i>No note</i>"]),
    ],
)
def test_what_a_component_writes(read, text, expected):
    assert [for_people(it.text).strip() for it in variants_of(read(text))] == expected


@pytest.mark.parametrize("text", ["{#if a}<p>", "<p>{a +}</p>", "<p a={b>", "{:else}", "{#loop a}{/loop}", "<script>"])
def test_broken_syntax_is_named(read, text):
    assert any(isinstance(it, Unreadable) for it in every_piece(read(text)))


SCRAPS = "{|}|{#if a}|{:else}|{/if}|{#each |{@render |{#snippet a(|{...|<p |<A |>|/>|</p>|"
SCRAPS += "'|\"|`|a|=|(|)| |😀|\r\n| on:a| class:"


@settings(derandomize=True, max_examples=300, deadline=None, suppress_health_check=list(HealthCheck))
@given(st.lists(st.sampled_from(SCRAPS.split("|")), max_size=20))
def test_any_input_is_read_and_spans_slice_back(tmp_path, parts):
    source = decode(("\ufeff<p>😀\r\n" + "".join(parts)).encode(), "a.svelte")
    with contextlib.suppress(FileError):
        for piece in every_piece(
            dialect_named("svelte").read(source, ProjectFiles(Workspace(tmp_path))).views[0].pieces
        ):
            assert 0 <= piece.span.start <= piece.span.end <= len(source.text)
            assert not isinstance(piece, Markup) or source.text[piece.span.start : piece.span.end] == piece.text


def test_findings_styles_comments_and_fixes_in_an_app(auditor, lay):
    page = f"""{IMPORTS}
<Button><svg /></Button> <Button label="Add"><svg /></Button>
<!-- a11y-ignore image-alt: a spacer --><img {{src}} />
<div on:click={{() => buy()}}>Buy</div>
<a href={{url}} tabindex="2" class:on>Fares</a>
<p class="faint">From the layout's sheet</p> <p class="own"><b>From its own</b></p>
<style>.own :global(b) {{ color: #ddd }}</style>"""
    shell = (
        '<!doctype html><html lang="en"><head>%sveltekit.head%</head><body><div>%sveltekit.body%</div></body></html>'
    )
    styles = {
        "src/routes/+layout.svelte": '<script>import "../app.css";</script><slot />',
        "src/app.css": ".faint{color:#ccc}",
    }
    root = lay({"src/routes/a.svelte": page, "src/app.html": shell, **styles, **APP})
    request = RepairRequest(grades=["safe", "review"])

    done = repair(auditor, root, ["src/routes/a.svelte", "src/app.html"], AuditOptions(quick=True), request)

    found, of_shell = ([(it.rule_id, it.line) for it in file.violations] for file in done.before.files)
    assert found == [
        ("button-name", 2),
        ("click-without-keyboard", 4),
        ("tabindex", 5),
        ("color-contrast", 6),
        ("color-contrast", 6),
    ]
    assert of_shell == []
    assert b"<a href={url} class:on>" in done.files["src/routes/a.svelte"]
