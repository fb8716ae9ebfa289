"""Lays the words of a scan invisibly over its picture."""

import io
import time
from collections.abc import Sequence
from statistics import median
from typing import Any

import pikepdf
from pikepdf import Array, Dictionary, Name, String

from audits.engine.documents.pdf.document import DOUBTFUL, TEXT_LAYER, Document
from audits.engine.documents.pdf.geometry import Page, multiply, transform
from audits.engine.documents.pdf.objects import dictionary, inherited, listed
from audits.engine.documents.pdf.tagger.pieces import RIGHT_TO_LEFT, UPRIGHT, Sheet, holds
from audits.engine.documents.pdf.tagger.recognition import Word, languages_for, recognise
from audits.engine.errors import FileError
from studio.formats.pdf.opening import open_pdfium

DPI, MOST_PIXELS = 300, 5000  # along a side
MAX_SCANNED_PAGES, MAX_SECONDS = 100, 480
SURE = 80  # Tesseract's confidence, of 100
LETTER_WIDTH = 500
# Each code is a UTF-16 unit.
TO_UNICODE = b"""/CIDInit /ProcSet findresource begin 12 dict begin begincmap
/CIDSystemInfo << /Registry (Adobe) /Ordering (UCS) /Supplement 0 >> def /CMapName /Adobe-Identity-UCS def
/CMapType 2 def 1 begincodespacerange <0000> <FFFF> endcodespacerange
%s
endcmap CMapName currentdict /CMap defineresource pop end end"""


def add_text_layers(data: bytes, document: Document, sheets: Sequence[Sheet]) -> bool:
    """To these sheets' pages. Whether any had words."""
    if len(sheets) > MAX_SCANNED_PAGES:
        raise FileError(f"The PDF has {len(sheets):,} scanned pages, and the limit is {MAX_SCANNED_PAGES}. Split it.")
    languages, deadline = languages_for(document.metadata.language), time.monotonic() + MAX_SECONDS
    layers = []
    with open_pdfium(data) as rendered:
        for sheet in sheets:
            page = rendered[sheet.page.number - 1]
            scale = min(DPI / 72, MOST_PIXELS / max(page.get_size()))
            image = page.render(scale=scale, grayscale=True, draw_annots=False, may_draw_forms=False).to_pil()
            try:
                if time.monotonic() > deadline:
                    raise FileError(f"Text recognition took over {MAX_SECONDS // 60} minutes. Split the file.")
                words, quarters = recognise(image, 72 * scale, languages)
            except FileError as error:
                raise FileError(
                    f"Page {sheet.page.number} could not be read, so the file was not tagged. {error}"
                ) from error
            page.close()
            if words:
                layers.append((sheet, words, (sheet.page.rotation - quarters) % 4, scale))
    font = (
        _font(document.pdf, {it for _, words, _, _ in layers for word in words for it in word.text}) if layers else None
    )
    for layer in layers:
        _attach(document.pdf, layer[0].page, _layer(document.pdf, font, *layer))
    return bool(layers)


def _layer(pdf: pikepdf.Pdf, font: Any, sheet: Sheet, words: list[Word], turn: int, scale: float) -> Any:
    left, top, _, _ = transform(sheet.page.box, UPRIGHT[turn])
    a, b, c, d, _, _ = UPRIGHT[turn]
    to_page = multiply((1 / scale, 0, 0, 1 / scale, left, top), (a, c, b, d, 0, 0))
    usual = median(it.size for it in words)
    stamps = [it for it in sheet.pieces if it.text]  # real text on the scan, which is not to be read twice
    lines: list[bytes] = []
    doubtful: list[Any] = []
    for word in words:
        box = transform((word.left, word.baseline - word.size / 2, word.right, word.baseline), to_page)
        if any(holds(transform(box, sheet.frame), it, 2) for it in stamps):
            continue
        size = usual if abs(word.size - usual) < 0.2 * usual else word.size  # its estimates waver from line to line
        text = (
            "".join(it for it in (word.text[::-1] if RIGHT_TO_LEFT.search(word.text) else word.text) if it <= "\uffff")
            or "\ufffd"
        )
        width = max(1, word.right - word.left) * 1000 / (LETTER_WIDTH * len(text))
        if word.confidence < SURE:
            doubtful += [len(lines), String(word.text)]
        codes = f"{text} ".encode("utf-16-be").hex().encode()
        lines.append(b"%.2f 0 0 %.2f %.1f %.1f Tm <%s> Tj" % (width, -size, word.left, word.baseline, codes))
    form = pdf.make_stream(b"BT 3 Tr /Text 1 Tf\n%s\nET" % b"\n".join(lines))
    form.Type, form.Subtype, form.BBox, form.Matrix = (
        Name.XObject,
        Name.Form,
        [0, 0, MOST_PIXELS, MOST_PIXELS],
        list(to_page),
    )
    form.Resources, form[DOUBTFUL] = Dictionary(Font=Dictionary(Text=font)), Array(doubtful)
    return form


def _attach(pdf: pikepdf.Pdf, page: Page, layer: Any) -> None:
    """It is drawn first, so that nothing can move it. Pages may share resources, so those are copied."""
    resources = Dictionary(dict(dictionary(inherited(page.source, "/Resources")).items()))
    resources.XObject = Dictionary({**dict(dictionary(resources.get("/XObject")).items()), TEXT_LAYER: layer})
    page.source.Resources = resources
    page.source.Contents = Array(
        [pdf.make_stream(f"{TEXT_LAYER} Do\n".encode()), *listed(page.source.get("/Contents"))]
    )


def _font(pdf: pikepdf.Pdf, letters: set[str]) -> Any:
    """Every letter is the same empty glyph."""
    codes = sorted(ord(it) for it in {*letters, " ", "\ufffd"} if it <= "\uffff")
    pairs = b"\n".join(b"1 beginbfchar <%04X> <%04X> endbfchar" % (it, it) for it in codes)
    name = Name("/InvisibleText")
    descriptor = Dictionary(
        Type=Name.FontDescriptor, FontName=name, Flags=4, FontBBox=[0, -200, LETTER_WIDTH, 800], ItalicAngle=0,
        Ascent=800, Descent=-200, CapHeight=700, StemV=80, FontFile2=pdf.make_stream(_font_program()),
    )  # fmt: skip
    glyphs = Dictionary(
        Type=Name.Font, Subtype=Name.CIDFontType2, BaseFont=name, DW=LETTER_WIDTH,
        CIDSystemInfo=Dictionary(Registry="Adobe", Ordering="Identity", Supplement=0),
        CIDToGIDMap=pdf.make_stream(b"\0\1" * (codes[-1] + 1)), FontDescriptor=pdf.make_indirect(descriptor),
    )  # fmt: skip
    font = Dictionary(
        Type=Name.Font, Subtype=Name.Type0, BaseFont=name, Encoding=Name("/Identity-H"),
        DescendantFonts=[pdf.make_indirect(glyphs)], ToUnicode=pdf.make_stream(TO_UNICODE % pairs),
    )  # fmt: skip
    return pdf.make_indirect(font)


def _font_program() -> bytes:
    from fontTools.fontBuilder import FontBuilder
    from fontTools.pens.ttGlyphPen import TTGlyphPen

    names, builder, output = [".notdef", "blank"], FontBuilder(1000), io.BytesIO()
    builder.font.recalcTimestamp = False
    builder.updateHead(created=0, modified=0)
    builder.setupGlyphOrder(names)
    builder.setupCharacterMap({})
    builder.setupGlyf({it: TTGlyphPen(None).glyph() for it in names})
    builder.setupHorizontalMetrics(dict.fromkeys(names, (LETTER_WIDTH, 0)))
    builder.setupHorizontalHeader(ascent=800, descent=-200)
    builder.setupNameTable({"familyName": "InvisibleText", "styleName": "Regular"})
    builder.setupPost()
    builder.save(output)
    return output.getvalue()
