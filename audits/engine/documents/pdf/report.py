"""What every rule writes to: it turns a place in the PDF into a finding's location, page and box."""

from bisect import bisect_left
from collections import Counter
from collections.abc import Iterable
from functools import cached_property
from pathlib import Path
from typing import Any

from pikepdf import Stream, String

from audits.engine.documents.collector import Collector
from audits.engine.documents.model import DocumentFix, DocumentOptions
from audits.engine.documents.pdf.document import Document
from audits.engine.documents.pdf.elements import Element
from audits.engine.documents.pdf.geometry import Spot
from audits.engine.documents.pdf.objects import decoded, listed
from audits.engine.documents.pdf.repairs.refusal import KEEPS_RIGHTS, refusal
from audits.engine.documents.pdf.roles import LAYOUT_TABLE
from audits.engine.documents.pdf.tally import Tally, page_list, quoted
from audits.engine.findings import Choice, Finding, NotChecked
from audits.engine.workspace import digest

PROPERTIES = "document properties"
WHOLE = "whole document"
LIKENESS_CHARACTERS = 80


class Report:
    def __init__(self, document: Document, file: Path, path: str, options: DocumentOptions) -> None:
        self.collector = Collector(path, "pdf")
        self.result = self.collector.result
        self.options = options
        self._document = document
        self._refusal = refusal(document.pdf, file)
        self._is_fix_withheld = False
        self._likenesses: dict[Element, str] = {}

    def add(
        self,
        rule: str,
        likeness: str = "",
        location: str = PROPERTIES,
        spot: Spot | None = None,
        fix: DocumentFix | None = None,
        **details: Any,
    ) -> Finding:
        if fix and fix.action == "tag" and self._document.survey.notes["broken"]:
            fix = None  # the file's status names the page
        if spot:
            page = self._document.pages[spot.page - 1]
            details |= {"page": spot.page, "box": page.shares(spot.box) if spot.box else None}
        finding = self.collector.add(rule, location, likeness, fix=None if self._refusal else fix, **details)
        if fix and self._refusal:
            finding.suggestion += f" {self._refusal}"
            self._is_fix_withheld = True
        return finding

    def at(self, rule: str, element: Element, **details: Any) -> Finding:
        spot = element.spot
        return self.add(rule, self._likeness(element), self._location(element, spot), spot, **details)

    def across(self, rule: str, tally: Tally, likeness: str = "", **details: Any) -> None:
        """One finding for a cause that recurs. It is boxed where it first shows."""
        if tally:
            self.add(rule, likeness, page_list(tally.pages) if tally.pages else WHOLE, tally.first, **details)

    def offer_to_remove_rights(self) -> None:
        if self._is_fix_withheld and self._refusal == KEEPS_RIGHTS:
            fix = DocumentFix(
                grade="input",
                reason="Removes the usage rights, so that the file can be repaired.",
                answered="{}, so that the file can be repaired.",
                action="usage-rights",
                question="Remove the usage rights? Reader XI and later can fill in and save a form without them.",
                choices=[Choice(value="remove", label="Remove the usage rights")],
            )
            self.collector.add("PDFQ.REPO.USAGE_RIGHTS", PROPERTIES, "", fix=fix)

    def skip(self, check: str, reason: str, pages: Iterable[int] = ()) -> None:
        self.result.not_checked.append(NotChecked(check=check, reason=reason, places=[str(it) for it in sorted(pages)]))

    @cached_property
    def _headings(self) -> list[Element]:
        return self._document.tags.headings

    def _location(self, element: Element, spot: Spot | None) -> str:
        place = f"page {spot.page}" if spot else "tag tree"
        before = bisect_left(self._headings, element.index, key=lambda it: it.index)
        heading = self._headings[before - 1].text() if before and not element.is_heading else ""
        return f"{place}, under {quoted(heading)}" if heading else place

    def _likeness(self, element: Element) -> str:
        """Ranked among all its like, sound or not, so that mending one does not rename the next."""
        if element not in self._likenesses:
            ranks: Counter[str] = Counter()
            for it in self._like(element):
                words = f"{it.text()[:LIKENESS_CHARACTERS]} {image_digest(it) or ''}"
                self._likenesses[it] = f"{words} {ranks[words]}"
                ranks[words] += 1
        return self._likenesses[element]

    def _like(self, element: Element) -> list[Element]:
        tags = self._document.tags
        if element.role == "Table":
            return [it for it in tags.with_role("Table", "Div") if it.role == "Table" or it.named.tag == LAYOUT_TABLE]
        return self._headings if element.is_heading else tags.with_role(element.role)


def image_digest(element: Element) -> str | None:
    digests = [_digest_of(image) for content in element.contents() for image in content.images]
    return digest("".join(digests).encode()) if digests else None


def _digest_of(image: Any) -> str:
    """Unpacked, since saving may pack it anew; and with its mask, which is all that tells one icon from another."""
    if isinstance(image, bytes):
        return digest(image)
    palette = listed(image.get("/ColorSpace"))[-1:]
    layers = [
        it for it in (image, image.get("/SMask"), image.get("/Mask"), *palette) if isinstance(it, (Stream, String))
    ]
    return "".join(digest(bytes(it) if isinstance(it, String) else decoded(it) or it.read_raw_bytes()) for it in layers)
