"""What is known about the styles of one scene, beyond their text."""

import re
from dataclasses import dataclass, field
from typing import NamedTuple

import msgspec

RULE_ID = "--a11y-rule"  # in a built rule: the name under which its origins are kept
COLOUR_IN_CLASS = re.compile(r"(?:.*:)?!?(?:tw-)?[a-z]+-(.+?)(?:/.*)?!?")


class Place(NamedTuple):
    path: str
    line: int
    column: int


class Origin(msgspec.Struct, frozen=True):
    """Where a built declaration came from. A place inside a package is None."""

    declaration: Place | None = None  # or the `@apply` that gave it
    value: Place | None = None  # where its value begins: for a variable or a theme key, in the definition
    variable: str | None = None  # "$ink", "@ink" or "colors.brand.500"
    utility: str | None = None  # the Tailwind class


@dataclass
class PageStyles:
    has_app_styles: bool = False  # those that every page of the file's app has were found
    has_library_theme: bool = False  # so its sheets have rules for the classes that a library adds
    lacks_layout: bool = False  # a library's sheet is stood in for, with only its colours and focus rings
    frame: list[dict[str, str]] = field(default_factory=list)  # attributes of <html>, <body> and what the app mounts in
    palette: dict[str, str] = field(default_factory=dict)  # Tailwind's colours, such as "gray-400"
    theme_keys: dict[str, Origin] = field(default_factory=dict)  # those of them that its config file sets
    origins: list[dict[str, dict[str, Origin]]] = field(default_factory=list)  # for each sheet, by rule and property
    served: dict[str, str] = field(default_factory=dict)  # for finished HTML: a link's address, and the CSS for it

    def origin(self, rule: str, name: str) -> Origin | None:
        """`rule` is the value of RULE_ID in the rule that declares the property `name`."""
        origin = next((it[rule.strip()].get(name) for it in self.origins if rule.strip() in it), None)
        colour = origin and origin.utility and COLOUR_IN_CLASS.fullmatch(origin.utility)
        if origin and colour and (key := self.theme_keys.get(colour[1])):
            return Origin(origin.declaration, key.value, key.variable, origin.utility)
        return origin
