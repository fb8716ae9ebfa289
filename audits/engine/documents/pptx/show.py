"""What happens when the deck is shown: media, timing, sections and notes."""

from audits.engine.documents.model import DocumentFix
from audits.engine.documents.office.graphics import media_noun
from audits.engine.documents.office.mending import Mend
from audits.engine.documents.office.survey import Place, Survey, address, attribute, integer
from audits.engine.documents.pptx.deck import Deck, Slide
from audits.engine.documents.pptx.shapes import text_of
from audits.engine.documents.wording import is_default_section_name, plain, shorten
from audits.engine.findings import Choice, Confidence
from studio.formats.ooxml import is_on, q
from studio.phrases import counted

WHOLE = Place("", "Whole presentation")
MOST_SLIDES_WITHOUT_SECTIONS = 10
MOST_EFFECTS = 10


def check_captions(survey: Survey, deck: Deck) -> None:
    for slide in deck.slides:
        for shape in slide.leaves:
            noun = media_noun(shape.element)
            if noun is None or shape.element.find(".//{*}track") is not None:
                continue
            source = attribute(shape.element, q(".//a:videoFile"), q("r:link"))
            found = deck.package.relationships(slide.part).get(source or "")
            is_online = bool(found and found.target.startswith("http"))  # its site may have captions
            survey.add(
                "PPTX-W004",
                slide.at(shape),
                f"{slide.place.key} media {shape.holder.get('id')}",
                message=f"This {noun} has no caption track in the file.",
                confidence=Confidence.MEDIUM,
                decided=not is_online,
            )


def check_sections(survey: Survey, deck: Deck) -> None:
    sections = list(deck.root.iter(q("p14:section")))
    if not sections and len(deck.slides) > MOST_SLIDES_WITHOUT_SECTIONS:
        survey.add("PPTX-T001", WHOLE, "sections", message=f"The {len(deck.slides)} slides are not in sections.")
    seen = set()
    for number, section in enumerate(sections, 1):
        name = section.get("name", "")
        if is_default_section_name(name) or plain(name) in seen:
            fix = DocumentFix(
                grade="input",
                reason="Names the section.",
                action="section-name",
                target=address(deck.package.main, section),
                before=name,
                question=f"What is section {number} about?",
            )
            kind = "default" if is_default_section_name(name) else "repeated"
            message = f"This section has the {kind} name “{shorten(name)}”."
            survey.add(
                "PPTX-T001", Place("", f"Section {number}"), f"section {section.get('id')}", fix=fix, message=message
            )
        seen.add(plain(name))


def set_section_name(mend: Mend) -> None:
    mend.elements[0].set("name", " ".join(mend.value.split()))


def check_timing(survey: Survey, deck: Deck) -> None:
    settings = deck.package.related_xml(deck.package.main, "presProps")
    uses_timings = is_on(attribute(settings, q("p:showPr"), "useTimings"), default=True)
    is_kiosk = settings is not None and settings.find(q("p:showPr/p:kiosk")) is not None
    for slide in deck.slides:
        timed = [it for it in slide.root.iter(q("p:transition")) if it.get("advTm") is not None]
        if timed and uses_timings:
            after = f"{integer(timed[0].get('advTm')) / 1000:g} s"
            fix = DocumentFix(
                grade="input",
                reason="Makes the slide wait for a click or a key.",
                action="advance-on-click",
                target="\n".join(address(slide.part, it) for it in timed),
                before=f"Advances after {after}",
                # The timing may go with a narration, or the show may run unattended.
                question=f"It advances after {after}. Should it wait for a click instead?",
                choices=[Choice(value="yes", label="Wait for a click")],
                answered="Removes the slide's timer. You chose: {}.",
            )
            message = f"This slide advances by itself after {after}."
            # A kiosk show ignores clicks, so it would never move on.
            survey.add(
                "PPTX-T002", slide.place, f"{slide.place.key} timer", fix=None if is_kiosk else fix, message=message
            )
        timing = next(slide.root.iter(q("p:timing")), None)
        kinds = [] if timing is None else [it.get("presetClass") for it in timing.iter(q("p:cTn"))]
        if (effects := sum(it in ("entr", "exit", "emph", "path") for it in kinds)) > MOST_EFFECTS:
            message = f"This slide has {effects} animation effects."
            survey.add("PPTX-T002", slide.place, f"{slide.place.key} effects", decided=False, message=message)


def advance_on_click(mend: Mend) -> None:
    for transition in mend.elements:
        transition.attrib.pop("advTm", "")
        transition.attrib.pop("advClick", "")


def check_notes(survey: Survey, deck: Deck) -> None:
    bare = [it for it in deck.slides if not it.place.hidden and not _notes(deck, it).strip(" 0123456789")]
    if bare:
        numbers = shorten(", ".join(it.place.location.removeprefix("Slide ") for it in bare))
        survey.add(
            "PPTX-T003",
            bare[0].place,
            "notes",
            message=f"There are no notes on {counted(len(bare), 'slide')}: {numbers}",
        )


def _notes(deck: Deck, slide: Slide) -> str:
    notes = deck.package.related_xml(slide.part, "notesSlide")
    shapes = () if notes is None else notes.iter(q("p:sp"))
    return " ".join(text_of(it) for it in shapes if attribute(it, q("*/p:nvPr/p:ph"), "type") == "body")
