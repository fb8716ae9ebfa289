"""Applies fixes to a package. Each format gives a table of its actions."""

import copy
import re
from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple

from audits.engine.documents.model import DocumentFix
from audits.engine.documents.office.survey import local_name, opened
from audits.engine.errors import FileError
from studio.formats.ooxml import Element, q
from studio.formats.ooxml.patch import Patch

NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
TEXT_BOX = q("w:txbxContent")


class Mend(NamedTuple):
    """A fix with its target found. The target is addresses, one a line, each with an optional tab and detail."""

    patch: Patch
    value: str
    part: str
    elements: list[Element]
    details: list[str]


Action = Callable[[Mend], None]


def mend(data: bytes, kind: str, fixes: list[DocumentFix], actions: Mapping[str, Action]) -> bytes:
    if not fixes:
        return data
    with opened(data, kind) as package:
        patch = Patch(package)
        # Every target is found first, since an edit may move the others.
        mends = [_locate(patch, fix) for fix in fixes]
        for fix, located in zip(fixes, mends, strict=True):
            actions[fix.action](located)
        for box in {box for it in mends for element in it.elements for box in element.iterancestors(TEXT_BOX)}:
            _copy_to_fallback(box)
        return patch.save()


def _locate(patch: Patch, fix: DocumentFix) -> Mend:
    value = NOT_XML.sub(" ", fix.value).strip()
    if fix.grade == "input" and not value and not fix.may_be_blank:
        raise FileError(f"This repair needs an answer: {fix.question}")
    part, elements, details = "", [], []
    for line in filter(None, fix.target.split("\n")):
        address, _, detail = line.partition("\t")
        part, _, steps = address.rpartition("#")
        element = patch.edit(part)
        for step in filter(None, steps.split("/")):
            element = element[int(step)]
        elements.append(element)
        details.append(detail)
    return Mend(patch, value, part, elements, details)


def _copy_to_fallback(box: Element) -> None:
    """Word stores the content of a text box twice, the second time for older programs."""
    choice = next(box.iterancestors(q("mc:Choice")), None)
    if choice is None:
        return
    own = list(choice.iter(TEXT_BOX))
    for branch in choice.itersiblings():
        if len(others := list(branch.iter(TEXT_BOX))) == len(own):
            others[own.index(box)][:] = list(copy.deepcopy(box))


def ensure(parent: Element, tag: str, after: Sequence[str] = ()) -> Element:
    """The child with this tag. A new one goes where the schema wants it: behind those named in `after`."""
    child = parent.find(tag)
    if child is None:
        child = parent.makeelement(tag)
        earlier = [number for number, it in enumerate(parent, 1) if local_name(it) in after]
        parent.insert(max(earlier, default=0), child)
    return child


def remove(element: Element | None) -> None:
    if element is not None and (parent := element.getparent()) is not None:
        parent.remove(element)
