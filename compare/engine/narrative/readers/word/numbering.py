"""The numbers and bullets that Word puts in front of paragraphs."""

import re
from collections import defaultdict
from collections.abc import Callable

from compare.engine.narrative.readers.symbols import symbol
from compare.engine.narrative.readers.word.styles import Styles, inherited, number_of, value_of
from studio.formats.ooxml import Element, q

NUMERALS = {"m": 1000, "cm": 900, "d": 500, "cd": 400, "c": 100, "xc": 90, "l": 50, "xl": 40}
NUMERALS |= {"x": 10, "ix": 9, "v": 5, "iv": 4, "i": 1}
HIGHEST = 32_767  # as in Word


def _letters(number: int) -> str:
    return chr(ord("a") + (number - 1) % 26) * ((number + 25) // 26)


def _roman(number: int) -> str:
    text = ""
    for numeral, worth in NUMERALS.items():
        count, number = divmod(number, worth)
        text += numeral * count
    return text


FORMATS: dict[str, Callable[[int], str]] = {
    "decimal": str,
    "decimalZero": "{:02}".format,
    "lowerLetter": _letters,
    "upperLetter": lambda number: _letters(number).upper(),
    "lowerRoman": _roman,
    "upperRoman": lambda number: _roman(number).upper(),
    "none": lambda _: "",
    "bullet": lambda _: "",
}


class Numbering:
    def __init__(self, root: Element | None, styles: Styles) -> None:
        def by_id(name: str) -> dict[str | None, Element]:
            return {} if root is None else {it.get(q(f"w:{name}Id")): it for it in root.iterfind(q(f"w:{name}"))}

        self._styles, self._lists, self._definitions = styles, by_id("num"), by_id("abstractNum")
        self._counts: dict[Element, dict[int, int]] = defaultdict(dict)  # by definition, and then by level
        self._begun: set[tuple[Element, int]] = set()

    def next_label(self, holders: list[Element]) -> str:
        """For a paragraph, given with its styles. Each call counts it."""
        if (own := self._lists.get(inherited(holders, "w:pPr/w:numPr/w:numId") or "0")) is None:
            return ""
        if (definition := self._definition(own)) is None:
            return ""
        levels = {it.get(q("w:ilvl")): it for holder in (definition, own) for it in holder.iter(q("w:lvl"))}
        written = inherited(holders, "w:pPr/w:numPr/w:ilvl") or "0"
        if (level := levels.get(written)) is None or not written.isdecimal():
            return ""
        depth, counts = int(written), self._counts[definition]
        counts[depth] = counts[depth] + 1 if depth in counts else number_of(level, "w:start")
        if (own, depth) not in self._begun:
            self._begun.add((own, depth))
            restart = f"w:lvlOverride[@w:ilvl='{depth}']/w:startOverride"
            counts[depth] = number_of(own, restart, default=counts[depth])
        for deeper in [it for it in counts if it > depth]:
            del counts[deeper]

        def counter(placeholder: re.Match[str]) -> str:
            at = int(placeholder[1]) - 1
            if (other := levels.get(str(at))) is None:
                return ""
            number = min(counts.setdefault(at, number_of(other, "w:start")), HIGHEST)
            name = "decimal" if level.find(q("w:isLgl")) is not None else value_of(other, "w:numFmt") or "decimal"
            return FORMATS[name](number) if name in FORMATS else f"{number} ({name})"

        pattern = value_of(level, "w:lvlText") or ""
        if value_of(level, "w:numFmt") == "bullet" and len(pattern) == 1:
            font = next((it.get(q("w:ascii"), "") for it in level.iter(q("w:rFonts"))), "")
            return symbol(font, ord(pattern)) or "•"
        return re.sub(r"%([1-9])", counter, pattern).strip()

    def _definition(self, own: Element) -> Element | None:
        definition = self._definitions.get(value_of(own, "w:abstractNumId"))
        if definition is not None and (link := value_of(definition, "w:numStyleLink")):
            linked = self._lists.get(inherited(self._styles.chain(link), "w:pPr/w:numPr/w:numId"))
            return None if linked is None else self._definitions.get(value_of(linked, "w:abstractNumId"))
        return definition
