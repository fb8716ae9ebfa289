"""From an import to the code that it names, through barrels, aliases and workspaces."""

import posixpath
import re
from dataclasses import replace
from typing import NamedTuple

from audits.engine.errors import FileError
from audits.engine.markup.dialects.javascript.aliases import PACKAGE, Locations
from audits.engine.markup.dialects.javascript.evaluation import value_of
from audits.engine.markup.dialects.javascript.scopes import Declaration, declared_in
from audits.engine.markup.dialects.javascript.syntax import Node, parse_module
from audits.engine.markup.dialects.javascript.synthetic import Synthetic, place
from audits.engine.source import SourceText
from audits.engine.workspace import ProjectFiles

ENDINGS = (".tsx", ".ts", ".jsx", ".js", ".mjs", ".vue")
SCRIPT = re.compile(r"\.[cm]?[jt]sx?$")
ASSET = re.compile(r"\.(?:vue|svelte|css|scss|sass|less|styl|svg|json|mdx?|png|jpe?g|gif|webp|avif)$")
STYLESHEET = re.compile(r"\.(?:css|scss|sass|less|styl)$")


class Exports(NamedTuple):
    local: dict[str, str]  # the exported name, and the name in the file
    passed_on: dict[str, tuple[str, str]]  # the exported name, and the specifier and name that it comes from
    stars: list[str]  # the specifiers of `export *`


class Modules:
    """The project's modules, as one file's audit sees them.

    Besides code, an import can give a node of these kinds, whose `code` says which: `package` ("name:Export"),
    `namespace` (a script's path), `css_module` (a stylesheet's path) and `file` (any other path, such as a .vue file).
    """

    def __init__(self, project: ProjectFiles) -> None:
        self.project = project
        self._locations = Locations(project)
        self._files: dict[tuple[str, str], str | None] = {}
        self._loaded: dict[str, Node | None] = {}
        self._exported: dict[tuple[str, str], Node | None] = {}

    def locate(self, specifier: str, importer: str) -> str | None:
        """The file that `importer` means. None for a package, and for what is missing."""
        key = (specifier.partition("?")[0], posixpath.dirname(importer))
        if key not in self._files:
            paths = (path for it in self._locations.candidates(key[0], importer) for path in _spellings(it))
            self._files[key] = next(filter(self.project.exists, paths), None)
        return self._files[key]

    def load(self, path: str) -> Node | None:
        """None if it is not a script that can be read."""
        if path not in self._loaded:
            source = self.project.source(path) if SCRIPT.search(path) else None
            try:
                self._loaded[path] = self.parse(source) if source else None
            except FileError:
                self._loaded[path] = None
        return self._loaded[path]

    def parse(self, source: SourceText) -> Node:
        module = self._loaded[source.path] = self.adopt(self.project.scan(source, module_of))
        return module

    def adopt(self, module: Node) -> Node:
        """A copy of a parsed module or <script> in which imports are followed."""
        return Node(module.raw, replace(module.script, modules=self))

    def imported(self, importer: str, specifier: str, name: str, at: Node) -> Node | None:
        """`name` is "default", or * for the whole module."""
        path = self.locate(specifier, importer)
        if path is None:
            return Synthetic("package", f"{specifier}:{name}", at) if PACKAGE.fullmatch(specifier) else None
        if not SCRIPT.search(path):
            is_module = STYLESHEET.search(specifier) and name in ("default", "*")
            return Synthetic("css_module" if is_module else "file", path, at)
        return Synthetic("namespace", path, at) if name == "*" else self.exported(path, name)

    def exported(self, path: str, name: str) -> Node | None:
        """Pass the result to `resolve`: it may be a name, or a call such as `memo(Button)`."""
        if (path, name) not in self._exported:
            self._exported[path, name] = None  # modules may import each other
            module = self.load(path)
            self._exported[path, name] = module and self._find(module, name)
        return self._exported[path, name]

    def _find(self, module: Node, name: str) -> Node | None:
        source, facts = module.script.source, module.script.facts
        if Exports not in facts:
            facts[Exports] = _exports(module)
        exports: Exports = facts[Exports]
        at = place(source, source.span(0, 0))
        at.script = module.script
        if name in exports.passed_on:
            return self.imported(source.path, *exports.passed_on[name], at)
        if declared := declared_in(module).get(exports.local.get(name, "")):
            return value_of(exports.local[name], Declaration(declared, module), at)
        if name == "default":
            return next(
                (value for it in module.parts if it.kind == "export_statement" and (value := it.get("value"))), None
            )
        # The likeliest first, so that a result depends on few of a barrel's files.
        packages = []
        for specifier in sorted(exports.stars, key=lambda it: _letters(posixpath.basename(it)) not in name.lower()):
            found = self.imported(source.path, specifier, name, at)
            if found and found.kind == "package":
                packages.append(found)
            elif found:
                return found
        return packages[0] if len(packages) == 1 else None


def module_of(source: SourceText) -> Node:
    return parse_module(source, with_jsx=not source.path.endswith(".ts"))


def _spellings(path: str) -> list[str]:
    if ASSET.search(path):
        return [path, f"{path}.ts", f"{path}.js"]
    stem = SCRIPT.sub("", path)  # TypeScript imports button.tsx as button.js
    if stem != path:
        return [path, f"{stem}.tsx", f"{stem}.ts"]
    return [posixpath.normpath(f"{path}{index}{ending}") for index in ("", "/index") for ending in ENDINGS]


def _exports(module: Node) -> Exports:
    exports = Exports({}, {}, [])
    for statement in (it for it in module.parts if it.kind == "export_statement"):
        origin, declaration = statement.get("source"), statement.get("declaration")
        specifier = origin.code[1:-1] if origin else None
        if declaration:
            declarators = [it for it in declaration.parts if it.kind == "variable_declarator"] or [declaration]
            is_default = any(it.type == "default" for it in statement.raw.children)
            for pattern in filter(None, (it.get("name") for it in declarators)):
                names = (it.code for it in pattern.walk() if "identifier" in it.kind)
                exports.local.update({"default" if is_default else it: it for it in names})
            continue
        clause = next((it for it in statement.parts if it.kind in ("export_clause", "namespace_export")), None)
        if clause is None:
            exports.stars.extend([specifier] if specifier else [])
        elif clause.kind == "namespace_export" and specifier:
            exports.passed_on[clause.code.split()[-1]] = (specifier, "*")
        else:
            for part in (it for it in clause.parts if it.kind == "export_specifier"):
                name, exported = part["name"].code, (part.get("alias") or part["name"]).code
                if specifier:
                    exports.passed_on[exported] = (specifier, name)
                else:
                    exports.local[exported] = name
    return exports


def _letters(name: str) -> str:
    return re.sub(r"[\W_]", "", name.partition(".")[0]).lower()
