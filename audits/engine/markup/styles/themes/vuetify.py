"""The default theme of Vuetify 3 and later: its custom properties, and its `text-` and `bg-` classes."""

import re

from audits.engine.markup.dialects.javascript.evaluation import OBJECTS, key_text
from audits.engine.markup.dialects.javascript.synthetic import absent
from audits.engine.markup.styles.themes.reading import calls_of, is_absent, settings_in, theme_modules, value_at
from audits.engine.markup.styles.themes.sheet import HEX, PLAIN, SURFACES, channels_of, described, painted, sheet_of
from audits.engine.workspace import ProjectFiles

MAKES_THEME = re.compile(r"vuetify(?:/[\w/.]+)?:createVuetify")
STATES = {"info": "#2196f3", "success": "#4caf50", "warning": "#fb8c00"}
LIGHT = {"background": "#fff", "surface": "#fff", "primary": "#1867c0", "secondary": "#48a9a6", "error": "#b00020"}
DARK = {"background": "#121212", "surface": "#212121", "primary": "#2196f3", "secondary": "#54b6b2", "error": "#cf6679"}
OPACITIES = ("high-emphasis-opacity", "medium-emphasis-opacity", "disabled-opacity")
# Vuetify writes in white or black on a colour. Between these brightnesses, its versions may differ.
SURELY_WHITE, SURELY_BLACK = 150, 200


def vuetify_theme(project: ProjectFiles, folder: str) -> str:
    """Empty if only running the app would tell its background."""
    call = next(calls_of(MAKES_THEME, theme_modules(project, folder)), None)
    if call is None:
        return ""
    options = call.arguments[0] if call.arguments else absent(call)
    name = key_text(chosen) if (chosen := value_at(options, "theme", "defaultTheme")).kind == "string" else None
    name = "light" if name in (None, "system") else name
    theme = value_at(options, "theme", "themes", name or "")
    is_dark = name == "dark" or value_at(theme, "dark").kind == "true"
    written = settings_in(value_at(theme, "colors"), STATES | (DARK if is_dark else LIGHT))
    colours = {name: channels_of(it) for name, it in written.items() if HEX.fullmatch(it)}
    if not {"background", "surface"} <= colours.keys():
        return ""
    own = [it for it in colours if not it.startswith("on-")]
    colours |= {f"on-{it}": ink for it in own if f"on-{it}" not in written and (ink := _ink_on(colours[it]))}
    defaults = dict(zip(OPACITIES, ("1", "0.7", "0.5") if is_dark else ("0.87", "0.6", "0.38"), strict=True))
    opacities = settings_in(value_at(theme, "variables"), defaults)
    variables = {f"v-theme-{name}": ",".join(map(str, it)) for name, it in colours.items()}
    variables |= {f"v-{name}": it for name, it in opacities.items() if re.fullmatch(r"[\d.]+", it)}
    grounds = (
        painted(it, f"rgba(var(--v-theme-on-{name}), var(--v-high-emphasis-opacity))", f"rgb(var(--v-theme-{name}))")
        for it, name in (("body", "background"), (SURFACES, "surface"))
    )
    fills = (painted(f".bg-{it}", _used(f"on-{it}"), _used(it)) for it in own)
    texts = (f".text-{it} {{ color: {_used(it)} }}" for it in own)
    usual = value_at(options, "defaults")
    keeps_variant = is_absent(usual) or (usual.kind in OBJECTS and is_absent(value_at(usual, "VBtn", "variant")))
    buttons = [rule for it in own for rule in _buttons(it, keeps_variant and "blueprint" not in options.code)]
    return sheet_of(variables, *grounds, *fills, *texts, described(PLAIN), *buttons)


def _buttons(colour: str, is_elevated_by_default: bool) -> list[str]:
    filled = ("flat", "elevated") if is_elevated_by_default else ("flat",)
    return [
        *(described(f".v-btn--variant-{it}.a11y-{colour}", _used(f"on-{colour}"), _used(colour)) for it in filled),
        *(
            described(f".v-btn--variant-{it}.a11y-{colour}", _used(colour), "transparent")
            for it in ("text", "outlined")
        ),
    ]


def _used(name: str) -> str:
    return f"rgb(var(--v-theme-{name})) !important"


def _ink_on(colour: tuple[int, ...]) -> tuple[int, ...] | None:
    brightness = sum(weight * it**2.4 for weight, it in zip((0.2126, 0.7152, 0.0722), colour, strict=True)) ** (1 / 2.4)
    return (255, 255, 255) if brightness < SURELY_WHITE else (0, 0, 0) if brightness > SURELY_BLACK else None
