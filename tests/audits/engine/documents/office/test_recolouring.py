"""Contrast repairs. `repaired` holds each to the proof, and to a second audit."""

import pytest

from tests.audits.engine.documents.office import excel as x
from tests.audits.engine.documents.office import powerpoint as s
from tests.audits.engine.documents.office import word as w
from tests.audits.engine.documents.office.packages import parts_of, repaired, xpath

RULE, BODY, STYLES, SLIDE = "OFFICE-X001", "word/document.xml", "word/styles.xml", s.part_of(1)
QUIET = w.style("Quiet", "Quiet", '<w:rPr><w:color w:val="AAAAAA"/></w:rPr>')


def changed_parts(data):
    before, mended = parts_of(data), repaired(data, RULE)
    return mended, [name for name, content in parts_of(mended).items() if content != before[name]]


def shaded(content, fill):
    return w.cell(content, f'<w:shd w:val="clear" w:fill="{fill}"/>')


def test_a_colour_from_a_style_is_changed_in_the_style():
    mended, parts = changed_parts(w.document(w.p("One", style="Quiet"), w.p("Two", style="Quiet"), styles=QUIET))

    assert (parts, xpath(mended, STYLES, "//w:color/@w:val")) == ([STYLES], ["757575"])


def test_a_style_that_also_serves_on_a_dark_fill_is_left_and_the_failing_text_changes():
    dark = w.table(["Day", "Opens"], [shaded(w.p("Monday", style="Quiet"), "222222"), "9"])

    mended, parts = changed_parts(w.document(w.p("One", style="Quiet"), dark, styles=QUIET))

    assert (parts, xpath(mended, BODY, "//w:r[w:rPr/w:color]/w:t/text()")) == ([BODY], ["One"])


def test_a_theme_colour_stays_one_and_gets_a_shade():
    mended = repaired(w.document(w.p(w.run("Late", '<w:color w:val="FFC000" w:themeColor="accent2"/>'))), RULE)

    assert xpath(mended, BODY, "//w:color[@w:themeShade]/@w:themeColor") == ["accent2"]


def test_white_text_stays_white_and_its_fill_darkens_in_empty_cells_too():
    white = w.p(w.run("Opens", '<w:color w:val="FFFFFF"/>'))

    mended = repaired(w.document(w.table([shaded("", "5B9BD5"), shaded(white, "5B9BD5")], ["Monday", "9"])), RULE)

    first, second = xpath(mended, BODY, "//w:shd/@w:fill")
    assert first == second != "5B9BD5" and xpath(mended, BODY, "//w:color/@w:val") == ["FFFFFF"]


@pytest.mark.parametrize(("cells", "fonts"), [([("Loans", 2)], 2), ([("Loans", 2), ("Dark", 5)], 3)])
def test_a_workbook_changes_only_in_its_styles_and_a_font_is_copied_if_it_serves_elsewhere(cells, fonts):
    data = x.workbook(x.sheet([cells]), font='<x:color theme="5"/>', fills=('rgb="FF000000"', ""))

    mended, parts = changed_parts(data)

    assert (parts, len(xpath(mended, "xl/styles.xml", "//x:font[not(parent::x:dxf)]"))) == (["xl/styles.xml"], fonts)


def test_the_colour_of_titles_is_changed_on_the_master():
    _, parts = changed_parts(s.deck(s.slide(s.title("One")), s.slide(s.title("Two")), title_colour="accent2"))

    assert parts == ["ppt/slideMasters/master.xml"]


def test_links_change_in_the_theme_unless_they_lie_on_light_and_dark():
    link = s.run("Opening hours", '<a:hlinkClick r:id="site"/>', 'lang="en-GB" sz="1200"')
    on_dark = s.shape(link, s.LOWER, s.solid("222222"))

    assert changed_parts(s.one(on_dark))[1] == ["ppt/theme/theme1.xml"]
    mended, parts = changed_parts(s.one(s.shape(link), on_dark))
    assert (parts, xpath(mended, SLIDE, "//*[local-name()='hlinkClr']/@val")) == ([SLIDE], ["tx"])
