"""The tag tree, and the annotations in it."""

from pikepdf import Dictionary, Name

from tests.audits.engine.documents.pdf.cases import Cases
from tests.support.pdf import BODY

CASES = Cases()
case = CASES.case
COLUMN, ROW = ("TH", {"Scope": Name.Column}), ("TH", {"Scope": Name.Row})
TR, LI = ["TR", "TD"], ["LI", "Lbl", "LBody"]
BODY_ROWS = ["TBody", TR]

for name, rule, wrong, right in [
    ("paragraph_in_table", "TABLE.NESTING", ["Table", TR, "P"], ["Table", TR, "Caption"]),
    ("caption_among_rows", "TABLE.NESTING", ["Table", TR, "Caption", TR], ["Table", "Caption", TR, TR]),
    ("two_heads", "TABLE.NESTING", ["Table", ["THead", TR], ["THead", TR], BODY_ROWS], ["Table", BODY_ROWS, BODY_ROWS]),
    ("foot_alone", "TABLE.NESTING", ["Table", ["TFoot", TR]], ["Table", BODY_ROWS, ["TFoot", TR]]),
    ("row_outside_table", "TABLE.NESTING", ["Sect", TR], ["Table", ["NonStruct", TR]]),
    ("span_in_row", "TABLE.NESTING", ["Table", ["TR", "TD", "Span"]], ["Table", ["TR", ["TD", "Span"]]]),
    ("item_outside_list", "20.001", ["Sect", LI], ["L", ["Div", LI]]),
    ("body_outside_item", "20.001", ["P", "LBody"], ["P", "Lbl"]),
    ("paragraph_in_item", "20.001", ["L", ["LI", "P"]], ["L", LI, ["L", LI]]),
    ("late_list_caption", "20.001", ["L", LI, "Caption"], ["L", "Caption", LI]),
    ("paragraph_in_contents", "TOC.NESTING", ["TOC", "P"], ["TOC", "Caption"]),
    ("ruby_without_text", "RUBY.NESTING", ["P", ["Ruby", "RB"]], ["P", ["Ruby", "RB", "RP", "RT", "RP"]]),
]:
    CASES.add(name, f"PDFUA.{rule}", "7.2", lambda it, faulty, a=wrong, b=right: it.nest(a if faulty else b))


@case("PDFUA.01.004", "7.1")
def unknown_tag(it, faulty):
    it.tree.RoleMap = Dictionary(Lead=Name.Body, Body=Name.p if faulty else Name.P)
    it.tag("Lead", "Text")


@case("PDFUA.02.001", "7.1")
def circular_roles(it, faulty):
    it.tree.RoleMap = Dictionary(Lead=Name.Body, Body=Name.Lead)
    it.tag("Lead" if faulty else "P", "Text")


@case("PDFUA.02.001", "7.1")
def remapped_standard_tag(it, faulty):
    it.tree.RoleMap = Dictionary(Quote=Name.P) if faulty else Dictionary(Quotation=Name.P)
    it.tag("Quote", "Text")


@case("PDFUA.TAG.TREE", "7.1")
def no_parent(it, faulty):
    paragraph = it.tag("P", "Text")
    if faulty:
        del paragraph.P


@case("PDFUA.TAG.TREE", "7.1")
def not_in_parent_tree(it, faulty):
    if faulty:
        it.parents[1] = None


@case("PDFUA.07.001", "7.4.2")
def skipped_level(it, faulty):
    it.tree.RoleMap = Dictionary(Sub=Name.H3 if faulty else Name.H2)
    it.tag("Sub", "Weekdays")


@case("PDFUA.07.001", "7.4.2")
def first_level(it, faulty):
    it.document.K[0].S = Name.H2 if faulty else Name.H1


@case("PDFUA.HEADING.MIXED", "7.4.4")
def mixed_headings(it, faulty):
    it.nest(["Sect", "H" if faulty else "H2"])


@case("PDFUA.HEADING.MIXED", "7.4.4")
def two_headings_in_a_section(it, faulty):
    it.document.K[0].S = Name.H
    it.nest("H" if faulty else ["Sect", "H"])


@case("PDFBP.STRUCT.EMPTY_HEADING")
def empty_heading(it, faulty):
    it.figure("Town library", it.tag("H2")) if not faulty else it.tag("H2", " ")


@case("PDFUA.21.001")
def looks_like_a_heading(it, faulty):
    it.tag("P" if faulty else "H2", drawn=it.line("Loans", size=16))
    it.tag("P", drawn=it.line(BODY, size=7))


@case("PDFUA.20.001")
def typed_list(it, faulty):
    it.tag("P", "- Bring a card")
    it.tag("P", "- Bring a bag" if faulty else "Bring a bag")


@case("PDFBP.STRUCT.READING_ORDER")
def read_upwards(it, faulty):
    upper, lower = it.line("Second", x=50 if faulty else 350), it.line("First")
    it.tag("P", drawn=lower)
    it.tag("P", drawn=upper)


@case("PDFBP.NAV.TOC_LINKED")
def unlinked_contents(it, faulty):
    entry = it.tag("TOCI", "Loans" if faulty else None, it.tag("TOC"))
    if not faulty:
        it.link("Loans", parent=entry)


@case("PDFUA.NOTE.ID", "7.9")
def notes(it, faulty):
    it.tag("Note", "One", ID="a")
    it.tag("Note", "Two", ID="a" if faulty else "b")


for name, rule, clause, wrong, right in [
    ("no_alt", "PDFUA.13.001", "7.3", None, "A map"),
    ("empty_alt", "PDFUA.13.001", "7.3", "", "A map"),
    ("blank_alt", "PDFUA.13.001", "", " ", "A map"),
    ("long_alt", "PDFUA.13.002", "", "a" * 251, "a" * 250),
    ("decorative_alt", "PDFUA.13.003", "", "Decorative", "Decorative tiles in the hall"),
    ("file_name_as_alt", "PDFBP.IMG.ALT_QUALITY", "", "IMG_2041.jpg", "A map"),
    ("machine_alt", "PDFBP.IMG.ALT_QUALITY", "", "A map\n\nDescription automatically generated", "A map"),
]:
    CASES.add(name, rule, clause, lambda it, faulty, a=wrong, b=right: it.figure(a if faulty else b))


@case("PDFUA.13.003")
def sliver(it, faulty):
    it.figure("A rule", height=1 if faulty else 20)


@case("PDFUA.15.001", "7.7")
def formula(it, faulty):
    it.tag("Formula", "x = 1", **({} if faulty else {"ActualText": "x is 1"}))


@case("PDFUA.19.001")
def no_headers(it, faulty):
    it.table(*[["TD", "TD"]] * (2 if faulty else 1))


@case("PDFUA.19.002", "7.5")
def no_scope(it, faulty):
    table = it.table(["TH", "TH"], ["TD", "TD"])
    if not faulty:
        it.tree.ClassMap = Dictionary(Head=Dictionary(O=Name.Table, Scope=Name.Column))
        for cell in table.K[0].K:
            cell.C = [Name.Head, 0]


@case("PDFUA.19.003", "7.5")
def dangling_header(it, faulty):
    cells = [("TD", {"Headers": [name]}) for name in ("a", "c" if faulty else "b")]
    it.table([("TH", {"ID": "a"}), ("TH", {"ID": "b"})], cells)


@case("PDFUA.19.003")
def header_among_rows(it, faulty):
    band = [("TH", {"Scope": Name.Column, "ColSpan": 2})]
    rows = [[COLUMN, COLUMN], [ROW, "TD"]]
    it.table(*([*rows, band, [ROW, "TD"]] if faulty else [band, *rows]))


for name, wrong, right in [
    ("short_row", [["TD"]], [[("TD", {"ColSpan": 2})]]),
    ("span_past_the_end", [[("TD", {"RowSpan": 2}), "TD"]], [[("TD", {"RowSpan": 2}), "TD"], ["TD"]]),
    ("overlap", [["TD", ("TD", {"RowSpan": 2})], [("TD", {"ColSpan": 2})]], [["TD", ("TD", {"RowSpan": 2})], ["TD"]]),
]:
    CASES.add(
        name,
        "PDFUA.TABLE.REGULAR",
        "7.2",
        lambda it, faulty, a=wrong, b=right: it.table([COLUMN] * 2, *(a if faulty else b)),
    )


@case("PDFUA.25.001", "7.18.3")
def tab_order(it, faulty):
    it.page.Tabs = Name.R
    if faulty:
        it.field(TU="Surname")


@case("PDFUA.26.001", "7.18.1")
def no_tooltip(it, faulty):
    it.field(F=0 if faulty else 2)


@case("PDFUA.26.001", "7.18.1")
def tooltip_on_the_widget(it, faulty):
    field = it.pdf.make_indirect(Dictionary(FT=Name.Btn, T="size", **({} if faulty else {"TU": "Size"})))
    field.Kids = [it.annotate("Widget", "Form", Parent=field, TU="Size") for _ in range(2)]
    it.catalog.AcroForm = Dictionary(Fields=[field])


@case("PDFUA.26.002", "7.18.4")
def field_not_in_tree(it, faulty):
    it.field(role=None if faulty else "Form", TU="Surname")


@case("PDFUA.FORM.ONE_FIELD", "7.18.4")
def form_without_field(it, faulty):
    it.tag("Form", "X", **({} if faulty else {"A": Dictionary(O=Name.PrintField, Role=Name.cb)}))


@case("PDFUA.28.001", "7.18.5")
def link_not_in_tree(it, faulty):
    it.link(role="Span" if faulty else "Link")


@case("PDFUA.28.002", "7.18.5", "7.18.1")
def undescribed_links(it, faulty):
    it.link(described=not faulty)
    it.link("Reserve a room", described=not faulty)


@case("PDFUA.28.002", "7.18.5", "7.18.1")
def undescribed_vague_link(it, faulty):
    link = it.link("here", described=False)
    if not faulty:
        link.Contents = "Renew a loan"


@case("PDFBP.LINK.DESCRIPTIVE_TEXT")
def vague_link(it, faulty):
    it.link("Click here" if faulty else "Click here to renew")


@case("PDFUA.ANNOT.TAGGED", "7.18.1")
def untagged_comment(it, faulty):
    it.annotate("Text", None if faulty else "Annot", Contents="Check this")


@case("PDFUA.ANNOT.DESCRIPTION", "7.18.1")
def undescribed_annotation(it, faulty):
    it.annotate("Square", "Annot", Rect=[50, 50, 60, 60] if faulty else [700, 50, 710, 60])


@case("PDFUA.ANNOT.TRAPNET", "7.18.2")
def trap_network(it, faulty):
    it.annotate("TrapNet" if faulty else "Stamp", "Annot", Contents="Traps")


@case("PDFUA.ANNOT.PRINTER_MARK", "7.18.8")
def printers_mark(it, faulty):
    it.annotate("PrinterMark", "Annot" if faulty else None, Contents="Crop mark")


def play(it, **entries):
    rendition = Dictionary(S=Name.MR, C=Dictionary(Type=Name.MediaClip, S=Name.MCD, **entries))
    it.annotate("Screen", "Annot", Contents="A tour", A=Dictionary(S=Name.Rendition, OP=0, R=rendition))


@case("PDFUA.MEDIA.CLIP", "7.18.6.2")
def untyped_clip(it, faulty):
    play(it, Alt=["", "A tour"], **({} if faulty else {"CT": "video/mp4"}))


@case("PDFUA.MEDIA.CLIP", "7.18.6.2")
def undescribed_clip(it, faulty):
    play(it, CT="video/mp4", Alt=["en", "" if faulty else "A tour"])


@case("PDFUA.20.001")
def item_without_body(it, faulty):
    it.nest(["L", "LI" if faulty else LI])


@case("PDFUA.LIST.NUMBERING")
def wrong_numbering(it, faulty):
    numbered = it.tag("L", A=Dictionary(O=Name.List, ListNumbering=Name.Decimal if faulty else Name.LowerRoman))
    for label in ("i.", "ii."):
        item = it.tag("LI", parent=numbered)
        it.tag("Lbl", label, item)
        it.tag("LBody", "Show a card", item)


@case("PDFBP.STRUCT.EMPTY_TAGS", "7.3")
def tags_of_a_deleted_page(it, faulty):
    gone = it.pdf.make_indirect(Dictionary(Type=Name.Page))
    for role in ("Figure", "Figure", "H2") if faulty else ("P",):
        element = it.tag(role)
        element.Pg, element.K = gone, [len(it.document.K)]


@case("PDFBP.STRUCT.ONLY_PARAGRAPHS", also=("PDFUA.21.001",))
def only_paragraphs(it, faulty):
    it.document.K[0].S = Name.P
    for title in ("Hours", "Loans", "Fees"):
        it.tag("P" if faulty else "H1", drawn=it.line(title, 16))
        it.tag("P", BODY[:80])


@case("PDFQ.TAGS.INFERRED")
def inferred_tags(it, faulty):
    it.tree.A11yStudioInferred = Name.Unconfirmed if faulty else Name.Confirmed


@case("PDFQ.TEXT.RECOGNISED", also=("PDFQ.TAGS.INFERRED",))
def doubtful_words(it, faulty):
    inferred_tags(it, faulty)
    it.resources.XObject.A11yStudioText = it.form("", A11yStudioDoubtful=[0, "Ioans"])[0]


@case("PDFQ.REPO.USAGE_RIGHTS", also=("PDFUA.01.002",))
def usage_rights(it, faulty):
    it.catalog.Perms = Dictionary(UR3=Dictionary(Type=Name.Sig))
    it.catalog.MarkInfo.Marked = not faulty


def _in_column(it, x, y, text):
    it.y = y
    it.tag("P", drawn=" ".join(it.line(text[at : at + 35], x=x) for at in range(0, len(text), 35)))


@case("PDFBP.STRUCT.READING_ORDER")
def columns_read_across(it, faulty):
    for x, y in [(50, 700), (320, 700), (50, 640), (320, 640)] if faulty else [(50, 700), (50, 640), (320, 700)]:
        _in_column(it, x, y, BODY)


@case("PDFBP.STRUCT.READING_ORDER")
def sidebar_within_a_sentence(it, faulty):
    start, sidebar, end = (50, 700, BODY[:-13]), (320, 700, "Closed today."), (50, 650, BODY[-12:])
    for block in (start, sidebar, end) if faulty else (start, end, sidebar):
        _in_column(it, *block)
