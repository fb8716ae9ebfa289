import pytest

from audits.engine.errors import FileError
from tests.audits.engine.documents.office import word as w
from tests.audits.engine.documents.office.packages import (
    DECORATIVE,
    core,
    examine,
    findings,
    outline,
    questions,
    repaired,
    rules,
    xpath,
)

BODY = "word/document.xml"
TEXT_BOX = "<wps:wsp><wps:spPr>{}</wps:spPr><wps:txbx><w:txbxContent>{}</w:txbxContent></wps:txbx></wps:wsp>"
WHITE, GREY = '<w:color w:val="FFFFFF"/>', '<w:color w:val="888888"/>'
NAVY = '<w:shd w:val="clear" w:fill="1F3864"/>'


def alternate(choice, fallback):
    branches = f'<mc:Choice Requires="wps">{choice}</mc:Choice><mc:Fallback>{fallback}</mc:Fallback>'
    return w.p(f"<w:r><mc:AlternateContent>{branches}</mc:AlternateContent></w:r>")


def field(instruction, *shown):
    mark = '<w:r><w:fldChar w:fldCharType="{}"/></w:r>'.format
    code = "".join(f"<w:r><w:instrText>{it}</w:instrText></w:r>" for it in (instruction[:6], instruction[6:]))
    return w.p(mark("begin") + code + mark("separate") + "".join(map(w.run, shown)) + mark("end"))


def levels(data):
    return [int(role[-1]) for _, role, _ in outline(data)]


@pytest.mark.parametrize(
    "body",
    [
        pytest.param(w.picture("", DECORATIVE.format(1), "anchor"), id="decorative"),
        pytest.param(w.picture(content=TEXT_BOX.format("", w.p("Closed today"))), id="text box"),
        pytest.param(w.picture("Two doors", content=f"<wpg:wgp>{w.pic() * 2}</wpg:wgp>"), id="described group"),
        pytest.param(w.picture(content=f"<wpg:wgp>{w.pic('A door')}</wpg:wgp>"), id="described members"),
        pytest.param(w.p(f"<w:del><w:r>{w.drawing()}</w:r></w:del>"), id="deleted picture"),
        pytest.param(w.p('<w:r><w:pict><v:rect o:hr="t"/></w:pict></w:r>'), id="horizontal rule"),
        pytest.param(w.heading(1) + w.p("Note", '<w:outlineLvl w:val="9"/>', "berschrift3"), id="level 9 is body"),
        pytest.param(w.p(w.PROSE) * 8, id="short letter"),
        pytest.param(w.table(["One", "row"], first=""), id="one-row table"),
        pytest.param(w.table(["Name", "Signed"], ["", ""], ["", ""]), id="fill-in form"),
        pytest.param(w.control("<w:docPartObj/>") + w.control('<w:tag w:val="goog_rdk_3"/>'), id="wrappers"),
        pytest.param(w.p("1. Books", '<w:numPr><w:numId w:val="2"/></w:numPr>') + w.p("2. Films"), id="real list"),
        pytest.param(w.p("3. März 2024") + w.p("9. März 2024") + w.p("– Yes") + w.p("– No"), id="dates, dialogue"),
        pytest.param(w.p(w.run("if x:     y", '<w:rFonts w:ascii="Consolas"/>')), id="code"),
        pytest.param(field('HYPERLINK "mailto:desk@library.example"', "desk@library.example"), id="e-mail"),
        pytest.param(w.p(w.run("Hours", WHITE), NAVY), id="white on a shaded paragraph"),
        pytest.param(w.table([w.cell(w.p(w.run("Day", WHITE)), NAVY)]), id="white in a shaded cell"),
        pytest.param(w.p(w.run("Hours", GREY + '<w:sz w:val="36"/>')), id="large grey"),
        pytest.param(w.p(w.run("Hours", '<w:color w:val="auto"/>'), NAVY), id="automatic colour"),
        pytest.param(w.p(w.run("Hours", GREY + "<w:vanish/>")), id="hidden text"),
    ],
)
def test_what_only_looks_wrong_is_left_alone(body):
    assert rules(w.document(body)) == []


def test_a_decorative_flag_that_is_off_does_not_count():
    assert rules(w.document(w.picture("", DECORATIVE.format(0)))) == ["DOCX-E001"]


def test_a_group_is_reported_once():
    assert rules(w.document(w.picture(content=f"<wpg:wgp>{w.pic() * 3}</wpg:wgp>"))) == ["DOCX-E001"]


def test_each_finding_has_a_place_and_a_header_is_blamed_on_the_template():
    body = (w.p("Dear reader"), w.heading(1), w.p("Soon"), w.picture(), w.table(["a", "b"], ["c", w.picture()]))

    found = findings(w.document(*body, header=w.picture(), footnotes=w.p(f"<w:r>{w.vml()}</w:r>")))

    assert [(it.location, it.inherited_from) for it in found] == [
        ("Under “Hours”, paragraph 2", None),
        ("Under “Hours”, table 1, row 2, cell 2", None),
        ("Header, paragraph 1", "header"),
        ("Footnote 1, paragraph 1", None),
    ]


def test_a_choice_and_its_fallback_count_once_and_are_both_described():
    data = w.document(alternate(w.drawing(), w.vml()))
    assert rules(data) == ["DOCX-E001"]

    mended = repaired(data, "DOCX-E001", 'The "front" <door> & step\x07')

    assert xpath(mended, BODY, "//wp:docPr/@descr | //v:shape/@alt") == ['The "front" <door> & step'] * 2


def test_a_repair_inside_a_text_box_reaches_its_fallback():
    content = w.link("here")
    older = w.vml(content=f"<v:textbox><w:txbxContent>{content}</w:txbxContent></v:textbox>")
    data = w.document(alternate(w.drawing(content=TEXT_BOX.format("<a:noFill/>", content)), older))

    assert xpath(repaired(data, "DOCX-E006", "our hours"), BODY, "//w:t/text()") == ["our hours"] * 2


def test_an_empty_answer_marks_a_picture_as_decorative():
    mended = repaired(w.document(w.picture("door.png", DECORATIVE.format(0))), "DOCX-E001", "")

    assert xpath(mended, BODY, "//wp:docPr//adec:decorative/@val | //wp:docPr/@descr") == ["1"]


@pytest.mark.parametrize(("width", "answer"), [("9pt", " "), ("2.25pt", None), (".01in", None)])
def test_an_old_picture_is_marked_as_decorative_on_request_or_if_it_is_a_spacer(width, answer):
    data = w.document(w.p(f"<w:r>{w.vml().replace('9pt', width)}</w:r>"))

    assert xpath(repaired(data, "DOCX-E001", answer), BODY, "//v:shape/@alt") == [" "]


def test_describing_one_of_two_like_pictures_leaves_the_other_its_fingerprint():
    _, second = findings(w.document(w.picture(), w.picture()))

    assert [it.fingerprint for it in findings(w.document(w.picture("A door"), w.picture()))] == [second.fingerprint]


@pytest.mark.parametrize(
    "styles",
    [
        w.style("Mine", "Überschrift 3"),
        w.style("Mine", "Chapter", '<w:basedOn w:val="berschrift3"/>'),
        w.style("Mine", "Chapter", '<w:basedOn w:val="Mine"/><w:pPr><w:outlineLvl w:val="2"/></w:pPr>'),
    ],
)
def test_a_heading_is_known_by_its_name_its_base_or_its_outline_level(styles):
    data = w.document(w.heading(1), w.p("Fees", style="Mine"), styles=styles)

    assert levels(data) == [1, 3]
    assert levels(repaired(data, "DOCX-E003")) == [1, 2]


@pytest.mark.parametrize(
    ("before", "after"),
    [([1, 3, 4, 3, 1], [1, 2, 3, 2, 1]), ([1, 3, 5], [1, 2, 3]), ([1, 5, 4], [1, 2, 2]), ([3, 5, 3], [3, 4, 3])],
)
def test_siblings_and_subheadings_are_raised_together(before, after):
    data = w.document(*(w.heading(level, f"Part {number}") for number, level in enumerate(before)))

    assert levels(repaired(data, "DOCX-E003", "2" if before[:2] == [1, 5] else None)) == after


def test_an_empty_heading_says_when_numbers_may_shift_and_keeps_a_page_break():
    def fixes(setting):
        styles = w.style("Mine", "heading 2", f"<w:pPr>{setting}</w:pPr>")
        return list(examine(w.document(w.p(style="Mine"), styles=styles)).fixes.values())

    (numbered,) = fixes('<w:numPr><w:numId w:val="1"/></w:numPr>')

    assert numbered.not_compared == ["the numbers that Word gives the headings"]
    assert fixes("<w:pageBreakBefore/>") == []


def test_a_bold_line_becomes_a_heading_of_the_level_given():
    data = w.document(w.p(w.run("Opening hours", "<w:b/>")), w.p(w.PROSE))

    assert outline(repaired(data, "DOCX-X001", "2"))[0] == (1, "heading 2", "Opening hours")
    with pytest.raises(FileError, match="not a heading level"):
        repaired(data, "DOCX-X001", "12")


def test_an_empty_heading_becomes_a_plain_paragraph():
    assert outline(repaired(w.document(w.heading(1), w.heading(4, "")), "DOCX-X002")) == [(0, "heading 1", "Hours")]


def test_a_sole_title_paragraph_is_the_title_even_with_no_properties_part():
    data = w.document(w.p("Fees &amp; fines", style="Titel"), styles=w.style("Titel", "Title"), properties="")

    assert findings(data)[0].fix == "safe"
    assert examine(repaired(data, "DOCX-E004")).result.document.title == "Fees & fines"


def test_with_two_title_paragraphs_a_person_is_asked():
    data = w.document(w.p("Fees", style="T") * 2, styles=w.style("T", "Title"), properties=core("Document1"))

    assert examine(repaired(data, "DOCX-E004", "Fees")).result.document.title == "Fees"


def test_the_language_is_set_from_a_default_or_an_answer():
    data = w.document(w.p("Hours"), language="")

    assert examine(repaired(data, "DOCX-T001", default_language="cy_GB")).result.document.language == "cy-GB"
    assert xpath(repaired(data, "DOCX-T001", "de"), "word/styles.xml", "*[1]//w:lang/@w:val") == ["de"]
    with pytest.raises(FileError, match="not a language tag"):
        repaired(data, "DOCX-T001", "English")


@pytest.mark.parametrize(
    "body",
    [
        w.link(" click", " here "),
        field(' HYPERLINK "https://library.example/a" ', " https://library", ".example/a "),
        w.p(f"""<w:fldSimple w:instr='HYPERLINK "https://library.example"'>{w.run(" more ")}</w:fldSimple>"""),
    ],
)
def test_link_text_is_replaced_and_the_spaces_around_it_stay(body):
    mended = repaired(w.document(body), "DOCX-E006", "our hours")

    assert xpath(mended, BODY, "//w:t/text()") == [" our hours "]


def test_a_header_row_inside_a_content_control_is_marked():
    table = w.table(first="<w:tblPrEx/>").replace("<w:tr>", "<w:sdt><w:sdtContent><w:tr>", 1)
    data = w.document(table.replace("</w:tr>", "</w:tr></w:sdtContent></w:sdt>", 1))

    assert xpath(repaired(data, "DOCX-E002", "row-1"), BODY, "count(//w:sdt//w:tr/*[2]/w:tblHeader)") == 1


def test_a_borderless_table_with_no_header_is_left_to_a_person():
    data = w.document(w.table(first="", properties='<w:tblLook w:firstRow="1"/>'))

    assert (rules(data), questions(data)) == ([], ["DOCX-E002"])


def test_a_control_gets_its_title():
    mended = repaired(w.document(w.control("<w:text/>")), "DOCX-E009", "Your name")

    assert xpath(mended, BODY, "//w:sdtPr/*[1]/@w:val") == ["Your name"]


def test_a_theme_colour_with_a_shade_is_resolved_and_blamed_on_the_style():
    colour = '<w:rPr><w:color w:val="000000" w:themeColor="background1" w:themeShade="A6"/></w:rPr>'

    (finding,) = findings(w.document(w.p("Hours", style="Soft") * 2, styles=w.style("Soft", "Soft", colour)))

    assert (finding.cause, finding.contrast_ratio, finding.severity) == ("#A6A6A6 on #FFFFFF", 2.43, "critical")
    assert finding.inherited_from == "styles"


@pytest.mark.parametrize(("fill", "expected"), [("1F3864", []), ("FFC000", ["OFFICE-X001"])])
def test_a_table_style_colours_its_first_row(fill, expected):
    first = f'<w:rPr>{WHITE}</w:rPr><w:tcPr><w:shd w:val="clear" w:fill="{fill}"/></w:tcPr>'
    style = w.style("Banded", "Banded", f'<w:tblStylePr w:type="firstRow">{first}</w:tblStylePr>', "table")
    table = w.table(properties='<w:tblStyle w:val="Banded"/><w:tblLook w:val="0420"/>')

    assert rules(w.document(table, styles=style)) == expected


def test_text_on_a_gradient_is_listed_as_not_checked():
    result = examine(w.document(w.picture(content=TEXT_BOX.format("<a:gradFill/>", w.p(w.run("Hi", GREY)))))).result

    assert (result.violations, [it.check for it in result.not_checked]) == ([], ["contrast"])


def test_the_outline_is_what_a_screen_reader_meets():
    body = (w.heading(1), w.p("Soon"), w.picture("A door"), w.picture("", DECORATIVE.format(1)), w.table())

    assert outline(w.document(*body)) == [
        (0, "heading 1", "Hours"),
        (1, "paragraph", "Soon"),
        (1, "image", "A door"),
        (1, "table", "2 rows, 2 columns"),
        (2, "header row", "Day\tOpens"),
        (2, "row", "Monday\t9"),
    ]
