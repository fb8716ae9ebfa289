"""Headers, footers, repeated table headers, list numbers and the labels of charts: a PDF prints them amid its text."""

import re
from collections.abc import Sequence

from compare.engine.narrative.records import Narrative, Passage
from compare.engine.narrative.units import Keying, Unit, units_of
from compare.engine.narrative.wording import POSSIBLE_LABEL

PAGING = re.compile(r"\bpage\b\s*\d*\s*(?:of\b|/)?\s*\d*", re.IGNORECASE)
PAGE_NUMBER = re.compile(r"\b\d{1,4}\b")
EDGE_UNITS = 3
LETTERS = re.compile(r"[^\W\d_]+")
HEADER_ROWS = (", row 1", ", row 2")


class Furniture:
    """What one document may have in its body only because the other keeps the same text elsewhere."""

    def __init__(self, own: Narrative, other: Narrative, key: Keying) -> None:
        self.key, self.is_printed = key, own.engine == "pdf"
        applies = "pdf" in (own.engine, other.engine)
        running = units_of(_running(other), key) if applies else []
        header_rows = [it for it in other.passages if it.kind == "row" and it.citation.place.endswith(HEADER_ROWS)]
        repeated = units_of(header_rows, key) if self.is_printed else []
        self.units = running + repeated
        self.running = {key(PAGING.sub("", unit.passage.text)) for unit in running}
        self.repeated = {unit.key for unit in repeated}
        self.numbered = {key(it.text) for it in other.passages if it.numbered} if self.is_printed else set()
        charts = " ".join(it.text for it in other.passages if it.kind == "chart") if self.is_printed else ""
        self.chart_words = set(LETTERS.findall(charts.casefold()))
        self.chart_words |= {"chart", "axis", "title"} if charts else set()  # what an unnamed title prints

    def explains(self, units: Sequence[Unit], position: int) -> bool:
        unit = units[position]
        page = unit.passage.citation.page
        near = [it.passage.citation.page for it in units[max(0, position - EDGE_UNITS) : position + EDGE_UNITS + 1]]
        is_at_edge = near.count(page) <= 2 * EDGE_UNITS
        if unit.key in self.repeated and is_at_edge:
            return True
        is_label = self.numbered and POSSIBLE_LABEL.fullmatch(f"{unit.passage.text} ")
        if is_label and any(following.key in self.numbered for following in units[position + 1 : position + 2]):
            return True
        if self.chart_words and self.chart_words.issuperset(LETTERS.findall(unit.passage.text.casefold())):
            return True
        if not self.running or (self.is_printed and not is_at_edge):
            return False
        text = PAGING.sub("", unit.passage.text)
        forms = [text, *(text[: number.start()] + text[number.end() :] for number in PAGE_NUMBER.finditer(text))]
        return any(self.key(form) in self.running for form in forms)


def body_of(own: Narrative, other: Narrative) -> list[Passage]:
    return [it for it in own.passages if it.kind != "running" and not (other.engine == "pdf" and _is_unprinted(it))]


def running_units(source: Narrative, target: Narrative, key: Keying) -> tuple[list[Unit], list[Unit]]:
    """Each distinct line once. On a PDF of one page nothing recurs, so a line may be in the other's body."""

    def distinct(own: Narrative, other: Narrative) -> list[Unit]:
        units = {unit.key: unit for unit in units_of(_running(own), key)}
        if units and other.engine == "pdf" and not _running(other):
            body = key(" ".join(passage.text for passage in other.passages))
            return [unit for unit in units.values() if unit.key not in body]
        return list(units.values())

    return distinct(source, target), distinct(target, source)


def uncompared(source: Narrative, target: Narrative) -> list[str]:
    """Between formats, headers and footers cannot be lined up. It is still worth knowing that their words differ."""
    if source.engine == target.engine:
        return []
    warnings = []
    for own, other, role in ((source, target, "source"), (target, source, "target")):
        if other.engine == "pdf" and any(map(_is_unprinted, own.passages)):
            warnings.append(f"The {role}'s charts and speaker's notes are not compared, since a PDF has no such parts.")
        if _running(own):
            known = set(re.findall(r"\w+", " ".join(passage.text for passage in other.passages).casefold()))
            for text in dict.fromkeys(passage.text for passage in _running(own)):
                if set(re.findall(r"\w+", PAGING.sub("", text).casefold())) - known:
                    warnings.append(
                        f"Only the {role} has the header or footer “{text}”. It is not counted as a change."
                    )
    return warnings


def _is_unprinted(passage: Passage) -> bool:
    return passage.kind == "chart" or passage.citation.place.endswith(", notes")


def _running(narrative: Narrative) -> list[Passage]:
    return [passage for passage in narrative.passages if passage.kind == "running"]
