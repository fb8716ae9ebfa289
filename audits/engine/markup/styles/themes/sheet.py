"""What the sheets of all themes have in common."""

import re

from audits.engine.markup.components.marks import STYLED, SURFACE

COLOUR = re.compile(r"#[\da-f]{3,8}|(?:rgb|hsl)a?\([\d\s.,%/]+\)|white|black", re.IGNORECASE)
SURFACES = f"[{STYLED}={SURFACE}]"
GREYS = ["#fafafa", "#f5f5f5", "#eeeeee", "#e0e0e0", "#bdbdbd", "#9e9e9e", "#757575", "#616161", "#424242", "#212121"]


def painted(selector: str, colour: str, background: str) -> str:
    return f"{selector} {{ color: {colour}; background-color: {background} }}"


def sheet_of(variables: dict[str, str], *rules: str) -> str:
    """In a layer, so that the app's own rules win."""
    declarations = "".join(f"--{name}: {value};" for name, value in variables.items())
    return f"@layer a11y-theme {{ :root {{ {declarations} }} {' '.join(rules)} }}"


# It has its colours in a sheet, whose rules for cards go by classes that only its code would write.
ELEMENT_PLUS = sheet_of({}, painted(SURFACES, "var(--el-text-color-primary)", "var(--el-bg-color-overlay)"))
