"""What a component's scripts and styles declare."""

import re
from functools import cached_property
from typing import NamedTuple

from audits.engine.markup.dialects.javascript.outline import Part, Tag
from audits.engine.markup.dialects.javascript.scopes import key_of
from audits.engine.markup.dialects.javascript.syntax import Node, parse_script
from audits.engine.markup.dialects.svelte.outline import outline_of
from audits.engine.markup.pieces import Stylesheet
from audits.engine.source import SourceText, Span
from audits.engine.workspace import beside

IMPORTS_STYLES = re.compile(r"""^[ \t]*import\s+['"]([^'"\n]+\.(?:p?css|s[ac]ss|less))['"]""", re.MULTILINE)
DECLARATIONS = ("lexical_declaration", "variable_declaration")


class Prop(NamedTuple):
    name: str  # as a caller passes it
    default: Span | None


class Component:
    """Make one with `project.scan(source, Component)`."""

    def __init__(self, source: SourceText) -> None:
        self.source = source
        parts = outline_of(source)
        self._blocks = [it for it in parts if isinstance(it, Tag) and it.name in ("script", "style")]
        self.markup: list[Part] = [it for it in parts if it not in self._blocks]
        self.unclosed = [it for it in self._blocks if not (it.closing or it.opening.self_closing)]
        self.props: dict[str, Prop] = {}  # by their names in the file
        self.rest: str | None = None  # the name for all other props
        self.derived: dict[str, Span] = {}
        text = ""
        for script in self._inside("script"):
            text = f"{text}\n;".ljust(script[1].start) + source.text[script[1].start : script[1].end]
        self._text = text
        # Those declarations are left out of the module, so that a use of the component can bind their names.
        for statement in filter(self._declares, self._parsed(text).parts):
            text = text[: statement.start] + ";".ljust(statement.end - statement.start) + text[statement.end :]
        self.module = self._parsed(text)

    @cached_property
    def stylesheets(self) -> list[Stylesheet]:
        path = self.source.path
        sheets = [Stylesheet(beside(path, it) if it[0] == "." else it) for it in IMPORTS_STYLES.findall(self._text)]
        for style, block in self._inside("style"):
            if self.source.text[block.start : block.end].strip():
                scope = None if "global" in style.attributes else path
                sheets.append(Stylesheet(block=block, language=style.value("lang") or "css", scope=scope))
        return sheets

    def _inside(self, name: str) -> list[tuple[Tag, Span]]:
        blocks = (it for it in self._blocks if it.name == name)
        return [(it, self.source.span(it.opening.end, it.closing.start)) for it in blocks if it.closing]

    def _parsed(self, text: str) -> Node:
        return parse_script(SourceText(text, self.source.path), 0, len(text))

    def _declares(self, statement: Node) -> bool:
        """Notes the props and derived values that a statement declares."""
        if statement.kind == "labeled_statement" and statement.code.startswith("$:"):
            assignment = next((it for it in statement["body"].parts if it.kind == "assignment_expression"), None)
            if assignment and assignment["left"].kind == "identifier":
                self.derived[assignment["left"].code] = assignment["right"].span
            return False
        declaration = statement.get("declaration") or statement
        declarators = [it for it in declaration.parts if it.kind == "variable_declarator"]
        if declaration.kind not in DECLARATIONS or not declarators:
            return False
        if statement.kind == "export_statement" and not declaration.code.startswith("const"):
            self.props |= {it["name"].code: Prop(it["name"].code, _span(it.get("value"))) for it in declarators}
            return True
        name, value = declarators[0]["name"], declarators[0].get("value")
        rune = value.bare["function"].code if value and value.bare.kind == "call_expression" else ""
        if rune == "$props":
            self._note_props(name)
        elif value and rune == "$derived" and name.kind == "identifier" and value.bare.arguments:
            self.derived[name.code] = value.bare.arguments[0].span
        return rune == "$props" or name.code in self.derived

    def _note_props(self, pattern: Node) -> None:
        self.rest = pattern.code if pattern.kind == "identifier" else None
        for part in pattern.parts:
            target = part.get("value") or part
            default, local = target.get("right"), target.get("left") or target
            if default and default.code.startswith("$bindable"):
                default = next(iter(default.arguments), None)
            if part.kind == "rest_pattern":
                self.rest = part.code.lstrip(". ")
            elif key := key_of(part.get("key") or local):
                self.props[local.code] = Prop(key, _span(default))


def _span(node: Node | None) -> Span | None:
    return node.span if node else None
