"""The classes by which a library colours a component. The sheets of styles/themes/ have rules for them."""

import re

from audits.engine.markup.components.libraries.entries import plain
from audits.engine.markup.components.libraries.uses import Use, is_spelt
from audits.engine.markup.unknowns import has_unknown

FROM_PROP = re.compile(r"\{(\w+)=(\w*)\}")
# Blazor's values are code, such as `Color.Primary`, which is known only by how it is written.
ENUM_MEMBERS = re.findall(
    r"\w+",
    """Default Inherit Primary Secondary Tertiary Info Success Warning Error Dark Text Filled Outlined Always Hover None
    h1 h2 h3 h4 h5 h6 subtitle1 subtitle2 body1 body2 button caption overline""",
)
COLOURING = ("color", "bgcolor", "bg-color", "theme", "dark", "sx")


def classes_of(use: Use) -> str:
    """Empty if a prop, or a component around it, may give it other colours."""
    written = use.entry.classes
    values = {name: _value_of(use, name, default) for name, default in FROM_PROP.findall(written)}
    is_recoloured = any(use.has(it) for it in (*COLOURING, "image") if it not in map(plain, values))
    is_open = use.element.open_attributes or any("colours" in it.handled for it in use.element.ancestors())
    if is_recoloured or (values and is_open) or not all(values.values()):
        return ""
    words = (it.partition("?") for it in FROM_PROP.sub(lambda it: values[it[1]], written).split())
    return " ".join(name for name, _, prop in words if not prop or use.has(prop))


def _value_of(use: Use, name: str, default: str) -> str:
    given = use.prop(name)
    if given is None:
        return default
    member = next((it.lower() for it in ENUM_MEMBERS if is_spelt(given, f"{name}.{it}")), "")
    return member or (given if re.fullmatch(r"[\w-]+", given) and not has_unknown(given) else "")
