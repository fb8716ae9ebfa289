"""From a template to its scenes: one for each variant of each view, with the styles that go with it."""

import re
from collections.abc import Iterator
from urllib.parse import quote

from audits.engine.config import Config
from audits.engine.markup.dialects.base import Dialect
from audits.engine.markup.lowering import lower
from audits.engine.markup.pieces import Stylesheet, Template, View
from audits.engine.markup.scene import Scene
from audits.engine.markup.stylesheets import locate_stylesheet
from audits.engine.markup.unknowns import for_people
from audits.engine.markup.variants import variants_of
from audits.engine.workspace import Project

PREPROCESSED = ("scss", "sass", "less", "stylus", "styl")
# Scoping that a framework's compiler takes away. With one component on the page, the page is the scope.
SCOPING = re.compile(r"::ng-deep|::v-deep|::deep|/deep/|>>>|:(deep|global|slotted)(?=\()|(:host)(?![-(])")


def scenes_of(path: str, template: Template, dialect: Dialect, config: Config, project: Project) -> Iterator[Scene]:
    for view in template.views:
        for variant in variants_of(view.pieces, template.layouts - {path}):
            document = lower(variant.text, dialect, config.components)
            scene = Scene(path, variant, document, is_template=dialect.name != "html")
            if scene.is_template or not scene.is_page:
                _add_project_styles(scene, config, project)
            if scene.is_template:
                _add_template_styles(scene, view, project)
            yield scene


def _add_project_styles(scene: Scene, config: Config, project: Project) -> None:
    scene.has_project_styles = bool(config.stylesheets)
    for path in config.stylesheets:
        _link(scene, path.lstrip("/") if project.exists(path.lstrip("/")) else None, path)


def _add_template_styles(scene: Scene, view: View, project: Project) -> None:
    for element in scene.elements:
        attributes = element.attributes
        if element.tag == "link" and attributes.get("rel", "").lower().split() == ["stylesheet"]:
            href = attributes.get("href", "")
            found = locate_stylesheet(href, scene.span_of(element).path, project)
            _link(scene, found, for_people(href), attributes.get("media", ""))
        elif element.tag == "style" and attributes.get("lang") in PREPROCESSED:
            scene.missing_sheets.append(f"the {attributes['lang'].upper()} in {scene.path}")
        elif element.tag == "style":
            scene.sheets.append((None, attributes.get("media", ""), _unscoped(element.text)))
    for sheet in view.stylesheets:
        _add_component_sheet(scene, sheet, project)


def _add_component_sheet(scene: Scene, sheet: Stylesheet, project: Project) -> None:
    text = sheet.text
    if sheet.path is not None:
        is_css = sheet.path.lower().endswith(".css")
        if not is_css or not project.exists(sheet.path):
            scene.missing_sheets.append(sheet.path)
            return
        source = project.source(sheet.path)
        text = source.text if source else None
    if text:
        scene.sheets.append((None, "", _unscoped(text)))


def _link(scene: Scene, path: str | None, written: str, media: str = "") -> None:
    if path is None:
        scene.missing_sheets.append(written)
    else:
        scene.sheets.append((f"/{quote(path)}", media, ""))


def _unscoped(css: str) -> str:
    return SCOPING.sub(lambda scoping: ":is" if scoping[1] else "body" if scoping[2] else " ", css)
