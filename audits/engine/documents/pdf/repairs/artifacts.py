"""Turns a figure into decoration: out of the tag tree, and marked as an artifact on its page."""

from collections import defaultdict

import pikepdf
from pikepdf import Array, Dictionary, Name

from audits.engine.documents.pdf.document import Document
from audits.engine.documents.pdf.elements import Content, Element
from audits.engine.documents.pdf.objects import dictionary, inherited, listed
from audits.engine.errors import FileError


def can_become_artifact(figure: Element, document: Document) -> bool:
    """Only a plain picture on the page itself, which nothing else refers to or depends on for its name."""
    parent = figure.parent
    if not parent or figure.annotations or "/ID" in figure.source or not figure.source.is_indirect:
        return False
    if any(it.role == "Link" or it.is_heading for it in figure.ancestors()):
        return False
    return all(
        isinstance(kid, Content)
        and kid.page
        and kid.holder == document.pages[kid.page - 1].source.objgen
        and not (kid.text.strip() or kid.holds_others)
        for kid in figure.kids
    )


def make_artifacts(figures: list[Element], document: Document) -> None:
    by_page: dict[int, set[int]] = defaultdict(set)
    for figure in figures:
        for content in figure.contents():
            if content.page and content.mcid is not None:
                by_page[content.page].add(content.mcid)
        if parent := figure.parent:
            siblings = listed(parent.source.get("/K"))
            parent.source.K = Array(it for it in siblings if dictionary(it).objgen != figure.source.objgen)
    for number, mcids in by_page.items():
        page = document.pages[number - 1].source
        _remark(page, mcids, document.pdf)
        parents = document.tags.parent_entry(page.get("/StructParents"))
        for mcid in mcids:
            if isinstance(parents, Array) and mcid < len(parents):
                parents[mcid] = None


def _remark(page: pikepdf.Object, mcids: set[int], pdf: pikepdf.Pdf) -> None:
    named = dictionary(dictionary(inherited(page, "/Resources")).get("/Properties"))
    try:
        instructions = list(pikepdf.parse_content_stream(page))
    except TypeError:
        raise FileError("The page's content is not well-formed, so the image cannot be marked as decoration.") from None
    for index, instruction in enumerate(instructions):
        if str(instruction.operator) == "BDC" and len(instruction.operands) == 2:
            properties = instruction.operands[1]
            properties = named.get(properties) if isinstance(properties, Name) else properties
            if isinstance(properties, Dictionary) and properties.get("/MCID") in mcids:
                instructions[index] = pikepdf.ContentStreamInstruction([Name.Artifact], pikepdf.Operator("BMC"))
    page.Contents = pdf.make_stream(pikepdf.unparse_content_stream(instructions))
