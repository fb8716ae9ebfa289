"""Comments and other annotations, media, attachments, layers and scripts."""

from collections import defaultdict
from collections.abc import Iterator
from typing import Any

from audits.engine.documents.model import DocumentFix
from audits.engine.documents.pdf.annotations import Annotation, field_of
from audits.engine.documents.pdf.document import Document
from audits.engine.documents.pdf.geometry import Spot
from audits.engine.documents.pdf.objects import (
    descendants,
    dictionaries,
    dictionary,
    listed,
    name,
    string,
    tree_entries,
    words,
)
from audits.engine.documents.pdf.report import WHOLE, Report
from audits.engine.documents.pdf.tally import Tally, quoted
from studio.phrases import counted

# A pop-up is the window of another annotation.
JUDGED_ELSEWHERE = ("Link", "Widget", "Popup", "PrinterMark")


def check(document: Document, report: Report) -> None:
    shown = [it for it in document.annotations if it.is_shown]
    report.across("PDFUA.ANNOT.TRAPNET", Tally.of(it.spot for it in shown if it.kind == "TrapNet"))
    if document.is_tagged:
        _annotations(shown, report)
    actions = list(_actions(document))
    clips = list(_clips(actions))
    _media(clips, report)
    _attachments(document, [clip.get("/D") for clip, _ in clips], report)
    _layers(document, report)
    scripts = Tally.of(spot for action, spot in actions if name(action.get("/S")) == "JavaScript")
    report.across("PDFUA.ACTION.SCRIPT", scripts, decided=False)


def _annotations(shown: list[Annotation], report: Report) -> None:
    report.across("PDFUA.ANNOT.PRINTER_MARK", Tally.of(it.spot for it in shown if it.kind == "PrinterMark" and it.tag))
    loose: dict[str, Tally] = defaultdict(Tally)
    for annotation in shown:
        if annotation.kind in JUDGED_ELSEWHERE:
            continue
        if not (annotation.tag and annotation.tag.role == "Annot"):
            loose[annotation.kind].add(annotation.spot)
        if not (annotation.description or annotation.tag_alt):
            fix = DocumentFix(
                grade="input",
                reason="Gives the annotation a description.",
                action="describe",
                target=annotation.address,
                question="What does this annotation mark or show?",
            )
            report.across(
                "PDFUA.ANNOT.DESCRIPTION",
                Tally.of([annotation.spot]),
                f"{annotation.kind} {words(annotation.source.get('/NM')) or annotation.address}",
                message=f"This {annotation.kind} annotation has no description.",
                pdfua=[] if annotation.is_named_by(annotation.source.get("/Contents")) else ["7.18.1"],
                fix=None if annotation.kind == "FreeText" else fix,  # there, the description is the text on the page
            )
    for kind, tally in loose.items():
        count = counted(tally.count, f"{kind} annotation is", f"{kind} annotations are")
        report.across("PDFUA.ANNOT.TAGGED", tally, kind, message=f"{count} not inside an Annot tag.")


def _actions(document: Document) -> Iterator[tuple[Any, Spot | None]]:
    holders: list[tuple[Any, Spot | None]] = [(document.catalog, None)]
    holders += [(page.source, Spot(page.number)) for page in document.pages]
    holders += [(it.source, it.spot) for it in document.annotations]
    holders += [(field_of(it.source), it.spot) for it in document.annotations if it.kind == "Widget"]
    for holder, spot in holders:
        triggers = list(dictionary(holder["/AA"]).values()) if "/AA" in holder else []
        for first in (holder.get("/A"), holder.get("/OpenAction"), *triggers):
            yield from ((action, spot) for action in descendants(first, "/Next"))
    scripts = dictionary(document.catalog.get("/Names")).get("/JavaScript")
    yield from ((dictionary(action), None) for _, action in tree_entries(scripts, "/Names"))


def _clips(actions: list[tuple[Any, Spot | None]]) -> Iterator[tuple[Any, Spot | None]]:
    """A rendition may select among others, and a clip may be a section of another."""
    for action, spot in actions:
        for rendition in descendants(action.get("/R"), "/R"):
            yield from ((it, spot) for it in descendants(rendition.get("/C"), "/D") if name(it.get("/S")) == "MCD")


def _media(clips: list[tuple[Any, Spot | None]], report: Report) -> None:
    untyped = Tally.of(spot for clip, spot in clips if "/CT" not in clip)
    report.across("PDFUA.MEDIA.CLIP", untyped, "type", message="A media clip does not state its content type.")
    undescribed = Tally.of(spot for clip, spot in clips if not _has_description(listed(clip.get("/Alt"))))
    report.across("PDFUA.MEDIA.CLIP", undescribed, "alt", message="A media clip has no description.")


def _has_description(pairs: list[Any]) -> bool:
    """It alternates between a language and the text in it."""
    texts = [string(it) for it in pairs]
    return bool(texts) and len(texts) % 2 == 0 and None not in texts and all(texts[1::2])


def _attachments(document: Document, media: list[Any], report: Report) -> None:
    named = dictionary(document.catalog.get("/Names")).get("/EmbeddedFiles")
    files = [file for _, file in tree_entries(named, "/Names")] + media + listed(document.catalog.get("/AF"))
    files += [it.source.get("/FS") for it in document.annotations]
    names = [
        words(file.get("/UF")) or words(file.get("/F"))
        for it in files
        for file in dictionaries(it)
        if "/EF" in file and not (string(file.get("/F")) and string(file.get("/UF")))
    ]
    for file_name in dict.fromkeys(names):
        subject = f"The attachment {quoted(file_name)}" if file_name else "An attachment"
        message = f"{subject} does not have both of its file names, F and UF."
        report.add("PDFUA.FILE.ATTACHMENT", file_name, "attachments", message=message)


def _layers(document: Document, report: Report) -> None:
    layers = dictionary(document.catalog.get("/OCProperties"))
    configurations = dictionaries(layers.get("/D")) + dictionaries(layers.get("/Configs"))
    if not all(string(it.get("/Name")) for it in configurations):
        report.add("PDFUA.LAYER.CONFIGURATION", "name", WHOLE, message="A configuration of the layers has no name.")
    if any("/AS" in it for it in configurations):
        message = "Layers are set to switch on and off by themselves, such as on zooming or printing."
        report.add("PDFUA.LAYER.CONFIGURATION", "automatic", WHOLE, message=message)
