"""Properties, language, and what lies outside the tags."""

import pikepdf
from pikepdf import Array, Dictionary, Name

from tests.audits.engine.documents.pdf.cases import Cases
from tests.support.pdf import TITLE

CASES = Cases()
case = CASES.case
REBUILD = ("PDFQ.PIPE.SOURCE_REBUILD",)


@case("PDFUA.01.001", "7.1", "6.2", also=REBUILD)
def untagged(it, faulty):
    it.figure(None if faulty else "A map")
    if faulty:
        it.link(described=False)
        del it.catalog.StructTreeRoot, it.catalog.MarkInfo


@case("PDFUA.01.001", "7.1", also=REBUILD)
def empty_tree(it, faulty):
    if faulty:
        it.document.K = []


@case("PDFUA.01.002", "6.2")
def not_marked(it, faulty):
    it.catalog.MarkInfo.Marked = not faulty


@case("PDFUA.TAG.SUSPECTS", "7.1")
def suspects(it, faulty):
    it.catalog.MarkInfo.Suspects = faulty


@case("PDFBP.META.TITLE_PRESENT", "7.1")
def no_title(it, faulty):
    if faulty:
        it.set_xmp(title="")
        del it.pdf.docinfo.Title


@case("PDFBP.META.TITLE_PRESENT", "7.1")
def title_only_in_info(it, faulty):
    it.set_xmp(title="" if faulty else TITLE)


@case("PDFBP.META.TITLE_PRESENT")
def file_name_as_title(it, faulty):
    it.pdf.docinfo.Title = title = "Microsoft Word - hours.docx" if faulty else "Microsoft Word for beginners"
    it.set_xmp(title)


@case("PDFBP.META.TITLE_DISPLAY", "7.1")
def title_not_shown(it, faulty):
    it.catalog.ViewerPreferences.DisplayDocTitle = not faulty


@case("PDFUA.30.001")
def two_titles(it, faulty):
    it.pdf.docinfo.Title = "Old hours" if faulty else f" {TITLE}\0"


@case("PDFUA.31.001", "5")
def no_identifier(it, faulty):
    it.set_xmp(part=None if faulty else 1)


@case("PDFUA.META.IDENTIFIER", "5")
def wrong_part(it, faulty):
    it.set_xmp(part=2)
    it.saving["min_version"] = "1.7" if faulty else "2.0"


@case("PDFUA.META.IDENTIFIER", "5")
def wrong_prefix(it, faulty):
    it.set_xmp(prefix="ua" if faulty else "pdfuaid")


@case("PDFUA.FILE.VERSION", "6.1")
def version(it, faulty):
    it.saving["min_version"] = "2.0" if faulty else "1.4"


@case("PDFQ.REPO.ENCRYPTED", "7.16")
def access_denied(it, faulty):
    allow = pikepdf.Permissions(accessibility=not faulty, extract=False)
    it.saving["encryption"] = pikepdf.Encryption(owner="owner", R=3, aes=False, metadata=False, allow=allow)


@case("PDFUA.06.001", "7.2")
def no_language(it, faulty):
    if faulty:
        del it.catalog.Lang


@case("PDFUA.06.001")
def undetermined_language(it, faulty):
    it.catalog.Lang = "x-unknown" if faulty else "zh-Hant-TW"


@case("PDFUA.11.001", "7.2")
def language_only_on_tags(it, faulty):
    it.document.Lang = "en"
    if faulty:
        del it.catalog.Lang


@case("PDFUA.06.002", "7.2")
def bad_language(it, faulty):
    it.catalog.Lang = "en_GB" if faulty else "en-GB"


@case("PDFUA.06.002", "7.2")
def empty_language_on_a_tag(it, faulty):
    it.tag("P", "Bonjour", Lang="" if faulty else "fr")


@case("PDFUA.06.002", "7.2")
def bad_language_in_content(it, faulty):
    it.tag("P", drawn=f"/Span <</Lang ({'1fr' if faulty else 'fr'})>> BDC {it.line('Bonjour')} EMC")


@case("PDFUA.06.003")
def foreign_passage(it, faulty):
    text = "Die Bibliothek ist am Montag und auch in den Ferien offen, und sie wird nicht geschlossen."
    it.tag("P", drawn=it.line(text, size=7), Lang="en" if faulty else "de")


@case("PDFQ.REPO.NO_SCANNED_ONLY", also=REBUILD)
def scan(it, faulty):
    del it.pdf.pages[0]
    it.document.K = []
    it.new_page()
    it.draw(f"/Artifact BMC {it.image(550, 750)} EMC")
    it.y = 700
    it.tag("P", drawn=it.line("3" if faulty else "Text that was recognised lies unseen over the scan", style="3 Tr"))


@case("PDFBP.TEXT.EXTRACTABLE")
def scanned_page(it, faulty):
    it.new_page()
    if faulty:
        it.draw(f"/Artifact BMC {it.image(550, 750)} EMC")
    else:
        it.figure("The reading room", width=550, height=750)


@case("PDFBP.TEXT.EXTRACTABLE")
def cover_picture(it, faulty):
    it.new_page()
    it.draw(f"/Artifact BMC {it.image(550, 600)} EMC")
    it.tag("P" if faulty else "H1", "Part two")


@case("PDFBP.NAV.BOOKMARKS_FOR_LONG_DOCS")
def no_bookmarks(it, faulty):
    it.catalog.Outlines = it.pdf.make_indirect(Dictionary())
    for number in range(10 if faulty else 9):
        it.new_page()
        it.tag("H2", f"Branch {number}")


@case("PDFUA.LAYER.CONFIGURATION", "7.10")
def unnamed_layers(it, faulty):
    other = Dictionary(Name="" if faulty else "Print")
    it.catalog.OCProperties = Dictionary(OCGs=[], D=Dictionary(Name="Default"), Configs=[other])


@case("PDFUA.LAYER.CONFIGURATION", "7.10")
def automatic_layers(it, faulty):
    it.catalog.OCProperties = Dictionary(OCGs=[], D=Dictionary(Name="Default", **({"AS": []} if faulty else {})))


@case("PDFUA.FILE.ATTACHMENT", "7.11")
def attachment(it, faulty):
    file = Dictionary(Type=Name.Filespec, F="a.csv", UF="" if faulty else "a.csv", EF={"/F": it.pdf.make_stream(b"1")})
    it.catalog.Names = Dictionary(EmbeddedFiles=Dictionary(Kids=[Dictionary(Names=["a", file], Limits=["a", "a"])]))


@case("PDFUA.FORM.DYNAMIC_XFA", "7.15")
def dynamic_form(it, faulty):
    setting = b"<dynamicRender>%s</dynamicRender>" % (b"required" if faulty else b"forbidden")
    config = it.pdf.make_stream(b"<config><acrobat><acrobat7>%s</acrobat7></acrobat></config>" % setting)
    it.catalog.AcroForm = Dictionary(Fields=[], XFA=Array(["config", config]))


@case("PDFUA.ACTION.SCRIPT")
def script(it, faulty):
    it.catalog.OpenAction = Dictionary(S=Name.JavaScript, JS="1") if faulty else Array([it.page, Name.Fit])
