"""Applies fixes to a package. Each format gives a table of its actions."""

import copy
import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import NamedTuple

from audits.engine.documents.model import DocumentFix
from audits.engine.documents.office.survey import local_name, opened
from audits.engine.documents.proof.package import Permit, prove_package
from audits.engine.documents.proof.workbook import prove_workbook
from audits.engine.errors import FileError
from studio.formats.ooxml import Element, q
from studio.formats.ooxml.patch import Patch

NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
TEXT_BOX = q("w:txbxContent")
CHANGE_CELLS = ("link", "merges")  # their targets name the cells that may get another value
NEW_PART = "+Override +Relationships +Relationship -Relationship"  # what listing a part changes


class Mend(NamedTuple):
    """A fix with its target found. The target is addresses, one a line, each with an optional tab and detail."""

    patch: Patch
    value: str
    part: str
    elements: list[Element]
    details: list[str]


class Action(NamedTuple):
    """A repair, and the changes that it may make, by their names in proof/xml_diff.py."""

    apply: Callable[[Mend], None]
    at_target: str = ""
    anywhere: str = ""


def mend(data: bytes, kind: str, fixes: list[DocumentFix], actions: Mapping[str, Action]) -> bytes:
    if not fixes:
        return data
    with opened(data, kind) as package:
        patch = Patch(package)
        # Every target is found first, since an edit may move the others.
        mends = [_locate(patch, fix) for fix in fixes]
        for fix, located in zip(fixes, mends, strict=True):
            actions[fix.action].apply(located)
        for box in {box for it in mends for element in it.elements for box in element.iterancestors(TEXT_BOX)}:
            _copy_to_fallback(box)
        result = patch.save()
    _prove(data, result, kind, [(fix, actions[fix.action]) for fix in fixes])
    return result


def _prove(before: bytes, after: bytes, kind: str, made: list[tuple[DocumentFix, Action]]) -> None:
    with opened(before, kind) as old, opened(after, kind) as new:
        permits, cells = [], []
        for fix, action in made:
            targets = list(targets_of(fix, old.xml))
            permits.append(Permit([it for _, it, _ in targets], action.at_target.split(), action.anywhere.split()))
            cells += [(part, detail) for part, _, detail in targets if fix.action in CHANGE_CELLS and part != old.main]
        changes = prove_package(old, new, permits)
        if kind == "xlsx":
            prove_workbook(old, new, changes, cells)


def _locate(patch: Patch, fix: DocumentFix) -> Mend:
    value = NOT_XML.sub(" ", fix.value).strip()
    if fix.grade == "input" and not value and not fix.may_be_blank:
        raise FileError(f"This repair needs an answer: {fix.question}")
    targets = list(targets_of(fix, patch.edit))
    part = targets[-1][0] if targets else ""
    return Mend(patch, value, part, [it for _, it, _ in targets], [it for _, _, it in targets])


def targets_of(fix: DocumentFix, root_of: Callable[[str], Element]) -> Iterator[tuple[str, Element, str]]:
    for line in filter(None, fix.target.split("\n")):
        address, _, detail = line.partition("\t")
        part, _, steps = address.rpartition("#")
        element = root_of(part)
        for step in filter(None, steps.split("/")):
            element = element[int(step)]
        yield part, element, detail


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
