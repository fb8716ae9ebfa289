"""What Blazor's directive attributes and built-in components render."""

import re

from audits.engine.markup.components.marks import ORIGIN, RENDERS_NOTHING
from audits.engine.markup.tree import Element
from audits.engine.markup.unknowns import unknown_text
from audits.engine.markup.vocabulary import words

NAMESPACE = re.compile(r"^Microsoft\.AspNetCore\.Components\.(?:\w+\.)?")
INPUT_TYPES = {
    "InputText": "text",
    "InputNumber": "number",
    "InputDate": "date",
    "InputCheckbox": "checkbox",
    "InputRadio": "radio",
    "InputFile": "file",
    "InputHidden": "hidden",
}
ELEMENTS = {
    **dict.fromkeys(INPUT_TYPES, "input"),
    "InputSelect": "select",
    "InputTextArea": "textarea",
    "EditForm": "form",
    "NavLink": "a",
    "PageTitle": "title",
    "ValidationMessage": "div",
    "ValidationSummary": "div",
}
TRANSPARENT = words("CascadingValue CascadingAuthenticationState InputRadioGroup HeadContent")
# They show a page, a layout or a component that is chosen at run time.
OUTLETS = words("Router RouteView AuthorizeRouteView LayoutView SectionOutlet DynamicComponent RemoteAuthenticatorView")
OUTLET_TEMPLATES = words(
    """Found NotFound Navigating NotAuthorized Authorizing ChildContent LoggingIn CompletingLoggingIn LogInFailed LogOut
    CompletingLogOut LogOutFailed LogOutSucceeded Registering UserProfile"""
)
INVISIBLE = words(
    """DataAnnotationsValidator ObjectGraphDataAnnotationsValidator FluentValidationValidator AntiforgeryToken
    FocusOnNavigate NavigationLock ImportMap ResourcePreloader BasePath"""
)
PARAMETERS = words(
    """Model EditContext FormName Enhance For Match ActiveClass DisplayName ParsingErrorMessage TValue ValueChanged
    ValueExpression Context OnChange OnSubmit OnValidSubmit OnInvalidSubmit"""
)


def lower_directives(element: Element) -> None:
    for name in [it for it in element.attributes if it.startswith("@")]:
        code = element.attributes.pop(name)
        if ":" in name and not name.endswith(":get"):
            continue  # a modifier, such as @onclick:stopPropagation, handles nothing
        if name == "@attributes":
            element.open_attributes = True
        elif name.startswith("@on"):
            element.listeners[name[3:].lower()] = code
        elif name.startswith("@bind"):
            element.attributes.setdefault(name.removesuffix(":get")[6:] or "value", unknown_text(code))


def lower_built_in(element: Element) -> None:
    tag, attributes = NAMESPACE.sub("", element.tag), element.attributes
    # Libraries have components of the same names that label themselves.
    if tag in ELEMENTS and not any(name.startswith(("Label", "ShowLabel", "AriaLabel")) for name in attributes):
        element.tag = ELEMENTS[tag]
        element.open_attributes |= attributes.pop("AdditionalAttributes", None) is not None
        element.attributes = {name: value for name, value in attributes.items() if name not in PARAMETERS}
        if tag in INPUT_TYPES:
            given = element.attributes.pop("Type", "")  # on InputDate it is an enum's member
            element.attributes.setdefault("type", given if given.isalpha() else INPUT_TYPES[tag])
        _unwrap_child_content(element)
    elif tag in TRANSPARENT:
        _unwrap_child_content(element)
        element.unwrap()
    elif tag in OUTLETS:
        for child in element.child_elements:
            if child.tag in OUTLET_TEMPLATES:
                child.unwrap()
        element.replace_with(element.make_unknown(tag), *element.children)
    elif tag == "text" and not any(it.tag == "svg" for it in element.ancestors()):
        element.tag = "span"  # outside a block of code, Razor writes it out as an unknown element
    elif tag in INVISIBLE or attributes.get(ORIGIN) == RENDERS_NOTHING:
        element.replace_with()
    elif tag == "DisplayName" and "For" in attributes:
        element.replace_with(unknown_text(attributes["For"]))
    elif tag == "HeadOutlet":
        element.replace_with(element.make("title", text=unknown_text("PageTitle")))
    elif tag == "Label" and "=>" in attributes.get("For", ""):
        _lower_label(element)


def _unwrap_child_content(element: Element) -> None:
    for child in element.child_elements:
        if child.tag == "ChildContent":
            child.unwrap()


def _lower_label(label: Element) -> None:
    """It names the field that it wraps, or else the one that is bound to the same property."""
    code = label.attributes.pop("For").partition("=>")[2]
    label.tag, bound = "label", unknown_text(code)
    if not label.child_elements and label.parent:
        label.attributes.setdefault("for", bound)
        for field in (label.parent.parent or label.parent).descendants():
            if bound in (field.attributes.get("Value"), unknown_text(field.attributes.get("@bind-Value", ""))):
                field.attributes.setdefault("id", bound)
    label.children.insert(0, unknown_text(f"display name of {code}"))
