"""A template and the ones that it extends."""

import posixpath
import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass

from audits.engine.markup.dialects.django.files import Files
from audits.engine.markup.dialects.django.parser import Compound, Node, Parsed, every_node
from audits.engine.markup.dialects.django.scope import Scope

LAYOUT_NAME = re.compile(r"base|layout|master|skeleton", re.IGNORECASE)
MAIN_BLOCK = re.compile(r"(?:main_?|page_?)?(?:content|body|main)")


@dataclass
class Lineage:
    templates: list[Parsed]  # the page first
    is_layout: bool = False  # pages that are not in sight fill its blocks

    @property
    def is_whole(self) -> bool:
        return self.templates[-1].extends is None

    def versions_of(self, block: str) -> list[Compound]:
        return [it.blocks[block] for it in self.templates if block in it.blocks]

    def outermost(self) -> list[Node]:
        """What is rendered. Without its layout, that is the blocks that stand in no other."""
        if self.is_whole:
            return self.templates[-1].nodes
        blocks = [block for it in reversed(self.templates) for block in it.blocks.values()]
        inner = _names_within(blocks)
        return list({it.label: it for it in blocks if it.label not in inner}.values())

    def seems_a_layout(self) -> bool:
        """Asking every other file whether it extends this one would tie each cached result to all of them."""
        page, *parents = self.templates
        if not page.extends or LAYOUT_NAME.search(posixpath.basename(page.path)):
            return True
        inherited = {name for it in parents for name in it.blocks}
        if _names_within(page.blocks.values()) - inherited:
            return True
        main = [name for name in inherited if MAIN_BLOCK.fullmatch(name)]
        return any(not self.versions_of(name)[0].body for name in main)


def lineage_of(page: Parsed, scope: Scope, files: Files, run: Callable[[Parsed], None]) -> Lineage:
    """`run` is given each template that extends another, before the other's name is worked out."""
    templates = [page]
    while extends := templates[-1].extends:
        run(templates[-1])
        parent = files.load(scope.resolve(extends.code), extends.span.path, "layout", [it.path for it in templates])
        if not parent:
            break
        templates.append(parent)
    return Lineage(templates)


def _names_within(blocks: Iterable[Compound]) -> set[str]:
    nodes = (it for block in blocks for it in every_node(block.body))
    return {it.label for it in nodes if isinstance(it, Compound) and it.tag.name == "block"}
