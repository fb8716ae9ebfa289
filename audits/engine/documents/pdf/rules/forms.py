"""Form fields, and the order in which the Tab key reaches them and the links."""

import re
from collections import defaultdict

from audits.engine.documents.model import DocumentFix
from audits.engine.documents.pdf.annotations import Annotation, field_of
from audits.engine.documents.pdf.document import Document
from audits.engine.documents.pdf.elements import Element
from audits.engine.documents.pdf.geometry import Spot
from audits.engine.documents.pdf.objects import decoded, dictionary, listed, name, words
from audits.engine.documents.pdf.report import WHOLE, Report
from audits.engine.documents.pdf.tally import Tally, page_list, quoted
from studio.phrases import counted

DYNAMIC_XFA = re.compile(rb"<(\w+:)?dynamicRender\b[^>]*>\s*required\s*<")


def check(document: Document, report: Report) -> None:
    widgets = [it for it in document.annotations if it.kind == "Widget" and it.is_shown]
    _tooltips(widgets, report)
    packets = listed(dictionary(document.catalog.get("/AcroForm")).get("/XFA"))
    if DYNAMIC_XFA.search(b"".join(map(decoded, packets))):
        report.add("PDFUA.FORM.DYNAMIC_XFA", location=WHOLE)
        report.skip("XFA form", "only the page that stands in for the form was read")
    if not document.is_tagged:
        return
    loose = Tally.of(it.spot for it in widgets if not (it.tag and it.tag.role == "Form"))
    report.across(
        "PDFUA.26.002", loose, message=f"{counted(loose.count, 'field is', 'fields are')} not inside a Form tag."
    )
    muddled = (it for it in document.tags.with_role("Form") if not _holds_one_widget(it))
    report.across(
        "PDFUA.FORM.ONE_FIELD", Tally.of(it.spot for it in muddled if not document.tags.attributes(it, "/Role"))
    )
    _tab_order(document, widgets, report)


def _holds_one_widget(form: Element) -> bool:
    kinds = [name(it.get("/Subtype")) for it in form.annotations]
    return kinds == ["Widget"] and not form.kids


def _tooltips(widgets: list[Annotation], report: Report) -> None:
    """Radio buttons, and fields shown twice, are several widgets of one field."""
    fields: dict[object, list[Annotation]] = defaultdict(list)
    for widget in widgets:
        field = field_of(widget.source)
        fields[field.objgen if field.is_indirect else widget.address].append(widget)
    report.result.controls = len(fields)
    for first, *others in fields.values():
        if words(field_of(first.source).get("/TU")) or all(it.tag_alt for it in (first, *others)):
            report.result.sound_controls += 1
            continue
        field = f"field {quoted(first.field_name)}" if first.field_name else "unnamed field"
        fix = DocumentFix(
            grade="input",
            reason="Sets the tooltip, which a screen reader announces as the field's name.",
            action="tooltip",
            target=first.address,
            question=f"What should a person enter in the {field}?",
        )
        report.add(
            "PDFUA.26.001",
            first.field_name or first.address,
            f"{page_list({it.spot.page for it in (first, *others)})}, {field}",
            first.spot,
            aliases=["PDFBP.FORMS.TOOLTIP_PRESENT"],
            message=f"The {field} has no tooltip.",
            pdfua=[] if all(it.is_named_by(field_of(it.source).get("/TU")) for it in (first, *others)) else ["7.18.1"],
            fix=fix,
        )


def _tab_order(document: Document, widgets: list[Annotation], report: Report) -> None:
    annotated = sorted({it.spot.page for it in document.annotations})
    pages = Tally.of(Spot(page) for page in annotated if name(document.pages[page - 1].source.get("/Tabs")) != "S")
    has_fields = any(it.spot.page in pages.pages for it in widgets)
    report.across(
        "PDFUA.25.001",
        pages,
        aliases=["PDFUA.26.003", "PDFBP.FORMS.TAB_ORDER"] if has_fields else [],
        fix=DocumentFix(grade="safe", reason="Has the Tab key follow the order of the tags.", action="tab-order"),
    )
