"""The markup that a framework's helper writes."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import replace

from audits.engine.markup.dialects.django.code import entries
from audits.engine.markup.dialects.django.expressions import HelperCall, Printer
from audits.engine.markup.dialects.django.places import Place
from audits.engine.markup.dialects.django.truth import is_nothing
from audits.engine.markup.pieces import Generated, Piece, Value
from audits.engine.markup.vocabulary import VOID_ELEMENTS, words

ATTRIBUTE_NAME = re.compile(r"[\w@:.-]+")
SPELLS_BOOLEANS = ("aria-", "data-")
FALSE, TRUE = words("False false"), words("True true")


def element(printer: Printer, tag: str, attributes: Mapping[str, str], content: Sequence[Piece] = ()) -> list[Piece]:
    """`attributes` holds the code of each value."""
    opening = [Generated(f"<{tag}", printer.span), *attribute_list(printer, attributes), Generated(">", printer.span)]
    return opening if tag in VOID_ELEMENTS else [*opening, *content, Generated(f"</{tag}>", printer.span)]


def attribute_list(printer: Printer, attributes: Mapping[str, str]) -> list[Piece]:
    span, in_value = printer.span, replace(printer, place=Place.VALUE, is_safe=False)
    pieces: list[Piece] = []
    for name, code in attributes.items():
        if not ATTRIBUTE_NAME.fullmatch(name):
            pieces += [Generated(" ", span), Value(code, span), Generated(" ", span)]
        elif code in FALSE | TRUE and (name.startswith(SPELLS_BOOLEANS) or code in TRUE):
            pieces.append(Generated(f' {name}="{code.lower()}"', span))
        elif not (is_nothing(code) or code in FALSE):
            pieces += [Generated(f' {name}="', span), *in_value.print(code), Generated('"', span)]
    return pieces


def options(code: str) -> dict[str, str]:
    """A helper's attributes. `aria` and `data` may hold further ones, and a variable may hold any."""
    given = {} if is_nothing(code) or code == "[]" else entries(code)
    flat = {"**": code} if given is None else {}
    for name, value in (given or {}).items():
        if name not in ("aria", "data"):
            flat[name] = value
        elif (inner := entries(value)) is not None:
            flat |= {f"{name}-{key.replace('_', '-')}": it for key, it in inner.items()}
        elif name == "aria":
            flat["**"] = value
    return flat


def content(call: HelperCall, code: str) -> list[Piece]:
    """The helper's block, or else the text that it is given."""
    return replace(call.printer, is_safe=False).print(code) if call.body is None else call.body


def text(call: HelperCall) -> list[Piece]:
    """For a helper whose result is unknown, and is no markup."""
    return [Value(call.code, call.printer.span)]


def first_argument(call: HelperCall) -> list[Piece]:
    """For a helper that translates or escapes."""
    return content(call, call.given(0))


def nothing(_call: HelperCall) -> list[Piece]:
    return []
