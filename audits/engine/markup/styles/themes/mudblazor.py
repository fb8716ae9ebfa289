"""The light palette of a MudTheme, and a stand-in for the colours and focus rings of MudBlazor's sheet."""

import posixpath
import re

from audits.engine.markup.styles.themes.sheet import (
    COLOUR,
    GREYS,
    PLAIN,
    SURFACES,
    UNKNOWN_COLOUR,
    described,
    painted,
    sheet_of,
)
from audits.engine.workspace import ProjectFiles, Workspace, nearest

SHEET = "_content/MudBlazor/MudBlazor.min.css"
PALETTE = re.compile(r"\b(?:Palette(?:Light)?|\w*[lL]ightPalette)\s*=\s*new\b(?!\s*PaletteDark)[\w\s()]*\{([^{}]*)\}")
ALWAYS_DARK = re.compile(r'\bIsDarkMode="@?\(?true')
LITERAL = r'(?:new\s*\w*\()?"([^"]*)"\)?'
HUES = {"Red": "#f44336", "Pink": "#e91e63", "Purple": "#9c27b0", "DeepPurple": "#673ab7", "Indigo": "#3f51b5"}
HUES |= {"Blue": "#2196f3", "LightBlue": "#03a9f4", "Cyan": "#00bcd4", "Teal": "#009688", "Green": "#4caf50"}
HUES |= {"LightGreen": "#8bc34a", "Lime": "#cddc39", "Yellow": "#ffeb3b", "Amber": "#ffc107", "Orange": "#ff9800"}
HUES |= {"DeepOrange": "#ff5722", "Brown": "#795548", "BlueGray": "#607d8b", "BlueGrey": "#607d8b"}
SHADES = [*(f"Lighten{it}" for it in range(5, 0, -1)), "Default", *(f"Darken{it}" for it in range(1, 5))]
NAMED = {f"Colors.{grey}.{shade}": it for grey in ("Gray", "Grey") for shade, it in zip(SHADES, GREYS, strict=True)}
NAMED |= {f"Colors.{hue}.Default": it for hue, it in HUES.items()}
NAMED |= {"Colors.Shades.White": "#fff", "Colors.Shades.Black": "#000"}
ACCENTS = {"primary": "#594ae2", "secondary": "#ff4081", "tertiary": "#1ec8a5", "info": "#2196f3", "dark": "#424242"}
ACCENTS |= {"success": "#00c853", "warning": "#ff9800", "error": "#f44336"}
TEXTS = {"text-primary": "#424242", "text-secondary": "rgba(0,0,0,.54)", "text-disabled": "rgba(0,0,0,.38)"}
DEFAULTS = {"background": "#fff", "surface": "#fff", "background-gray": "#f5f5f5", **ACCENTS, **TEXTS}
DEFAULTS |= {"appbar-background": "#594ae2", "drawer-background": "#fff", "drawer-text": "#424242"}
DEFAULTS |= {f"{it}-text": "#fff" for it in (*ACCENTS, "appbar")}
RESET = """a { color: var(--mud-palette-text-primary); text-decoration: none } a:focus-visible { outline: none }
    button { color: inherit; background-color: transparent; border: 0; outline: 0 }
    .mud-link-underline-always { text-decoration: underline }"""


def mudblazor_theme(project: ProjectFiles, folder: str) -> str:
    """Empty if only running the app would tell its background."""
    path = nearest(posixpath.join(folder, "_"), project.look_up(with_themes))
    source = project.source(path) if path else None
    palette = PALETTE.search(source.text) if source else None
    if source and (not palette or ALWAYS_DARK.search(source.text)):
        return ""
    written = dict(DEFAULTS)
    for setting in re.split(r",(?![^()]*\))", re.sub(r"//.*", "", palette[1])) if palette else ():
        name, _, value = (it.strip() for it in setting.partition("="))
        name = re.sub(r"\B(?=[A-Z])", "-", name.replace("ContrastText", "Text").replace("Grey", "Gray")).lower()
        written[name] = _colour_of(value, path or "", project)
    colours = {f"mud-palette-{name}": it for name, it in written.items() if COLOUR.fullmatch(it)}
    if not {"mud-palette-background", "mud-palette-surface"} <= colours.keys():
        return ""
    grounds = ("body", "background"), (SURFACES, "surface")
    themed = sheet_of(colours, RESET, *(painted(it, _used("text-primary"), _used(name)) for it, name in grounds))
    return "".join([themed, *_components(), *_utilities()])


def with_themes(workspace: Workspace, _subject: str) -> list[str]:
    """The files that make a theme. Where some have a light palette, or rule it out, only those."""
    project, paths = (
        ProjectFiles(workspace),
        sorted([*workspace.files_ending(".cs"), *workspace.files_ending(".razor")]),
    )
    found = {it: data.decode(errors="replace") for it in paths if b"MudTheme" in (data := project.read(it) or b"")}
    with_palette = [path for path, text in found.items() if PALETTE.search(text)]
    return (
        [path for path, text in found.items() if ALWAYS_DARK.search(text)]
        or [it for it in with_palette if "dark" not in posixpath.basename(it).lower()]
        or with_palette
        or [path for path, text in found.items() if "Palette" in text]
    )


def _colour_of(code: str, path: str, project: ProjectFiles) -> str:
    """A literal, one of the library's colours, or a constant such as `Brand.Light.Primary` that holds either."""
    if re.fullmatch(r"[\w.]+", code) and code not in NAMED:
        *classes, name = code.split(".")
        source = project.source((classes and nearest(path, project.files_ending(f"/{classes[0]}.cs"))) or path)
        within = "".join(rf"\bclass\s+{it}\b.*?" for it in classes)
        declared = rf"(?:const|readonly|static)\s+(?:string|MudColor)\s+{name}\s*=>?\s*([^;]*);"
        constant = re.search(within + declared, source.text, re.DOTALL) if source else None
        code = constant[1].strip() if constant else ""
    literal = re.fullmatch(LITERAL, code)
    return literal[1] if literal else NAMED.get(code, "")


def _components() -> list[str]:
    rules = [described(PLAIN), described(".mud-typography"), described(".mud-link")]
    # A theme sets the sizes, so all that may be large counts as large.
    rules += [f".mud-typography-h{level} {{ font-size: 24px }}" for level in range(1, 7)]
    rules += [described(f".mud-{it}", _used(f"{it}-text"), _used(f"{it}-background")) for it in ("appbar", "drawer")]
    for name, ink in {
        "default": _used("text-primary"),
        "inherit": "inherit",
        **{it: _used(it) for it in ACCENTS},
    }.items():
        rules += [described(f".mud-button-{variant}-{name}", ink) for variant in ("text", "outlined")]
    return rules + [described(f".mud-button-filled-{it}", _used(f"{it}-text"), _used(it)) for it in ACCENTS]


def _utilities() -> list[str]:
    hues = [re.sub(r"\B(?=[A-Z])", "-", it).lower() for it in (*HUES, "Gray", "Grey")]
    own = {it: it for it in ("white", "black")} | dict.fromkeys(hues, UNKNOWN_COLOUR)
    colours = {f"mud-{it}": _used(it) for it in (*ACCENTS, "background", "background-gray")} | own
    return [
        *(f".mud-{it} {{ color: {_used(it)} }}" for it in TEXTS),
        *(f".{name} {{ background-color: {it} !important }}" for name, it in colours.items()),
        *(f".{name}-text {{ color: {it} !important }}" for name, it in colours.items()),
        *(
            painted(f".mud-theme-{it}", f"{_used(f'{it}-text')} !important", f"{_used(it)} !important")
            for it in ACCENTS
        ),
        f".mud-surface-text {{ color: {_used('surface')} !important }}",
        ".mud-transparent, .mud-theme-transparent { background-color: transparent !important }",
    ]


def _used(name: str) -> str:
    return f"var(--mud-palette-{name})"
