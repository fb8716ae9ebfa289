"""One variant, made ready for the browser. Each element gets a number, by which the page reports it back."""

import re
from dataclasses import dataclass, field
from enum import StrEnum
from functools import cached_property

from audits.engine.markup.components.authorship import route_to
from audits.engine.markup.evidence import Evidence
from audits.engine.markup.page_styles import PageStyles
from audits.engine.markup.parser import Document
from audits.engine.markup.pieces import Call, Choice
from audits.engine.markup.tables import Node, with_whole_tables
from audits.engine.markup.tree import UNKNOWN_TAG, Element
from audits.engine.markup.unknowns import has_unknown, unknown_text
from audits.engine.markup.variants import TemplateVariant
from audits.engine.markup.vocabulary import TABLE_PARTS, words
from audits.engine.source import Span

NODE, OPAQUE, LISTENERS = "data-a11y-node", "data-a11y-opaque", "data-a11y-on"
ADDED_CLASSES = "data-a11y-added-classes"  # how many of its classes are its library's

Sheet = tuple[str | None, str, str]  # a URL or None, a media query, and the text if there is no URL

# What makes a page act by itself, or changes the document for good. It needs a real navigation.
ACTIVE_ELEMENTS = words("script iframe frame frameset object embed base audio video")
PASSIVE_EVENTS = re.compile(r"(?:dbl)?click|key|mouse|pointer|touch|drag|drop|change|input|submit|reset|contextmenu")
HOLDS_TAB = re.compile(r"\bTab\b|==\s*9\b|^\s*return false")  # such a handler may be a keyboard trap
INERT_SCRIPT_TYPE = re.compile(r"json|template|html", re.IGNORECASE)

UNRENDERED = words("script style link base noscript template")
HEAD_CONTENT = words("title meta")
LOADS_SOMETHING = words("src srcset srcdoc poster background")
# With an unknown value these are left out, so that the element is judged as it is when shown and enabled.
DROPPED_WHEN_UNKNOWN = words("hidden disabled inert role type contenteditable popover")
VALID_NAME = re.compile(r"[A-Za-z_][\w.:-]*", re.ASCII)


class AppMain(StrEnum):
    """Whether an app has a main landmark."""

    PRESENT = "present"
    UNSURE = "unsure"  # it uses a layout that, in some libraries, renders one
    ABSENT = "absent"


@dataclass(eq=False)
class Scene:
    path: str
    variant: TemplateVariant
    document: Document
    is_template: bool
    sheets: list[Sheet] = field(default_factory=list)
    missing_sheets: list[str] = field(default_factory=list)
    styles: PageStyles = field(default_factory=PageStyles)
    marks: dict[Element, dict[str, str]] = field(default_factory=dict)  # attributes for scoped styles
    themes: list[Choice] = field(default_factory=list)  # the choices that restyle the whole page
    evidence: Evidence = field(default_factory=Evidence)
    is_other_theme: bool = False  # it repeats an earlier scene's content
    app_main: AppMain | None = None  # set for the shell of an app
    _spans: dict[Element, Span] = field(default_factory=dict, init=False, repr=False)

    @cached_property
    def elements(self) -> list[Element]:
        return list(self.document.root.descendants())

    @cached_property
    def numbers(self) -> dict[Element, int]:
        return {element: number for number, element in enumerate(self.elements)}

    @cached_property
    def is_page(self) -> bool:
        return self.document.is_page

    @cached_property
    def opaque_elements(self) -> list[Element]:
        return [element for element in self.elements if element.opaque]

    @cached_property
    def runs_scripts(self) -> bool:
        return not self.is_template and any(map(_is_active, self.elements))

    @cached_property
    def routes(self) -> set[tuple[tuple[str, int], ...]]:
        """For each element, the file and offset of each step of its route."""
        return {tuple(it[:2] for it in self.route_of(element)) for element in self.elements}

    def span_of(self, element: Element) -> Span:
        """The source of an element's start tag."""
        if (span := self._spans.get(element)) is None:
            end = element.start_tag.end if element.start_tag else element.end
            span = self._spans[element] = self.variant.origin(element.start, end)
        return span

    def call_of(self, element: Element) -> Call | None:
        """The use of a component whose definition has the element. None if the audited file wrote it."""
        return self.variant.call_at(element.start)

    def route_of(self, element: Element) -> list[Span]:
        return route_to(self.span_of(element), self.call_of(element))

    @property
    def html(self) -> str:
        """Finished HTML as it was written, with the numbers added."""
        text, parts, position = self.variant.text, [], 0
        for number, element in enumerate(self.elements):
            if element.start_tag:
                after_name = element.start + 1 + len(element.tag)
                parts += [text[position:after_name], f' {NODE}="{number}"']
                position = after_name
        links = "".join(f'<link rel="stylesheet" href="{url}">' for url, _, _ in self.sheets)
        body = "".join(parts) + text[position:]
        if self.is_page:
            return body
        return f"<!doctype html>{links}{'<table>' if self._opens_with_table_part else ''}{body}"

    @cached_property
    def nodes(self) -> Node | None:
        """A lowered template, as html(head, body) whatever it has of those itself."""
        if not self.is_template:
            return None
        around = self.styles.frame or [{}, {}]
        frame: dict[str, dict[str, str]] = {"html": around[0], "head": {}, "body": around[1]}
        head: list[Node] = []
        body: list[Node] = []

        def place(parent: Element, into: list[Node]) -> None:
            for child in parent.children:
                if isinstance(child, Element) and child.tag in frame:
                    frame[child.tag] = self._attributes(child)
                    place(child, head if child.tag == "head" else body)
                elif isinstance(child, Element) and child.tag in HEAD_CONTENT:
                    head.extend(self._nodes([child]))
                else:
                    into.extend(self._nodes([child]))

        place(self.document.root, body)
        for mount in reversed(around[2:]):
            # In Vue 2, the root component takes the place of the element that it is mounted in.
            is_replaced = "id" in mount and any(it.attributes.get("id") == mount["id"] for it in self.elements)
            body = body if is_replaced else [("div", mount, body)]
        parts: list[Node] = [("head", frame["head"], head), ("body", frame["body"], body)]
        return with_whole_tables(("html", frame["html"], parts))

    @property
    def _opens_with_table_part(self) -> bool:
        shown = (it for it in self.document.root.child_elements if it.tag not in UNRENDERED and not it.opaque)
        first = next(shown, None)
        return first is not None and first.tag in TABLE_PARTS

    def _nodes(self, children: list[Element | str]) -> list[Node]:
        return [
            child if isinstance(child, str) else self._node(child)
            for child in children
            if isinstance(child, str) or child.tag not in UNRENDERED
        ]

    def _node(self, element: Element) -> Node:
        children = [] if element.tag == "iframe" else self._nodes(element.children)
        if not element.opaque:
            return (self._tag_of(element), self._attributes(element), children)
        attributes = {NODE: str(self.numbers[element]), OPAQUE: "", "style": "display: contents"}
        if "id" in element.attributes:
            attributes["id"] = element.attributes["id"]
        # A component gets no words, since it may be an icon: where a name depends on it, a person is asked.
        if _is_unknown_markup(element) and not element.text.strip():
            children.append(unknown_text(element.tag))
        name = UNKNOWN_TAG if _is_unknown_markup(element) else re.sub(r"[^a-z0-9]+", "-", element.tag.lower())
        return (name if "-" in name[1:] and name[0].isalpha() else f"x-{name}", attributes, children)

    def _tag_of(self, element: Element) -> str:
        """Angular Material's tags stay in the page, and apps style them by name."""
        is_box = element.tag == "div" and element.library_classes and self.styles.has_library_theme
        written = element.start_tag.name if is_box and element.start_tag else ""
        return written if written.startswith("mat-") else element.tag

    def _attributes(self, element: Element) -> dict[str, str]:
        attributes = {
            name: value
            for name, value in element.attributes.items()
            if VALID_NAME.fullmatch(name)
            and name not in LOADS_SOMETHING
            and not (name in DROPPED_WHEN_UNKNOWN and has_unknown(value))
        }
        if has_unknown(attributes.get("tabindex")):
            attributes["tabindex"] = "0"
        if attributes.get("http-equiv", "refresh").lower() != "refresh":
            del attributes["http-equiv"]  # a policy would stay with the warm page
        if element.library_classes and self.styles.has_library_theme:
            attributes["class"] = " ".join([element.library_classes, *element.classes])
            attributes[ADDED_CLASSES] = str(len(element.library_classes.split()))
        if element.listeners:
            attributes[LISTENERS] = " ".join(element.listeners)
        return attributes | self.marks.get(element, {}) | {NODE: str(self.numbers[element])}


def _is_unknown_markup(element: Element) -> bool:
    return element.tag == UNKNOWN_TAG or has_unknown(element.tag)


def _is_active(element: Element) -> bool:
    if element.tag == "script" and INERT_SCRIPT_TYPE.search(element.attributes.get("type", "")):
        return False
    return (
        element.tag in ACTIVE_ELEMENTS
        or "shadowrootmode" in element.attributes
        or element.attributes.get("http-equiv", "content-type").lower() not in ("content-type", "x-ua-compatible")
        or not all(PASSIVE_EVENTS.match(event) for event in element.listeners)
        or HOLDS_TAB.search(element.listeners.get("keydown", "")) is not None
    )
