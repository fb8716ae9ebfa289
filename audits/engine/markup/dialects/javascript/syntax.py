"""JavaScript and TypeScript syntax trees, with offsets in characters."""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache
from typing import TYPE_CHECKING, Any, Protocol

from audits.engine.errors import FileError
from audits.engine.markup.dialects.grammars import tree_of
from audits.engine.markup.pieces import Call
from audits.engine.markup.vocabulary import words
from audits.engine.source import SourceText, Span

if TYPE_CHECKING:
    import tree_sitter

# The grammar rejects a bare & in JSX text. To it, | is as good in text, in types and in expressions.
LONE_AMPERSAND = re.compile(r"(?<!&)&(?!&)")
TEST_FILE = re.compile(r"\.(?:spec|test)\.[jt]sx?$|(?:^|/)__(?:tests|mocks)__/")
HAS_JSX = re.compile(r"</|/>")
NAMES = words("identifier shorthand_property_identifier")
ELEMENTS = ("jsx_element", "jsx_self_closing_element")
CLASSES = ("class", "class_declaration")
WRAPPERS = words("parenthesized_expression as_expression satisfies_expression non_null_expression jsx_expression")
FUNCTIONS = words(
    """arrow_function function_expression function_declaration method_definition generator_function
    generator_function_declaration"""
)


class Imports(Protocol):
    """What evaluating a script asks of `Modules`."""

    def imported(self, importer: str, specifier: str, name: str, at: "Node") -> "Node | None": ...

    def exported(self, path: str, name: str) -> "Node | None": ...


@dataclass(eq=False, slots=True)
class Script:
    source: SourceText
    offset: int  # where the parsed text begins in the source
    allowance: int  # characters that following names may still expand to
    facts: dict[object, Any] = field(default_factory=dict)  # about the syntax alone, so audits share them
    modules: Imports | None = None  # without them, what is imported is unknown


@dataclass(eq=False, slots=True)
class Frame:
    """One use of a component, or one call of a function: what its names stand for there."""

    mark: int  # tells its unknown names from those of other uses
    names: Mapping[str, "Node"] = field(default_factory=dict)  # also `this.name`; a signal is "name()"
    outer: "Node | None" = None  # the module in which a template's other names are declared
    call: Call | None = None  # the use of a component that wrote this code
    contexts: Mapping[int, "Node"] = field(default_factory=dict)  # React's, by the id of `createContext()`
    function: int = 0  # the id of the function that has `arguments`
    arguments: Sequence["Node"] = ()


class Node:
    __slots__ = (
        "_fields",
        "_parts",
        "end",
        "frame",
        "id",
        "kind",
        "parent",
        "raw",
        "resolved",
        "script",
        "start",
        "trail",
    )

    def __init__(
        self,
        raw: "tree_sitter.Node",
        script: Script,
        parent: "Node | None" = None,
        trail: frozenset[int] = frozenset(),
        frame: Frame | None = None,
    ) -> None:
        self.raw, self.script, self.parent, self.frame = raw, script, parent, frame
        self.trail = trail  # the definitions that were followed to get here, so that cycles stop
        self.id, self.kind = raw.id, raw.type
        self.start, self.end = raw.start_byte + script.offset, raw.end_byte + script.offset
        self.resolved: tuple[Node, Node] | None = None  # remembered by `resolve`
        self._parts: list[Node] | None = None
        self._fields: dict[str, Node | None] | None = None

    @property
    def span(self) -> Span:
        return self.script.source.span(self.start, self.end)

    @property
    def code(self) -> str:
        return self.script.source.text[self.start : self.end]

    @property
    def parts(self) -> list["Node"]:
        if self._parts is None:
            self._parts = [self.child(it) for it in self.raw.named_children if it.type != "comment"]
        return self._parts

    @property
    def bare(self) -> "Node":
        """Without brackets and type assertions."""
        node = self
        while node.kind in WRAPPERS and (parts := node.parts):
            node = parts[0]
        return node

    @property
    def operator(self) -> str:
        operator = self.get("operator")
        return operator.kind if operator else ""

    @property
    def arguments(self) -> list["Node"]:
        arguments = self.get("arguments")
        return arguments.parts if arguments and arguments.kind == "arguments" else []

    def get(self, name: str) -> "Node | None":
        if self._fields is None:
            self._fields = {}
        if name not in self._fields:
            raw = self.raw.child_by_field_name(name)
            self._fields[name] = raw and self.child(raw)
        return self._fields[name]

    def child(self, raw: "tree_sitter.Node") -> "Node":
        return Node(raw, self.script, self, self.trail, self.frame)

    def within(self, frame: Frame) -> "Node":
        """The same code, with its names bound by `frame`."""
        return Node(self.raw, self.script, self.parent, self.trail, frame)

    def __getitem__(self, name: str) -> "Node":
        child = self.get(name)
        if child is None:
            raise FileError(f"The code on line {self.script.source.position(self.start)[0]} cannot be read.")
        return child

    def ancestors(self) -> Iterator["Node"]:
        node = self.parent
        while node:
            yield node
            node = node.parent

    def walk(self, enters: Callable[["Node"], bool] = lambda _: True) -> Iterator["Node"]:
        """In source order. `enters` is asked after the node has been yielded."""
        pending = [self]
        while pending:
            node = pending.pop()
            yield node
            if enters(node):
                pending += reversed(node.parts)


def parse_module(source: SourceText, with_jsx: bool) -> Node:
    return _parse(source.text, source, 0, with_jsx)


def parse_script(source: SourceText, start: int, end: int, with_jsx: bool = False) -> Node:
    """A module that is part of a file, such as a <script>."""
    return _parse(source.text[start:end], source, start, with_jsx)


def parse_expression(code: str, source: SourceText, start: int, frame: Frame | None = None) -> Node | None:
    """`code` stands for as many characters of the source from `start`. None if it is not an expression."""
    root = _parse(f"({code}\n)", source, start - 1, with_jsx=False)
    root.frame = frame
    statements = root.parts
    if root.raw.has_error or len(statements) != 1:
        return None
    expression = statements[0].parts[0].bare
    return expression if expression.start >= start else None


def is_test(path: str) -> bool:
    """The markup in a test is a fixture, which nobody is shown."""
    return TEST_FILE.search(path) is not None


def _parse(code: str, source: SourceText, offset: int, with_jsx: bool) -> Node:
    root = tree_of(LONE_AMPERSAND.sub("|", code), _language(with_jsx))
    return Node(root, Script(source, offset, 100_000 + 10 * len(code), {"language": _language(with_jsx)}))


@cache
def _language(with_jsx: bool) -> "tree_sitter.Language":
    import tree_sitter_typescript as grammar  # slow to import, and most audits have no scripts
    from tree_sitter import Language

    return Language(grammar.language_tsx() if with_jsx else grammar.language_typescript())
