"""ISO 14289-1, 7.21. Fonts that share a fault are one finding, since one export mends them all."""

import re
from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from fontTools import agl
from pikepdf import Stream

from audits.engine.documents.pdf.document import Document
from audits.engine.documents.pdf.fonts.cmaps import ORDERINGS, CMap, collection_of
from audits.engine.documents.pdf.fonts.encodings import NOTDEF
from audits.engine.documents.pdf.fonts.font import Font
from audits.engine.documents.pdf.fonts.glyphs import WINDOWS_SYMBOL, WINDOWS_UNICODE, Glyphs
from audits.engine.documents.pdf.fonts.programs import TrueType, Type1
from audits.engine.documents.pdf.objects import decoded, name, string
from audits.engine.documents.pdf.report import Report
from audits.engine.documents.pdf.tally import Tally
from audits.engine.findings import Confidence
from audits.engine.rules.catalog import RULES
from studio.phrases import counted

FONTS_NAMED = 4
WIDTH_TOLERANCE = 1  # thousandths of the size


class Fault(NamedTuple):
    rule: str
    code: int | None = None  # a character that shows it
    message: str = ""
    clause: str = ""


def check(document: Document, report: Report) -> None:
    found: dict[Fault, tuple[Tally, list[str]]] = defaultdict(lambda: (Tally(), []))
    unread = []
    for font in document.fonts.used:
        faults = list(_dictionary_faults(font))
        try:
            faults += _program_faults(font)
        except Exception:  # fontTools reads a table when it is first used, and raises whatever a broken one leads to
            font.program = None
        if font.file is not None and font.program is None:
            unread.append(font.name)
        for fault in faults:
            tally, names = found[fault._replace(code=None)]
            tally.add(next(iter(font.spots.values())) if fault.code is None else font.spots[fault.code])
            names.append(font.name)
    for fault, (tally, names) in found.items():
        rule = RULES[fault.rule]
        message = f"{fault.message or rule.title} {_listed(names)}."
        report.across(
            rule.id, tally, fault.message, message=message, pdfua=[fault.clause] if fault.clause else list(rule.pdfua)
        )
    if unread:
        report.skip("font programs", f"they are damaged, or of a kind that cannot be read. {_listed(unread)}")
    private = document.survey.notes["private glyph"]
    message = (
        f"Symbols with no standard meaning have no replacement text, in {counted(private.count, 'place', 'places')}."
    )
    report.across("PDFBP.TEXT.ACTUAL_TEXT", private, message=message, confidence=Confidence.LOW)


def _listed(names: list[str]) -> str:
    names = list(dict.fromkeys(names))
    rest = f" and {len(names) - FONTS_NAMED} more" if names[FONTS_NAMED:] else ""
    return f"{'Fonts' if names[1:] else 'Font'}: {', '.join(names[:FONTS_NAMED])}{rest}"


def _dictionary_faults(font: Font) -> Iterator[Fault]:
    if font.file is None and font.kind != "Type3" and font.shown:
        yield Fault("PDFBP.TEXT.EMBEDDED_FONTS")
    if font.unmapped:
        yield Fault("PDFBP.TEXT.UNICODE_MAP", next(code for code in font.spots if code in font.unmapped))
    if font.cmap:
        yield from _cmap_faults(font, font.cmap)
        cid_map = font.source.get("/CIDToGIDMap")
        is_mapped = isinstance(cid_map, Stream) or name(cid_map) == "Identity"
        if font.kind == "CIDFontType2" and font.file is not None and not is_mapped:
            yield Fault("PDFUA.FONT.CMAP", message="An embedded TrueType font has no CIDToGIDMap.", clause="7.21.3.2")
    elif font.kind == "TrueType" and font.is_symbolic:
        if font.encoding.is_given:
            yield Fault("PDFUA.FONT.ENCODING", message="A symbolic TrueType font has an encoding.")
    elif font.kind == "TrueType":
        if font.encoding.base not in ("WinAnsiEncoding", "MacRomanEncoding"):
            yield Fault(
                "PDFUA.FONT.ENCODING", message="A TrueType text font has neither WinAnsi nor MacRoman encoding."
            )
        elif any(it != NOTDEF and it not in agl.LEGACY_AGL2UV for it in font.encoding.differences.values()):
            yield Fault(
                "PDFUA.FONT.ENCODING", message="A TrueType text font names glyphs outside the Adobe Glyph List."
            )


def _cmap_faults(font: Font, cmap: CMap) -> Iterator[Fault]:
    def fault(message: str, clause: str) -> Fault:
        return Fault("PDFUA.FONT.CMAP", message=message, clause=clause)

    if not cmap.is_embedded and cmap.name not in ORDERINGS:
        yield fault("A font's character map is neither standard nor embedded.", "7.21.3.3")
    elif not cmap.is_identity and cmap.name not in ("Identity-H", "Identity-V"):
        *own, supplement = collection_of(font.source)
        *mapped, newest = cmap.collection
        if own != mapped or (newest is not None and (supplement or 0) > newest):
            yield fault("A font and its character map are for different character collections.", "7.21.3.1")
    if cmap.is_embedded and cmap.stream_mode != cmap.declared_mode:
        yield fault("A font's character map states two writing directions.", "7.21.3.3")
    if cmap.base and cmap.base.name not in ORDERINGS:
        yield fault("A font's character map builds on one that is not standard.", "7.21.3.3")


def _program_faults(font: Font) -> Iterator[Fault]:
    glyphs = Glyphs(font)
    first: dict[str, int] = {}
    for code in font.spots:
        glyph, declared = glyphs.of(code), font.declared_widths[code]
        if glyph.state == "notdef":
            first.setdefault("PDFUA.FONT.NOTDEF", code)
        elif code not in font.shown:
            continue
        elif glyph.state == "missing":
            first.setdefault("PDFUA.FONT.GLYPH_MISSING", code)
        elif glyph.width is not None and declared is not None and abs(glyph.width - declared) > WIDTH_TOLERANCE:
            first.setdefault("PDFUA.FONT.WIDTHS", code)
    yield from (Fault(rule, code) for rule, code in first.items())
    program = font.program
    if font.is_subset and program and not _lists_its_glyphs(font, program, glyphs):
        yield Fault("PDFUA.FONT.SUBSET")
    if font.kind == "TrueType" and isinstance(program, TrueType):
        cmaps = set(program.cmaps)
        if font.is_symbolic:
            is_usable = len(cmaps) == 1 or WINDOWS_SYMBOL in cmaps
        else:
            is_usable = WINDOWS_UNICODE in cmaps if font.encoding.differences else bool(cmaps - {WINDOWS_SYMBOL})
        if not is_usable:
            yield Fault("PDFUA.FONT.ENCODING", message="A TrueType font lacks the cmap table that its encoding needs.")


def _lists_its_glyphs(font: Font, program: TrueType | Type1, glyphs: Glyphs) -> bool:
    """A subset need not list its glyphs. If it does, the list must be the program's."""
    if not font.is_composite:
        names = string(font.descriptor.get("/CharSet"))
        if names is None or isinstance(program, TrueType):
            return True
        return set(re.findall(r"[^/\s]+", names)) - {NOTDEF} == set(program.order) - {NOTDEF}
    if "/CIDSet" not in font.descriptor:
        return True
    bits = decoded(font.descriptor["/CIDSet"])
    cids = {8 * index + bit for index, byte in enumerate(bits) if byte for bit in range(8) if byte & 0x80 >> bit} - {0}
    if isinstance(program, Type1):
        held = {int(it[3:]) for it in program.order[1:]} if program.is_cid_keyed else set(range(1, len(program.order)))
        return cids == held
    outlined = program.outlined() - {0}
    held = {cid for cid, glyph in enumerate(glyphs.cid_map) if glyph in outlined} if glyphs.cid_map else outlined
    return held - {0} <= cids and all(glyphs.glyph_number(cid) < program.count for cid in cids)
