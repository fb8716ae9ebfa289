"""Any entry of a PDF may be missing or of the wrong type. These read it as the type wanted, or as nothing."""

import re
from collections.abc import Iterator
from decimal import Decimal
from typing import Any, cast

from pikepdf import Array, Dictionary, Name, PikepdfError, Stream, String

ObjectId = tuple[int, int]


def dictionary(value: Any) -> Any:
    return value if isinstance(value, (Dictionary, Stream)) else Dictionary()


def own_dictionary(holder: Any, key: str) -> Any:
    """For writing: it is added if it is missing."""
    if not isinstance(holder.get(key), Dictionary):
        holder[key] = Dictionary()
    return holder[key]


def listed(value: Any) -> list[Any]:
    """Many entries hold either one thing or an array of them."""
    if isinstance(value, Array):
        return cast(list[Any], value.as_list()[:])  # iterating ends in a C++ exception, which is slow
    return [] if value is None else [value]


def dictionaries(value: Any) -> list[Any]:
    return [it for it in listed(value) if isinstance(it, Dictionary)]


def name(value: Any) -> str:
    return value.unparse(resolved=True)[1:].decode() if isinstance(value, Name) else ""


def string(value: Any) -> str | None:
    if not isinstance(value, String):
        return None
    try:
        return str(value).rstrip("\0")  # Word ends its strings with one
    except UnicodeDecodeError:
        return bytes(value).decode("utf-8-sig", "replace")


def words(value: Any) -> str:
    return " ".join((string(value) or "").split())


def integer(value: Any, default: int = 0) -> int:
    return int(value) if isinstance(value, (int, Decimal)) else default


def number(value: Any, default: float = 0) -> float:
    return float(value) if isinstance(value, (int, Decimal)) else default


def numbers(value: Any) -> list[float]:
    return [number(it) for it in listed(value)]


def decoded(stream: Any) -> bytes:
    try:
        return stream.read_bytes() if isinstance(stream, Stream) else b""
    except PikepdfError:
        return b""


def lineage(node: Any) -> Iterator[Any]:
    """A page or a field, then each of its parents."""
    seen: set[ObjectId] = set()
    while isinstance(node, Dictionary) and node.objgen not in seen:
        seen.add(node.objgen)
        yield node
        node = node.get("/Parent")


def inherited(node: Any, key: str) -> Any:
    return next((it[key] for it in lineage(node) if key in it), None)


def descendants(roots: Any, key: str) -> Iterator[Any]:
    """The dictionaries in `roots` and all below them, each once, even where they form a cycle."""
    seen: set[ObjectId] = set()
    waiting = dictionaries(roots)
    while waiting:
        node = waiting.pop()
        if not (node.is_indirect and node.objgen in seen):
            seen.add(node.objgen)
            waiting += dictionaries(node.get(key))
            yield node


def tree_entries(root: Any, key: str) -> Iterator[tuple[Any, Any]]:
    """Of a name tree (`/Names`) or a number tree (`/Nums`). pikepdf's own readers rewrite a tree that is unsorted."""
    for node in descendants(root, "/Kids"):
        entries = listed(node.get(key))
        yield from zip(entries[::2], entries[1::2], strict=False)


def from_hex(digits: bytes) -> bytes:
    try:
        return bytes.fromhex(digits.decode())
    except ValueError:
        digits = re.sub(rb"[^0-9A-Fa-f]", b"", digits)
        return bytes.fromhex(digits.decode() + "0" * (len(digits) % 2))
