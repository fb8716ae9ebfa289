"""CMaps lead from a string's bytes to codes, and from codes to glyph numbers (CIDs) or to text."""

import re
from collections.abc import Iterator, Sequence
from functools import cache
from struct import unpack
from typing import Any

from pikepdf import Stream

from audits.engine.documents.pdf.objects import decoded, dictionary, from_hex, integer, name, string

# ISO 32000-1, table 118. All but the last two come as -H and -V.
PREDEFINED = {
    "Identity": "Identity",
    "GB1": "GB-EUC GBpc-EUC GBK-EUC GBKp-EUC GBK2K UniGB-UCS2 UniGB-UTF16",
    "CNS1": "B5pc HKscs-B5 ETen-B5 ETenms-B5 CNS-EUC UniCNS-UCS2 UniCNS-UTF16",
    "Japan1": "83pv-RKSJ 90ms-RKSJ 90msp-RKSJ 90pv-RKSJ Add-RKSJ EUC Ext-RKSJ UniJIS-UCS2 UniJIS-UCS2-HW UniJIS-UTF16",
    "Korea1": "KSC-EUC KSCms-UHC KSCms-UHC-HW KSCpc-EUC UniKS-UCS2 UniKS-UTF16",
}
ORDERINGS = {
    f"{stem}-{direction}": ordering
    for ordering, stems in PREDEFINED.items()
    for stem in stems.split()
    for direction in "HV"
} | {"H": "Japan1", "V": "Japan1"}
TOKEN = re.compile(rb"<([^>]*)>|(\d+)|([\[\]])")
MAX_CHAIN = 8


def _sections(data: bytes, kind: bytes) -> Iterator[list[Any]]:
    """The tokens of each: bytes for a hexadecimal string, a number, or a bracket."""
    for section in data.split(b"begin" + kind)[1:]:
        tokens = TOKEN.findall(section.partition(b"end" + kind)[0])
        yield [bracket.decode() or (int(digits[:10]) if digits else from_hex(it)) for it, digits, bracket in tokens]


def _groups(data: bytes, kind: bytes, size: int) -> Iterator[tuple[Any, ...]]:
    for tokens in _sections(data, kind):
        yield from zip(*[iter(tokens)] * size, strict=False)


def _value(token: Any) -> int:
    return int.from_bytes(token) if isinstance(token, bytes) else token if isinstance(token, int) else -1


class ToUnicode:
    def __init__(self, stream: Any) -> None:
        data = decoded(stream)
        self._single = {_value(code): text for code, text in _groups(data, b"bfchar", 2)}
        self._ranges: list[tuple[int, int, bytes]] = []
        for tokens in map(iter, _sections(data, b"bfrange")):
            for low, high, first in zip(tokens, tokens, tokens, strict=False):
                if first == "[":
                    self._single.update(enumerate(iter(tokens.__next__, "]"), _value(low)))
                elif isinstance(first, bytes):
                    self._ranges.append((_value(low), _value(high), first))

    def get(self, code: int) -> str | None:
        text = self._single.get(code)
        if text is None:
            for low, high, first in self._ranges:
                if low <= code <= high:
                    text = ((int.from_bytes(first) + code - low) % 256 ** len(first)).to_bytes(len(first))
        if not isinstance(text, bytes):
            return None
        return text.decode("latin-1" if len(text) == 1 else "utf-16-be", "replace")


class CMap:
    """The encoding of a composite font."""

    def __init__(self, source: Any, depth: int = 0) -> None:
        data, entries = decoded(source), dictionary(source)
        self.is_embedded = isinstance(source, Stream)
        self.name = (
            source if isinstance(source, str) else name(entries.get("/CMapName") if self.is_embedded else source)
        )
        self.is_identity = not self.is_embedded and ORDERINGS.get(self.name) == "Identity"
        self.collection = collection_of(entries) if self.is_embedded else ("Adobe", ORDERINGS.get(self.name), None)
        mode = re.search(rb"/WMode\s+(\d)", data)
        self.stream_mode, self.declared_mode = int(mode[1]) if mode else 0, integer(entries.get("/WMode"))
        self.is_vertical = self.stream_mode == 1 if self.is_embedded else self.name.endswith("V")
        used = re.search(rb"/([\w-]+)\s+usecmap", data)
        base = entries.get("/UseCMap", used and used[1].decode())
        self.base = CMap(base, depth + 1) if base is not None and depth < MAX_CHAIN else None
        self._spaces = [
            (low, high)
            for low, high in _groups(data, b"codespacerange", 2)
            if isinstance(low, bytes) and isinstance(high, bytes) and 0 < len(low) == len(high)
        ]
        self._ranges = [tuple(map(_value, it)) for it in _groups(data, b"cidrange", 3)]
        self._ranges += [(_value(code), _value(code), _value(cid)) for code, cid in _groups(data, b"cidchar", 2)]

    def codes(self, data: bytes) -> Sequence[int]:
        if self._spaces:
            return list(self._split(data))
        if self.base:
            return self.base.codes(data)
        if not self.is_identity and self.name in ORDERINGS:
            return list(_split_predefined(data, _predefined(self.name)))
        return unpack(f">{len(data) // 2}H", data[: len(data) & ~1])

    def cid(self, code: int) -> int | None:
        """None where the CMap is not known."""
        if self.is_identity:
            return code
        if self.is_embedded:
            found = next((first + code - low for low, high, first in self._ranges[::-1] if low <= code <= high), None)
            return found if found is not None else self.base.cid(code) if self.base else 0
        node: Any = _predefined(self.name) if self.name in ORDERINGS else {}
        for byte in code.to_bytes(2 if "Uni" in self.name and code < 256 else max(1, (code.bit_length() + 7) // 8)):
            node = node.get(byte) if isinstance(node, dict) else None
        return node if isinstance(node, int) else None

    def _split(self, data: bytes) -> Iterator[int]:
        position = 0
        while position < len(data):
            size = len(self._spaces[0][0])
            for low, high in self._spaces:
                if all(a <= byte <= b for a, byte, b in zip(low, data[position : position + 4], high, strict=False)):
                    size = len(low)
                    break
            yield int.from_bytes(data[position : position + size])
            position += size


def collection_of(source: Any) -> tuple[str | None, str | None, int | None]:
    info = dictionary(source.get("/CIDSystemInfo"))
    supplement = integer(info["/Supplement"]) if "/Supplement" in info else None
    return string(info.get("/Registry")), string(info.get("/Ordering")), supplement


def collection_text(ordering: str, cid: int | None) -> str | None:
    from pdfminer.cmapdb import CMapDB

    texts: dict[Any, str] = CMapDB.get_unicode_map(f"Adobe-{ordering}").cid2unichr
    return texts.get(cid)


@cache
def _predefined(cmap: str) -> dict[int, Any]:
    """A tree of bytes, whose leaves are CIDs."""
    from pdfminer.cmapdb import CMapDB

    try:
        return getattr(CMapDB.get_cmap(cmap), "code2cid", {})
    except CMapDB.CMapNotFound:
        return {}


def _split_predefined(data: bytes, tree: dict[int, Any]) -> Iterator[int]:
    node, code = tree, 0
    for byte in data:
        node, code = node.get(byte, 0), code << 8 | byte
        if not isinstance(node, dict):
            yield code
            node, code = tree, 0
