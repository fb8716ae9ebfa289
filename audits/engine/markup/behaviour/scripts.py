"""Reads, without running them, which elements a file's own scripts listen to or write to: plainly, or by jQuery."""

import re
from collections.abc import Iterator
from functools import lru_cache

from audits.engine.errors import FileError
from audits.engine.markup.dialects.javascript.syntax import FUNCTIONS, Node, parse_module
from audits.engine.markup.evidence import Scripted
from audits.engine.markup.scene import INERT_SCRIPT_TYPE, Scene
from audits.engine.markup.stylesheets import locate_static
from audits.engine.markup.vocabulary import words
from audits.engine.source import SourceText
from audits.engine.workspace import ProjectFiles

MAX_CODE_LENGTH = 800
MAX_SCRIPT_LENGTH = 100_000  # a longer one is a bundle
MAX_STEPS = 6  # from a name to its value
SCRIPT_FILE = re.compile(r"\w\.m?js$", re.IGNORECASE)
LIBRARY = re.compile(r"[.-]min\.js$|(?:^|/)(?:vendors?|libs?|node_modules|bower_components)/", re.IGNORECASE)
FINDS_ELEMENTS = re.compile(r"querySelector|getElement|(?:\$|jQuery)\(")
EVENTS = words("click change keydown keyup keypress")
LISTENS = words("addEventListener on one bind")
SELECTOR_PREFIXES = {
    **dict.fromkeys(("$", "jQuery", "querySelector", "querySelectorAll", "find"), ""),
    "getElementById": "#",
    "getElementsByClassName": ".",
}
SHOWS = words("show fadeIn slideDown")
SETS_TEXT = words("text html")
CONTENT = words("textContent innerText innerHTML hidden")


def scripted_in(scene: Scene, project: ProjectFiles) -> list[Scripted]:
    found: list[Scripted] = []
    for script in (it for it in scene.elements if it.tag == "script"):
        if INERT_SCRIPT_TYPE.search(script.attributes.get("type", "")):
            continue
        if "src" not in script.attributes:
            found += _read(script.text)
        elif not LIBRARY.search(address := script.attributes["src"].partition("?")[0]):
            path = locate_static(address, SCRIPT_FILE, scene.span_of(script).path, project)
            source = project.source(path) if path else None
            found += _read(source.text) if source else []
    return found


@lru_cache(maxsize=128)
def _read(text: str) -> list[Scripted]:
    if len(text) > MAX_SCRIPT_LENGTH or not FINDS_ELEMENTS.search(text):
        return []
    try:
        return list(_Script(parse_module(SourceText(text), with_jsx=False)).effects())
    except FileError:
        return []


class _Script:
    def __init__(self, root: Node) -> None:
        self.nodes = list(root.walk())
        self.declared: dict[str, list[Node]] = {}
        for node in self.nodes:
            if node.kind in ("variable_declarator", "function_declaration") and (name := node.get("name")):
                self.declared.setdefault(name.code, []).append(node)

    def effects(self) -> Iterator[Scripted]:
        for node in self.nodes:
            member = node.get({"call_expression": "function", "assignment_expression": "left"}.get(node.kind, "none"))
            if member is None or member.kind != "member_expression":
                continue
            name, subject = member["property"].code, member["object"]
            given = node.arguments or ([node["right"]] if node.kind == "assignment_expression" else [])
            if given and (name in LISTENS or name.removeprefix("on") in EVENTS):
                yield from self._listeners(name, subject, given)
            elif name in SHOWS or (given and name in SETS_TEXT | CONTENT) or member.code.endswith(".style.display"):
                is_later = any(it.kind in FUNCTIONS for it in node.ancestors())
                owner = subject.get("object") if name == "display" else subject
                if is_later and owner and (selector := self._selector(owner)):
                    yield Scripted(selector=selector, event="")

    def _listeners(self, method: str, subject: Node, given: list[Node]) -> Iterator[Scripted]:
        events = (_string(given[0]) or "").split() if method in LISTENS else [method.removeprefix("on")]
        delegated = _string(given[1]) if method == "on" and len(given) > 2 else None
        handler = given[1] if method == "addEventListener" and len(given) > 1 else given[-1]
        code = (self._declaration(handler) or handler).code[:MAX_CODE_LENGTH]
        if selector := delegated or self._selector(subject):
            for event in EVENTS.intersection(it.partition(".")[0] for it in events):
                yield Scripted(selector=selector, event=event, code=code)

    def _selector(self, node: Node, steps: int = MAX_STEPS) -> str | None:
        node = node.bare
        if not steps:
            return None
        if node.kind == "identifier":
            value = _collection_of(node) or ((it := self._declaration(node)) and it.get("value"))
            return self._selector(value, steps - 1) if value else None
        if node.kind != "call_expression" or not node.arguments:
            return None
        function = node["function"]
        name = (function.get("property") or function).code
        if name not in SELECTOR_PREFIXES or not (text := _string(node.arguments[0])) or text.startswith("<"):
            return None
        own = SELECTOR_PREFIXES[name] + text
        within = function.get("object") or (node.arguments[1] if len(node.arguments) > 1 else None)
        if within is None or within.code == "document":
            return own
        outer = self._selector(within, steps - 1)
        return outer and f":is({outer}) :is({own})"

    def _declaration(self, name: Node) -> Node | None:
        """The last one before it, or else a function that is declared further down."""
        declarations = self.declared.get(name.code, []) if name.kind == "identifier" else []
        earlier = [it for it in declarations if it.start < name.start]
        return earlier[-1] if earlier else next((it for it in declarations if it.kind in FUNCTIONS), None)


def _collection_of(name: Node) -> Node | None:
    """What a `forEach` or a `for … of` goes through, if this is its item."""
    for scope in name.ancestors():
        if scope.kind == "for_in_statement" and scope["left"].code == name.code:
            return scope["right"]
        parameters = scope.get("parameter") or scope.get("parameters") if scope.kind in FUNCTIONS else None
        if parameters and parameters.code.strip("()").partition(",")[0].strip() == name.code:
            call = scope.parent and scope.parent.parent
            function = call.get("function") if call else None
            return function.get("object") if function and function.code.endswith(".forEach") else None
    return None


def _string(node: Node) -> str | None:
    is_literal = node.kind in ("string", "template_string") and "${" not in node.code
    return node.code[1:-1] if is_literal else None
