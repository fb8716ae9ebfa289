"""MUI's palette, as the custom properties that it has with `cssVariables`."""

import re

from audits.engine.markup.dialects.javascript.evaluation import OBJECTS, key_text
from audits.engine.markup.dialects.javascript.syntax import Node
from audits.engine.markup.styles.themes.reading import calls_of, is_absent, settings_in, theme_modules, value_at
from audits.engine.markup.styles.themes.sheet import COLOUR, GREYS, SURFACES, painted, sheet_of
from audits.engine.workspace import ProjectFiles

MAKES_THEME = re.compile(r"@mui/[\w/]+:(?:create|extend|experimental_extend)Theme")
PAPERS = ("MuiPaper", "MuiCard", "MuiDialog", "MuiDrawer", "MuiMenu", "MuiPopover")
PAINTS = re.compile(r"\b(?:color|background(?:Color)?)\s*:")
DEFAULTS = {
    "text": {"primary": "rgba(0,0,0,.87)", "secondary": "rgba(0,0,0,.6)", "disabled": "rgba(0,0,0,.38)"},
    "background": {"default": "#fff", "paper": "#fff"},
    "common": {"black": "#000", "white": "#fff"},
    "grey": {str(shade * 100 or 50): it for shade, it in enumerate(GREYS)},
    "primary": {"main": "#1976d2"},
    "secondary": {"main": "#9c27b0"},
    "error": {"main": "#d32f2f"},
    "warning": {"main": "#ed6c02"},
    "info": {"main": "#0288d1"},
    "success": {"main": "#2e7d32"},
}
IN_THE_DARK = {
    "text": {"primary": "#fff", "secondary": "rgba(255,255,255,.7)", "disabled": "rgba(255,255,255,.5)"},
    "background": {"default": "#121212", "paper": "#121212"},
    **{it: DEFAULTS[it] for it in ("common", "grey")},
}


def mui_theme(project: ProjectFiles, folder: str) -> str:
    """Empty if only running the app would tell its background."""
    modules = theme_modules(project, folder)
    themes = [it.arguments[0] for it in calls_of(MAKES_THEME, modules) if it.arguments]
    code = "".join(it.code for it in modules)
    if not themes and "ThemeProvider" in code:
        return ""
    palette = next((it for it in map(_palette_of, themes) if not is_absent(it)), None)
    is_dark = palette is not None and key_text(value_at(palette, "mode")) == "dark"
    defaults = IN_THE_DARK if is_dark else DEFAULTS
    colours = {
        f"mui-palette-{group}-{name}": value
        for group in DEFAULTS
        for name, value in settings_in(palette and value_at(palette, group), defaults.get(group, {})).items()
        if COLOUR.fullmatch(value)
    }
    if not {"mui-palette-background-default", "mui-palette-background-paper"} <= colours.keys():
        return ""
    overrides = (value_at(theme, "components", it) for theme in themes for it in PAPERS)
    grounds = {"body": "default"} if "<CssBaseline" in code else {}
    grounds |= {} if any(PAINTS.search(it.code) for it in overrides) else {SURFACES: "paper"}
    text = "var(--mui-palette-text-primary)"
    return sheet_of(
        colours, *(painted(it, text, f"var(--mui-palette-background-{name})") for it, name in grounds.items())
    )


def _palette_of(theme: Node) -> Node:
    palette = value_at(theme, "colorSchemes", "light", "palette")
    return palette if palette.kind in OBJECTS else value_at(theme, "palette")
