from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from audits.engine.errors import FileError
from audits.engine.markup.components.libraries.catalog import Catalog
from audits.engine.markup.dialects import dialect_named
from audits.engine.markup.lowering import lower
from audits.engine.markup.pieces import Markup, every_piece
from audits.engine.markup.variants import variants_of
from audits.engine.source import decode
from audits.engine.workspace import ProjectFiles, Workspace

FRAMES = {
    "a.html": ("angular", "%s"),
    "a.ts": ("angular", "/*🙂*/@Component({template: `%s`}) class A {}"),
    "a.vue": ("vue", "<!--🙂--><template>%s</template>"),
    "a.tsx": ("jsx", "/*🙂*/const A = () => <div>%s</div>"),
}
SCRAPS = [
    "<p>", "</p>", "<img ", "<a ", "/>", ">", "<", "{{", "}}", "{", "}", "(", ")", '"', "'", "`", "\\", "${", "=",
    "=>", "a", "?", ":", "&&", "&", ";", ",", "...", "🙂", "é", "\r\n", " ", "<!--", "-->", "@if (a) {", "@else {\n",
    "@for (a of b) {", "@switch (a) {", "@case (1) {", "@let a =", "{a, plural, ", "=0 {", ' *ngIf="a; else b"',
    "<ng-template #b>", " [alt]=", " :alt=\n", ' v-if="a"', " v-else", "<template>", "</template>", "<Teleport>",
    "<mat-form-field>", "<table mat-table>", "<td mat-cell>", "<tr mat-row>\n", "<ng-container>", "<style>",
    " style={{", " className={", "a.map(", "return ", "if (a) ", "const a = ", "let a;", "switch (a) {", "case 1:",
    "function ", "\n",
]  # fmt: skip
garbage = st.lists(st.sampled_from(SCRAPS), max_size=25).map("".join)
padding = st.lists(st.sampled_from(["🙂", "é", "\r\n", "\u00a0", "a & b", "<b>𝒜</b>"]), max_size=6).map("".join)


@pytest.fixture(scope="module")
def read(tmp_path_factory):
    root = tmp_path_factory.mktemp("empty")

    def read(path, text):
        source = decode(f"\ufeff{text}".encode(), path)
        return source, dialect_named(FRAMES[path][0]).read(source, ProjectFiles(Workspace(root)))

    return read


@pytest.mark.parametrize("path", FRAMES)
@settings(derandomize=True, max_examples=30, deadline=None)
@given(before=padding)
def test_an_element_traces_back_to_its_start_tag(read, path, before):
    source, template = read(path, FRAMES[path][1] % f'{before}<img src="🙂" />')
    [variant] = variants_of(template.views[0].pieces)
    *_, image = lower(variant, dialect_named(FRAMES[path][0]), {}, Catalog("")).root.descendants()
    span = variant.origin(image.start, image.end)
    assert source.text[span.start : span.end] == '<img src="🙂" />'


@pytest.mark.parametrize("path", FRAMES)
@settings(derandomize=True, max_examples=200, deadline=None)
@given(text=garbage, is_framed=st.booleans())
def test_any_input_is_read_or_refused_and_its_markup_slices_back(read, path, text, is_framed):
    with suppress(FileError):
        source, template = read(path, FRAMES[path][1] % text if is_framed else text)
        for view in template.views:
            for piece in every_piece(view.pieces):
                assert not isinstance(piece, Markup) or source.text[piece.span.start : piece.span.end] == piece.text
            for variant in variants_of(view.pieces):
                lower(variant, dialect_named(FRAMES[path][0]), {}, Catalog(""))


MULTIPLYING = {
    "a.tsx": "".join(f"const a{n} = <b>{{a{n + 1}}}{{a{n + 1}}}</b>;" for n in range(40)) + "const A = () => a0",
    "b.tsx": "const f = (x) => `${x}${x}`;"
    + "".join(f"const a{n} = f(a{n + 1});" for n in range(40))
    + "const A = () => <b>{a0}</b>",
    "a.html": "".join(
        f"<ng-template #a{n}>" + f'<b *ngTemplateOutlet="a{n + 1}" />' * 2 + "</ng-template>" for n in range(40)
    ),
}


@pytest.mark.parametrize("path", MULTIPLYING)
def test_references_that_multiply_come_to_an_end(read, path):
    with suppress(FileError):
        assert read(f"a{path[1:]}", MULTIPLYING[path])
