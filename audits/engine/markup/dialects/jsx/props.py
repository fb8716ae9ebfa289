"""The props that a JSX element is given, in the order in which they override each other."""

import re

from audits.engine.markup.dialects.javascript.evaluation import as_given, record_of
from audits.engine.markup.dialects.javascript.scopes import declaration_of
from audits.engine.markup.dialects.javascript.syntax import ELEMENTS, Node
from audits.engine.markup.dialects.javascript.synthetic import Record, Synthetic, constant, joined, property_of

# Form libraries spread a name, a value and handlers, never a label.
WIRES_A_FIELD = re.compile(r"(?:\w+\.)?(?:register|getFieldProps)\(|field$")
FIELD_PROPS = ("name", "value", "onChange", "onBlur")
ALWAYS_GIVEN = ("children", "id", "label", "aria-label", "onClick")
CONTENT = ("children", *ELEMENTS)  # the kinds of children that hold elements
NOT_PASSED = ("key",)
# `{label}` as content, or as the value of an attribute that names or pairs elements.
SHOWN = re.compile(
    r"(?:(?<![=$])|\b(?:alt|title|label|labelledby|id|htmlFor|href|to|content|text)=)"
    r"\{\s*(?:(?:this\.)?props\.)?(\w+)\s*(?:\}(?!\s*[:=)])|\|\||\?\?)"
)


def props_of(element: Node) -> Record:
    opening = element.get("open_tag") or element
    props = Record(opening)
    for attribute in opening.parts:
        if attribute.kind == "jsx_attribute":
            name, *values = attribute.parts
            props.put(name.code, values[0] if values else constant(True, name))
        elif attribute.kind == "jsx_expression" and attribute.bare.kind == "spread_element":
            props.update(_spread(attribute.bare.parts[0]))
    if children := children_of(element):
        props.put("children", children)
    return props.without(NOT_PASSED)


def children_of(element: Node) -> Node | None:
    """One expression or element is passed as it is, and may be a function."""
    parts = written_children(element)
    if not parts:
        return None
    if len(parts) == 1 and parts[0].kind in ("jsx_expression", *ELEMENTS) and not element.raw.has_error:
        return parts[0]
    is_text = all(it.kind not in ("jsx_expression", *ELEMENTS) for it in parts)
    return Synthetic("text" if is_text else "children", "children", element, element=element)


def written_children(element: Node) -> list[Node]:
    parts = element.parts[1:-1] if element.kind == "jsx_element" else []
    return [it for it in parts if (it.parts if it.kind == "jsx_expression" else it.code.strip())]


def first_child(content: Node) -> Node:
    return content if content.kind in ELEMENTS else written_children(content["element"])[0]


def may_hold_children(spread: Node) -> bool:
    """A component's own props do. What a hook returns, such as `getInputProps()`, does not."""
    declaration = declaration_of(spread) if spread.kind == "identifier" else None
    if declaration is None:
        return spread.code == "this.props"
    taken = [name for step in declaration.declared.steps for name in step.rest_of or ()]
    return "children" not in taken and (declaration.declared.is_parameter or bool(taken))


def merged_into(own: Record, handed: Record) -> Record:
    """As Radix's Slot hands its props to its child: the child's own win, and classes add up."""
    props = handed.without(("children",))
    classes = [it.entries["className"] for it in (handed, own) if "className" in it.entries]
    props.update(own)
    if len(classes) > 1:
        props.put("className", Synthetic("array", "", classes[0], classes))
    return props


def with_class(props: Record, name: str, at: Node) -> Record:
    """For styles written in JavaScript. The component's name says what the element is for, as a class would."""
    classes = [
        joined([f"{name} ", Synthetic("unknown", name, at)], at),
        *filter(None, [props.entries.get("className")]),
    ]
    painted = props.without(())
    painted.put("className", Synthetic("array", "", at, classes))
    return painted


def with_text_given(props: Record, definition: Node) -> Record:
    """An unknown value that the component shows counts as text, as it does in `<button>{label}</button>`.

    Otherwise `label && <label>…` would be judged without its label at every use that passes `t("name")`.
    """
    shown = definition.script.facts.get((SHOWN, definition.id))
    if shown is None:
        shown = definition.script.facts[SHOWN, definition.id] = {*ALWAYS_GIVEN, *SHOWN.findall(definition.code)}
    given = props.without(())
    given.entries |= {name: as_given(props.entries[name]) for name in shown & props.entries.keys()}
    return given


def _spread(value: Node) -> Record:
    record = record_of(value)
    if not (record.spreads and not record.entries and WIRES_A_FIELD.match(value.code)):
        return record
    return Record(value, {name: property_of(value, name, value) for name in FIELD_PROPS})
