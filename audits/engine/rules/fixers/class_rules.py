"""Adds declarations to the CSS, Sass or Less rule that the project wrote for an element's class."""

import re
from collections.abc import Iterator

from audits.engine.edits.model import Edit
from audits.engine.rules.fixers.colour_sources import SCOPE
from audits.engine.rules.fixers.declarations import SHEETS, is_built
from audits.engine.rules.site import Site
from audits.engine.source import SourceText

BLOCK = re.compile(r"([^{};]*)\{|}")
COMMENT = re.compile(r"/\*.*?\*/|(?<![:(\"'])//[^\n]*", re.DOTALL)
STYLE_ELEMENT = re.compile(r"<style\b[^>]*>(.*?)</style", re.DOTALL | re.IGNORECASE)
FEWEST_DECLARATIONS = 2  # a class with one is a utility, for any element


def declared_in_own_rule(site: Site, declarations: list[str]) -> Edit | None:
    """They go first, so that the rule's own declarations win. The proof shows whether it is the right rule."""
    element = site.element
    others = {
        name for it in site.elements if not it.listeners.keys() & {"click"} and it is not element for name in it.classes
    }
    for name in (SCOPE.sub("", it) for it in element.classes if it not in others):
        for source, at in _rules_for(name, site):
            body = source.text[at:].partition("}")[0]
            if body.count(":") >= FEWEST_DECLARATIONS:
                gap = next(iter(re.findall(r"\r?\n[ \t]*(?=\S)", body)), " ")
                return site.write.replace(source.span(at, at), "".join(f"{gap}{it};" for it in declarations))
    return None


def _rules_for(name: str, site: Site) -> Iterator[tuple[SourceText, int]]:
    """Where the body of each rule for only this class begins. The element's own file comes first."""
    project = site.write.project
    own = project.required_source(site.case.scene.span_of(site.element).path)
    regions = [(own, *it.span(1)) for it in STYLE_ELEMENT.finditer(own.text)]
    stem = own.path.partition(".")[0]
    paths = sorted(
        (it for it in project.paths_read if it.endswith(SHEETS)), key=lambda it: (not it.startswith(stem), it)
    )
    sheets = (it for it in map(project.source, paths) if it and not is_built(it, site))
    for source, start, end in [*regions, *((it, 0, len(it.text)) for it in sheets)]:
        text = COMMENT.sub(lambda found: " " * len(found[0]), source.text[start:end])
        yield from ((source, start + at) for at in _bodies(text, name))


def _bodies(text: str, name: str) -> Iterator[int]:
    around: list[str] = []
    for found in BLOCK.finditer(text):
        if found[1] is None:
            around = around[:-1]
            continue
        selector = found[1].strip()
        around.append(around[-1] + selector[1:] if around and selector.startswith("&") else selector)
        is_conditional = any(it.startswith("@") and not it.startswith("@layer") for it in around)
        if around[-1].endswith(f".{name}") and "," not in selector and not is_conditional:
            yield found.end()
