"""The properties that a paragraph or a run has, of its own or from its styles."""

from collections.abc import Iterable
from typing import NamedTuple

from studio.formats.ooxml import Element, is_on, q

VALUE = q("w:val")


class Look(NamedTuple):
    """What of a run's formatting changes its text."""

    hidden: bool = False
    struck: bool = False
    capitals: bool = False
    position: str = "baseline"
    font: str = ""


def value_of(element: Element, path: str) -> str | None:
    found = element.find(q(path))
    return None if found is None else found.get(VALUE)


def number_of(element: Element, path: str, default: int = 0) -> int:
    value = value_of(element, path) or ""
    return int(value[:9]) if value.isdecimal() else default


def inherited(holders: Iterable[Element], path: str) -> str | None:
    return next(filter(None, (value_of(holder, path) for holder in holders)), None)


class Styles:
    def __init__(self, root: Element | None) -> None:
        self.by_id = {} if root is None else {it.get(q("w:styleId")): it for it in root.iter(q("w:style"))}
        self._defaults = [] if root is None else root.findall(q("w:docDefaults/w:rPrDefault"))
        usual = (it for it in self.by_id.values() if it.get(q("w:type")) == "paragraph")
        self._usual = next((it.get(q("w:styleId")) for it in usual if is_on(it.get(q("w:default")))), None)
        self._looks: dict[tuple[object, ...], Look] = {}

    def of_paragraph(self, paragraph: Element) -> str | None:
        return value_of(paragraph, "w:pPr/w:pStyle") or self._usual

    def chain(self, style_id: str | None) -> list[Element]:
        """A style, and then those that it is based on."""
        found: list[Element] = []
        while (style := self.by_id.get(style_id)) is not None and style not in found:
            found.append(style)
            style_id = value_of(style, "w:basedOn")
        return found

    def look(self, run: Element, paragraph_style: str | None) -> Look:
        properties = run.find(q("w:rPr"))
        key = (paragraph_style, *((it.tag, *it.items()) for it in (() if properties is None else properties)))
        if key not in self._looks:
            self._looks[key] = self._look(run, self.chain(value_of(run, "w:rPr/w:rStyle")), self.chain(paragraph_style))
        return self._looks[key]

    def _look(self, run: Element, of_run: list[Element], of_paragraph: list[Element]) -> Look:
        def first(holders: list[Element], name: str) -> Element | None:
            return next((it for holder in holders for it in holder.iterfind(q(f"w:rPr/w:{name}"))), None)

        def has(holders: list[Element], name: str) -> bool:
            return (found := first(holders, name)) is not None and is_on(found.get(VALUE), default=True)

        def toggled(name: str) -> bool:
            """Where both of its styles turn one of these on, it is off."""
            if first([run], name) is not None:
                return has([run], name)
            return has(self._defaults, name) or has(of_run, name) != has(of_paragraph, name)

        holders = [run, *of_run, *of_paragraph, *self._defaults]
        fonts = (it.get(q("w:ascii")) for holder in holders for it in holder.iterfind(q("w:rPr/w:rFonts")))
        return Look(
            toggled("vanish"),
            toggled("strike") or has(holders, "dstrike"),
            toggled("caps"),
            inherited(holders, "w:rPr/w:vertAlign") or "baseline",
            next(filter(None, fonts), ""),
        )
