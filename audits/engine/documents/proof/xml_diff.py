"""Lists every difference between two XML trees."""

from collections import defaultdict
from collections.abc import Container, Iterator
from typing import NamedTuple

from lxml import etree

from studio.formats.ooxml import Element, q


class Change(NamedTuple):
    """Its name is "+tag" or "-tag" for an element, "tag@attribute", "tag/text", "tag/appended" or "tag/order"."""

    name: str
    element: Element  # in the old tree. For an added element, its parent


def short(name: object) -> str:
    return str(name).rpartition("}")[2]


def differences(old: Element, new: Element, likely: Container[Element] = ()) -> Iterator[Change]:
    """`likely` only saves time: these hold a change, so it is no use to compare them whole first."""
    tag = short(old.tag)
    for key in dict.fromkeys([*old.keys(), *new.keys()]):
        if old.get(key) != new.get(key):
            yield Change(f"{tag}@{short(key)}", old)
    before, after = _own_text(old), _own_text(new)
    if before != after:
        yield Change(f"{tag}/{'appended' if after.startswith(before.rstrip()) else 'text'}", old)
    pairs, removed, added = _matched(old, new)
    yield from (Change(f"-{short(it.tag)}", it) for it in removed)
    yield from (Change(f"+{short(it.tag)}", old) for it in added)
    if [pairs[it] for it in old if it in pairs] != [it for it in new if it not in added]:
        yield Change(f"{tag}/order", old)
    for one, other in pairs.items():
        if (one in likely or _spelt(one) != _spelt(other)) and not _is_fallback_text_box(one):
            yield from differences(one, other, likely)


def _own_text(element: Element) -> str:
    if not len(element):
        return element.text or ""
    return "".join(it.strip() for it in (element.text, *(child.tail for child in element)) if it)


def _spelt(element: Element) -> bytes:
    return etree.tostring(element, with_tail=False)


def _matched(old: Element, new: Element) -> tuple[dict[Element, Element], list[Element], dict[Element, None]]:
    """Pairs the children that stand for the same thing. The rest were removed or added."""
    groups: dict[object, tuple[list[Element], list[Element]]] = defaultdict(lambda: ([], []))
    for side, parent in enumerate((old, new)):
        for child, identity in zip(parent, _identities(parent), strict=True):
            groups[identity][side].append(child)
    pairs: dict[Element, Element] = {}
    removed: list[Element] = []
    added: list[Element] = []
    for before, after in groups.values():
        if before and after and len(before) != len(after):
            before, after = _pair_unchanged(before, after, pairs)
        pairs.update(zip(before, after, strict=False))
        removed += before[len(after) :]
        added += after[len(before) :]
    return pairs, removed, dict.fromkeys(added)


def _identities(parent: Element) -> Iterator[object]:
    """A cell is known by its column, so that splitting one cannot move the others unseen."""
    if parent.tag == q("p:spTree"):
        yield from map(_shape_identity, parent)
    elif parent.tag == q("w:tr"):
        column = 0
        for child in parent:
            yield child.tag, column if child.tag == q("w:tc") else None
            if child.tag == q("w:tc"):
                span = "".join(it.get(q("w:val"), "") for it in child.iterfind(q("w:tcPr/w:gridSpan")))
                column += int(span) if span.isdecimal() else 1
    else:
        name = "r" if parent.tag == q("x:row") else "Id"
        yield from ((it.tag, it.get(name)) for it in parent)


def _pair_unchanged(
    before: list[Element], after: list[Element], pairs: dict[Element, Element]
) -> tuple[list[Element], list[Element]]:
    """Adds to `pairs`, and returns those that are left."""
    waiting = defaultdict(list)
    for element in reversed(after):
        waiting[_spelt(element)].append(element)
    for element in before:
        if twins := waiting[_spelt(element)]:
            pairs[element] = twins.pop()
    taken = set(pairs.values())
    return [it for it in before if it not in pairs], [it for it in after if it not in taken]


def _shape_identity(shape: Element) -> object:
    """Shapes may be reordered, so they are known by their id and the placeholder that they fill."""
    properties, placeholder = (next(shape.iter(q(name)), None) for name in ("p:cNvPr", "p:ph"))
    filled = None if placeholder is None else (placeholder.get("type"), placeholder.get("idx"))
    return shape.tag, None if properties is None else properties.get("id"), filled


def _is_fallback_text_box(element: Element) -> bool:
    """Word's second copy of a text box, which it writes anew from the first on every save."""
    return element.tag == q("w:txbxContent") and next(element.iterancestors(q("mc:Fallback")), None) is not None
