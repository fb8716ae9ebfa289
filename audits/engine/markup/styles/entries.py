"""The sheets that a template names, in its markup and beside it."""

import re
from collections.abc import Iterator

from audits.engine.config import Config
from audits.engine.markup.pieces import Stylesheet, Value
from audits.engine.markup.scene import Scene
from audits.engine.markup.styles.app import Entry
from audits.engine.markup.stylesheets import MAKES_STYLES, links_styles
from audits.engine.markup.tree import Element
from audits.engine.markup.unknowns import for_people
from audits.engine.workspace import ProjectFiles

WRITES_STYLES = re.compile(r"css|style", re.IGNORECASE)  # as `{% bootstrap_css %}` and `@Styles.Render(…)` do
LOOKS_LIKE_SASS = re.compile(r"@(?:use|include|extend|mixin)\s|\$[\w-]+|&-|^\s*//", re.MULTILINE)


def entry_of(sheet: Stylesheet, path: str, project: ProjectFiles) -> Entry:
    """For a sheet of the template at `path`."""
    holder = sheet.scope or path
    if sheet.path is not None:
        specifier, holder = (sheet.path, "") if project.exists(sheet.path) else (sheet.path, holder)
        return Entry(holder, specifier, scope=sheet.scope, is_module=sheet.is_module)
    text = sheet.text or ""
    if sheet.block:
        holder = sheet.block.path
        text = text or project.required_source(holder).text[sheet.block.start : sheet.block.end]
    language = "scss" if sheet.language == "css" and LOOKS_LIKE_SASS.search(text) else sheet.language
    return Entry(holder, block=sheet.block, text=text, language=language, scope=sheet.scope, is_module=sheet.is_module)


def configured(config: Config) -> list[Entry]:
    return [Entry("", path.lstrip("/"), is_link=True) for path in config.stylesheets]


def entries_in(scene: Scene, project: ProjectFiles) -> Iterator[Entry]:
    """Those of its <link> and <style> elements."""
    for element in scene.elements:
        attributes = element.attributes
        if element.tag == "link" and links_styles(attributes):
            address, media = attributes.get("href", "").strip(), attributes.get("media", "")
            yield Entry(scene.span_of(element).path, address, is_link=True, media=media)
        elif element.tag == "style" and element.text.strip():
            yield _style_entry(element, scene, project)


def _style_entry(element: Element, scene: Scene, project: ProjectFiles) -> Entry:
    holder, attributes, block = scene.span_of(element).path, element.attributes, None
    if element.start_tag and element.end_tag:
        span = scene.variant.origin(element.start_tag.end, element.end_tag.start)
        is_as_written = project.required_source(span.path).text[span.start : span.end] == element.text
        block = span if is_as_written and span.path == holder else None
    return Entry(
        holder,
        media=attributes.get("media", ""),
        block=block,
        text=element.text,
        language=attributes.get("lang") or "css",
        scope=holder if "scoped" in attributes and holder.endswith(".vue") else None,
    )


def made_by_code(scene: Scene) -> Iterator[str]:
    """The styles that a template's scripts and tags would make."""
    for element in scene.elements:
        if element.tag == "script" and MAKES_STYLES.search(element.attributes.get("src", "")):
            yield for_people(element.attributes["src"])
        elif element.opaque and element.parent and element.parent.tag == "head":
            leaf = scene.variant.leaf_at(element.start)
            if isinstance(leaf, Value) and WRITES_STYLES.search(leaf.code):
                yield f"the output of `{' '.join(leaf.code.split())[:80]}`"
