"""MUI's palette, as the custom properties that it has with `cssVariables`."""

import re

from audits.engine.markup.dialects.javascript.evaluation import OBJECTS, key_text, record_of
from audits.engine.markup.dialects.javascript.syntax import Node
from audits.engine.markup.styles.themes.reading import calls_of, is_absent, settings_in, theme_modules, value_at
from audits.engine.markup.styles.themes.sheet import (
    COLOUR,
    GREYS,
    HEX,
    PLAIN,
    SURFACES,
    channels_of,
    described,
    painted,
    sheet_of,
)
from audits.engine.workspace import ProjectFiles

MAKES_THEME = re.compile(r"@mui/[\w/]+:(?:create|extend|experimental_extend)Theme")
PAPERS = ("MuiPaper", "MuiCard", "MuiDialog", "MuiDrawer", "MuiMenu", "MuiPopover")
PAINTS = re.compile(r"\b(?:color|background(?:Color)?)\s*:")
PICKS_LOOKS = re.compile(r"\b(?:color|background(?:Color)?|variant)\s*:|\.\.\.")
IN_PALETTE = re.compile(r"var\(--(mui-palette-[\w-]+)\)")
ACCENTS = ("primary", "secondary", "error", "warning", "info", "success")
WHITE_TEXT_RATIO = 3  # from which MUI writes in white on a colour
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
    colours = _colours_in(palette, defaults)
    if not {"mui-palette-background-default", "mui-palette-background-paper"} <= colours.keys():
        return ""
    overrides = (value_at(theme, "components", it) for theme in themes for it in PAPERS)
    grounds = {"body": "default"} if "<CssBaseline" in code else {}
    grounds |= {} if any(PAINTS.search(it.code) for it in overrides) else {SURFACES: "paper"}
    text = "var(--mui-palette-text-primary)"
    themed = sheet_of(colours, *(painted(it, text, _used(f"background-{name}")) for it, name in grounds.items()))
    rules = _components(is_dark)
    kept = (rule for name in rules if not any(_restyles(it, name) for it in themes) for rule in rules[name])
    return "".join([themed, described(PLAIN), *kept])


def _colours_in(palette: Node | None, defaults: dict[str, dict[str, str]]) -> dict[str, str]:
    own = record_of(palette).entries if palette and palette.kind in OBJECTS else {}
    written = {
        f"mui-palette-{group}-{name}": value
        for group in {**DEFAULTS, **own}
        if re.fullmatch(r"\w+", group)
        for name, value in settings_in(palette and value_at(palette, group), defaults.get(group, {})).items()
    }
    for group in ACCENTS:
        given = [value_at(palette, group, "contrastText"), value_at(palette, "contrastThreshold")] if palette else []
        if all(map(is_absent, given)) and (ink := _ink_on(written.get(f"mui-palette-{group}-main", ""))):
            written[f"mui-palette-{group}-contrastText"] = ink
    named = {name: written.get(to[1], "") if (to := IN_PALETTE.fullmatch(it)) else it for name, it in written.items()}
    return {name: it for name, it in named.items() if COLOUR.fullmatch(it)}


def _ink_on(colour: str) -> str | None:
    if not HEX.fullmatch(colour):
        return None
    channels = (it / 255 for it in channels_of(colour))
    linear = (it / 12.92 if it <= 0.03928 else ((it + 0.055) / 1.055) ** 2.4 for it in channels)
    luminance = sum(weight * it for weight, it in zip((0.2126, 0.7152, 0.0722), linear, strict=True))
    return "#fff" if 1.05 / (luminance + 0.05) >= WHITE_TEXT_RATIO else "rgba(0,0,0,.87)"


def _components(is_dark: bool) -> dict[str, list[str]]:
    def filled(selector: str) -> list[str]:
        return [described(f"{selector}.a11y-{it}", _used(f"{it}-contrastText"), _used(f"{it}-main")) for it in ACCENTS]

    def clear(selector: str) -> list[str]:
        return [described(f"{selector}.a11y-{it}", _used(f"{it}-main"), "transparent") for it in ACCENTS]

    rules = {
        "MuiTypography": [described(".MuiTypography-root")],
        "MuiLink": [described(".MuiLink-root", _used("primary-main"))],
        "MuiDialogContentText": [described(".MuiDialogContentText-root", _used("text-secondary"))],
        "MuiButton": [*filled(".MuiButton-contained"), *clear(".MuiButton-text"), *clear(".MuiButton-outlined")],
        "MuiChip": [*filled(".MuiChip-filled"), *clear(".MuiChip-outlined")],
        "MuiAppBar": [] if is_dark else filled(".MuiAppBar-root"),
    }
    # As specific as one class, so that the app's own classes win.
    return {name: [re.sub(r"\.a11y-\w+", r":where(\g<0>)", it) for it in own] for name, own in rules.items()}


def _restyles(theme: Node, component: str) -> bool:
    parts = [
        value_at(theme, "components", component),
        *[value_at(theme, "typography")] * (component == "MuiTypography"),
    ]
    return any(not is_absent(it) and (it.kind not in OBJECTS or PICKS_LOOKS.search(it.code)) for it in parts)


def _used(name: str) -> str:
    return f"var(--mui-palette-{name})"


def _palette_of(theme: Node) -> Node:
    palette = value_at(theme, "colorSchemes", "light", "palette")
    return palette if palette.kind in OBJECTS else value_at(theme, "palette")
