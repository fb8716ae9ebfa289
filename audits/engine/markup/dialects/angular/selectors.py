"""The selectors of components, directives and `<ng-content>`, matched against a tag as it is written."""

import re
from collections.abc import Mapping
from functools import lru_cache
from typing import NamedTuple

from audits.engine.markup.dialects.javascript.outline import Tag

PART = re.compile(
    r"""(?P<negation>:not\()|(?P<end>\))|(?P<comma>,)|\.(?P<class>[\w-]+)|(?P<tag>[\w-]+)|
        \[\s*(?P<attribute>[^\]=\s]+)\s*(?:=\s*["']?(?P<value>[^\]"']*)["']?\s*)?\]""",
    re.VERBOSE,
)
BINDING = re.compile(r"\[\(?(.+?)\)?\]|\((.+)\)|(?:bind|bindon|on)-(.+)")


class Target(NamedTuple):
    """What Angular matches a selector against. A bound attribute has its name, and no value."""

    tag: str
    attributes: Mapping[str, str]


class Selector(NamedTuple):
    tag: str = ""
    attributes: tuple[tuple[str, str], ...] = ()
    classes: tuple[str, ...] = ()
    excluded: tuple["Selector", ...] = ()

    def matches(self, target: Target) -> bool:
        given = target.attributes
        return (
            self.tag in ("", target.tag)
            and all(name in given and value.lower() in ("", given[name].lower()) for name, value in self.attributes)
            and all(name in given.get("class", "").split() for name in self.classes)
            and not any(it.matches(target) for it in self.excluded)
        )


@lru_cache(maxsize=4096)
def selectors_in(text: str) -> tuple[Selector, ...]:
    """The alternatives of `a[appLink], button[appLink]:not(.plain)`."""
    found: list[Selector] = []
    outer: Selector | None = None  # the selector that an open :not( belongs to
    current = Selector()
    for part in PART.finditer(text):
        if part["negation"]:
            outer, current = current, Selector()
        elif outer is not None and (part["end"] or part["comma"]):
            outer = outer._replace(excluded=(*outer.excluded, current))
            outer, current = (None, outer) if part["end"] else (outer, Selector())
        elif part["comma"]:
            found.append(current)
            current = Selector()
        elif part["attribute"]:
            current = current._replace(attributes=(*current.attributes, (part["attribute"], part["value"] or "")))
        elif part["class"]:
            current = current._replace(classes=(*current.classes, part["class"]))
        elif part["tag"]:
            current = current._replace(tag=part["tag"])
    return tuple(it for it in (*found, current) if it != Selector())


def matching(text: str, target: Target) -> Selector | None:
    return next((it for it in selectors_in(text) if it.matches(target)), None)


def target_of(tag: Tag) -> Target:
    attributes: dict[str, str] = {}
    for written, attribute in tag.attributes.items():
        if bound := BINDING.fullmatch(written):
            attributes.setdefault(bound[1] or bound[2] or bound[3], "")
        else:
            attributes[written] = "" if "{{" in (attribute.value or "") else attribute.value or ""
    return Target(tag.name.removeprefix("svg:"), attributes)


def projected_as(tag: Tag) -> Target:
    if alias := selectors_in(tag.value("ngProjectAs") or ""):
        return Target(alias[0].tag, {"class": " ".join(alias[0].classes), **dict(alias[0].attributes)})
    return target_of(tag)
