"""Whether a list's tags say what its items show."""

from collections import defaultdict

from audits.engine.documents.model import DocumentFix
from audits.engine.documents.pdf.document import Document
from audits.engine.documents.pdf.elements import Element
from audits.engine.documents.pdf.objects import name
from audits.engine.documents.pdf.report import Report
from audits.engine.documents.pdf.tagger.layout.labels import numbering_of
from audits.engine.documents.pdf.tally import Tally, quoted
from audits.engine.findings import Severity
from studio.phrases import counted

BULLETS = ("Disc", "Circle", "Square", "Unordered")


def check(document: Document, report: Report) -> None:
    # An item that holds other tags in place of its body is reported with the nesting.
    bare = Tally.of(
        it.spot for it in document.tags.with_role("LI") if all(one.role == "Lbl" for one in it.children) and it.text()
    )
    message = f"{counted(bare.count, 'list item has', 'list items have')} no body (LBody)."
    report.across("PDFUA.20.001", bare, "no body", message=message, pdfua=[], severity=Severity.MODERATE)
    wrong: dict[bool, list[tuple[Element, str, str]]] = defaultdict(list)
    for element in document.tags.with_role("L"):
        labels = [_label(it) for it in element.children if it.role == "LI"]
        shown, stated = (
            numbering_of(labels),
            name(document.tags.attributes(element, "/ListNumbering").get("/ListNumbering")),
        )
        if shown and shown != ("Disc" if stated in BULLETS else stated) and stated not in ("Ordered", "Description"):
            is_missing = stated in ("", "None")
            if not (is_missing and shown == "Disc"):
                wrong[is_missing].append((element, shown, labels[0]))
    for is_missing, lists in wrong.items():
        fix = DocumentFix(
            grade="review",
            reason="Has each list's tag say how its items are numbered.",
            action="numbering",
            target=" ".join(f"{it.index}:{shown}" for it, shown, _ in lists),
        )
        fault = "no numbering" if is_missing else "another numbering than is shown"
        message = f"The tags give {counted(len(lists), 'list')} {fault}, starting with one at {quoted(lists[0][2])}."
        report.across("PDFUA.LIST.NUMBERING", Tally.of(it[0].spot for it in lists), fault, message=message, fix=fix)


def _label(item: Element) -> str:
    label = next((it for it in item.children if it.role == "Lbl"), None)
    return label.text() if label else item.text().partition(" ")[0]
