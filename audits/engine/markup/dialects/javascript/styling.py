"""Whether a class can change a verdict on a component."""

from collections.abc import Sequence
from enum import Enum, auto

from audits.engine.config import config_name
from audits.engine.markup.pieces import Stylesheet
from audits.engine.workspace import ProjectFiles


class Styling(Enum):
    NONE = auto()
    BUILT = auto()  # only by its app, or in a language that is compiled
    PLAIN = auto()  # by CSS that it names, or that the settings do


def styling_of(stylesheets: Sequence[Stylesheet], project: ProjectFiles) -> Styling:
    config = project.source(name) if (name := config_name(project.exists)) else None
    if any(_is_plain(it, project) for it in stylesheets) or (config and "stylesheets" in config.text):
        return Styling.PLAIN
    return Styling.BUILT if stylesheets or project.files_ending("/package.json") else Styling.NONE


def _is_plain(sheet: Stylesheet, project: ProjectFiles) -> bool:
    if sheet.path:
        return sheet.path.endswith(".css") and project.exists(sheet.path)
    return sheet.language in ("css", "postcss") and not sheet.is_module
