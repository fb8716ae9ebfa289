"""Angular's bindings of attributes, classes and styles, in a template or on a host."""

import re

from audits.engine.markup.dialects.javascript.bindings import Binding, declaration
from audits.engine.markup.dialects.javascript.constants import NULLS
from audits.engine.markup.dialects.javascript.directives import attribute_for
from audits.engine.markup.dialects.javascript.evaluation import resolve
from audits.engine.markup.dialects.javascript.syntax import Node
from audits.engine.markup.dialects.javascript.values import unknown
from audits.engine.markup.pieces import Piece

BOUND = re.compile(r"\[\(?([^()\[\]]+)\)?\]|bind(?:on)?-(.+)")
EVENT = re.compile(r"\((.+)\)|on-(.+)")
ALIASES = {"ngclass": "class", "ngstyle": "style", "ngsrc": "src", "ngsrcset": "srcset"}
# Given null, these properties still leave their attribute on the element.
NEVER_REMOVED = ("[href]", "[tabindex]")
# Before the name of an attribute that a class puts on its host. The number keeps two of one name apart.
FROM_HOST = re.compile(r"host\d+:")
# Lists the attributes that the project's own components and directives take, so that none counts as a library's.
CLAIMED = "data-a11y-claimed"


def bound_name(written: str) -> str | None:
    """The attribute that a binding sets. `class.x` and `style.x` keep their second part."""
    found = BOUND.fullmatch(written)
    return plain_name(found[1] or found[2]) if found else None


def plain_name(name: str) -> str:
    return ALIASES.get(name.lower()) or attribute_for(name.removeprefix("attr."))


def bound_to(written: str, binding: Binding, value: Node) -> list[Piece]:
    kind, *details = written.strip("[]").split(".")
    if kind == "class" and details:
        return binding.class_if(details[0], value)
    if kind == "style" and details:
        return binding.around(declaration(details[0], value, details[1] if len(details) > 1 else ""))
    if written.lower() in NEVER_REMOVED and resolve(value).kind in NULLS:
        return binding.around([unknown(value)])
    return binding.to(value)
