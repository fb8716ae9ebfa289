"""The pieces of one JSX element: a tag as it is, or the expansion of one of the app's components."""

import re
from collections.abc import Callable, Mapping

from audits.engine.markup.components.marks import ORIGIN, SLOT
from audits.engine.markup.dialects.javascript.constants import NULLS
from audits.engine.markup.dialects.javascript.directives import stand_in_attributes
from audits.engine.markup.dialects.javascript.evaluation import key_text, record_of, resolve
from audits.engine.markup.dialects.javascript.syntax import CLASSES, ELEMENTS, FUNCTIONS, Node
from audits.engine.markup.dialects.javascript.synthetic import Record, Synthetic, absent, constant, operation
from audits.engine.markup.dialects.javascript.values import choose, spelled, ternary, unknown
from audits.engine.markup.dialects.jsx.attributes import EVENT, read_attributes, with_parts_spelt_out
from audits.engine.markup.dialects.jsx.components import expand
from audits.engine.markup.dialects.jsx.flow import has_tags
from audits.engine.markup.dialects.jsx.props import children_of, may_hold_children, merged_into
from audits.engine.markup.dialects.jsx.rendering import Render, Rendering
from audits.engine.markup.dialects.jsx.sx import with_sx_spelt_out
from audits.engine.markup.dialects.jsx.tags import alternatives, context_of, unwrapped
from audits.engine.markup.pieces import Generated, Piece, Value, markup
from audits.engine.markup.tree import UNKNOWN_TAG
from audits.engine.markup.vocabulary import FIELDS, VOID_ELEMENTS

RENDERS_ITS_CHILDREN = re.compile(r"(?:React\.)?(?:Fragment|StrictMode|Suspense)|\w+Context\.Provider")
RADIX_SLOT = re.compile(r"@radix-ui/react-slot:(?:Slot|Root)|radix-ui:Slot\.(?:Root|Slot)")
TAKES_RENDER = re.compile(r"@base-ui(?:-components)?/react\b")
PLAIN_TAG = re.compile(r"[a-z][\w:-]*", re.ASCII)
HOLDS_FIELD = re.compile(r"<(?:input|select|textarea|label)\b")
# What is shown instead of the children, or on another page, and not beside them.
SHOWN_INSTEAD = re.compile(r"element|\w+Element|fallback\w*")


class Element:
    def __init__(self, renderer: Rendering, node: Node, name: Node) -> None:
        self.renderer, self.node, self.name = renderer, node, name
        self.opening = node.get("open_tag") or node

    def render(self, props: Record) -> list[Piece]:
        if self.name.kind != "member_expression" and PLAIN_TAG.fullmatch(self.name.code):
            return self._tag(self.name.code, props)
        return self._as(self.name, props)

    def from_hook(self, options: Record) -> list[Piece]:
        """What Base UI's `useRender` gives: the element in `render`, or else the default tag."""
        props = record_of(options.entries.get("props") or absent(options))
        tag = key_text(options.entries.get("defaultTagName") or constant("div", options)) or UNKNOWN_TAG

        def replaced(element: Node) -> list[Piece]:
            return self.renderer.render(element, lambda own: _with_children(merged_into(own, props), props))

        return self._by_render(options.entries.get("render"), props, replaced, lambda: self._tag(tag, props))

    def _from_base_ui(self, origin: str, props: Record) -> list[Piece]:
        """`render={<a />}` is what Radix spells `asChild`."""
        rest = props.without(("render",))

        def replaced(element: Node) -> list[Piece]:
            child = self.renderer.render(element, lambda own: _with_children(own, props))
            as_child = rest.updated(Record(rest, {"asChild": constant(True, element)}))
            return self._tag(self.name.code, as_child, origin, child)

        return self._by_render(props.entries.get("render"), rest, replaced, lambda: self._opaque(rest, origin))

    def _by_render(
        self, render: Node | None, props: Record, replaced: Render, default: Callable[[], list[Piece]]
    ) -> list[Piece]:
        value = resolve(render or absent(props), through_calls=True)
        if value.kind == "ternary_expression":
            return [ternary(value, lambda it: self._by_render(it, props, replaced, default))]
        if value.kind in FUNCTIONS:
            return self._opaque(props)
        return replaced(value) if value.kind in ELEMENTS else default()

    def _as(self, tag: Node, props: Record) -> list[Piece]:
        target, props = unwrapped(tag, props, self.name.code)
        kind, renderer = target.kind, self.renderer
        if context := context_of(target):
            with renderer.providing(context, props.entries.get("value") or Synthetic("unknown", "value", target)):
                return self._children(props)
        if RENDERS_ITS_CHILDREN.fullmatch(self.name.code) or (kind == "package" and target.code.endswith("Fragment")):
            return self._children(props)
        if kind not in ("true", "false", *NULLS) and PLAIN_TAG.fullmatch(name := key_text(target) or ""):
            return self._tag(name, props)
        if kind in (*FUNCTIONS, *CLASSES):
            pieces = expand(renderer, target, props, self.name.code, self.opening.span)
            return self._opaque(props) if pieces is None else pieces
        child = props.entries.get("children")
        if kind == "package" and RADIX_SLOT.fullmatch(target.code) and child and resolve(child).kind in ELEMENTS:
            return renderer.render(child, lambda own: merged_into(own, props))
        if kind == "package" and TAKES_RENDER.match(target.code):
            return self._from_base_ui(target.code, props)
        if kind == "package" and target.code.startswith("@mui/"):
            return self._opaque(with_sx_spelt_out(with_parts_spelt_out(props)), target.code)
        if kind == "package" or (kind == "file" and target.code.endswith(".svg")):
            origin = target.code if kind == "package" else f"{target.code}:default"
            return self._opaque(with_parts_spelt_out(props), origin)
        return self._one_of(target, props) or self._opaque(props)

    def _one_of(self, target: Node, props: Record) -> list[Piece] | None:
        if not self.renderer.can_afford(self.node):
            return None
        if target.kind == "ternary_expression":
            return [ternary(target, lambda it: self._as(it, props))]
        if target.kind == "identifier" and (assigned := self.renderer.variable(target, lambda it: self._as(it, props))):
            return assigned
        options = [it for it in alternatives(target) if it.id != target.id]
        tests = [operation(target, "===", constant(index, target)) for index in range(1, len(options))]
        arms: list[Callable[[], list[Piece]]] = [lambda it=it: self._as(it, props) for it in options]  # type: ignore[misc]
        return choose(list(zip([*tests, None], arms, strict=False)), self.name.span)

    def _opaque(self, props: Record, origin: str = "") -> list[Piece]:
        name = self.name.code
        return self._tag(name if name[0].isalpha() and name.isascii() else UNKNOWN_TAG, props, origin)

    def _tag(self, tag: str, props: Record, origin: str = "", content: list[Piece] | None = None) -> list[Piece]:
        node, opening, closing = self.node, self.opening, self.node.get("close_tag")
        source = node.script.source
        content = self._content(tag, props, origin) if content is None else content
        pieces: list[Piece] = [_as_written(f"<{tag}", node, node.start, self.name.end)]
        pieces += read_attributes(props, self.renderer.styling)
        pieces += stand_in_attributes(source, opening.start, opening.end)
        if origin:
            pieces.append(Generated(f' {ORIGIN}="{origin}"', self.name.span))
        if closing is None and not content:
            return [*pieces, Generated(" ", opening.span), _as_written("/>", node, node.end - 2, node.end)]
        end = closing or node
        pieces += [_as_written(">", node, opening.end - 1, opening.end), *content]
        return [*pieces, _as_written(f"</{tag}>", node, end.start, end.end)]

    def _content(self, tag: str, props: Record, origin: str) -> list[Piece]:
        node = self.node
        if tag == "style":
            return [piece for it in node.parts[1:-1] if it.kind == "jsx_expression" for piece in spelled(it)]
        if (raw := props.entries.get("dangerouslySetInnerHTML")) and resolve(raw).kind != "undefined":
            return [unknown(raw, may_be_markup=True)]
        pieces = (
            []
            if tag in VOID_ELEMENTS or (tag in FIELDS and not props.entries.get("children"))
            else self._children(props)
        )
        if tag == "html":  # React moves a <title> to the head from anywhere, and frameworks add their own
            pieces.insert(0, Value("head", node.span, may_be_markup=True))
        return pieces + ([] if PLAIN_TAG.fullmatch(tag) else self._markup_in(props.entries, origin))

    def _children(self, props: Record) -> list[Piece]:
        if children_of(self.node):
            return self.renderer.children(self.node)
        if children := props.entries.get("children"):
            return self.renderer.render(children)
        spreads = [it for it in props.spreads if may_hold_children(it)]
        return [Value("children", it.span, may_be_markup=True) for it in spreads[:1]]

    def _markup_in(self, props: Mapping[str, Node], origin: str) -> list[Piece]:
        """JSX in the props of a component that is not followed. What is not placed here is judged apart."""
        pieces: list[Piece] = []
        for name, value in props.items():
            if name == "children" or EVENT.match(name) or SHOWN_INSTEAD.fullmatch(name):
                continue
            code = resolve(value, through_calls=True).code
            if not origin:  # a field needs the component around it, which may label it
                pieces += (
                    self._handed_over(name, value) if HOLDS_FIELD.search(code) and not _is_component(value) else []
                )
            elif "<" in code and not _is_component(value) and has_tags(slot := self._handed_over(name, value)):
                pieces += [Generated(f'<{SLOT} name="{name}">', value.span), *slot, Generated(f"</{SLOT}>", value.span)]
        return pieces

    def _handed_over(self, name: str, value: Node) -> list[Piece]:
        """An empty element in a prop, as in `render={<a />}`, gets its content from the component."""
        element = resolve(value)
        is_empty = element.kind == "jsx_self_closing_element"
        if is_empty and (name == "render" or PLAIN_TAG.fullmatch(element["name"].code)):
            return self.renderer.render(value, filled)
        return self.renderer.render(value)


def filled(props: Record) -> Record:
    """With children that somebody else gives it, unless it has its own."""
    props.entries.setdefault("children", Synthetic("markup", "children", props))
    return props


def _with_children(own: Record, outer: Record) -> Record:
    if children := outer.entries.get("children"):
        own.entries.setdefault("children", children)
    return filled(own) if any(map(may_hold_children, outer.spreads)) else own


def _is_component(value: Node) -> bool:
    """As in `component={Link}`: its props are not known here."""
    return value.bare.code.rpartition(".")[2][:1].isupper() and resolve(value).kind in (
        *FUNCTIONS,
        *CLASSES,
        "extended",
    )


def _as_written(text: str, node: Node, start: int, end: int) -> Piece:
    written = markup(node.script.source, start, end)
    return written if written.text == text else Generated(text, written.span)
