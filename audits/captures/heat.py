"""Findings laid over a picture of a page, a slide or a PDF's page. templates/audits/heat.html draws the spots."""

from collections.abc import Iterable
from typing import NamedTuple

from audits.gate.ruling import findings_now
from audits.gate.standing import standing_of
from audits.models import AuditedFile, FindingKind, StoredFinding


class Spot(NamedTuple):
    """As SVG attributes, since the content security policy allows no inline style."""

    weight: str  # a severity, or "question"
    x: str
    y: str
    width: str
    height: str


def standing_findings(file: AuditedFile) -> list[tuple[StoredFinding, str]]:
    """With their weights, as they stand today: what was overridden or resolved as a pass is left out."""
    ruling = standing_of(file.run).ruling
    return [
        (it, it.severity if kind == FindingKind.VIOLATION else "question")
        for kind in (FindingKind.VIOLATION, FindingKind.NEEDS_REVIEW)
        for it in findings_now(file.run, ruling, kind).filter(file=file).select_related("file").order_by("number")
    ]


def spot_at(weight: str, box: Iterable[float], margin: float, unit: str = "") -> Spot:
    """`box` is left, top, right and bottom. The margin keeps the blur from washing out a line of text."""
    left, top, right, bottom = box
    sides = (left - margin, top - margin, right - left + 2 * margin, bottom - top + 2 * margin)
    return Spot(weight, *(f"{it:.2f}{unit}" for it in sides))
