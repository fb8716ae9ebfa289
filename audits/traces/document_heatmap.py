"""The pages or slides of a document that have findings, those with most first."""

from collections import defaultdict
from typing import NamedTuple

from audits.captures.heat import Spot, spot_at, standing_findings
from audits.models import AuditedFile, StoredFinding

# Word and Excel files do not say where on a page anything lands.
SHEET_NAMES = {"pdf": "page", "pptx": "slide"}
SPOT_MARGIN = 1.2  # per cent of the page
LISTED = 5


class Sheet(NamedTuple):
    number: int
    total: int
    listed: list[StoredFinding]
    spots: list[Spot]


def sheets_of(file: AuditedFile) -> tuple[list[Sheet], int]:
    """Also how many findings are on no page or slide."""
    by_number: dict[int | None, list[tuple[StoredFinding, str]]] = defaultdict(list)
    for finding, weight in standing_findings(file):
        by_number[finding.details.page or finding.details.slide].append((finding, weight))
    sheets = [_sheet(number, found) for number, found in by_number.items() if number]
    return sorted(sheets, key=lambda it: (-it.total, it.number)), len(by_number[None])


def _sheet(number: int, found: list[tuple[StoredFinding, str]]) -> Sheet:
    spots = [
        spot_at(weight, (100 * share for share in finding.details.box), SPOT_MARGIN, "%")
        for finding, weight in found
        if finding.details.box
    ]
    return Sheet(number, len(found), [finding for finding, _ in found[:LISTED]], spots)
