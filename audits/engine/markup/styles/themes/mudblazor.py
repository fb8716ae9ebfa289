"""The light palette of a MudTheme: its custom properties, and the classes that use them."""

import posixpath
import re

from audits.engine.markup.styles.themes.sheet import COLOUR, GREYS, SURFACES, painted, sheet_of
from audits.engine.workspace import ProjectFiles, Workspace, nearest

PALETTE = re.compile(r"\b(?:Palette(?:Light)?|\w*[lL]ightPalette)\s*=\s*new\b[\w\s()]*\{([^{}]*)\}")
SHADES = [*(f"Lighten{it}" for it in range(5, 0, -1)), "Default", *(f"Darken{it}" for it in range(1, 5))]
NAMED = {f"Colors.{grey}.{shade}": it for grey in ("Gray", "Grey") for shade, it in zip(SHADES, GREYS, strict=True)}
NAMED |= {"Colors.Shades.White": "#fff", "Colors.Shades.Black": "#000"}
ACCENTS = {"primary": "#594ae2", "secondary": "#ff4081", "tertiary": "#1ec8a5", "info": "#2196f3", "dark": "#424242"}
ACCENTS |= {"success": "#00c853", "warning": "#ff9800", "error": "#f44336"}
TEXTS = {"text-primary": "#424242", "text-secondary": "rgba(0,0,0,.54)", "text-disabled": "rgba(0,0,0,.38)"}


def mudblazor_theme(project: ProjectFiles, folder: str) -> str:
    """Empty if only running the app would tell its background."""
    path = nearest(posixpath.join(folder, "_"), project.look_up(with_themes))
    source = project.source(path) if path else None
    palette = PALETTE.search(source.text) if source else None
    if source and not palette:
        return ""
    written = {"background": "#fff", "surface": "#fff", **ACCENTS, **TEXTS}
    for setting in re.split(r",(?![^()]*\))", re.sub(r"//.*", "", palette[1])) if palette else ():
        name, _, value = (it.strip() for it in setting.partition("="))
        literal = re.fullmatch(r'(?:new\s*\w*\()?"([^"]*)"\)?', value)
        written[re.sub(r"\B(?=[A-Z])", "-", name).lower()] = literal[1] if literal else NAMED.get(value, "")
    colours = {f"mud-palette-{name}": it for name, it in written.items() if COLOUR.fullmatch(it)}
    if not {"mud-palette-background", "mud-palette-surface"} <= colours.keys():
        return ""
    return sheet_of(
        colours,
        painted("body", _used("text-primary"), _used("background")),
        painted(SURFACES, _used("text-primary"), _used("surface")),
        *(f".mud-{it} {{ color: {_used(it)} }}" for it in TEXTS),
        *(f".mud-{it}-text {{ color: {_used(it)} !important }}" for it in ACCENTS),
    )


def with_themes(workspace: Workspace, _subject: str) -> list[str]:
    """The files that make a theme. Where some have a light palette, only those."""
    project, paths = (
        ProjectFiles(workspace),
        sorted([*workspace.files_ending(".cs"), *workspace.files_ending(".razor")]),
    )
    found = {it: data.decode(errors="replace") for it in paths if b"Palette" in (data := project.read(it) or b"")}
    found = {path: text for path, text in found.items() if "MudTheme" in text}
    return [path for path, text in found.items() if PALETTE.search(text)] or list(found)


def _used(name: str) -> str:
    return f"var(--mud-palette-{name})"
