"""A component or directive with all that it inherits, and the catalog from which one file's audit takes them."""

import re
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

from audits.engine.markup.components.budget import Budget
from audits.engine.markup.dialects.angular.components import ClassName, Component, components_in, decorated_in
from audits.engine.markup.dialects.angular.members import Members, items_of, members_of, renamed
from audits.engine.markup.dialects.angular.scope import Usable, class_of, element_named, retrace, usable_in
from audits.engine.markup.dialects.angular.selectors import Target, matching
from audits.engine.markup.dialects.javascript.evaluation import properties_of
from audits.engine.markup.dialects.javascript.modules import Modules
from audits.engine.markup.dialects.javascript.syntax import Node
from audits.engine.workspace import ProjectFiles

HOLDS_ELEMENT = re.compile(r"ElementRef|ViewContainerRef|nativeElement|Renderer2")
WRITES_NAMES = re.compile(
    r"""set(?:Attribute|Property)\((?!\s*(?:[^,'"`]+,\s*)?['"`](?:--|data-|(?:value|disabled|checked|class|style)\b))|
        \.(?:aria[A-Z]\w+|role|id|htmlFor)\s*=(?!=)""",
    re.VERBOSE,
)
WRITES_KEYS = re.compile(r"\.tabIndex\s*=|(?:addEventListener|listen|fromEvent\w*)\b[^;]{0,80}['\"]key|KeyManager")
WRITES_CONTENT = re.compile(
    r"innerHTML|(?:textContent|innerText)['\"]?\s*(?:,|=(?!=))|(?:append(?:Child)?|insert(?:Before|Adjacent\w+)|"
    r"create(?:Component|EmbeddedView)|replaceChildren)\b"
)
WRITES_STYLES = re.compile(r"classList|className\s*=|addClass\(|setStyle\(|\.style\b")
# Such a function can inject the host for itself.
CALLS_HELPER = re.compile(r"constructor\(\)\s*\{\s*(?!super|effect|after)[\w$]+\(")
QUERIES_CONTENT = re.compile(r"[cC]ontentChild")
ASSIGNS_TO_OTHERS = re.compile(r"(?<!\bthis)\.([\w$]+)(?:\s*=(?![=>])|\.(?:set|update)\()")


class HostDirective(NamedTuple):
    definition: "Definition"
    inputs: dict[str, str]  # the name on the host: the directive's own
    outputs: set[str]


@dataclass(eq=False)
class Definition:
    name: ClassName
    selector: str
    members: Members
    code: str  # of the class and its base classes
    component: Component | None = None  # None for a directive
    host_directives: list[HostDirective] = field(default_factory=list)
    is_known_whole: bool = True  # false if a base class or a host directive comes from a package

    @cached_property
    def writes_names(self) -> bool:
        return self._does(WRITES_NAMES)

    @cached_property
    def writes_attributes(self) -> bool:
        return self.writes_names or self._does(WRITES_KEYS) or not self.is_known_whole

    @cached_property
    def writes_content(self) -> bool:
        return self._does(WRITES_CONTENT)

    @cached_property
    def writes_styles(self) -> bool:
        return self._does(WRITES_STYLES) or CALLS_HELPER.search(self.code) is not None

    @cached_property
    def queries_content(self) -> bool:
        return QUERIES_CONTENT.search(self.code) is not None

    @cached_property
    def assigns_to_others(self) -> set[str]:
        return set(ASSIGNS_TO_OTHERS.findall(self.code))

    def _does(self, pattern: re.Pattern[str]) -> bool:
        """To elements, by code that is not followed."""
        return bool(HOLDS_ELEMENT.search(self.code) and pattern.search(self.code))


class Catalog:
    def __init__(self, path: str, project: ProjectFiles) -> None:
        self.project = project
        self.budget = Budget(path, project)
        self._modules = Modules(project)
        self._definitions: dict[ClassName, Definition | None] = {}
        self._scopes: dict[ClassName | None, list[Usable]] = {}
        self._retraced: set[Usable] = set()

    def matching(self, target: Target, owner: ClassName | None, path: str) -> list[Definition]:
        """The project's components and directives that apply to a tag in `owner`'s template."""
        if owner not in self._scopes:
            self._scopes[owner] = self.project.look_up(usable_in, f"{owner.path}#{owner.name}") if owner else []
        found = [it for it in self._scopes[owner] if matching(it.selector, target)]
        for usable in set(found) - self._retraced:
            self._retraced.add(usable)
            retrace(usable, self._modules)
        definitions = [definition for it in found if (definition := self.definition(it.name))]
        is_custom = "-" in target.tag and not target.tag.startswith("ng-")
        if is_custom and not any(it.component for it in definitions):
            other = self.project.look_up(element_named, f"{target.tag}#{path}")
            if other and other not in found and matching(other.selector, target):
                definitions += filter(None, [self.definition(other.name)])
        return list(dict.fromkeys(definitions))

    def definition(self, name: ClassName | None) -> Definition | None:
        if name is None:
            return None
        if name not in self._definitions:
            self._definitions[name] = None  # classes may name each other
            self._definitions[name] = self._read(name)
        return self._definitions[name]

    def _read(self, name: ClassName) -> Definition | None:
        module = self._modules.load(name.path)
        decorated = next((it for it in decorated_in(module) if it.name == name.name), None) if module else None
        if decorated is None or decorated.node.raw.has_error:
            return None
        node, settings = decorated.node, decorated.settings
        components = self.project.scan(node.script.source, components_in)
        own = next((it for it in components if it.name == name), None)
        definition = Definition(name, decorated.selector, members_of(node["body"], settings), node.code, own)
        for listed in items_of(settings.get("hostDirectives")):
            self._add_host_directive(definition, listed)
        if (extended := _base_of(node)) is None:
            return definition
        if base := self.definition(class_of(extended)):
            definition.members = definition.members.inheriting(base.members)
            definition.code += base.code
            definition.host_directives += base.host_directives
        definition.is_known_whole &= base is not None and base.is_known_whole
        return definition

    def _add_host_directive(self, definition: Definition, listed: Node) -> None:
        options = properties_of(listed) if listed.kind == "object" else {}
        if (directive := self.definition(class_of(options.get("directive", listed)))) is None:
            definition.is_known_whole = False
            return
        inputs = {alias: name for name, alias in map(renamed, items_of(options.get("inputs")))}
        outputs = {alias for _, alias in map(renamed, items_of(options.get("outputs")))}
        definition.host_directives.append(HostDirective(directive, inputs, outputs))


def _base_of(node: Node) -> Node | None:
    clauses = (it for part in node.parts if part.kind == "class_heritage" for it in part.parts)
    return next((it["value"] for it in clauses if it.kind == "extends_clause"), None)
