"""The proof for any Office file: it is the same as before, but for what its fixes declare."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from audits.engine.documents.proof.xml_diff import Change, differences, short
from audits.engine.errors import FileError
from studio.formats.ooxml import Element, Package, q

XML_ENDINGS = (".xml", ".rels", ".vml")
# No declaration allows a fix to remove these.
CONTENT = {
    "an equation": ("m:oMath",),
    "a picture": ("a:blip", "v:imagedata", "a:graphic"),
    "a field": ("w:fldChar", "w:fldSimple", "w:instrText", "a:fld", "w:sdt"),
}
TEXTS = ("w:t", "a:t")


class Permit(NamedTuple):
    """What one fix may change, as names of changes. "@descr" stands for that attribute on any element."""

    targets: list[Element]  # in the file as it was
    at_targets: list[str]
    anywhere: list[str]


def prove_package(old: Package, new: Package, permits: Iterable[Permit]) -> dict[str, list[Change]]:
    """Raises FileError, or returns the changes in each part that has any."""
    allowed: dict[Element | None, set[str]] = defaultdict(set)
    for permit in permits:
        allowed[None].update(permit.anywhere)
        for element in (it for target in permit.targets for it in (target, *_fallbacks(target))):
            allowed[element].update(permit.at_targets)
    for part in new.names:
        if part not in old and not (part.endswith(XML_ENDINGS) and f"+{short(new.xml(part).tag)}" in allowed[None]):
            raise FileError(f"The fix would also add the part {part}.")
    around = {it for target in allowed if target is not None for it in target.iterancestors()}
    changes = dict(_changed_parts(old, new, around))
    for part, listed in changes.items():
        for change in listed:
            if change.name.startswith("-") and (lost := _content_of(change.element)):
                raise FileError(f"The fix would delete {lost}.")
            scopes = (None, change.element, *change.element.iterancestors())
            if not any(_names(change) & allowed[it] for it in scopes if it in allowed):
                raise FileError(f"The fix would also change {_described(change)} in {part}.")
    return changes


def _changed_parts(old: Package, new: Package, likely: set[Element]) -> Iterator[tuple[str, list[Change]]]:
    for part in old.names:
        if part not in new:
            raise FileError(f"The fix would delete the part {part}.")
        before, after = old.entry(part), new.entry(part)
        if (before.CRC, before.file_size) != (after.CRC, after.file_size):
            if not part.lower().endswith(XML_ENDINGS):
                raise FileError(f"The fix would also change {part}.")
            yield part, list(differences(old.xml(part), new.xml(part), likely))


def _fallbacks(target: Element) -> list[Element]:
    """The same object as it is stored for older programs."""
    return [branch for choice in target.iterancestors(q("mc:Choice")) for branch in choice.itersiblings()]


def _names(change: Change) -> set[str]:
    """Every declaration that covers the change."""
    _, at, attribute = change.name.partition("@")
    return {change.name, at + attribute, change.name.replace("/appended", "/text")}


def _content_of(element: Element) -> str | None:
    for noun, tags in CONTENT.items():
        if next(element.iter(*map(q, tags)), None) is not None:
            return noun
    text = "".join(it.text or "" for it in element.iter(*map(q, TEXTS))).strip()
    return f"the text “{text[:60]}”" if text else None


def _described(change: Change) -> str:
    if change.name.endswith(("/text", "/appended")):
        return f"the text “{(change.element.text or '')[:60]}”"
    return f"something that it does not declare ({change.name})"
