"""Heading levels, and the bookmarks and table of contents that lead to them."""

from collections import Counter

from audits.engine.documents.model import DocumentFix
from audits.engine.documents.pdf.document import Document
from audits.engine.documents.pdf.elements import Element
from audits.engine.documents.pdf.geometry import overlaps
from audits.engine.documents.pdf.objects import dictionary
from audits.engine.documents.pdf.report import WHOLE, Report
from audits.engine.documents.pdf.tally import Tally, quoted
from audits.engine.findings import Confidence
from studio.phrases import counted

PAGES_WITHOUT_BOOKMARKS = 10


def check(document: Document, report: Report) -> None:
    headings = document.tags.headings
    numbered = [(it, it.level) for it in headings if it.level]
    plain = [it for it in headings if not it.level]
    _levels(numbered, report)
    if numbered:
        report.across("PDFUA.HEADING.MIXED", Tally.of(it.spot for it in plain), "mixed")
    siblings = Counter(it.parent for it in plain)
    crowded = Tally.of(it.spot for it in plain if siblings[it.parent] > 1)
    report.across("PDFUA.HEADING.MIXED", crowded, "crowded", message="One section holds more than one H heading.")
    empty = Tally.of(it.spot for it in headings if not (it.alt or it.text(spoken=True) or it.is_left_over))
    report.across(
        "PDFBP.STRUCT.EMPTY_HEADING", empty, message=f"{counted(empty.count, 'heading is', 'headings are')} empty."
    )
    _contents(document, report)


def check_bookmarks(document: Document, report: Report) -> None:
    if len(document.pages) <= PAGES_WITHOUT_BOOKMARKS or "/First" in dictionary(document.catalog.get("/Outlines")):
        return
    count = sum(bool(it.text() and it.spot) for it in document.tags.headings)
    reason = f"Makes {counted(count, 'bookmark', 'bookmarks')} from the tagged headings."
    report.add(
        "PDFBP.NAV.BOOKMARKS_FOR_LONG_DOCS",
        location=WHOLE,
        message=f"The document has {len(document.pages)} pages and no bookmarks.",
        fix=DocumentFix(grade="safe", reason=reason, action="bookmarks") if count else None,
    )


def _levels(headings: list[tuple[Element, int]], report: Report) -> None:
    previous = 0
    for position, (heading, level) in enumerate(headings):
        due = previous + 1
        if level > due:
            # Those that follow it at its depth or below move with it, or the gap would only shift.
            end = next((n for n in range(position, len(headings)) if headings[n][1] <= due), None)
            run = [(it, min(level, own) - due) for it, own in headings[position:end]]
            others = (
                f", and raises the {counted(len(run) - 1, 'heading', 'headings')} after it to match" if run[1:] else ""
            )
            fix = DocumentFix(
                grade="review",
                reason=f"Makes {quoted(heading.text())} a level {due} heading{others}.",
                action="raise-headings",
                target=" ".join(f"{it.index}:{steps}" for it, steps in run),
                before=f"H{level}",
                value=f"H{due}",
            )
            after = f"follows one of level {previous}" if previous else "is the first, which should be level 1"
            report.at(
                "PDFUA.07.001", heading, message=f"The level {level} heading {quoted(heading.text())} {after}.", fix=fix
            )
        previous = level


def _contents(document: Document, report: Report) -> None:
    links: dict[int, list[tuple[float, float, float, float]]] = {}
    for annotation in document.annotations:
        if annotation.kind == "Link" and annotation.spot.box:
            links.setdefault(annotation.spot.page, []).append(annotation.spot.box)
    unlinked = Tally()
    for entry in document.tags.with_role("TOCI"):
        spot = entry.spot
        if spot and spot.box and entry.text() and not any(overlaps(spot.box, it) for it in links.get(spot.page, ())):
            unlinked.add(spot)
    message = f"{counted(unlinked.count, 'entry', 'entries')} in the table of contents cannot be followed as a link."
    report.across("PDFBP.NAV.TOC_LINKED", unlinked, message=message, confidence=Confidence.MEDIUM)
