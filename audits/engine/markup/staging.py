"""From a template to its scenes: one for each variant of each view, with the styles that go with it."""

from collections.abc import Iterator

from audits.engine.config import Config
from audits.engine.markup.behaviour.gather import evidence_in
from audits.engine.markup.components.libraries.catalog import Catalog
from audits.engine.markup.dialects.app_shell import main_behind
from audits.engine.markup.dialects.base import Dialect
from audits.engine.markup.lowering import lower
from audits.engine.markup.pieces import Template, View
from audits.engine.markup.scene import Scene
from audits.engine.markup.styles.page import Styler
from audits.engine.markup.themes import theme_choices
from audits.engine.markup.variants import TemplateVariant, variants_of
from audits.engine.workspace import ProjectFiles


def scenes_of(
    path: str, template: Template, dialect: Dialect, config: Config, project: ProjectFiles
) -> Iterator[Scene]:
    layouts = template.layouts - {path}
    covered = layouts | (template.components - {path})
    styler = Styler(path, dialect.name, project, config)
    libraries = Catalog(dialect.name, path, project)

    def staged(variant: TemplateVariant, view: View) -> Scene:
        document = lower(variant, dialect, config.components, libraries)
        scene = Scene(path, variant, document, is_template=dialect.is_template)
        styler.add_styles(scene, view)
        scene.app_main = main_behind(scene, project)
        scene.evidence = evidence_in(scene, dialect, project)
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
