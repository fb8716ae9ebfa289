"""Content controls: the fields of a Word form."""

from audits.engine.documents.docx.document import SDT, Document, P, Story, T
from audits.engine.documents.docx.styles import VAL, value
from audits.engine.documents.model import DocumentFix
from audits.engine.documents.office.mending import Mend, ensure
from audits.engine.documents.office.survey import Survey, address, local_name
from audits.engine.documents.wording import shorten
from audits.engine.errors import FileError
from audits.engine.findings import Confidence
from studio.formats.ooxml import Element, q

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
                answered="Sets the control's title to “{}”.",
                action="control-title",
                target=address(place.part, properties),
                question=f"What goes in the field that now shows “{shorten(shown, 40)}”?",
            )
            if label := _label(story, control, "checkbox" in kinds):
                fix.grade, fix.value, fix.question = "review", label, None
                fix.reason = f"Sets the control's title to its label, “{label}”, for a screen reader to announce."
            is_field = bool(kinds & FIELDS) and not place.inherited_from
            survey.add(
                "DOCX-E009", place, likeness, fix=fix, confidence=Confidence.HIGH if is_field else Confidence.LOW
            )


def _label(story: Story, control: Element, is_checkbox: bool) -> str:
    """The words that the form prints for the control, where no others could be meant."""
    parent = control.getparent()
    assert parent is not None
    pieces = _between_controls(parent) if parent.tag == P else ["", ""]
    position = parent.findall(SDT).index(control) if parent.tag == P else 0
    before, after = pieces[position : position + 2]
    if is_checkbox:
        # Each box is followed by its words. With words before the first, each might come after its own.
        label = after if not pieces[0] or pieces[0].endswith((":", "?")) else ""
    elif any(pieces):
        label = before if before.endswith(":") and (not position or not pieces[-1]) else ""
    else:
        label = _row_label(story, control)
    label = label.strip(" :*,;")
    return label if len(label) <= MAX_TITLE and sum(map(str.isalpha, label)) > 1 else ""


def _between_controls(paragraph: Element) -> list[str]:
    pieces = [""]
    for child in paragraph:
        if child.tag == SDT:
            pieces.append("")
        else:
            pieces[-1] += "".join(it.text or " " for it in child.iter(T, q("w:br")))
    return [" ".join(it.split()) for it in pieces]


def _row_label(story: Story, control: Element) -> str:
    """In a row of two cells, the first labels a control that fills the second."""
    row = next(control.iterancestors(q("w:tr")), None)
    cells = [] if row is None else list(row.iter(q("w:tc")))
    if row is None or len(cells) != 2 or len(list(row.iter(SDT))) > 1 or cells[0] in control.iterancestors():
        return ""
    shown, beside = ("".join(it.text or "" for it in one.iter(T)).strip() for one in (control, cells[1]))
    label = " ".join(story.text_of(cells[0]).split())
    # Under a header row, the first cell is data, such as a date.
    is_headed = row.find(q("../w:tr/w:trPr/w:tblHeader")) is not None
    return (
        label if shown == beside and cells[0] not in control.iter() and (label.endswith(":") or not is_headed) else ""
    )


def set_control_title(mend: Mend) -> None:
    if len(mend.value) > MAX_TITLE:
        raise FileError(f"Word allows a control's title at most {MAX_TITLE} characters.")
    ensure(mend.elements[0], q("w:alias"), after=["rPr"]).set(VAL, mend.value)
