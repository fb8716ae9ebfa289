"""A component that is only a C# class, and renders what the library's component that it extends does."""

import re
from typing import NamedTuple

from audits.engine.markup.components.marks import ORIGIN
from audits.engine.markup.dialects.blazor.lookup import Lookup
from audits.engine.markup.dialects.blazor.members import members_of
from audits.engine.markup.dialects.razor.nodes import Tag
from audits.engine.markup.pieces import Generated, Piece
from audits.engine.markup.unknowns import unknown_text

OF_LIBRARY = re.compile(r"(?:MudBlazor\.)?(Mud(?!\w*Base)\w+)")


class Subclass(NamedTuple):
    base: str
    assigned: list[str]  # the parameters that its code sets

    def attributes(self, tag: Tag) -> list[Piece]:
        given = (f' {it}="{unknown_text(it)}"' for it in self.assigned if it.lower() not in tag.attributes)
        return [Generated(f' {ORIGIN}="MudBlazor:{self.base}"{"".join(given)} ', tag.span)]


def library_base_of(name: str, lookup: Lookup) -> Subclass | None:
    source = lookup.class_file(name)
    if source is None or not source.path.endswith(f"{name}.cs"):
        return None
    members = members_of(source, lookup.project)
    bases = [found[1] for it in members.bases.values() if (found := OF_LIBRARY.fullmatch(it))]
    if len(bases) != 1 or members.builds_markup:
        return None
    return Subclass(bases[0], sorted(it for it in members.assigned if it[0].isupper()))
