"""What the functions of Symfony and Drupal write."""

from audits.engine.markup.dialects.django.code import entries, literal
from audits.engine.markup.dialects.django.elements import content, element, first_argument, nothing, options, text
from audits.engine.markup.dialects.django.expressions import HelperCall, Helpers
from audits.engine.markup.dialects.django.truth import is_nothing
from audits.engine.markup.pieces import Generated, Piece


def _label(call: HelperCall) -> list[Piece]:
    field, given = call.given(0), call.given(1)
    words = content(call, f"{field}.vars.label" if is_nothing(given) else f"{given}|translated")
    return element(call.printer, "label", {"for": f"{field}.vars.id"}, words)


def _widget(call: HelperCall) -> list[Piece] | None:
    """The form's class chooses the widget, so the field's attributes stay open. A whole form brings its labels."""
    field, given = call.given(0), entries(call.given(1)) or {}
    if "." not in field:
        return None
    own = {"id": given.get("id", f"{field}.vars.id"), "**": f"{field}.vars.attr"}
    return element(call.printer, "input", own | options(given.get("attr", "None")))


def _translated(call: HelperCall) -> list[Piece]:
    """Drupal translates words, and Symfony keys, which say nothing of the text."""
    is_words = " " in (literal(call.given(0)) or "") and len(call.arguments) == 1
    return first_argument(call) if is_words else text(call)


HELPERS: Helpers = {
    "form_start": lambda call: [Generated("<form>", call.printer.span)],
    "form_end": lambda call: [
        *call.printer.print(f"form_rest({call.given(0)})"),
        Generated("</form>", call.printer.span),
    ],
    "form_label": _label,
    "form_widget": _widget,
    "field_id": lambda call: content(call, f"{call.given(0)}.vars.id"),
    "link": lambda call: element(
        call.printer, "a", {"href": call.given(1)} | options(call.given(2)), content(call, call.given(0))
    ),
    "|translated": _translated,
    "attach_library": nothing,
    **dict.fromkeys(("path", "t", "field_name", "field_value", "field_label", "csrf_token"), text),
}
