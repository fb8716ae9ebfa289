"""Links: in the tree, described, and worded so that they say where they lead."""

from collections import defaultdict

from audits.engine.documents.model import DocumentFix
from audits.engine.documents.pdf.annotations import Annotation
from audits.engine.documents.pdf.document import Document
from audits.engine.documents.pdf.objects import dictionary, string, words
from audits.engine.documents.pdf.report import Report
from audits.engine.documents.pdf.tally import Tally, quoted
from audits.engine.documents.wording import is_bare_address, is_vague_link
from audits.engine.findings import Confidence, FixGrade
from studio.phrases import counted


def check(document: Document, report: Report) -> None:
    links = [it for it in document.annotations if it.kind == "Link" and it.is_shown]
    texts = {it.address: it.link_text for it in links if it.tag and it.tag.role == "Link"}
    loose = Tally.of(it.spot for it in links if it.address not in texts)
    message = f"{counted(loose.count, 'link is', 'links are')} not inside a Link tag."
    report.across("PDFUA.28.001", loose, aliases=["PDFBP.LINK.IN_STRUCT"], message=message)
    _descriptions([it for it in links if not it.description], texts, report)
    _wording([it for it in links if it.address in texts], texts, report)


def _descriptions(links: list[Annotation], texts: dict[str, str], report: Report) -> None:
    """Where the exporter left them all out and the words are there, that is one finding with one repair."""
    groups: dict[tuple[FixGrade, str], list[Annotation]] = defaultdict(list)
    for link in links:
        text = texts.get(link.address)
        if text is None:
            groups["plan", ""].append(link)
        elif not text or is_vague_link(text):
            groups["input", f"{text} {_destination(link)}"].append(link)
        else:
            groups["review" if is_bare_address(text) else "safe", ""].append(link)
    for (grade, likeness), group in groups.items():
        text = texts.get(group[0].address, "")
        fix = DocumentFix(grade=grade, reason="", action="describe", target=" ".join(it.address for it in group))
        message = f"{counted(len(group), 'link has', 'links have')} no description."
        if grade == "input":
            message = (
                f"The link {quoted(text)} has no description." if text else "A link has no text and no description."
            )
            destination = _destination(group[0])
            fix.reason = "Gives the link a description."
            fix.question = f"What is found at {destination}?" if destination else "Where does this link lead?"
        else:
            fix.action = "describe-links"
            fix.reason = f"Describes each link with its own text, such as {quoted(group[0].link_words)}."
        report.across(
            "PDFUA.28.002",
            Tally.of(it.spot for it in group),
            f"{grade} {likeness}",
            message=message,
            pdfua=_clauses(group),
            fix=None if grade == "plan" else fix,
        )


def _clauses(links: list[Annotation]) -> list[str]:
    """A description of one space tells nobody anything, but breaks no clause."""
    bare = [it for it in links if not string(it.source.get("/Contents"))]
    return ["7.18.5"] * bool(bare) + ["7.18.1"] * any(not it.is_named_by(None) for it in bare)


def _wording(links: list[Annotation], texts: dict[str, str], report: Report) -> None:
    """A description that says more is read in the text's place. A missing one is reported already."""
    vague: dict[str, Tally] = defaultdict(Tally)
    for link in links:
        text, description = texts[link.address], link.description
        if not (
            is_vague_link(description) or is_bare_address(description) or (not description and is_bare_address(text))
        ):
            continue
        if is_vague_link(text) or is_bare_address(text):
            vague["" if is_bare_address(text) else text.casefold()].add(link.spot, text)
    for key, tally in vague.items():
        reads = counted(tally.count, "link reads", "links read")
        message = f"{reads} {'only' if key else 'as a bare address, such as'} {quoted(tally.sample)}."
        report.across("PDFBP.LINK.DESCRIPTIVE_TEXT", tally, key, message=message, confidence=Confidence.MEDIUM)


def _destination(link: Annotation) -> str:
    return words(dictionary(link.source.get("/A")).get("/URI"))
