"""Word's styles, each with what it inherits."""

import re
from functools import cached_property

from audits.engine.documents.office.survey import attribute, integer
from studio.formats.ooxml import Element, is_on, q

VAL = q("w:val")
BODY_TEXT = 9  # the outline level that means none
# Word stores built-in names in English whatever its language. Other programs store the translation.
HEADING_NAME = re.compile(
    r"(?:heading|überschrift|titre|t[ií]tulo|titolo|kop|rubrik|overskrift|otsikko|nagłówek|nadpis|заголовок|見出し|标题)"
    r" ?([1-9])"
)


def value(parent: Element | None, path: str) -> str | None:
    return attribute(parent, q(path), VAL)


def is_set(element: Element | None) -> bool:
    """An on/off element is on unless its value says otherwise."""
    return element is not None and is_on(element.get(VAL), default=True)


class Style:
    def __init__(self, style_id: str, chain: list[Element]) -> None:
        self.id = style_id
        self.chain = chain  # itself first, then what it is based on
        self.name = ((value(chain[0], "w:name") if chain else None) or style_id).casefold()
        self._found: dict[str, Element | None] = {}

    def find(self, path: str) -> Element | None:
        if path not in self._found:
            self._found[path] = next((it for link in self.chain if (it := link.find(q(path))) is not None), None)
        return self._found[path]

    def value(self, path: str) -> str | None:
        found = self.find(path)
        return None if found is None else found.get(VAL)

    @cached_property
    def named_level(self) -> int | None:
        """The level of a built-in heading style."""
        match = HEADING_NAME.fullmatch(self.name)
        return int(match[1]) if match else None

    @cached_property
    def level(self) -> int | None:
        for link in self.chain:
            if (outline := value(link, "w:pPr/w:outlineLvl")) is not None:
                return level_of(outline)
            if match := HEADING_NAME.fullmatch((value(link, "w:name") or "").casefold()):
                return int(match[1])
        return self.named_level


def level_of(outline: str) -> int | None:
    number = integer(outline, BODY_TEXT)
    return number + 1 if 0 <= number < BODY_TEXT else None


class Styles:
    def __init__(self, root: Element | None) -> None:
        self.root = root
        every = [] if root is None else root.findall(q("w:style"))
        self.elements = {it.get(q("w:styleId"), ""): it for it in every}
        self._default_ids = {
            it.get(q("w:type")): key for key, it in self.elements.items() if is_on(it.get(q("w:default")))
        }
        self._styles: dict[str, Style] = {}
        self.defaults = Style("", [] if root is None else root.findall(q("w:docDefaults/w:rPrDefault")))

    def get(self, style_id: str | None, kind: str) -> Style:
        """`kind` is paragraph, character or table: each has a default style."""
        style_id = style_id or self._default_ids.get(kind, "")
        if style_id not in self._styles:
            chain: list[Element] = []
            link = self.elements.get(style_id) if style_id else None
            while link is not None and link not in chain:
                chain.append(link)
                link = self.elements.get(value(link, "w:basedOn") or "\0")
            self._styles[style_id] = Style(style_id, chain)
        return self._styles[style_id]

    def heading(self, level: int) -> Style | None:
        styles = (self.get(key, "paragraph") for key, it in self.elements.items() if it.get(q("w:type")) == "paragraph")
        return next((it for it in styles if it.named_level == level == it.level), None)
