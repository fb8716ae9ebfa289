"""Font programs made for the tests. Each printable ASCII character is a bar, 600 units wide."""

import io
from functools import cache

from fontTools import agl
from fontTools.fontBuilder import FontBuilder
from fontTools.misc import eexec
from fontTools.pens.t2CharStringPen import T2CharStringPen
from fontTools.pens.ttGlyphPen import TTGlyphPen
from pikepdf import Array, Dictionary, Name, String

NAMES = {code: agl.UV2AGL[code] for code in range(32, 127)}
ORDER = [".notdef", *NAMES.values()]
WIDTH = 600


def _draw(pen, name):
    if name != "space":
        pen.moveTo((150, 0))
        for point in ((150, 650), (330, 650), (330, 0)):
            pen.lineTo(point)
        pen.closePath()
    return pen


@cache
def truetype_program(cmaps=((3, 1), (0, 3))):
    builder = FontBuilder(1000)
    builder.setupGlyphOrder(ORDER)
    builder.setupCharacterMap(NAMES)
    tables = builder.font["cmap"].tables[: len(cmaps)]
    for table, (platform, encoding) in zip(tables, cmaps, strict=True):
        table.platformID, table.platEncID = platform, encoding
    builder.font["cmap"].tables = tables
    builder.setupGlyf({name: _draw(TTGlyphPen(None), name).glyph() for name in ORDER})
    builder.setupHorizontalMetrics(dict.fromkeys(ORDER, (WIDTH, 150)))
    builder.setupHorizontalHeader(ascent=800, descent=-200)
    builder.setupPost()
    output = io.BytesIO()
    builder.save(output)
    return output.getvalue()


@cache
def cff_program():
    builder = FontBuilder(1000, isTTF=False)
    builder.setupGlyphOrder(ORDER)
    builder.setupCFF("Bars", {}, {it: _draw(T2CharStringPen(WIDTH, None), it).getCharString() for it in ORDER}, {})
    return builder.font["CFF "].compile(builder.font)


@cache
def type1_program():
    outline = eexec.encrypt(bytes([0, 0, 0, 0, 139, 248, 236, 13, 14]), 4330)[0]  # 0 600 hsbw endchar
    glyphs = b"".join(b"/%s %d RD %s ND\n" % (name.encode(), len(outline), outline) for name in ORDER)
    private = b"salt dup /Private 1 dict dup begin\n2 index /CharStrings %d dict dup begin\n%send\n" % (
        len(ORDER),
        glyphs,
    )
    clear = b"%!PS-AdobeFont-1.0: Bars\n/FontMatrix [0.001 0 0 0.001 0 0] def\n/Encoding StandardEncoding def\n"
    return clear + b"currentfile eexec\n" + eexec.encrypt(private, 55665)[0]


def _descriptor(pdf, key, program, **entries):
    descriptor = Dictionary(Type=Name.FontDescriptor, FontName=Name("/AAAAAA+Bars"), Flags=32, ItalicAngle=0)
    descriptor[key] = pdf.make_stream(program, **entries)
    return descriptor


def simple_font(pdf, kind="truetype"):
    descriptor = {
        "truetype": lambda: _descriptor(pdf, "/FontFile2", truetype_program()),
        "cff": lambda: _descriptor(pdf, "/FontFile3", cff_program(), Subtype=Name.Type1C),
        "type1": lambda: _descriptor(pdf, "/FontFile", type1_program()),
    }[kind]()
    font = Dictionary(
        Type=Name.Font,
        Subtype=Name.TrueType if kind == "truetype" else Name.Type1,
        BaseFont=Name("/AAAAAA+Bars"),
        Encoding=Name.WinAnsiEncoding,
        FirstChar=32,
        LastChar=255,
        Widths=Array([WIDTH] * 224),
        FontDescriptor=descriptor,
    )
    return pdf.make_indirect(font)


def collection(ordering="Identity", supplement=0):
    return Dictionary(Registry=String("Adobe"), Ordering=String(ordering), Supplement=supplement)


def to_unicode(pdf, entries):
    space = b"1 begincodespacerange <0000> <ffff> endcodespacerange"
    return pdf.make_stream(
        b"/CIDInit /ProcSet findresource begin 12 dict begin begincmap %s %s endcmap end end" % (space, entries)
    )


def composite_font(pdf):
    """Code 1 is the space, and the rest follow in ASCII's order."""
    descendant = Dictionary(
        Type=Name.Font,
        Subtype=Name.CIDFontType2,
        BaseFont=Name("/AAAAAA+Bars"),
        CIDSystemInfo=collection(),
        CIDToGIDMap=Name.Identity,
        W=Array([0, [WIDTH, WIDTH], 2, 200, WIDTH]),
        FontDescriptor=_descriptor(pdf, "/FontFile2", truetype_program()),
    )
    font = Dictionary(
        Type=Name.Font,
        Subtype=Name.Type0,
        BaseFont=Name("/AAAAAA+Bars"),
        Encoding=Name("/Identity-H"),
        DescendantFonts=[descendant],
        ToUnicode=to_unicode(pdf, b"1 beginbfrange <0000> <00c8> <001f> endbfrange"),
    )
    return pdf.make_indirect(font)


def embedded_cmap(pdf, mode=0, **entries):
    """Maps as Identity-H does, under a name of its own."""
    program = (
        b"/CIDInit /ProcSet findresource begin 12 dict begin begincmap /CMapName /Own def /WMode %d def "
        b"1 begincodespacerange <0000> <ffff> endcodespacerange 1 begincidrange <0000> <00ff> 0 endcidrange "
        b"endcmap end end"
    )
    return pdf.make_stream(
        program % mode, **{"Type": Name.CMap, "CMapName": Name.Own, "CIDSystemInfo": collection(), **entries}
    )
