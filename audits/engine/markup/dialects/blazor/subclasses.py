"""A component that is only a C# class. Unless it builds markup itself, it renders what its base class does."""

import re

from audits.engine.markup.components.marks import ORIGIN, RENDERS_NOTHING
from audits.engine.markup.dialects.blazor.lookup import Lookup
from audits.engine.markup.dialects.blazor.members import members_of
from audits.engine.markup.dialects.razor.nodes import Tag
from audits.engine.markup.pieces import Generated
from audits.engine.markup.unknowns import unknown_text

OF_MUDBLAZOR = re.compile(r"(?:MudBlazor\.)?(Mud(?!\w*Base)\w+)")


def inherited_attributes(tag: Tag, lookup: Lookup) -> Generated | None:
    """They name the library's component that it extends, and give the parameters that its code sets."""
    source = lookup.class_file(tag.name)
    if source is None or not source.path.endswith(f"{tag.name}.cs"):
        return None
    members = members_of(source, lookup.project)
    if members.builds_markup:
        return None
    if members.bases.get(tag.name) == "ComponentBase":
        return Generated(f' {ORIGIN}="{RENDERS_NOTHING}" ', tag.span)
    bases = [found[1] for it in members.bases.values() if (found := OF_MUDBLAZOR.fullmatch(it))]
    unset = (it for it in sorted(members.assigned) if it[0].isupper() and it.lower() not in tag.attributes)
    given = "".join(f' {it}="{unknown_text(it)}"' for it in unset)
    return Generated(f' {ORIGIN}="MudBlazor:{bases[0]}"{given} ', tag.span) if len(bases) == 1 else None
