"""Reads the palette of an app's MUI theme from its source, as the custom properties that MUI would write."""

import posixpath
import re
from collections.abc import Iterator

from audits.engine.markup.dialects.javascript.evaluation import OBJECTS, key_text, record_of, resolve
from audits.engine.markup.dialects.javascript.modules import Modules
from audits.engine.markup.dialects.javascript.syntax import Node, is_test
from audits.engine.markup.dialects.javascript.synthetic import absent
from audits.engine.workspace import ProjectFiles, Workspace

MAKES_THEME = re.compile(r"@mui/[\w/]+:(?:create|extend|experimental_extend)Theme")
ABOUT_THEME = re.compile(rb"(?:create|extend)Theme\b|<(?:\w*ThemeProvider|CssBaseline)\b")
ASKS_FOR_TONE = re.compile(r"dark|light", re.IGNORECASE)
COLOUR = re.compile(r"#[\da-f]{3,8}|(?:rgb|hsl)a?\([\d\s.,%/]+\)|white|black", re.IGNORECASE)
PAINTS = re.compile(r"\b(?:color|background(?:Color)?)\s*:")
MAX_STEPS = 20
GREYS = "fafafa f5f5f5 eeeeee e0e0e0 bdbdbd 9e9e9e 757575 616161 424242 212121"
DEFAULTS = {
    "text": {"primary": "rgba(0,0,0,.87)", "secondary": "rgba(0,0,0,.6)", "disabled": "rgba(0,0,0,.38)"},
    "background": {"default": "#fff", "paper": "#fff"},
    "common": {"black": "#000", "white": "#fff"},
    "grey": {str(shade * 100 or 50): f"#{it}" for shade, it in enumerate(GREYS.split())},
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


def theme_sheet(project: ProjectFiles, folder: str) -> str | None:
    """None if only running the app would tell its background."""
    modules = Modules(project)
    loaded = list(filter(None, map(modules.load, project.look_up(about_theme, folder))))
    themes = [it.arguments[0] for module in loaded for it in _theme_calls(module) if it.arguments]
    code = "".join(it.code for it in loaded)
    if not themes and "ThemeProvider" in code:
        return None
    found = ((it, palette) for it in themes if not _is_absent(palette := _palette_of(it)))
    theme, palette = next(found, (themes[0] if themes else None, None))
    colours = dict(_colours(palette))
    if not {"background-default", "background-paper"} <= colours.keys():
        return None
    surfaces = (_at(theme, "components", it) for it in ("MuiPaper", "MuiCard", "MuiDialog")) if theme else ()
    if not any(PAINTS.search(it.code) for it in surfaces):
        colours["surface"] = colours["background-paper"]
    page = "color: var(--mui-palette-text-primary); background-color: var(--mui-palette-background-default)"
    variables = "".join(f"--mui-palette-{name}: {value};" for name, value in colours.items())
    return f":root {{{variables}}}" + f"body {{{page}}}" * ("<CssBaseline" in code)


def about_theme(workspace: Workspace, folder: str) -> list[str]:
    """The modules that make or apply a theme, those of a dark one last."""
    project, prefix = ProjectFiles(workspace), posixpath.join(folder, "")
    paths = (it for ending in (".ts", ".tsx", ".js", ".jsx") for it in workspace.files_ending(ending))
    found = [it for it in paths if it.startswith(prefix) and not is_test(it)]
    found = [it for it in found if ABOUT_THEME.search(project.read(it) or b"")]
    return sorted(found, key=lambda it: ("dark" in it.lower(), it))


def _theme_calls(module: Node) -> Iterator[Node]:
    calls = (it for it in module.walk() if it.kind == "call_expression" and "Theme" in it["function"].code)
    return (it for it in calls if MAKES_THEME.fullmatch(resolve(it["function"]).code))


def _palette_of(theme: Node) -> Node:
    palette = _at(theme, "colorSchemes", "light", "palette")
    return palette if palette.kind in OBJECTS else _at(theme, "palette")


def _colours(palette: Node | None) -> Iterator[tuple[str, str]]:
    """One that cannot be worked out is left out, and so stays unknown."""
    is_dark = palette is not None and key_text(_at(palette, "mode")) == "dark"
    for group in DEFAULTS:
        given = _at(palette, group) if palette else None
        defaults = (IN_THE_DARK if is_dark else DEFAULTS).get(group, {})
        own = record_of(given).entries if given and given.kind in OBJECTS else {}
        for name in filter(str.isalnum, {**defaults, **own}):
            value = _at(given, name) if given else None
            text = defaults.get(name) if value is None or _is_absent(value) else key_text(value)
            if text and COLOUR.fullmatch(text):
                yield f"{group}-{name}", text


def _is_absent(value: Node) -> bool:
    return value.kind == "undefined"


def _at(value: Node, *keys: str, steps: int = MAX_STEPS) -> Node:
    """Where a key cannot be followed, the unknown value on the way."""
    value = _plain(value, steps)
    if not keys or value.kind not in OBJECTS:
        return value
    record = record_of(value)
    if keys[0] in record.entries:
        return _at(record.entries[keys[0]], *keys[1:], steps=steps - 1)
    spread = (_at(it, *keys, steps=steps - 1) for it in reversed(record.spreads) if steps > 0)
    return next((it for it in spread if not _is_absent(it)), absent(value))


def _plain(value: Node, steps: int) -> Node:
    """Also takes the light side of a choice, and sees through a package's helper that adds to a table of colours."""
    value = resolve(value, through_calls=True)
    if steps <= 0:
        return value
    if value.kind == "ternary_expression" and (tone := ASKS_FOR_TONE.search(value["condition"].code)):
        is_light = (tone[0].lower() == "light") != ("!" in value["condition"].code)
        return _plain(value["consequence" if is_light else "alternative"], steps - 1)
    if value.kind in ("member_expression", "subscript_expression"):
        key = value["property"].code if value.kind == "member_expression" else key_text(value["index"])
        owner = _plain(value["object"], steps - 1)
        return _at(owner, key, steps=steps - 1) if key and owner.kind in OBJECTS else value
    if value.kind == "call_expression" and len(value.arguments) == 1 and resolve(value["function"]).kind == "package":
        table = _plain(value.arguments[0], steps - 1)
        return table if table.kind in OBJECTS and "Theme" not in value["function"].code else value
    return value
