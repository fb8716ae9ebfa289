"""Which components and directives a template may use: what its class imports, or what its NgModule can see.

These are searches through many files. A template's audit depends on their answers, and on the files that it then uses.
"""

from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple

from audits.engine.errors import FileError
from audits.engine.markup.dialects.angular.components import ClassName, Decorated, decorated_in
from audits.engine.markup.dialects.angular.selectors import selectors_in
from audits.engine.markup.dialects.grammars import depth_limited
from audits.engine.markup.dialects.javascript.evaluation import resolve
from audits.engine.markup.dialects.javascript.modules import Modules
from audits.engine.markup.dialects.javascript.syntax import Frame, Node, is_test, parse_expression
from audits.engine.source import SourceText
from audits.engine.workspace import ProjectFiles, Workspace, nearest

MAX_NESTED_LISTS = 10

Mention = tuple[str, str]  # a file, and the code by which it lists a class


class Usable(NamedTuple):
    selector: str
    name: ClassName
    route: tuple[Mention, ...] = ()  # the lists by which it comes into scope


class _Listed(NamedTuple):
    name: ClassName
    mention: Mention


def usable_in(workspace: Workspace, owner: str) -> list[Usable]:
    """`owner` is a component, as `path#Class`."""
    path, _, name = owner.rpartition("#")
    with suppress(FileError), depth_limited():
        return workspace.found(_scopes).usable_in(ClassName(path, name))
    return []


def element_named(workspace: Workspace, use: str) -> Usable | None:
    """The component of a custom element that no scope accounts for. `use` is `tag#path`."""
    tag, _, path = use.partition("#")
    namesakes = workspace.found(_elements).get(tag, {})
    return namesakes.get(nearest(path, list(namesakes)) or "")


def class_of(node: Node) -> ClassName | None:
    """The project's class that a name stands for, also through `forwardRef(() => …)` and `Module.forRoot()`."""
    node = node.bare
    if node.kind == "call_expression":
        function = node["function"]
        if function.code == "forwardRef" and node.arguments and (body := node.arguments[0].get("body")):
            return class_of(body)
        return class_of(function["object"]) if function.kind == "member_expression" else None
    found = resolve(node)
    is_class = found.kind.endswith("class_declaration")
    return ClassName(found.script.source.path, found["name"].code) if is_class else None


def retrace(usable: Usable, modules: Modules) -> None:
    """Reads the files that bring a class into scope, so that an upload carries them."""
    for path, code in usable.route:
        if (module := modules.load(path)) and (
            item := parse_expression(code, SourceText(code), 0, Frame(0, outer=module))
        ):
            list(_classes_in(item, (path, code)))


class _Scopes:
    def __init__(self, workspace: Workspace) -> None:
        self.workspace = workspace
        self.modules = Modules(ProjectFiles(workspace))
        self._classes: dict[str, dict[str, Decorated]] = {}
        self._lists: dict[tuple[ClassName, str], list[_Listed]] = {}
        self._declarers: dict[ClassName, _Listed] | None = None

    def usable_in(self, owner: ClassName) -> list[Usable]:
        decorated = self._decorated(owner)
        declarer = None if decorated and "imports" in decorated.settings else self._declarer_of(owner)
        if decorated and not declarer and decorated.settings.keys().isdisjoint(("imports", "standalone")):
            return self._nearest_directives(owner.path)
        holder, route = (declarer.name, (declarer.mention,)) if declarer else (owner, ())
        listed = [*self._listed(holder, "declarations"), *self._listed(holder, "imports")]
        return list(self._usable(listed, route, set()))

    def _nearest_directives(self, path: str) -> list[Usable]:
        """For a component whose NgModule is not among the files."""
        found: dict[str, dict[str, Usable]] = {}
        for holder in _scripts_with(self.workspace, "@Directive"):
            for name, it in self.classes_of(holder).items():
                if it.kind == "Directive" and it.selector.startswith("["):
                    found.setdefault(it.selector, {})[holder] = Usable(it.selector, ClassName(holder, name))
        return [namesakes[nearest(path, list(namesakes)) or ""] for _, namesakes in sorted(found.items())]

    def _usable(self, listed: list[_Listed], route: tuple[Mention, ...], seen: set[ClassName]) -> Iterator[Usable]:
        for name, mention in listed:
            if name in seen or (decorated := self._decorated(name)) is None:
                continue
            seen.add(name)
            if decorated.kind == "NgModule":
                yield from self._usable(self._listed(name, "exports"), (*route, mention), seen)
            elif decorated.selector:
                yield Usable(decorated.selector, name, (*route, mention))

    def _declarer_of(self, owner: ClassName) -> _Listed | None:
        if self._declarers is None:
            self._declarers = {
                declared.name: _Listed(module, declared.mention)
                for path in _scripts_with(self.workspace, "@NgModule")
                for module in (ClassName(path, name) for name in self.classes_of(path))
                for declared in self._listed(module, "declarations")
            }
        return self._declarers.get(owner)

    def _listed(self, holder: ClassName, setting: str) -> list[_Listed]:
        if (holder, setting) not in self._lists:
            decorated = self._decorated(holder)
            value = decorated.settings.get(setting) if decorated else None
            self._lists[holder, setting] = list(_classes_in(value, (holder.path, value.code))) if value else []
        return self._lists[holder, setting]

    def _decorated(self, name: ClassName) -> Decorated | None:
        return self.classes_of(name.path).get(name.name)

    def classes_of(self, path: str) -> dict[str, Decorated]:
        if path not in self._classes:
            module = self.modules.load(path)
            self._classes[path] = {it.name: it for it in decorated_in(module)} if module else {}
        return self._classes[path]


def _scopes(workspace: Workspace, _: str) -> _Scopes:
    return _Scopes(workspace)


def _elements(workspace: Workspace, _: str) -> dict[str, dict[str, Usable]]:
    """By tag, then by file."""
    found: dict[str, dict[str, Usable]] = {}
    for path in _scripts_with(workspace, "@Component"):
        with suppress(FileError), depth_limited():
            for name, decorated in workspace.found(_scopes).classes_of(path).items():
                for selector in selectors_in(decorated.selector):
                    found.setdefault(selector.tag, {})[path] = Usable(decorated.selector, ClassName(path, name))
    return found


def _classes_in(item: Node, mention: Mention, depth: int = 0) -> Iterator[_Listed]:
    """A list may hold other lists, spread or not."""
    if name := class_of(item):
        yield _Listed(name, mention)
    elif (inner := resolve(item)).kind == "array" and depth < MAX_NESTED_LISTS:
        for part in (it.parts[0] if it.kind == "spread_element" else it for it in inner.parts):
            is_own_list = inner.script.source.path == mention[0]
            yield from _classes_in(part, (mention[0], part.code) if is_own_list else mention, depth + 1)


def _scripts_with(workspace: Workspace, word: str) -> Iterator[str]:
    for path in workspace.files_ending(".ts"):
        with suppress(FileError):
            if not is_test(path) and word.encode() in workspace.read(path):
                yield path
