"""What the filters and tags of Shopify and Jekyll write."""

from dataclasses import replace

from audits.engine.markup.dialects.django.elements import content, element, first_argument, options, text
from audits.engine.markup.dialects.django.expressions import HelperCall, Helpers
from audits.engine.markup.pieces import Piece, Value

IMAGE_OPTIONS = ("widths", "preload")  # which are no attributes


def _image(call: HelperCall) -> list[Piece]:
    """Without `alt`, Shopify writes the image's own."""
    given = {name: code for name, code in options(call.given(1)).items() if name not in IMAGE_OPTIONS}
    return element(call.printer, "img", {"src": call.given(0), "alt": f"alt_of({call.given(0)})"} | given)


def _link(call: HelperCall) -> list[Piece]:
    words = replace(call.printer, is_safe=True).print(call.given(0))
    return element(call.printer, "a", {"href": call.given(1)} | options(call.given(2)), words)


HELPERS: Helpers = {
    "form": lambda call: element(call.printer, "form", options(call.given(0)), call.body or []),
    "|image_tag": _image,
    "|link_to": _link,
    "|stylesheet_tag": lambda call: element(call.printer, "link", {"rel": "'stylesheet'", "href": call.given(0)}),
    "|asset_url": lambda call: call.printer.static(f"'assets/' ~ {call.given(0)}"),
    "|append": lambda call: [*content(call, call.given(0)), *content(call, call.given(1))],
    "|prepend": lambda call: [*content(call, call.given(1)), *content(call, call.given(0))],
    **dict.fromkeys(("|relative_url", "|absolute_url", "|url", "|strip", "|escape_once"), first_argument),
    **dict.fromkeys(("|t", "|money", "|money_with_currency", "|strip_html", "|handle", "|handleize"), text),
    **dict.fromkeys(
        ("|inline_asset_content", "|placeholder_svg_tag", "|video_tag", "|external_video_tag", "|media_tag"),
        lambda call: [Value(call.code, call.printer.span, may_be_markup=True)],
    ),
}
