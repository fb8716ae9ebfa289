"""The top-level blocks of a single-file component."""

import re
from collections.abc import Iterator
from functools import cached_property

from audits.engine.errors import FileError
from audits.engine.markup.dialects.javascript.outline import COMPONENT_SYNTAX, Outliner, Tag
from audits.engine.markup.dialects.javascript.syntax import Node, parse_script
from audits.engine.markup.pieces import Stylesheet
from audits.engine.markup.tokenizer import CutOffTag, EndTag, StartTag, tokenize
from audits.engine.source import SourceText, Span
from audits.engine.workspace import beside

IMPORTS_STYLES = re.compile(
    r"""^[ \t]*import\s(?:[\w ]+from )?['"]([^'"\n]+\.(?:css|s[ac]ss|less|styl))['"]""", re.MULTILINE
)


class Blocks:
    """Make one with `project.scan(source, Blocks)`."""

    def __init__(self, source: SourceText) -> None:
        self.source = source
        self.all = list(_blocks(source))
        self.scripts = self._closed("script")
        self.script_text = "\n".join(source.text[slice(*self._inside(it)[1:])] for it in self.scripts)
        self.has_setup = any("setup" in it.attributes for it in self.scripts)

    @cached_property
    def template(self) -> Tag | None:
        """None unless it is here, whole, and in HTML."""
        return next((it for it in self._closed("template") if is_html(it) and not it.value("src")), None)

    @cached_property
    def module(self) -> Node | None:
        """All scripts as one, since `<script setup>` sees the names of a plain `<script>`. None if it is broken."""
        text = ""
        for _, start, end in map(self._inside, self.scripts):
            text = f"{text}\n;".ljust(start) + self.source.text[start:end]
        with_jsx = any(it.value("lang") != "ts" for it in self.scripts)
        try:
            module = parse_script(SourceText(text, self.source.path), 0, len(text), with_jsx)
        except FileError:
            return None
        is_elsewhere = any(it.name == "script" and it.value("src") for it in self.all)
        return None if is_elsewhere or any(it.kind == "ERROR" for it in (module, *module.parts)) else module

    @cached_property
    def stylesheets(self) -> list[Stylesheet]:
        sheets = [Stylesheet(self._located(it)) for it in IMPORTS_STYLES.findall(self.script_text)]
        for style in (it for it in self.all if it.name == "style"):
            scope = self.source.path if "scoped" in style.attributes else None
            is_module = "module" in style.attributes
            if path := style.value("src"):
                sheets.append(Stylesheet(self._located(path), scope=scope, is_module=is_module))
            elif style.closing and self.source.text[style.opening.end : style.closing.start].strip():
                block, language = self._inside(style), style.value("lang") or "css"
                sheets.append(Stylesheet(block=block, language=language, scope=scope, is_module=is_module))
        return sheets

    @cached_property
    def css_modules(self) -> dict[str, str]:
        """By the name that the template gives each, the file that has its classes."""
        styles = (it for it in self.all if it.name == "style" and "module" in it.attributes)
        return {
            it.value("module") or "$style": self._located(it.value("src") or "") or self.source.path for it in styles
        }

    def _closed(self, name: str) -> list[Tag]:
        return [it for it in self.all if it.name == name and it.closing]

    def _inside(self, block: Tag) -> Span:
        return self.source.span(block.opening.end, (block.closing or block.opening).start)

    def _located(self, specifier: str) -> str:
        return beside(self.source.path, specifier) if specifier.startswith(".") else specifier


def is_html(block: Tag) -> bool:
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
        if block.name == "template" and is_html(block):
            outliner = Outliner(source, token.start, one_element=True)
            outlined = outliner.read()[0]
            block, position = outlined if isinstance(outlined, Tag) else block, outliner.position
        elif not block.is_empty_by_syntax:
            closing = re.compile(rf"</{re.escape(block.name)}\s*>").search(text, position)
            position = closing.end() if closing else len(text)
            block.closing = EndTag(block.name, *closing.span()) if closing else None
        yield block
