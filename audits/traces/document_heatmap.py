"""The pages or slides of a document that have findings, those with most first."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from audits.captures.heat import Spot, spot_at, standing_findings
from audits.engine.documents.model import PagePlace
from audits.models import AuditedFile, StoredFinding

# A workbook has no pages.
SHEET_NAMES = {"pdf": "page", "docx": "page", "pptx": "slide"}
SPOT_MARGIN = 1.2  # per cent of the page
LISTED = 5


class Placed(NamedTuple):
    finding: StoredFinding
    weight: str
    box: Sequence[float] | None


class Sheet(NamedTuple):
    number: int
    total: int
    listed: list[StoredFinding]
    spots: list[Spot]


def sheets_of(file: AuditedFile, places: Mapping[str, PagePlace]) -> tuple[list[Sheet], int]:
    """Also how many findings are on no page or slide."""
    by_number: dict[int | None, list[Placed]] = defaultdict(list)
    for finding, weight in standing_findings(file):
        details = finding.details
        place = places.get(details.location)
        number, box = (place.page, place.box) if place else (details.page or details.slide, details.box)
        by_number[number].append(Placed(finding, weight, box))
    sheets = [_sheet(number, found) for number, found in by_number.items() if number]
    return sorted(sheets, key=lambda it: (-it.total, it.number)), len(by_number[None])


def _sheet(number: int, found: list[Placed]) -> Sheet:
    spots = [spot_at(it.weight, (100 * share for share in it.box), SPOT_MARGIN, "%") for it in found if it.box]
    return Sheet(number, len(found), [it.finding for it in found[:LISTED]], spots)
