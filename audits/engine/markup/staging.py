"""From a template to its scenes: one for each variant of each view, with the styles that go with it."""

import re
from collections.abc import Iterator
from urllib.parse import quote

from audits.engine.config import Config
from audits.engine.markup.components.libraries.catalog import Catalog
from audits.engine.markup.dialects.app_shell import main_behind
from audits.engine.markup.dialects.base import Dialect
from audits.engine.markup.lowering import lower
from audits.engine.markup.pieces import Stylesheet, Template, Value, View
from audits.engine.markup.scene import Scene
from audits.engine.markup.stylesheets import MAKES_STYLES, NEEDS_A_BUILD, PREPROCESSED, locate_stylesheet
from audits.engine.markup.themes import theme_choices
from audits.engine.markup.unknowns import for_people
from audits.engine.markup.variants import TemplateVariant, variants_of
from audits.engine.workspace import ProjectFiles

WRITES_STYLES = re.compile(r"css|style", re.IGNORECASE)  # as `{% bootstrap_css %}` and `@Styles.Render(…)` do
COMMENT = re.compile(rb"/\*.*?(?:\*/|\Z)|//[^\n]*", re.DOTALL)
# Scoping that a framework's compiler takes away. With one component on the page, the page is the scope.
SCOPING = re.compile(r"::ng-deep|::v-deep|::deep|/deep/|>>>|:(deep|global|slotted)(?=\()|(:host)(?![-(])")


def scenes_of(
    path: str, template: Template, dialect: Dialect, config: Config, project: ProjectFiles
) -> Iterator[Scene]:
    layouts = template.layouts - {path}
    covered = layouts | (template.components - {path})
    libraries = Catalog(dialect.name, path, project)

    def staged(variant: TemplateVariant, view: View) -> Scene:
        document = lower(variant, dialect, config.components, libraries)
        scene = Scene(path, variant, document, is_template=dialect.is_template)
        if scene.is_template or not scene.is_page:
            _add_project_styles(scene, config, project)
        if scene.is_template:
            _add_template_styles(scene, view, project)
        scene.app_main = main_behind(scene, project)
        scene.themes = theme_choices(scene, layouts)
        return scene

    for view in template.views:
        shown = set()
        themes: dict[int, int] = {}  # by the id of a choice, its number of outcomes
        for variant in variants_of(view.pieces, covered):
            scene = staged(variant, view)
            shown.add(variant.identity)
            themes |= {id(it): it.outcomes for it in scene.themes}
            yield scene
        for arm in range(max(themes.values(), default=0)):
            pinned = {choice: min(arm, outcomes - 1) for choice, outcomes in themes.items()}
            for variant in variants_of(view.pieces, covered, pinned):
                if variant.identity not in shown:
                    shown.add(variant.identity)
                    scene = staged(variant, view)
                    scene.is_other_theme = True
                    yield scene


def _add_project_styles(scene: Scene, config: Config, project: ProjectFiles) -> None:
    for path in config.stylesheets:
        _link(scene, path.lstrip("/") if project.exists(path.lstrip("/")) else None, path)


def _add_template_styles(scene: Scene, view: View, project: ProjectFiles) -> None:
    for element in scene.elements:
        attributes = element.attributes
        if element.tag == "link" and _links_styles(attributes):
            href = attributes.get("href", "")
            found = locate_stylesheet(href, scene.span_of(element).path, project)
            _link(scene, found, for_people(href) or "a stylesheet link", attributes.get("media", ""))
        elif element.tag == "style" and attributes.get("lang") in PREPROCESSED:
            if element.text.strip():
                scene.missing_sheets.append(f"the {attributes['lang'].upper()} in {scene.path}")
        elif element.tag == "style":
            _add_css(scene, element.text, scene.span_of(element).path, attributes.get("media", ""))
        elif element.tag == "script" and MAKES_STYLES.search(attributes.get("src", "")):
            scene.missing_sheets.append(for_people(attributes["src"]))
        elif element.opaque and element.parent and element.parent.tag == "head":
            leaf = scene.variant.leaf_at(element.start)
            if isinstance(leaf, Value) and WRITES_STYLES.search(leaf.code):
                scene.missing_sheets.append(f"the output of `{' '.join(leaf.code.split())[:80]}`")
    for sheet in view.stylesheets:
        _add_component_sheet(scene, sheet, project)


def _links_styles(attributes: dict[str, str]) -> bool:
    kinds = attributes.get("rel", "").lower().split()
    return any(it.startswith("stylesheet") for it in kinds) and "alternate" not in kinds


def _add_component_sheet(scene: Scene, sheet: Stylesheet, project: ProjectFiles) -> None:
    if sheet.path is None:
        _add_css(scene, sheet.text or "", scene.path)
    elif sheet.is_usable and sheet.path.lower().endswith(".css") and (source := project.source(sheet.path)):
        _add_css(scene, source.text, sheet.path)
    elif (data := project.read(sheet.path)) is None or COMMENT.sub(b"", data).strip():  # an empty one has no styles
        scene.missing_sheets.append(sheet.path)


def _add_css(scene: Scene, text: str, holder: str, media: str = "") -> None:
    if text:
        scene.sheets.append((None, media, _unscoped(text)))
    if NEEDS_A_BUILD.search(text):
        scene.missing_sheets.append(f"the Sass or Tailwind in {holder}")


def _link(scene: Scene, path: str | None, written: str, media: str = "") -> None:
    if path is None:
        scene.missing_sheets.append(written)
    else:
        scene.sheets.append((f"/{quote(path)}", media, ""))


def _unscoped(css: str) -> str:
    return SCOPING.sub(lambda scoping: ":is" if scoping[1] else "body" if scoping[2] else " ", css)
