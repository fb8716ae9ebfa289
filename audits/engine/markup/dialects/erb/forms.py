"""What the form helpers of Rails write. A builder, such as `f`, stands for the start of its fields' ids."""

import re
from collections.abc import Callable
from functools import partial

from audits.engine.markup.dialects.django.code import entries, literal, quoted
from audits.engine.markup.dialects.django.elements import content, element, options
from audits.engine.markup.dialects.django.expressions import HelperCall, Helpers
from audits.engine.markup.dialects.django.truth import is_nothing
from audits.engine.markup.pieces import Generated, Piece, Value

TYPES = {
    f"{it}_field": it
    for it in [
        "text",
        "password",
        "email",
        "url",
        "search",
        "number",
        "range",
        "date",
        "time",
        "month",
        "week",
        "color",
        "file",
        "hidden",
    ]
}
TYPES |= {"phone_field": "tel", "telephone_field": "tel", "datetime_field": "datetime-local"}
TYPES |= {"check_box": "checkbox", "checkbox": "checkbox", "radio_button": "radio"}
TAGS = {"text_area": "textarea", "textarea": "textarea", "select": "select", "collection_select": "select"}
# How many arguments come before the attributes: for a builder's method, and for the helper that ends in `_tag`.
BEFORE_OPTIONS = {"select": (3, 2), "collection_select": (5, 5), "radio_button": (2, 3), "label": (2, 2)}
BEFORE_OPTIONS |= {"check_box": (1, 3), "checkbox": (1, 3), "submit": (1, 1), "button": (1, 1), "file_field": (1, 1)}
BUILDER_METHODS = {*TYPES, *TAGS, "label", "submit", "button"}


def prefix_of(helper: str, given: list[str]) -> str | None:
    """The code for what a form's builder puts before each id. None where its model decides."""
    named = entries(given[-1]) or {} if given else {}
    if helper != "form_with" or named.keys() & {"model", "namespace", "**"}:
        return None
    scope = literal(named.get("scope", "''"))
    return None if scope is None else quoted(scope and f"{scope}_")


def last_options(call: HelperCall, place: int) -> tuple[list[str], dict[str, str]]:
    """The plain arguments, and the attributes. Those stand at `place`, or else in a dictionary at the end."""
    plain = list(call.arguments)
    if len(plain) > place:
        return plain[:place], options(plain[place])
    while plain and entries(plain[-1]) is not None:
        plain.pop()
    return plain, options(call.arguments[-1]) if len(plain) < len(call.arguments) else {}


def _id(prefix: str, name: str, value: str | None = None) -> str:
    codes = [name, *(["'_'", quoted(value) if value in ("true", "false") else value] if value else [])]
    known = (
        it if (text := literal(it)) is None else quoted(re.sub(r"[^\w:.-]", "_", text.replace("]", ""))) for it in codes
    )
    return " ~ ".join(f"({it})" for it in (prefix, *known) if it != "''") or "''"


def _field(kind: str, call: HelperCall, prefix: str, plain: list[str], given: dict[str, str]) -> list[Piece]:
    name, *rest = plain or ["field"]
    own = {"id": _id(prefix, name, rest[0] if kind == "radio_button" and rest else None), "name": name}
    if kind in TYPES:
        return element(call.printer, "input", {"type": quoted(TYPES[kind]), **own} | given)
    span = call.printer.span
    listed: list[Piece] = [Generated("<option>", span), Value(f"options of {name}", span), Generated("</option>", span)]
    return element(call.printer, TAGS[kind], own | given, listed if TAGS[kind] == "select" else [])


def _label(call: HelperCall, prefix: str, plain: list[str], given: dict[str, str]) -> list[Piece]:
    name, words, *_ = [*plain, "None", "None"]
    target = "None" if is_nothing(name) else _id(prefix, name, _in_lower_case(given.pop("value", "")) or None)
    shown = content(call, f"label_of({name})|striptags" if is_nothing(words) else words)
    return element(call.printer, "label", {"for": target} | given, shown)


def _submit(call: HelperCall, _prefix: str, plain: list[str], given: dict[str, str]) -> list[Piece]:
    words = plain[0] if plain and not is_nothing(plain[0]) else "'Save changes'"
    return element(call.printer, "input", {"type": "'submit'", "value": words} | given)


def _button(call: HelperCall, _prefix: str, plain: list[str], given: dict[str, str]) -> list[Piece]:
    words = content(call, plain[0] if plain and not is_nothing(plain[0]) else "'Save changes'")
    return element(call.printer, "button", {"type": "'submit'"} | given, words)


Control = Callable[[HelperCall, str, list[str], dict[str, str]], list[Piece]]


def _called(name: str, has_builder: bool, call: HelperCall) -> list[Piece]:
    of_builder, of_tag = BEFORE_OPTIONS.get(name, (1, 2))
    plain, given = last_options(call, of_builder + 1 if has_builder else of_tag)
    prefix, plain = (call.given(0), plain[1:]) if has_builder else ("''", plain)
    if has_builder and name == "radio_button":
        plain[1:] = map(_in_lower_case, plain[1:])
    return CONTROLS[name](call, prefix, plain, given)


def _in_lower_case(code: str) -> str:
    """A builder does this to the value in an id. The helpers that end in `_tag` do not."""
    return code if literal(code) is None else code.lower()


def _form(call: HelperCall) -> list[Piece] | None:
    named = entries(call.arguments[-1]) or {} if call.arguments else {}
    own = {name: code for name, code in named.items() if name in ("id", "class")} | options(named.get("html", "None"))
    return None if call.body is None else element(call.printer, "form", own, call.body)


CONTROLS: dict[str, Control] = {kind: partial(_field, kind) for kind in (*TYPES, *TAGS)}
CONTROLS |= {"label": _label, "submit": _submit, "button": _button}
FORM_HELPERS: Helpers = {
    **{f"builder_{name}": partial(_called, name, True) for name in CONTROLS},
    **{f"{name}_tag": partial(_called, name, False) for name in CONTROLS},
    **dict.fromkeys(("form_with", "form_for", "form_tag"), _form),
}
