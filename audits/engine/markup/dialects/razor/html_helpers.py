"""The markup of MVC's `Html.…` helpers."""

import html
import re
from collections.abc import Callable
from dataclasses import dataclass

from audits.engine.markup.dialects.razor import csharp
from audits.engine.markup.dialects.razor.csharp import Call
from audits.engine.markup.dialects.razor.expressions import Output
from audits.engine.markup.dialects.razor.fields import field_id, field_name
from audits.engine.markup.pieces import Generated, Piece, Value
from audits.engine.markup.unknowns import unknown_text
from audits.engine.markup.vocabulary import words

# The element, its type, and where htmlAttributes comes at the earliest in the …For form.
CONTROLS = {
    "TextBox": ("input", "text", 1),
    "Editor": ("input", "text", 1),
    "Password": ("input", "password", 1),
    "CheckBox": ("input", "checkbox", 1),
    "RadioButton": ("input", "radio", 2),
    "Hidden": ("input", "hidden", 1),
    "TextArea": ("textarea", None, 1),
    "DropDownList": ("select", None, 2),
    "EnumDropDownList": ("select", None, 1),
    "ListBox": ("select", None, 2),
}
TEXTS = words("DisplayName DisplayText Value Encode AttributeEncode FormatValue DisplayNameForModel")
LINKS = words("ActionLink RouteLink")
FIXED = {"AntiForgeryToken": '<input type="hidden">', "ValidationSummary": "<div></div>", "EndForm": "</form>"}
FORM = re.compile(r"(?:var\s+\w+\s*=\s*)?(?:Html|Ajax)\.Begin(?:Route|Umbraco)?Form\b")
OBJECT = re.compile(r"new\b[^{]*\{.*\}", re.DOTALL)
NOT_ATTRIBUTES = re.compile(r'null$|true$|false$|\d|[$@]?"|.*(?:Resource|[lL]ocalizer)|[TSL][\[(]')

Attributes = dict[str | None, list[Piece]]  # None: any attributes


@dataclass(frozen=True)
class Model:
    """What the project says about the fields of a view."""

    prefix: str
    is_hidden: Callable[[str], bool]
    has_editor_templates: bool
    has_display_templates: bool


def render_helper(call: Call, output: Output, model: Model) -> list[Piece] | None:
    """None for a helper that is not built in, or whose markup the project may have replaced."""
    owner, _, method = call.callee.rpartition(".")
    kind = method.removesuffix("For")
    if owner not in ("Html", "Ajax", "html"):
        return None
    if method in FIXED:
        return [output.markup(FIXED[method])]
    if kind in TEXTS or (kind == "Display" and not model.has_display_templates):
        return [Value(f"{call.callee}({','.join(call.arguments)})", output.span)]
    if kind == "ValidationMessage":
        return [output.markup("<span></span>")]
    if kind in LINKS:
        return _link(call, output)
    if not call.arguments:
        return None

    name = _name(call, output, model.prefix)
    if kind in ("Id", "Name"):
        return [output.markup(field_id(name) if kind == "Id" else html.escape(name))]
    if kind == "Label":
        return _label(call, name, output)
    if kind not in CONTROLS or (kind == "Editor" and not _is_plain_editor(call, name, model)):
        return None
    tag, input_type, earliest = CONTROLS[kind]
    attributes: Attributes = {"id": [output.markup(field_id(name))]}
    if input_type:
        is_hidden = kind == "Editor" and model.is_hidden(name)
        attributes["type"] = [output.markup("hidden" if is_hidden else input_type)]
    has_value_argument = kind == method and tag != "select" and kind not in ("Editor", "RadioButton")
    given = _last_object(call, earliest + has_value_argument)
    if kind == "Editor" and given and OBJECT.fullmatch(given):
        given = dict(csharp.members(given)).get("htmlAttributes")
    content: list[Piece] = [output.markup(f"<option>{unknown_text(name)}</option>")] if tag == "select" else []
    return _element(tag, attributes | _attributes(given, output), content, output)


def _name(call: Call, output: Output, prefix: str) -> str:
    if call.callee.endswith("For"):
        return field_name(call.arguments[0], prefix)
    pieces = output.as_value().of(call.arguments[0])
    texts = (it.text if isinstance(it, Generated) else unknown_text(getattr(it, "code", "")) for it in pieces)
    return ".".join(filter(None, (prefix, "".join(texts))))


def _is_plain_editor(call: Call, name: str, model: Model) -> bool:
    """Otherwise a template renders it, which may hold any number of fields with their labels."""
    names_template = "templateName" in call.named or any(csharp.literal(it) for it in call.arguments[1:])
    passes_attributes = any("htmlAttributes" in it for it in call.arguments[1:])
    return name != model.prefix and not names_template and (passes_attributes or not model.has_editor_templates)


def _label(call: Call, name: str, output: Output) -> list[Piece]:
    given = call.named.get("labelText") or next(iter(call.arguments[1:]), "null")
    is_given = given != "null" and not given.startswith("new")
    display_name: list[Piece] = [Value(f"display name of {name}", output.span)]
    text = output.as_value().of(given) if is_given else display_name
    if not text:
        return []  # MVC leaves out a label whose text is empty
    attributes: Attributes = {"for": [output.markup(field_id(name))]}
    return _element("label", attributes | _attributes(_last_object(call, 1 + is_given), output), text, output)


def _link(call: Call, output: Output) -> list[Piece] | None:
    text = call.named.get("linkText") or next(iter(call.arguments), None)
    if text is None:
        return None
    # A lone object holds route values.
    follows_route = len(call.arguments) > 3 and csharp.literal(call.arguments[-2]) is None
    given = _last_object(call, 3) if follows_route else call.named.get("htmlAttributes")
    attributes: Attributes = {"href": [Value(",".join(call.arguments[1:]), output.span)]}
    return _element("a", attributes | _attributes(given, output), output.as_value().of(text), output)


def _last_object(call: Call, earliest: int) -> str | None:
    if named := call.named.get("htmlAttributes") or call.named.get("additionalViewData"):
        return named
    last = call.arguments[-1]
    is_anonymous = earliest == len(call.arguments) == 2 and call.callee.endswith(("CheckBox", "TextArea"))
    is_there = len(call.arguments) > earliest or (is_anonymous and OBJECT.fullmatch(last))
    return last if is_there and not NOT_ATTRIBUTES.match(last) else None


def _attributes(code: str | None, output: Output) -> Attributes:
    if code is None or code == "null":
        return {}
    if not OBJECT.fullmatch(code):
        return {None: [Value(code, output.span)]}
    return {
        name.lower() if name else None: output.as_value().of(value) if name else [Value(code, output.span)]
        for name, value in csharp.members(code)
    }


def _element(tag: str, attributes: Attributes, content: list[Piece], output: Output) -> list[Piece]:
    pieces: list[Piece] = [output.markup(f"<{tag}")]
    for name, value in attributes.items():
        if name is None:
            pieces += [output.markup(" "), *value]
        else:
            pieces += [output.markup(f' {html.escape(name)}="'), *value, output.markup('"')]
    return [*pieces, output.markup(">"), *content, *([] if tag == "input" else [output.markup(f"</{tag}>")])]
