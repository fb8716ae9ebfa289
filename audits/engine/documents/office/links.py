"""Judges the words of a link."""

import re
from collections.abc import Callable, Sequence

from audits.engine.documents.model import DocumentFix
from audits.engine.documents.office.mending import Action, Mend
from audits.engine.documents.office.survey import Place, Survey
from audits.engine.documents.wording import is_bare_address, is_vague_link, shorten
from audits.engine.findings import Confidence, Severity
from audits.engine.workspace import digest
from studio.formats.ooxml import q

RULES = {"docx": "DOCX-E006", "xlsx": "XLSX-E005", "pptx": "PPTX-E005"}
SITE_ONLY = re.compile(r"(\w+://)?[^/?#]+/?")


def check_link(
    survey: Survey,
    place: Place,
    text: str,
    destination: str,
    target: Callable[[], str] | None,
    not_compared: Sequence[str] = (),
) -> None:
    """`target` gives the fix's target, where the words can be replaced."""
    likeness = survey.identify(place, f"link {destination}")
    text = text.strip()
    severity = Severity.CRITICAL
    if is_vague_link(text):
        message, confidence = f"The link text “{text}” does not say where it leads.", Confidence.MEDIUM
    elif is_bare_address(text):
        message = f"The link text is a bare address: {shorten(text)}"
        severity = Severity.MODERATE  # it is tiresome to hear, but it does say where the link leads
        # A site's name alone is short, and says a good deal.
        confidence = Confidence.LOW if SITE_ONLY.fullmatch(text) else Confidence.MEDIUM
    else:
        return
    fix = target and DocumentFix(
        grade="input",
        reason="Replaces the link's words. Where it leads stays the same.",
        answered="Replaces the link's words with “{}”. Where it leads stays the same.",
        not_compared=list(not_compared),
        action="link",
        target=target(),
        before=text,
        subject=digest(f"{text} {destination}".encode()) if is_bare_address(destination) else None,
        question=f"What will people find at {shorten(destination, 120) or 'the end of this link'}?",
    )
    rule = RULES[survey.package.kind]
    survey.add(rule, place, likeness, fix=fix, message=message, confidence=confidence, severity=severity)


def set_link_text(mend: Mend) -> None:
    """The targets are the link's text elements. The first takes the new words, and the spaces around them stay."""
    old = "".join(it.text or "" for it in mend.elements)
    for element in mend.elements:
        element.text = ""
    first = mend.elements[0]
    first.text = old[: len(old) - len(old.lstrip())] + " ".join(mend.value.split()) + old[len(old.rstrip()) :]
    if first.tag == q("w:t"):
        first.set(q("xml:space"), "preserve")


SET_LINK_TEXT = Action(set_link_text, "t/text t@space")
