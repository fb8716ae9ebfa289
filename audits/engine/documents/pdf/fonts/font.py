"""A font as the pages use it."""

import re
from collections.abc import Callable, Iterable, Sequence
from functools import cached_property, lru_cache
from typing import Any, TypeVar

from pikepdf import Array, Dictionary, Stream

from audits.engine.documents.pdf.fonts.cmaps import PREDEFINED, CMap, ToUnicode, collection_of, collection_text
from audits.engine.documents.pdf.fonts.encodings import NOTDEF, Encoding, named_encoding, text_of_name
from audits.engine.documents.pdf.fonts.programs import TrueType, Type1, read_program
from audits.engine.documents.pdf.geometry import Spot
from audits.engine.documents.pdf.objects import (
    decoded,
    dictionaries,
    dictionary,
    from_hex,
    integer,
    listed,
    name,
    number,
    numbers,
)

Key = TypeVar("Key")
Value = TypeVar("Value")

UNKNOWN = "\ufffd"
SYMBOLIC, FORCE_BOLD = 1 << 2, 1 << 18
USUAL_WIDTH = 500
STRINGS_KEPT = 4096


class Memo(dict[Key, Value]):
    def __init__(self, find: Callable[[Key], Value]) -> None:
        self._find = find

    def __missing__(self, key: Key) -> Value:
        self[key] = value = self._find(key)
        return value


class Font:
    def __init__(self, source: Any) -> None:
        self.is_composite = name(source.get("/Subtype")) == "Type0"
        self.source = dictionary(next(iter(dictionaries(source.get("/DescendantFonts"))), source))
        self.kind = name(self.source.get("/Subtype"))
        self.descriptor = dictionary(self.source.get("/FontDescriptor"))
        full_name = name(self.source.get("/BaseFont")) or name(self.descriptor.get("/FontName"))
        self.is_subset = bool(re.match(r"[A-Z]{6}\+", full_name))
        self.name = (full_name[7:] if self.is_subset else full_name).replace("#20", " ") or "an unnamed font"
        flags = integer(self.descriptor.get("/Flags"))
        self.is_symbolic = bool(flags & SYMBOLIC)
        self.is_bold = bool(
            flags & FORCE_BOLD
            or integer(self.descriptor.get("/FontWeight")) >= 600
            or re.search(r"bold|black|heavy|demi|-Medi$|^(CM|SF)BX", self.name, re.IGNORECASE)
        )
        files = (self.descriptor.get(key) for key in ("/FontFile", "/FontFile2", "/FontFile3"))
        self.file = next((it for it in files if isinstance(it, Stream)), None)
        self.cmap = CMap(source.get("/Encoding")) if self.is_composite else None
        self.encoding = Encoding(None if self.is_composite else source.get("/Encoding"))
        self.is_vertical = bool(self.cmap and self.cmap.is_vertical)
        self.texts = Memo(self._text)
        self.declared_widths: Memo[int, float | None] = Memo(self._declared_width)
        self.widths: Memo[int, float] = Memo(
            lambda code: self._standard_width(code) if (width := self.declared_widths[code]) is None else width
        )
        self.read = lru_cache(STRINGS_KEPT)(self._read)  # a string's codes, text and width. Kerned ones recur
        self.letters: Memo[bytes, tuple[Sequence[int], str, float]] = Memo(lambda digits: self.read(from_hex(digits)))
        self.shown: set[int] = set()
        self.hidden: set[int] = set()  # drawn invisibly, as over a scan
        self.spots: dict[int, Spot] = {}  # where each code is first used
        self.unmapped: set[int] = set()
        self._to_unicode = ToUnicode(source.get("/ToUnicode"))

    def use(self, codes: Iterable[int], is_visible: bool, spot: Spot) -> None:
        for code in codes:
            (self.shown if is_visible else self.hidden).add(code)
            self.spots.setdefault(code, spot)

    @cached_property
    def program(self) -> TrueType | Type1 | None:
        """None where there is none, or it cannot be read."""
        try:
            return read_program(decoded(self.file)) if self.file is not None else None
        except Exception:  # fontTools raises whatever a broken table leads it into
            return None

    def glyph_name(self, code: int) -> str | None:
        if glyph := self.encoding.glyph_name(code):
            return glyph
        if self.kind == "Type3":
            return NOTDEF
        if isinstance(self.program, Type1):
            return self.program.encoding[code] if code < len(self.program.encoding) else None
        standard = named_encoding("StandardEncoding")
        return standard[code] if standard and not self.is_symbolic else None

    def _standard_width(self, code: int) -> float:
        """The 14 standard fonts need not state theirs."""
        from pdfminer.fontmetrics import FONT_METRICS

        return FONT_METRICS.get(self.name, ({}, {}))[1].get(self.texts[code], USUAL_WIDTH)

    def _declared_width(self, code: int) -> float | None:
        if not self.cmap:
            first, widths, scale = self._simple_widths
            if 0 <= code - first < len(widths):
                return number(widths[code - first]) * scale
            return number(self.descriptor.get("/MissingWidth")) if len(widths) else None
        cid = self.cmap.cid(code)
        if cid is None:
            return None
        for first, last, widths in self._cid_widths:
            if first <= cid <= last:
                return number(widths[cid - first] if isinstance(widths, Array) else widths)
        return number(self.source.get("/DW"), 1000)

    def _read(self, data: bytes) -> tuple[Sequence[int], str, float]:
        codes = self.cmap.codes(data) if self.cmap else data
        return codes, "".join(map(self.texts.__getitem__, codes)), sum(map(self.widths.__getitem__, codes))

    def _text(self, code: int) -> str:
        text = self._to_unicode.get(code)
        if text is None and self.cmap:
            registry, ordering, _ = collection_of(self.source)
            if registry == "Adobe" and ordering in PREDEFINED and ordering != "Identity":
                return collection_text(ordering, self.cmap.cid(code)) or UNKNOWN
        elif text is None:
            if self.file is None and self.name in ("Symbol", "ZapfDingbats") and code not in self.encoding.differences:
                return UNKNOWN  # every viewer knows these two fonts' own encodings
            text = text_of_name(self.glyph_name(code) or "", self.name)
        if text is None or re.search("[\0\ufeff\ufffe]", text):
            self.unmapped.add(code)
            return UNKNOWN
        return text

    @cached_property
    def _simple_widths(self) -> tuple[int, Any, float]:
        """The first code, the widths from there on, and their scale."""
        scale = 1000 * next(iter(numbers(self.source.get("/FontMatrix"))), 0.001) if self.kind == "Type3" else 1
        widths = self.source.get("/Widths")
        return integer(self.source.get("/FirstChar")), widths if isinstance(widths, Array) else [], scale

    @cached_property
    def _cid_widths(self) -> list[tuple[int, int, Any]]:
        """`/W` holds "first [widths]" and "first last width". A later entry wins."""
        found, entries = [], iter(listed(self.source.get("/W")))
        for first, second in zip(map(integer, entries), entries, strict=False):
            is_list = isinstance(second, Array)
            found.append(
                (first, first + len(second) - 1, second) if is_list else (first, integer(second), next(entries, 0))
            )
        return found[::-1]


class Fonts:
    def __init__(self) -> None:
        self._known: dict[Any, Font] = {}

    def get(self, source: Any) -> Font | None:
        if not isinstance(source, Dictionary):
            return None
        key = source.objgen if source.is_indirect else source.unparse()
        if key not in self._known:
            self._known[key] = Font(source)
        return self._known[key]

    @property
    def used(self) -> list[Font]:
        return [font for font in self._known.values() if font.spots]
