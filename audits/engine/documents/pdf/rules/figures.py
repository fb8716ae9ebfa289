"""Text alternatives for figures and formulas."""

from collections import defaultdict
from typing import Any

from audits.engine.documents.model import DocumentFix
from audits.engine.documents.pdf.document import Document
from audits.engine.documents.pdf.elements import Element
from audits.engine.documents.pdf.repairs.artifacts import can_become_artifact
from audits.engine.documents.pdf.report import Report, image_digest
from audits.engine.documents.pdf.tally import Tally, quoted
from audits.engine.documents.wording import is_file_name, is_generic_alt, is_machine_written, plain
from audits.engine.findings import Confidence, Severity
from studio.phrases import counted

LONGEST_ALT = 250
THINNEST_FIGURE = 4  # points
REPEATS = 3
SAYS_DECORATIVE = ("decorative", "decoration", "decorative image", "spacer", "divider", "artifact", "")
DECORATION = ["PDFBP.IMG.DECORATIVE_ARTIFACT"]


def check(document: Document, report: Report) -> None:
    described = []
    for element in document.tags.with_role("Figure", "Formula"):
        if element.is_left_over:
            continue
        if alt := " ".join((element.alt or "").split()):
            if _is_sound(element, alt, document, report) and element.role == "Figure":
                described.append(element)
        elif element.actual_text is None:
            _missing(element, document, report)
    _decoration(described, report)


def _missing(element: Element, document: Document, report: Report) -> None:
    details: dict[str, Any] = {
        "fix": _alt_fix(element, document),
        **({"pdfua": []} if element.alt else {}),
    }  # a space satisfies PDF/UA
    if any(it.alt or it.actual_text for it in element.ancestors() if it.role in ("Figure", "Formula")):
        details |= {
            "severity": Severity.LOW,
            "message": "This part of a described figure has no text alternative of its own, which PDF/UA asks for.",
        }
    if element.role == "Figure":
        report.at("PDFUA.13.001", element, aliases=["PDFBP.IMG.ALT_PRESENT"], **details)
    else:
        report.at("PDFUA.15.001", element, **details)


def _is_sound(element: Element, alt: str, document: Document, report: Report) -> bool:
    if plain(alt) in SAYS_DECORATIVE:
        fix = DocumentFix(
            grade="review",
            reason="Marks it as decoration, so that a screen reader passes over it.",
            action="alt",
            target=str(element.index),
            before=alt,
            may_be_blank=True,
        )
        message = f"This figure is described as {quoted(alt)}, but is still read out."
        can_fix = can_become_artifact(element, document)
        report.at(
            "PDFUA.13.003",
            element,
            aliases=DECORATION,
            message=message,
            confidence=Confidence.LOW,
            fix=fix if can_fix else None,
        )
    elif element.role == "Figure" and (fault := _fault_of(alt)):
        message = f"The alt text {quoted(alt)} {fault}."
        report.at(
            "PDFBP.IMG.ALT_QUALITY",
            element,
            message=message,
            confidence=Confidence.MEDIUM,
            fix=_alt_fix(element, document),
        )
    elif element.role == "Figure" and len(alt) > LONGEST_ALT:
        message = f"The alt text is {len(alt)} characters long, and cannot be skimmed or paused."
        report.at("PDFUA.13.002", element, message=message, fix=_alt_fix(element, document))
    else:
        return True
    return False


def _fault_of(alt: str) -> str | None:
    if is_file_name(alt):
        return "is a file name"
    if is_machine_written(alt):
        return "was written by a program, and nobody has reviewed it"
    return "says nothing of what is shown" if is_generic_alt(alt) else None


def _alt_fix(element: Element, document: Document) -> DocumentFix:
    is_figure = element.role == "Figure"
    return DocumentFix(
        grade="input",
        reason=f"Gives the {element.role.lower()} a text alternative.",
        action="alt",
        target=str(element.index),
        before=element.alt or "",
        question="What does this image show?" if is_figure else "How is this formula read aloud?",
        may_be_blank=is_figure and can_become_artifact(element, document),
        subject=image_digest(element),
    )


def _decoration(figures: list[Element], report: Report) -> None:
    """Slivers, and pictures at the same place on page after page."""
    slivers = Tally()
    repeats: dict[tuple[Any, ...], Tally] = defaultdict(Tally)
    for figure in figures:
        spot = figure.spot
        if not spot or not spot.box or figure.is_within("Link"):
            continue
        if min(spot.box[2] - spot.box[0], spot.box[3] - spot.box[1]) < THINNEST_FIGURE:
            slivers.add(spot)
        else:
            repeats[figure.alt, *map(round, spot.box)].add(spot, figure.alt or "")
    message = f"{counted(slivers.count, 'figure is', 'figures are')} no more than a line or a dot. Is that decoration?"
    report.across("PDFUA.13.003", slivers, "slivers", aliases=DECORATION, message=message, decided=False)
    for tally in repeats.values():
        if len(tally.pages) >= REPEATS:
            message = f"The figure {quoted(tally.sample)} is read out on {len(tally.pages)} pages. Is it decoration?"
            report.across("PDFUA.13.003", tally, tally.sample, aliases=DECORATION, message=message, decided=False)
