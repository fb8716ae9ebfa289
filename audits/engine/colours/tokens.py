"""A project's design tokens: a flat JSON map, the W3C Design Tokens format, or CSS custom properties."""

import json
import re
from collections.abc import Iterator
from functools import lru_cache
from typing import Any, NamedTuple

from audits.engine.colours.css import parsed

MAX_TOKENS = 5000
CUSTOM_PROPERTY = re.compile(r"(--[\w-]+)\s*:\s*([^;{}]+)")
COMMENT = re.compile(r"/\*.*?\*/", re.DOTALL)
REFERENCE = re.compile(r"\{([^{}]+)}|var\(\s*(--[\w-]+)\s*\)")
# Design Tokens colour spaces that have their own CSS function.
NOTATIONS = {"hsl": "hsl({} {}% {}%)", "hwb": "hwb({} {}% {}%)"} | {
    space: space + "({} {} {})" for space in ("lab", "lch", "oklab", "oklch")
}


class Tokens(NamedTuple):
    colours: dict[str, str]
    threshold: float | None = None  # the project's minimum contrast ratio


@lru_cache(maxsize=16)
def read_tokens(text: str) -> Tokens:
    """Parses the colour tokens and ignores the rest. Raises ValueError with a message for the user."""
    text, threshold = text.lstrip("\ufeff \t\r\n"), None
    if text.startswith(("{", "[")):
        try:
            data = json.loads(text)
            values = dict(_leaves(data, ()))
        except (json.JSONDecodeError, RecursionError) as error:
            raise ValueError(f"The tokens are not valid JSON: {error}.") from error
        threshold = _threshold(values.pop("contrastThreshold", None))
    else:
        values = {name: value.strip() for name, value in CUSTOM_PROPERTY.findall(COMMENT.sub("", text))}
    if len(values) > MAX_TOKENS:
        raise ValueError(f"There are more than {MAX_TOKENS:,} tokens.")
    resolved = {name: _resolved(name, values) for name in values}
    colours = {name: value for name, value in resolved.items() if value and parsed(value)}
    if text and not colours and threshold is None:
        raise ValueError("No colour was found among the tokens. Give JSON, or CSS custom properties.")
    return Tokens(colours, threshold)


def _leaves(node: Any, path: tuple[str, ...]) -> Iterator[tuple[str, Any]]:
    if not isinstance(node, dict):
        yield ".".join(path), node
    elif "$value" in node or isinstance(node.get("value"), str):
        value = node.get("$value", node.get("value"))
        yield ".".join(path), _as_css(value) if isinstance(value, dict) else value
    else:
        for name, child in node.items():
            if not name.startswith("$") or name == "$root":
                yield from _leaves(child, (*path, name))


def _as_css(colour: dict[str, Any]) -> str | None:
    space, components = str(colour.get("colorSpace")), colour.get("components")
    if not isinstance(components, list) or len(components) != 3:
        return colour.get("hex")
    written = NOTATIONS.get(space, f"color({space} {{}} {{}} {{}})") if space.replace("-", "").isalnum() else ""
    found = parsed(written.format(*(0 if it == "none" else it for it in components)))
    alpha = colour.get("alpha")
    if found is None:
        return colour.get("hex")
    return found.clone().set("alpha", alpha if isinstance(alpha, int | float) else 1).to_string(hex=True)


def _resolved(name: str, values: dict[str, Any]) -> str | None:
    seen = {name}
    while isinstance(value := values.get(name), str):
        reference = REFERENCE.fullmatch(value.strip())
        if reference is None:
            return value.strip()
        name = reference[1] or reference[2]
        if name in seen:
            return None
        seen.add(name)
    return None


def _threshold(written: Any) -> float | None:
    if written is None:
        return None
    number = re.fullmatch(r"(\d+(?:\.\d+)?)(?:\s*:\s*1)?", str(written).strip())
    if number is None or not 1 <= float(number[1]) <= 21:
        raise ValueError(f"contrastThreshold must be a ratio from 1 to 21, not {written!r}.")
    return float(number[1])
