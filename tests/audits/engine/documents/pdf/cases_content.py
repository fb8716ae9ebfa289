"""What the pages draw, and the fonts that they draw it with."""

from pikepdf import Dictionary, Name

from tests.audits.engine.documents.pdf.cases import Cases
from tests.support import pdf_fonts as fonts

CASES = Cases()
case = CASES.case


def loose(draw):
    return lambda it, faulty: it.draw(draw(it) if faulty else f"/Artifact <</Type /Pagination>> BDC {draw(it)} EMC")


INLINE_IMAGE = "q 9 0 0 9 9 9 cm BI /W 4 /H 1 /BPC 8 /CS /G ID (EI\x00 EI Q"
CASES.add("loose_text", "PDFUA.01.003", "7.1", loose(lambda it: it.line("Page 1")))
CASES.add("loose_line", "PDFUA.01.003", "7.1", loose(lambda it: "0 0 m 9 9 l S"))
CASES.add("loose_image", "PDFUA.01.003", "7.1", loose(lambda it: it.image()))
CASES.add("loose_form", "PDFUA.01.003", "7.1", loose(lambda it: it.form(it.line("Stamp"))[1]))
CASES.add("orphan_mcid", "PDFUA.01.003", "7.1", loose(lambda it: f"/P <</MCID 99>> BDC {it.line('Lost')} EMC"))
CASES.add("loose_inline_image", "PDFUA.14.001", "7.1", loose(lambda it: INLINE_IMAGE))


@case("PDFUA.17.001", "7.1")
def artifact_in_tag(it, faulty):
    it.tag("P", drawn=f"{it.line('Text')} /{'Artifact' if faulty else 'Span'} BMC {it.line('More')} EMC")


@case("PDFUA.17.001", "7.1")
def tag_in_artifact(it, faulty):
    it.tag("P", "Text", around="/Artifact BMC {} EMC" if faulty else "/Artifact BMC EMC {}")


@case("PDFUA.09.001")
def off_page(it, faulty):
    it.page.CropBox = [0, 0, 400, 792]
    it.tag("P", drawn=it.line("Note to self", style=f"1 0 0 1 {400 if faulty else 300} 0 cm"))


@case("PDFUA.XOBJECT.REFERENCE", "7.20")
def reference(it, faulty):
    entries = {"Ref": Dictionary(F="other.pdf", Page=0)} if faulty else {}
    it.tag("Figure", drawn=it.form("50 50 90 90 re f", **entries)[1], Alt="A plan")


@case("PDFUA.XOBJECT.REUSED", "7.20")
def reused_form(it, faulty):
    paragraph = it.tag("P", Pg=it.page)
    form, draw = it.form(f"/P <</MCID 0>> BDC {it.line('Text')} EMC", StructParents=it.register([paragraph]))
    paragraph.K.append(Dictionary(Type=Name.MCR, MCID=0, Stm=form))
    it.draw(f"{draw} {draw}" if faulty else draw)


@case("PDFBP.TEXT.CONTRAST")
def pale_text(it, faulty):
    it.tag("P", drawn=it.line("Small print", style=f"{119 / 255 if faulty else 118 / 255} g"))


@case("PDFBP.TEXT.CONTRAST")
def large_text_needs_less(it, faulty):
    it.tag("H2", drawn=it.line("Notices", size=17 if faulty else 18, style=".55 g"))


@case("PDFBP.TEXT.CONTRAST")
def text_on_a_panel(it, faulty):
    it.draw(f"/Artifact BMC q 0 .2 .4 rg 40 {it.y - 30} 300 28 re f Q EMC")
    it.tag("P", drawn=it.line("Closed on Sunday", style="0 g" if faulty else "1 g"))


@case("PDFBP.TEXT.EMBEDDED_FONTS", "7.21.4.1")
def not_embedded(it, faulty):
    it.resources.Font.G = Dictionary(Type=Name.Font, Subtype=Name.Type1, BaseFont=Name.Helvetica)
    it.tag("P", drawn=f"q BT /G 10 Tf {0 if faulty else 3} Tr 50 50 Td (Text) Tj ET Q")


def use(it, font, text):
    it.resources.Font.G = font
    it.tag("P", drawn=it.line(text).replace("/F ", "/G "))
    return font


for kind in ("truetype", "cff", "type1"):

    def widths(it, faulty, kind=kind):
        use(it, fonts.simple_font(it.pdf, kind), "A").Widths[ord("A") - 32] = 602 if faulty else 601

    def missing(it, faulty, kind=kind):
        use(it, fonts.simple_font(it.pdf, kind), "caf\xe9" if faulty else "cafe")

    CASES.add(f"{kind}_widths", "PDFUA.FONT.WIDTHS", "7.21.5", widths)
    CASES.add(f"{kind}_glyph_missing", "PDFUA.FONT.GLYPH_MISSING", "7.21.4.1", missing)


def composite(it, text="<00220023>"):
    font = use(it, fonts.composite_font(it.pdf), text)
    return font, font.DescendantFonts[0]


@case("PDFUA.FONT.WIDTHS", "7.21.5")
def composite_widths(it, faulty):
    descendant = composite(it)[1]
    descendant.W, descendant.DW = [], 1000 if faulty else 600


@case("PDFUA.FONT.GLYPH_MISSING", "7.21.4.1")
def composite_glyph_missing(it, faulty):
    composite(it, "<0060>" if faulty else "<005f>")


@case("PDFUA.FONT.NOTDEF", "7.21.8")
def notdef(it, faulty):
    composite(it, "<0000>" if faulty else "<0002>")


@case("PDFBP.TEXT.UNICODE_MAP", "7.21.7")
def unmapped(it, faulty):
    entries = b"1 beginbfrange <0022> <0023> [<0041> <00660069>] endbfrange"
    composite(it, "<0024>" if faulty else "<0023>")[0].ToUnicode = fonts.to_unicode(it.pdf, entries)


@case("PDFBP.TEXT.UNICODE_MAP", "7.21.7")
def mapped_to_nothing(it, faulty):
    entries = b"1 beginbfchar <0022> <%s> endbfchar" % (b"fffe" if faulty else b"0041")
    composite(it, "<0022>")[0].ToUnicode = fonts.to_unicode(it.pdf, entries)


@case("PDFBP.TEXT.ACTUAL_TEXT")
def private_glyph(it, faulty):
    composite(it, "<0022>")[0].ToUnicode = fonts.to_unicode(it.pdf, b"1 beginbfchar <0022> <f0fc> endbfchar")
    if not faulty:
        it.document.K[-1].ActualText = "Yes"


@case("PDFUA.FONT.CMAP", "7.21.3.1")
def other_collection(it, faulty):
    font, descendant = composite(it)
    font.Encoding, descendant.CIDSystemInfo = fonts.embedded_cmap(it.pdf), fonts.collection(supplement=int(faulty))


@case("PDFUA.FONT.CMAP", "7.21.3.2")
def no_glyph_map(it, faulty):
    composite(it)[1].CIDToGIDMap = Name.Other if faulty else it.pdf.make_stream(b"\0\2" * 40)


@case("PDFUA.FONT.CMAP", "7.21.3.3")
def two_directions(it, faulty):
    composite(it)[0].Encoding = fonts.embedded_cmap(it.pdf, mode=1, WMode=0 if faulty else 1)


@case("PDFUA.FONT.CMAP", "7.21.3.3")
def unknown_base_cmap(it, faulty):
    composite(it)[0].Encoding = fonts.embedded_cmap(it.pdf, UseCMap=Name("/Other-H" if faulty else "/Identity-H"))


@case("PDFUA.FONT.CMAP", "7.21.3.1")
def predefined_cmap(it, faulty):
    font, descendant = composite(it, "<0041>")
    font.Encoding, descendant.CIDSystemInfo = Name("/UniJIS-UCS2-H"), fonts.collection("Korea1" if faulty else "Japan1")
    del font.ToUnicode


@case("PDFUA.FONT.SUBSET", "7.21.4.2")
def charset(it, faulty):
    names = fonts.ORDER[1:] + ["eacute"] * faulty
    use(it, fonts.simple_font(it.pdf, "cff"), "A").FontDescriptor.CharSet = "".join(f"/{name}" for name in names)


@case("PDFUA.FONT.SUBSET", "7.21.4.2")
def cidset(it, faulty):
    composite(it)[1].FontDescriptor.CIDSet = it.pdf.make_stream(b"\xff" * (11 if faulty else 12))


@case("PDFUA.FONT.ENCODING", "7.21.6")
def no_base_encoding(it, faulty):
    base = {} if faulty else {"BaseEncoding": Name.MacRomanEncoding}
    it.font.Encoding = Dictionary(Differences=[65, Name.B], **base)


@case("PDFUA.FONT.ENCODING", "7.21.6")
def unlisted_glyph_name(it, faulty):
    it.font.Encoding = Dictionary(BaseEncoding=Name.WinAnsiEncoding, Differences=[200, Name.g7 if faulty else Name.B])


def symbolic(it, cmaps):
    font = use(it, fonts.simple_font(it.pdf), "A")
    font.FontDescriptor.Flags, font.FontDescriptor.FontFile2 = 4, it.pdf.make_stream(fonts.truetype_program(cmaps))
    font.ToUnicode = fonts.to_unicode(it.pdf, b"1 beginbfchar <41> <0041> endbfchar")
    del font.Encoding
    return font


@case("PDFUA.FONT.ENCODING", "7.21.6")
def symbolic_with_encoding(it, faulty):
    font = symbolic(it, ((3, 0),))
    if faulty:
        font.Encoding = Name.WinAnsiEncoding


@case("PDFUA.FONT.ENCODING", "7.21.6")
def symbolic_cmaps(it, faulty):
    symbolic(it, ((1, 0), (3, 1) if faulty else (3, 0)))
