"""What a tag in a template stands for: a .vue file of the project, or a package's export."""

import re
from functools import cached_property
from typing import NamedTuple

from audits.engine.markup.dialects.javascript.evaluation import key_text, member_of, resolve, value_of
from audits.engine.markup.dialects.javascript.modules import Modules
from audits.engine.markup.dialects.javascript.scopes import Declaration, declared_in
from audits.engine.markup.dialects.javascript.syntax import FUNCTIONS, Node
from audits.engine.markup.dialects.vue.blocks import Blocks
from audits.engine.markup.dialects.vue.interface import camel_case, options_of, section
from audits.engine.markup.dialects.vue.registry import App, aliased, app_of, auto_imported, plain, registered
from audits.engine.markup.dialects.vue.render_functions import stands_for
from audits.engine.markup.vocabulary import HTML_ELEMENTS, words

BUILT_IN = words("component transition transitiongroup keepalive suspense teleport")
SVG_ELEMENTS = words("g path circle ellipse line polygon polyline rect defs use text tspan stop mask symbol")
LOADED_LATER = re.compile(r"""(?:define\w+\(|\(\s*\)\s*=>)[^'"`]{0,200}?\bimport\([^'"`]{0,100}['"`]([^'"`$]+)['"`]""")
KEEPS_COMPONENT = ("markRaw", "withInstall")


class Target(NamedTuple):
    path: str | None = None
    origin: str | None = None


class Lookup:
    def __init__(self, blocks: Blocks, module: Node | None, modules: Modules) -> None:
        self.blocks = blocks
        self.module = module
        self.modules = modules
        self._tags: dict[str, Target] = {}

    @cached_property
    def app(self) -> App:
        return app_of(self.blocks.source.path, self.modules.project)

    def tag(self, name: str) -> Target:
        if name in HTML_ELEMENTS or name in SVG_ELEMENTS or plain(name) in BUILT_IN:
            return Target()
        if name not in self._tags:
            self._tags[name] = Target()  # a constant may hold its own name
            self._tags[name] = self._find(name)
        return self._tags[name]

    def value(self, node: Node) -> Target:
        """Of an expression that gives a component, or its name."""
        node = resolve(node, through_calls=True)
        if node.kind == "package":
            return Target(origin=node.code)
        if node.kind == "file":
            return Target(node.code) if node.code.endswith(".vue") else Target(origin=f"{node.code}:default")
        if node.kind == "call_expression" and node["function"].code in KEEPS_COMPONENT and node.arguments:
            return self.value(node.arguments[0])
        if (node.kind in FUNCTIONS or node.kind == "call_expression") and (later := LOADED_LATER.match(node.code)):
            imported = self.modules.imported(node.script.source.path, later[1], "default", node)
            return self.value(imported) if imported and ".then(" not in node.code else Target()
        name = key_text(node) if node.kind == "string" else None
        return self.tag(name) if name else Target(origin=stands_for(node))

    def _find(self, name: str) -> Target:
        first, *members = camel_case(name).split(".")
        path, module = self.blocks.source.path, self.module
        if module is None:
            return Target()
        declared = declared_in(module) if self.blocks.has_setup else {}
        if found := next((it for it in (first[0].upper() + first[1:], first) if it in declared), None):
            value = value_of(found, Declaration(declared[found], module), module)
            for member in members:
                value = value and member_of(value, member, module)
            return self.value(value) if value else Target()
        local = {plain(key): value for key, value in section(options_of(module), "components").items()}
        if value := local.get(plain(name)) or registered(name, path, self.app, self.modules):
            return self.value(value)
        if found := auto_imported(name, path, self.app, self.modules.project):
            return Target(found)
        alias = aliased(name, path, self.app, self.modules)
        return self.value(alias) if alias else Target()
