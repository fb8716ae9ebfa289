"""The outline that headings give a document."""

from itertools import pairwise, takewhile

from lxml import etree

from audits.engine.documents.docx.document import PPR, Document, Paragraph
from audits.engine.documents.docx.styles import VAL, Style, Styles, is_set, level_of, value
from audits.engine.documents.model import DocumentFix
from audits.engine.documents.office.mending import Mend, ensure, remove
from audits.engine.documents.office.survey import Place, Survey, address
from audits.engine.documents.wording import plain, shorten
from audits.engine.errors import FileError
from audits.engine.findings import Choice, Confidence, FixGrade
from studio.formats.ooxml import Element, q
from studio.formats.ooxml.patch import Patch

LONGEST = 100
TITLE_LINES = 3
WIDEST_SLIP = 3  # a heading that is more levels down got its style for the look, which says nothing of its level
WORDS_PERHAPS_NEEDING, WORDS_NEEDING = 300, 600  # a letter of one page needs no headings
POSING_WORDS, FOLLOWING_WORDS = 12, 15
NOT_BODY_STYLES = ("title", "subtitle", "caption", "toc", "quote", "intense quote", "index", "signature")
AFTER_OUTLINE_LEVEL = {q(f"w:{name}") for name in ("divId", "cnfStyle", "rPr", "sectPr", "pPrChange")}


def check_headings(survey: Survey, document: Document) -> None:
    paragraphs = document.body.paragraphs
    headings = [it for it in paragraphs if it.level and not it.is_empty]
    flow = [it for it in headings if it.text_box is None]
    skips = {id(after): (before, number) for number, (before, after) in enumerate(pairwise(flow), 1)}
    for paragraph in paragraphs:
        # Any paragraph may become a heading or stop being one, so all are counted.
        likeness = survey.identify(paragraph.place, f"paragraph {plain(paragraph.text[:LONGEST])}")
        if paragraph.level and paragraph.is_empty:
            _report_empty(survey, paragraph, likeness)
        elif paragraph.level:
            if (length := len(paragraph.text.strip())) > LONGEST:
                survey.add("DOCX-W005", paragraph.place, likeness, message=f"This heading has {length} characters.")
            before, number = skips.get(id(paragraph), (paragraph, 0))
            if before.level and paragraph.level > before.level + 1:
                _report_skip(survey, before.level, flow[number:], likeness)
    _check_posing(survey, document)
    words = sum(_words(it.text) for it in paragraphs if it.cell is None)
    if not headings and words >= WORDS_PERHAPS_NEEDING:
        survey.add(
            "DOCX-E007",
            Place(document.body.part, "Whole document"),
            "headings",
            message=f"The document has about {round(words, -1):,} words and no headings.",
            confidence=Confidence.HIGH if words >= WORDS_NEEDING else Confidence.LOW,
        )


def shown_title(document: Document) -> tuple[str, str, FixGrade]:
    """The title that the text gives itself, where it stands, and how sure that is."""
    written = [it for it in document.body.paragraphs if it.text.strip()]
    titles = [number for number, it in enumerate(written) if it.style.name == "title"]
    if len(titles) == 1 and not any(it.level for it in written[: titles[0]]):
        return written[titles[0]].text, "the paragraph styled as Title", "safe"
    lines = dict.fromkeys(written[it].text for it in titles)
    if titles and titles == list(range(len(lines))) and len(lines) <= TITLE_LINES:
        return " ".join(lines), "the paragraphs styled as Title", "review"
    main = [it for it in written if it.level == 1]
    if len(main) == 1 and main[0] is written[0] and len(main[0].text) <= LONGEST and not main[0].text.endswith("."):
        return main[0].text, "the only main heading", "review"
    return "", "", "input"


def _words(text: str) -> int:
    """Chinese and Japanese have no spaces, and about two characters to a word."""
    ideographs = 0 if text.isascii() else sum("\u3040" <= it <= "\u9fff" for it in text)
    return len(text.split()) + ideographs // 2


def _report_empty(survey: Survey, paragraph: Paragraph, likeness: str) -> None:
    is_deleted = paragraph.element.find(q("w:pPr/w:rPr/w:del")) is not None
    is_hidden = any((it.text or "").strip() for it in paragraph.element.iter(q("w:t")))
    if is_deleted or is_hidden:
        return
    fix = DocumentFix(
        grade="review",
        reason="Makes the empty heading a plain paragraph. It may take less height.",
        action="plain-paragraph",
        target=address(paragraph.place.part, paragraph.element),
        before=f"Heading {paragraph.level}",
        value="Normal",
        not_compared=_renumbered([paragraph]),
    )
    begins_page = is_set(paragraph.style.find("w:pPr/w:pageBreakBefore"))  # which would go with the style
    survey.add("DOCX-X002", paragraph.place, likeness, fix=None if begins_page else fix)


def _renumbered(headings: list[Paragraph]) -> list[str]:
    return ["the numbers that Word gives the headings"] if any(it.is_numbered for it in headings) else []


def _report_skip(survey: Survey, previous: int, onward: list[Paragraph], likeness: str) -> None:
    heading = onward[0]
    level = heading.level or 0
    # Its siblings and subheadings move with it, or the repair would turn siblings into children.
    moved = takewhile(lambda it: (it.level or 0) > previous + 1, onward)
    steps = [(it, min(level, it.level or 0) - previous - 1) for it in moved]
    fix = DocumentFix(
        grade="review",
        reason=f"Makes “{shorten(heading.text)}” a heading {previous + 1}, "
        "and raises the headings that belong with it. They take that look.",
        action="promote",
        target="\n".join(f"{address(it.place.part, it.element)}\t{step}" for it, step in steps),
        before=f"Heading {level}",
        value=f"Heading {previous + 1}",
        not_compared=_renumbered([it for it, _ in steps]),
    )
    if level - previous > WIDEST_SLIP:
        fix.grade, fix.value, fix.question = "input", "", f"Which level of heading is “{shorten(heading.text)}”?"
        fix.choices = [Choice(value=str(it), label=f"Heading {it}") for it in range(1, previous + 2)]
        fix.reason = "Gives the heading its level, and raises the headings that belong with it. They take that look."
        fix.answered = f"Makes “{shorten(heading.text)}” a {{}}, and raises the headings that belong with it."
    message = f"This is a heading {level}, but the one before it is a heading {previous}."
    survey.add("DOCX-E003", heading.place, likeness, fix=fix, message=message, confidence=Confidence.MEDIUM)


def _check_posing(survey: Survey, document: Document) -> None:
    flow = [it for it in document.body.paragraphs if it.cell is None and it.text_box is None and it.text.strip()]
    for paragraph, following in pairwise(flow):
        text = paragraph.text.strip()
        if len(text.split()) > POSING_WORDS or len(text) > LONGEST:
            continue
        likeness = survey.identify(paragraph.place, f"short line {plain(text)}")
        if (
            not paragraph.level
            and any(map(str.isalpha, text))
            and text[-1] not in ".,;!。"
            and "=" not in text
            and not paragraph.style.name.startswith(NOT_BODY_STYLES)
            and not following.level
            and _words(following.text) >= FOLLOWING_WORDS
            and _is_bold(document, paragraph)
            and not _is_bold(document, following)
        ):
            fix = DocumentFix(
                grade="input",
                reason="Gives the paragraph a heading style, so that it is in the outline.",
                answered=f"Makes “{shorten(text)}” a heading of level {{}}.",
                action="heading",
                target=address(paragraph.place.part, paragraph.element),
                before=text,
                question="Which level of heading is it? Give a number from 1 to 9.",
            )
            message = f"“{shorten(text)}” is bold like a heading, but is a plain paragraph."
            survey.add("DOCX-X001", paragraph.place, likeness, fix=fix, message=message, confidence=Confidence.LOW)


def _is_bold(document: Document, paragraph: Paragraph) -> bool:
    return all(is_set(document.run_property(paragraph, run, "w:b")[0]) for run in paragraph.runs if run.text.strip())


def promote(mend: Mend) -> None:
    styles, further = _styles(mend.patch), None
    for paragraph, step in zip(mend.elements, mend.details, strict=True):
        outline = value(paragraph, "w:pPr/w:outlineLvl")
        style = styles.get(value(paragraph, "w:pPr/w:pStyle"), "paragraph")
        level = ((style.level if outline is None else level_of(outline)) or 1) - int(step)
        if further is None:  # the first goes to the level that is asked for, and the others keep their distance
            further = max(0, level - _level_named(mend.value))
        level = max(1, level - further)
        if style.named_level:
            _set_heading_style(mend.patch, paragraph, level)
            styles = _styles(mend.patch)
        else:  # a style of the author's own keeps its look
            _set_outline_level(paragraph, level)


def make_heading(mend: Mend) -> None:
    _set_heading_style(mend.patch, mend.elements[0], _level_named(mend.value))


def _level_named(answer: str) -> int:
    level = answer.lower().removeprefix("heading").removeprefix("h").strip()
    if len(level) != 1 or level not in "123456789":
        raise FileError(f"“{shorten(answer)}” is not a heading level. Give a number from 1 to 9.")
    return int(level)


def make_plain(mend: Mend) -> None:
    paragraph = mend.elements[0]
    for name in ("w:pPr/w:pStyle", "w:pPr/w:outlineLvl"):
        remove(paragraph.find(q(name)))


def _styles(patch: Patch) -> Styles:
    return Styles(patch.package.related_xml(patch.package.main, "styles"))


def _set_heading_style(patch: Patch, paragraph: Element, level: int) -> None:
    styles = _styles(patch)
    if styles.root is None:
        _set_outline_level(paragraph, level)
        return
    heading = styles.heading(level)
    old = styles.get(value(paragraph, "w:pPr/w:pStyle"), "paragraph")
    properties = ensure(paragraph, PPR)
    ensure(properties, q("w:pStyle")).set(VAL, heading.id if heading else _add_style(patch, styles, level, old))
    remove(properties.find(q("w:outlineLvl")))


def _add_style(patch: Patch, styles: Styles, level: int, look: Style) -> str:
    """Word defines a heading style only once it is used. The new one looks as the paragraph did."""
    style_id = f"Heading{level}"
    while style_id in styles.elements:
        style_id += "0"
    root = patch.edit(patch.package.related(patch.package.main, "styles")[0])
    style = etree.SubElement(root, q("w:style"), {q("w:type"): "paragraph", q("w:styleId"): style_id})
    etree.SubElement(style, q("w:name"), {VAL: f"heading {level}"})
    if look.chain:
        etree.SubElement(style, q("w:basedOn"), {VAL: look.id})
    etree.SubElement(style, q("w:qFormat"))
    etree.SubElement(etree.SubElement(style, PPR), q("w:outlineLvl"), {VAL: str(level - 1)})
    return style_id


def _set_outline_level(paragraph: Element, level: int) -> None:
    properties = ensure(paragraph, PPR)
    remove(properties.find(q("w:outlineLvl")))
    position = next((number for number, it in enumerate(properties) if it.tag in AFTER_OUTLINE_LEVEL), len(properties))
    properties.insert(position, properties.makeelement(q("w:outlineLvl"), {VAL: str(level - 1)}))
