"""Content controls: the fields of a Word form."""

from audits.engine.documents.docx.document import Document
from audits.engine.documents.docx.styles import VAL, value
from audits.engine.documents.model import DocumentFix
from audits.engine.documents.office.mending import Mend, ensure
from audits.engine.documents.office.survey import Survey, address, local_name
from audits.engine.documents.office.wording import shorten
from audits.engine.errors import FileError
from audits.engine.findings import Confidence
from studio.formats.ooxml import q

# Word and add-ins wrap these around content that nobody fills in.
WRAPPERS = {"docPartObj", "docPartList", "citation", "bibliography", "equation", "group", "repeatingSectionItem"}
WRAPPER_TAGS = ("goog_rdk", "mendeley", "citavi", "zotero", "endnote")
FIELDS = {"text", "checkbox", "dropDownList", "comboBox", "date", "picture", "showingPlcHdr"}
MAX_TITLE = 64  # Word's own


def check_controls(survey: Survey, document: Document) -> None:
    for story in document.stories:
        for control, place in story.controls:
            properties = control.find(q("w:sdtPr"))
            if properties is None:
                continue
            kinds = {local_name(it) for it in properties}
            tag = value(properties, "w:tag") or ""
            if kinds & WRAPPERS or tag.lower().startswith(WRAPPER_TAGS):
                continue
            likeness = survey.identify(place, f"control {value(properties, 'w:id')}")
            survey.result.controls += 1
            if (value(properties, "w:alias") or "").strip():
                survey.result.sound_controls += 1
                continue
            shown = "".join(it.text or "" for it in control.iter(q("w:t")))
            fix = DocumentFix(
                grade="input",
                reason="Sets the control's title, which a screen reader announces on reaching it.",
                action="control-title",
                target=address(place.part, properties),
                question=f"What goes in the field that now shows “{shorten(shown, 40)}”?",
            )
            is_field = bool(kinds & FIELDS) and not place.inherited_from
            survey.add(
                "DOCX-E009", place, likeness, fix=fix, confidence=Confidence.HIGH if is_field else Confidence.LOW
            )


def set_control_title(mend: Mend) -> None:
    if len(mend.value) > MAX_TITLE:
        raise FileError(f"Word allows a control's title at most {MAX_TITLE} characters.")
    ensure(mend.elements[0], q("w:alias"), after=["rPr"]).set(VAL, mend.value)
