"""The top-level blocks of a single-file component."""

import re
from collections.abc import Iterator

from audits.engine.findings import NotChecked
from audits.engine.markup.dialects.javascript.bindings import has_css
from audits.engine.markup.dialects.javascript.outline import COMPONENT_SYNTAX, Outliner, Tag
from audits.engine.markup.dialects.vue.reader import VueReader
from audits.engine.markup.pieces import Piece, Stylesheet, Template, Unreadable, View, markup
from audits.engine.markup.tokenizer import CutOffTag, EndTag, StartTag, tokenize
from audits.engine.markup.vocabulary import HTML_ELEMENTS
from audits.engine.source import SourceText
from audits.engine.workspace import ProjectFiles, beside

RENDERS_IN_SCRIPT = re.compile(r"\bh\(|\brender\s*[(:]|</\w")
IMPORTS_STYLES = re.compile(
    r"""^[ \t]*import\s(?:[\w ]+from )?['"]([^'"\n]+\.(?:css|s[ac]ss|less|styl))['"]""", re.MULTILINE
)


def read_component(source: SourceText, project: ProjectFiles) -> Template:
    blocks = list(_blocks(source))
    styles = [it for it in blocks if it.name == "style"]
    sheets = [Stylesheet(beside(source.path, path)) for it in styles if (path := it.value("src"))]
    scripts = [source.text[it.opening.end : it.closing.start] for it in blocks if it.name == "script" and it.closing]
    imported = (path for script in scripts for path in IMPORTS_STYLES.findall(script))
    sheets += [Stylesheet(beside(source.path, it) if it.startswith(".") else it) for it in imported]
    if any(it.value("module") is not None and not it.value("src") for it in styles):
        sheets.append(Stylesheet(source.path, is_usable=False))
    # The classes of a CSS module are renamed, so they never match what the template spells.
    inline = [it for it in styles if it.closing and it.value("src", "module") is None]
    is_styled = any(it.value("lang") in (None, "css", "postcss") for it in inline) or has_css(sheets, project)
    reader = VueReader(source, is_styled)

    pieces: list[Piece] = []
    for block in blocks:
        if block.name == "template":
            pieces += _template(block, reader)
        if block.closing is None and not block.opening.self_closing:
            pieces.append(Unreadable(f"This <{block.name}> is never closed.", reader.span_of(block)))
        elif block.name not in ("template", "script", "style") and block.name in HTML_ELEMENTS:
            pieces.append(Unreadable(f"<{block.name}> stands outside the <template>.", reader.span_of(block)))
    if pieces:
        pieces += [markup(source, it.opening.start, it.closing.end) for it in inline if it.closing]
        return Template([View(pieces, sheets)])
    if any(map(RENDERS_IN_SCRIPT.search, scripts)):
        return Template([], not_checked=[NotChecked(check="markup", reason="a render function makes it")])
    return Template([])


def _template(block: Tag, reader: VueReader) -> list[Piece]:
    if not _is_html(block):
        return [Unreadable(f"Templates in {block.value('lang')} are not read.", reader.span_of(block))]
    if path := block.value("src"):
        return [Unreadable(f"The template is in another file, {path}.", reader.span_of(block))]
    return reader.parts(block.children)


def _is_html(block: Tag) -> bool:
    return (block.value("lang") or "html") == "html"


def _blocks(source: SourceText) -> Iterator[Tag]:
    text, position = source.text, 0
    while token := next(tokenize(text, COMPONENT_SYNTAX, position), None):
        position = token.end
        if isinstance(token, CutOffTag):
            yield Tag(StartTag("template", [], False, token.start, token.end))
        if not isinstance(token, StartTag):
            continue
        block = Tag(token)
        if block.name == "template" and _is_html(block):
            outliner = Outliner(source, token.start, one_element=True)
            outlined = outliner.read()[0]
            block, position = outlined if isinstance(outlined, Tag) else block, outliner.position
        elif not block.is_empty_by_syntax:
            closing = re.compile(rf"</{re.escape(block.name)}\s*>").search(text, position)
            position = closing.end() if closing else len(text)
            block.closing = EndTag(block.name, *closing.span()) if closing else None
        yield block
