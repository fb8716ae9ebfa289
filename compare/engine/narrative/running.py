"""Headers, footers and repeated table headers: a PDF prints them amid its text, where other formats keep them apart."""

import re
from collections.abc import Sequence

from compare.engine.narrative.records import Narrative, Passage
from compare.engine.narrative.units import Keying, Unit, units_of

PAGING = re.compile(r"\bpage\b\s*\d*\s*(?:of\b|/)?\s*\d*", re.IGNORECASE)
PAGE_NUMBER = re.compile(r"\b\d{1,4}\b")
EDGE_UNITS = 3


class Furniture:
    """What one document may have in its body only because the other keeps the same text elsewhere."""

    def __init__(self, own: Narrative, other: Narrative, key: Keying) -> None:
        self.key, self.is_printed = key, own.engine == "pdf"
        applies = "pdf" in (own.engine, other.engine)
        running = units_of(_running(other), key) if applies else []
        header_rows = [it for it in other.passages if it.kind == "row" and it.citation.place.endswith(", row 1")]
        repeated = units_of(header_rows, key) if self.is_printed else []
        self.units = running + repeated
        self.running = {key(PAGING.sub("", unit.passage.text)) for unit in running}
        self.repeated = {unit.key for unit in repeated}

    def explains(self, units: Sequence[Unit], position: int) -> bool:
        unit = units[position]
        page = unit.passage.citation.page
        if unit.key in self.repeated and position and units[position - 1].passage.citation.page != page:
            return True
        near = [it.passage.citation.page for it in units[max(0, position - EDGE_UNITS) : position + EDGE_UNITS + 1]]
        if not self.running or (self.is_printed and near.count(page) > 2 * EDGE_UNITS):
            return False
        text = PAGING.sub("", unit.passage.text)
        forms = [text, *(text[: number.start()] + text[number.end() :] for number in PAGE_NUMBER.finditer(text))]
        return any(self.key(form) in self.running for form in forms)


def running_units(source: Narrative, target: Narrative, key: Keying) -> tuple[list[Unit], list[Unit]]:
    """Each distinct line once. On a PDF of one page nothing recurs, so a line may be in the other's body."""

    def distinct(own: Narrative, other: Narrative) -> list[Unit]:
        units = {unit.key: unit for unit in units_of(_running(own), key)}
        if units and other.engine == "pdf" and not _running(other):
            body = key(" ".join(passage.text for passage in other.passages))
            return [unit for unit in units.values() if unit.key not in body]
        return list(units.values())

    return distinct(source, target), distinct(target, source)


def uncompared_running(source: Narrative, target: Narrative) -> list[str]:
    """Between formats, headers and footers cannot be lined up. It is still worth knowing that their words differ."""
    if source.engine == target.engine:
        return []
    warnings = []
    for own, other, role in ((source, target, "source"), (target, source, "target")):
        if _running(own):
            known = set(re.findall(r"\w+", " ".join(passage.text for passage in other.passages).casefold()))
            for text in dict.fromkeys(passage.text for passage in _running(own)):
                if set(re.findall(r"\w+", PAGING.sub("", text).casefold())) - known:
                    warnings.append(
                        f"Only the {role} has the header or footer “{text}”. It is not counted as a change."
                    )
    return warnings


def _running(narrative: Narrative) -> list[Passage]:
    return [passage for passage in narrative.passages if passage.kind == "running"]
