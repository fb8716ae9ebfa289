"""What the view helpers of Rails write."""

import re

from audits.engine.markup.dialects.django.code import literal, quoted
from audits.engine.markup.dialects.django.elements import (
    attribute_list,
    content,
    element,
    first_argument,
    nothing,
    options,
    text,
)
from audits.engine.markup.dialects.django.expressions import HelperCall, Helpers
from audits.engine.markup.dialects.django.truth import is_nothing
from audits.engine.markup.dialects.erb.forms import FORM_HELPERS, last_options
from audits.engine.markup.pieces import Piece
from audits.engine.markup.vocabulary import words

SILENT = words("csrf_meta_tags csp_meta_tag javascript_include_tag javascript_importmap_tags favicon_link_tag")
GIVES_TEXT = words("l pluralize truncate time_ago_in_words number_to_currency number_with_delimiter dom_id")


def _link(call: HelperCall) -> list[Piece]:
    """With a block, the address comes first."""
    plain, given = last_options(call, 2 - (call.body is not None))
    words, address, *_ = [*["None"] * (call.body is not None), *plain, "address", "address"]
    if len(plain) < len(call.arguments) == 2 - (call.body is not None):
        given = {}  # the dictionary is the route
    shown = content(call, address if is_nothing(words) else words)
    return element(call.printer, "a", {"href": address} | given, shown)


def _button(call: HelperCall) -> list[Piece]:
    _, given = last_options(call, 2 - (call.body is not None))
    button = element(call.printer, "button", {"type": "'submit'"} | given, first_argument(call))
    return element(call.printer, "form", {}, button)


def _tag(call: HelperCall) -> list[Piece] | None:
    plain, given = last_options(call, 2)
    if not re.fullmatch(r"[a-z][a-z0-9-]*", name := literal(call.given(0)) or ""):
        return None
    words, *_ = [*plain[1:], "None"]
    given |= options(words) if call.body is not None else {}  # attributes in a variable
    return element(call.printer, name, given, content(call, words))


def _stylesheets(call: HelperCall) -> list[Piece]:
    names = filter(None, map(literal, call.arguments))
    links = ({"rel": "'stylesheet'", "href": quoted(f"{it.removesuffix('.css')}.css")} for it in names)
    return [piece for link in links for piece in element(call.printer, "link", link)]


def _translated(call: HelperCall) -> list[Piece] | None:
    """A key that ends in `html` is not escaped."""
    return None if (literal(call.given(0)) or "").endswith("html") else text(call)


HELPERS: Helpers = {
    **FORM_HELPERS,
    **dict.fromkeys(SILENT, nothing),
    **dict.fromkeys(GIVES_TEXT, text),
    **dict.fromkeys(("t", "translate", "I18n.t"), _translated),
    "h": first_argument,
    "link_to": _link,
    "button_to": _button,
    "content_tag": _tag,
    "tag_attributes": lambda call: attribute_list(call.printer, options(call.given(0))),
    "image_tag": lambda call: element(call.printer, "img", {"src": call.given(0)} | options(call.given(1))),
    "stylesheet_link_tag": _stylesheets,
}
