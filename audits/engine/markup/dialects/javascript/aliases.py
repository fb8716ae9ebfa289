"""The paths that a project's configuration gives to a specifier such as `@/ui/button` or `@acme/ui`."""

import json
import posixpath
import re
from collections import defaultdict
from collections.abc import Iterator
from typing import Any

from audits.engine.errors import FileError
from audits.engine.markup.dialects.javascript.constants import plain_text
from audits.engine.markup.dialects.javascript.scopes import key_of
from audits.engine.markup.dialects.javascript.syntax import Node, parse_module
from audits.engine.source import SourceText
from audits.engine.workspace import ProjectFiles, Workspace, beside, folders_above, nearest

Aliases = list[tuple[str, list[str]]]  # a pattern with at most one *, and the paths from the root that it stands for

TYPESCRIPT = ("tsconfig.json", "jsconfig.json", "tsconfig.app.json", "tsconfig.base.json")
BUNDLERS = (
    *(f"vite.config.{ending}" for ending in ("ts", "js", "mts", "mjs")),
    *("webpack.config.js", "craco.config.js", "vue.config.js", "nuxt.config.ts", "nuxt.config.js"),
)
# Vue CLI, Nuxt and others set these themselves.
CONVENTIONAL = re.compile(r"(?:@@?|~~?)/(.*)")
NOT_JSON = re.compile(r'("(?:[^"\\\n]|\\.)*")|//[^\n]*|/\*.*?\*/', re.DOTALL)
TRAILING_COMMA = re.compile(r'("(?:[^"\\\n]|\\.)*")|,(?=\s*[}\]])')
PACKAGE = re.compile(r"((?:@[\w.-]+/)?\w[\w.-]*)(?:/(.+))?")
BUILT = re.compile(r"^(?:\./)?(?:dist|build|lib|out)/(?:(?:esm?|cjs|types)/)?(.+?)(?:\.d)?\.[cm]?[jt]s$")
MAX_EXTENDS = 8


class Locations:
    def __init__(self, project: ProjectFiles) -> None:
        self.project = project
        self._aliases: dict[str, Aliases] = {}

    def candidates(self, specifier: str, importer: str) -> Iterator[str]:
        """Paths from the root, the likeliest first. They may lack their ending."""
        if specifier.startswith("."):
            yield beside(importer, specifier)
            return
        folders = folders_above(importer)
        for folder in folders:
            yield from _matches(self._aliases_in(folder), specifier)
        if conventional := CONVENTIONAL.fullmatch(re.sub(r"^\$(?=lib\b)", "@/", specifier)):  # SvelteKit's $lib too
            app = next((it for it in folders if self.project.exists(posixpath.join(it, "package.json"))), "")
            yield from (posixpath.join(app, base, conventional[1]) for base in ("src", "app", ""))
        elif package := PACKAGE.fullmatch(specifier):
            yield from self._in_workspace(package[1], package[2] or "", importer)

    def _aliases_in(self, folder: str) -> Aliases:
        if folder not in self._aliases:
            found: Aliases = []
            for path in (posixpath.join(folder, name) for name in TYPESCRIPT):
                found += self._typescript_paths(path) if self.project.exists(path) else []
            manifest = posixpath.join(folder, "package.json")
            if self.project.exists(manifest):
                found += _entries(self._json(manifest).get("imports"), manifest)
                for path in (posixpath.join(folder, name) for name in BUNDLERS):
                    if self.project.exists(path) and (source := self.project.source(path)):
                        found += self.project.scan(source, _bundler_aliases)
            self._aliases[folder] = found
        return self._aliases[folder]

    def _typescript_paths(self, path: str) -> Aliases:
        configs = [(it, _table(self._json(it).get("compilerOptions"))) for it in self._extended(path, MAX_EXTENDS)]
        bases = [beside(it, options["baseUrl"]) for it, options in configs if isinstance(options.get("baseUrl"), str)]
        owner, paths = next(((it, options["paths"]) for it, options in configs if "paths" in options), (path, {}))
        aliases = _entries(paths, posixpath.join(bases[0], "_") if bases else owner)
        return aliases + [("*", [posixpath.join(base, "*")]) for base in bases[:1]]

    def _extended(self, path: str, depth: int) -> Iterator[str]:
        """The file, and then those that it extends."""
        yield path
        for name in list(_strings(self._json(path).get("extends")))[::-1][:depth]:
            package = PACKAGE.fullmatch(name)
            places = self._in_workspace(package[1], package[2] or "tsconfig", path) if package else [beside(path, name)]
            found = next((it for place in places for it in (place, f"{place}.json") if self.project.exists(it)), None)
            if found:
                yield from self._extended(found, depth // 2)

    def _in_workspace(self, name: str, inner: str, importer: str) -> Iterator[str]:
        manifest = nearest(importer, self.project.look_up(manifests_named, name))
        if manifest is None:
            return
        package = self._json(manifest)
        exports = package.get("exports")
        if not any(key.startswith(".") for key in _table(exports)):
            exports = {".": [exports, *map(package.get, ("source", "module", "main", "types"))]}
        for target in _matches(_entries(exports, ""), f"./{inner}" if inner else "."):
            # What is built is seldom committed, and never where its author would edit it.
            yield from (beside(manifest, it) for it in (BUILT.sub(r"src/\1", target), target))
        yield from (beside(manifest, posixpath.join(base, inner)) for base in ("src", "."))

    def _json(self, path: str) -> dict[str, Any]:
        source = self.project.source(path)
        return self.project.scan(source, read_json) if source else {}


def manifests_named(workspace: Workspace, name: str) -> list[str]:
    return workspace.found(_manifests).get(name, [])


def _manifests(workspace: Workspace, _subject: str) -> dict[str, list[str]]:
    project, found = ProjectFiles(workspace), defaultdict(list)
    for path in workspace.files_ending("/package.json"):
        if source := project.source(path):
            found[str(project.scan(source, read_json).get("name"))].append(path)
    return found


def _matches(aliases: Aliases, specifier: str) -> Iterator[str]:
    """The longest prefix wins."""
    for pattern, targets in sorted(aliases, key=lambda it: -len(it[0].partition("*")[0])):
        start, star, end = pattern.partition("*")
        if specifier == pattern or (star and specifier.startswith(start) and specifier.endswith(end)):
            matched = specifier[len(start) : len(specifier) - len(end)]
            yield from (posixpath.normpath(it.replace("*", matched)) for it in targets)


def _entries(table: object, config: str) -> Aliases:
    return [(key, [beside(config, it) for it in _strings(value)]) for key, value in _table(table).items()]


def _table(value: object) -> dict[str, Any]:
    return value if isinstance(value, dict) else {}


def _strings(value: object) -> Iterator[str]:
    if isinstance(value, str):
        yield value
    for inner in value if isinstance(value, list) else _table(value).values():
        yield from _strings(inner)


def read_json(source: SourceText) -> dict[str, Any]:
    """TypeScript allows comments and trailing commas."""
    try:
        return _table(json.loads(TRAILING_COMMA.sub(r"\1", NOT_JSON.sub(r"\1", source.text))))
    except (ValueError, RecursionError):
        return {}


def _bundler_aliases(source: SourceText) -> Aliases:
    """`alias: {name: path}` and `alias: [{find, replacement}]`. A path is the strings in its expression."""
    try:
        nodes = list(parse_module(source, with_jsx=False).walk()) if "alias" in source.text else []
    except FileError:
        return []
    named: list[tuple[str | None, Node]] = []
    for node in nodes:
        pairs = _pairs(node)
        if "find" in pairs and "replacement" in pairs:
            named.append((plain_text(pairs["find"]), pairs["replacement"]))
        elif "alias" in pairs:
            named += _pairs(pairs["alias"]).items()
        elif node.kind == "variable_declarator" and node["name"].code == "alias" and node.get("value"):
            named += _pairs(node["value"]).items()
    aliases: Aliases = []
    for name, value in named:
        folders = [it.code.strip("/") for it in value.walk() if it.kind == "string_fragment"]
        if name and folders:
            name, path = name.rstrip("/$"), beside(source.path, posixpath.join(*folders))
            aliases += [(name, [path]), (f"{name}/*", [f"{path}/*"])]
    return aliases


def _pairs(node: Node) -> dict[str, Node]:
    parts = node.parts if node.kind == "object" else ()
    return {key_of(it["key"]) or "": it["value"] for it in parts if it.kind == "pair"}
