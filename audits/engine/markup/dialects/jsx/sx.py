"""MUI's `sx` prop and its `styled()`, as far as they bear on colours."""

import re

from audits.engine.markup.components.marks import COLOURS_INLINE
from audits.engine.markup.dialects.javascript.evaluation import OBJECTS, key_text, record_of, resolve, truth_of
from audits.engine.markup.dialects.javascript.statements import returns_of
from audits.engine.markup.dialects.javascript.syntax import FUNCTIONS, Node
from audits.engine.markup.dialects.javascript.synthetic import Record, constant, joined, unknown_named

KEPT = ("color", "bgcolor", "backgroundColor", "fontSize", "typography")
INLINE = {"color": "color", "backgroundColor": "background-color"}
SETS_COLOURS = re.compile(r"\b(?:color|bgcolor|background\w*|opacity|filter)\b")
FROM_PALETTE = re.compile(r"(?:\w+\.)*palette\.(\w+)(?:\.(\w+)|\[['\"]?(\w+)['\"]?\])")
PASSED_IN = re.compile(r"[^{]*\bsx\b[^{]*")


def with_sx_spelt_out(props: Record) -> Record:
    """`sx={{color: x}}` as `sx.color={x}`. It stays whole if it may set a colour in any other way."""
    spelt = props.without(())
    for name in [it for it in props.entries if it.rpartition(".")[2] == "sx"]:
        styles = _styles_in(props.entries[name])
        if styles is not None and not any(_may_recolour(*it) for it in styles.items() if it[0] not in KEPT):
            del spelt.entries[name]
            spelt.entries |= {f"{name}.{key}": _with_palette(it) for key, it in styles.items() if key in KEPT}
    return spelt


def with_styled_colours(props: Record, call: Node) -> Record:
    """For the props of a use of `styled(…)(styles)`: its colours as a `style`."""
    if len(call.arguments) != 1 or "style" in props.entries:
        return props
    styles = _styles_in(call.arguments[0])
    inline = {key: key_text(_with_palette(it)) for key, it in (styles or {}).items() if key in INLINE}
    is_known = None not in inline.values() and {"className", "sx", "color"}.isdisjoint(props.entries)
    if styles is None or not is_known or any(_may_recolour(*it) for it in styles.items() if it[0] not in INLINE):
        unknown = joined(["background:", unknown_named("background", call)], call)
        return props.updated(Record(call, {"style": unknown})) if "background" in call.code else props
    # A theme sets the sizes, so all that may be large counts as large.
    written = [*(f"{INLINE[key]}:{it}" for key, it in inline.items()), *["font-size:24px"] * ("fontSize" in styles)]
    return props.updated(Record(call, {COLOURS_INLINE: constant("", call), "style": constant(";".join(written), call)}))


def _with_palette(written: Node) -> Node:
    """`(theme) => theme.palette.text.secondary` as the custom property that holds it."""
    value = resolve(written)
    if value.kind in FUNCTIONS and len(results := list(returns_of(value))) == 1 and results[0].value:
        value = results[0].value.bare
    found = FROM_PALETTE.fullmatch(value.code)
    return constant(f"var(--mui-palette-{found[1]}-{found[2] or found[3]})", written) if found else written


def _styles_in(written: Node) -> dict[str, Node] | None:
    """What a caller would add is left out: each use is judged with it."""
    value = resolve(written)
    styles: dict[str, Node] = {}
    if value.kind in OBJECTS:
        styles, parts = dict(record_of(value).entries), record_of(value).spreads
    elif value.kind in ("array", "spread_element"):
        parts = value.parts
    elif value.kind in FUNCTIONS and len(results := list(returns_of(value))) == 1 and results[0].value:
        parts = [results[0].value]
    else:
        is_from_caller = PASSED_IN.fullmatch(value.code) and not (value.frame and value.frame.call)
        return {} if is_from_caller or truth_of(value) is False else None
    for part in map(_styles_in, parts):
        if part is None:
            return None
        styles |= part
    return styles


def _may_recolour(key: str, value: Node) -> bool:
    is_for_a_state = key.startswith("&:") and not key.endswith(("before", "after"))
    return not is_for_a_state and SETS_COLOURS.search(f"{key} {resolve(value).code}") is not None
