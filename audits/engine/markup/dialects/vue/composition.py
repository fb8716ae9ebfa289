"""What the templates in one file's audit share."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from itertools import count

from audits.engine.markup.components.budget import Budget
from audits.engine.markup.dialects.javascript.modules import Modules
from audits.engine.markup.dialects.javascript.syntax import Node
from audits.engine.markup.dialects.vue.blocks import Blocks
from audits.engine.markup.dialects.vue.interface import Interface
from audits.engine.markup.dialects.vue.lookup import Lookup
from audits.engine.markup.pieces import (
    Stylesheet,
)
from audits.engine.source import SourceText
from audits.engine.workspace import ProjectFiles


@dataclass
class Component:
    """A .vue file, as one file's audit sees it."""

    blocks: Blocks
    modules: Modules

    @cached_property
    def module(self) -> Node | None:
        return self.blocks.module and self.modules.adopt(self.blocks.module)

    @cached_property
    def interface(self) -> Interface:
        return Interface(self.module, self.modules)

    @cached_property
    def lookup(self) -> Lookup:
        return Lookup(self.blocks, self.module, self.modules)


@dataclass
class Composition:
    """All that goes into one file's audit."""

    project: ProjectFiles
    path: str
    budget: Budget
    stylesheets: dict[Stylesheet, None] = field(default_factory=dict)
    uses: Iterator[int] = field(default_factory=lambda: count(1))
    provided: Mapping[int, Node] = field(default_factory=dict)  # by the components around the place being read
    _components: dict[str, Component] = field(default_factory=dict)

    @cached_property
    def modules(self) -> Modules:
        return Modules(self.project)

    def component(self, source: SourceText) -> Component:
        if source.path not in self._components:
            self._components[source.path] = Component(self.project.scan(source, Blocks), self.modules)
        return self._components[source.path]
