"""What the sheets of all themes have in common."""

import re

from audits.engine.markup.components.marks import DESCRIBED, STYLED, SURFACE

COLOUR = re.compile(r"#[\da-f]{3,8}|(?:rgb|hsl)a?\([\d\s.,%/]+\)|white|black", re.IGNORECASE)
HEX = re.compile(r"#(?:[\da-f]{3}){1,2}", re.IGNORECASE)
SURFACES = f"[{STYLED}={SURFACE}]"
PLAIN = ".a11y-plain"  # a component that has no colours of its own
GREYS = ["#fafafa", "#f5f5f5", "#eeeeee", "#e0e0e0", "#bdbdbd", "#9e9e9e", "#757575", "#616161", "#424242", "#212121"]
UNKNOWN_COLOUR = "var(--a11y-unknown)"  # nothing defines it


def channels_of(colour: str) -> tuple[int, ...]:
    digits = colour[1:]
    return tuple(bytes.fromhex(digits if len(digits) == 6 else "".join(2 * it for it in digits)))


def painted(selector: str, colour: str, background: str) -> str:
    return f"{selector} {{ color: {colour}; background-color: {background} }}"


def sheet_of(variables: dict[str, str], *rules: str) -> str:
    """In a layer, so that the app's own rules win."""
    declarations = "".join(f"--{name}: {value};" for name, value in variables.items())
    registered = f'@property {DESCRIBED} {{ syntax: "*"; inherits: false }}'
    return f"{registered} @layer a11y-theme {{ :root {{ {declarations} }} {' '.join(rules)} }}"


def described(selector: str, colour: str = "", background: str = "", needs: str = "yes") -> str:
    """A component's colours. They count as known only where each custom property that they name is defined."""
    declared = {"color": colour, "background-color": background}
    values = " ".join([needs, colour, background]).replace("!important", "")
    return f"{selector} {{ {DESCRIBED}: {values}; {''.join(f'{name}: {it};' for name, it in declared.items() if it)} }}"
