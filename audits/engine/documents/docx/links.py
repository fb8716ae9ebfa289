"""Links, whether they are elements or HYPERLINK fields."""

import re
from collections.abc import Iterator
from functools import partial

from audits.engine.documents.docx.document import Document, Paragraph, Run, T
from audits.engine.documents.office.links import check_link
from audits.engine.documents.office.survey import Survey, address
from studio.formats.ooxml import Element, q

FIELD = re.compile(r"""\s*HYPERLINK\s+(?:\\\w\s+)*"?([^"]*)""", re.IGNORECASE)


def check_links(survey: Survey, document: Document) -> None:
    for paragraph in document.paragraphs():
        for destination, runs in (*_elements(document, paragraph), *_fields(paragraph)):
            if not destination.startswith(("#_Toc", "_Toc", "mailto:")):
                target = partial(_target, paragraph.place.part, runs)
                check_link(survey, paragraph.place, "".join(run.text for run in runs), destination, target)


def _target(part: str, runs: list[Run]) -> str:
    return "\n".join(address(part, text) for run in runs for text in run.element.iterchildren(T))


def _elements(document: Document, paragraph: Paragraph) -> Iterator[tuple[str, list[Run]]]:
    links: dict[Element, list[Run]] = {}
    if next(paragraph.element.iter(q("w:hyperlink"), q("w:fldSimple")), None) is None:
        return
    for run in paragraph.runs:
        nearest = next(run.element.iterancestors(q("w:hyperlink"), q("w:fldSimple"), q("w:p")))
        links.setdefault(nearest, []).append(run)
    for link, runs in links.items():
        if link.tag == q("w:hyperlink"):
            found = document.package.relationships(paragraph.place.part).get(link.get(q("r:id"), ""))
            yield found.target if found else "#" + link.get(q("w:anchor"), ""), runs
        elif match := FIELD.match(link.get(q("w:instr"), "")):
            yield match[1].strip(), runs


def _fields(paragraph: Paragraph) -> Iterator[tuple[str, list[Run]]]:
    """A field is runs: its beginning, its instruction, a separator, what is shown, and its end. Fields nest."""
    if next(paragraph.element.iter(q("w:instrText")), None) is None:
        return
    open_fields: list[tuple[list[str], list[Run]]] = []
    for run in paragraph.runs:
        for child in run.element:
            mark = child.get(q("w:fldCharType"))
            if mark == "begin":
                open_fields.append(([], []))
            elif open_fields and child.tag == q("w:instrText"):
                open_fields[-1][0].append(child.text or "")
            elif open_fields and mark == "end":
                instruction, runs = open_fields.pop()
                inside_link = next(run.element.iterancestors(q("w:hyperlink")), None) is not None
                if (match := FIELD.match("".join(instruction))) and not inside_link:
                    yield match[1].strip(), runs
            elif child.tag == T:
                for _, shown in open_fields:
                    if run not in shown:
                        shown.append(run)
