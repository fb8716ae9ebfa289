"""What Django's forms and WTForms render. The widget is chosen in Python, so a field's attributes stay open."""

import re

from audits.engine.markup.dialects.django.code import call, filters
from audits.engine.markup.pieces import Generated, Piece, Value
from audits.engine.markup.vocabulary import words
from audits.engine.source import Span

FIELD = re.compile(r"(?:[\w′]++\.)*(?:form|\w+_form|\w+Form)\.(?P<name>\w+)")
NOT_A_FIELD = re.compile(
    r"as_\w+|\w*errors|media|instance|initial|prefix|data|fields|\w+_fields|helper|render|is_\w+|\w*form(?:set)?s?"
    r"|id|pk|action|method|label|\w*(?:submit|save|cancel|delete|button|captcha)\w*",
    re.IGNORECASE,
)
HIDDEN = re.compile(r"(?:.*\.)?(?:csrf_token|csrf_input|hidden_tag|management_form|as_hidden)|.*form\.next")
ID_PROPERTIES = words("id_for_label auto_id")
# These filters of django-widget-tweaks return the field, with other attributes.
TWEAKS = words("add_class attr append_attr set_data add_error_class add_error_attr add_required_class remove_attr safe")


def form_part(code: str, span: Span, is_jinja: bool) -> list[Piece] | None:
    """The markup for a field, its label or its id. None if the code is none of these."""
    subject, applied = filters(code)
    if any(it.name not in TWEAKS for it in applied):
        return None
    called = call(subject)
    path, given = (called[0], called[1].named) if called else (subject, {})
    owner, _, last = path.rpartition(".")
    if HIDDEN.fullmatch(path) and "." in path:
        return []
    if last in ID_PROPERTIES or (last == "id" and is_jinja and _is_field(owner)):
        return [_id_of(owner, span, is_django=last != "id")]
    is_wtforms_label = last == "label" and is_jinja and (_is_field(owner) or owner.endswith("field"))
    if last == "label_tag" or is_wtforms_label:
        target = Value(given["for"], span) if "for" in given else _id_of(owner, span, is_django=last != "label")
        text = Value(f"{owner}.label.text", span)
        if is_wtforms_label and not _is_field(owner):
            return [Value(code, span, may_be_markup=True)]
        return [Generated('<label for="', span), target, Generated('">', span), text, Generated("</label>", span)]
    if _is_field(path):
        sets_id = "id" in given or any(it.argument[1:].startswith("id:") for it in applied)
        return [Value(code, span, may_be_markup=True)] if sets_id else _field(path, span, is_django=not is_jinja)
    return None


def _is_field(path: str) -> bool:
    field = FIELD.fullmatch(path)
    return field is not None and not NOT_A_FIELD.fullmatch(field["name"])


def _field(path: str, span: Span, is_django: bool) -> list[Piece]:
    attributes = Value(f"{path}.attrs", span)
    opening = Generated('<input id="', span)
    return [opening, _id_of(path, span, is_django), Generated('" ', span), attributes, Generated(">", span)]


def _id_of(path: str, span: Span, is_django: bool) -> Piece:
    """The page's main form has the default ids. Any other is likely to have a prefix."""
    form, _, name = path.rpartition(".")
    if form != "form" or not name.isidentifier():
        return Value(f"{path}.id", span)
    return Generated(f"id_{name}" if is_django else name, span)
