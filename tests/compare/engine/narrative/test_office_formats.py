import docx
import pptx
import pytest
from docx.opc.packuri import PackURI
from docx.opc.part import Part
from docx.oxml import parse_xml
from docx.oxml.ns import nsdecls
from pptx.chart.data import CategoryChartData
from pptx.enum.chart import XL_CHART_TYPE

from compare.engine.errors import CompareError
from tests.support.narratives import read, texts

W = nsdecls("w")


def run(text):
    return f'<w:r><w:t xml:space="preserve">{text}</w:t></w:r>'


def word(path, *paragraphs, document=None):
    document = document or docx.Document()
    for content in paragraphs:
        document.element.body[-1].addprevious(parse_xml(f"<w:p {W}>{content}</w:p>"))
    document.save(path)
    return read(path)


def test_tracked_changes_are_read_as_accepted(tmp_path):
    narrative = word(
        tmp_path / "a.docx",
        f"{run('It has ')}<w:del><w:r><w:delText>9</w:delText></w:r></w:del><w:ins>{run('12')}</w:ins>{run(' vans.')}",
        f"<w:pPr><w:rPr><w:del/></w:rPr></w:pPr>{run('All are ')}",
        f"<w:moveFrom>{run('not ')}</w:moveFrom>{run('open.')}",
    )
    assert texts(narrative) == ["It has 12 vans.", "All are open."]
    assert "tracked changes" in narrative.evidence.warnings[0]


def test_fields_give_their_result_and_hidden_text_is_left_out(tmp_path):
    field = "<w:r><w:instrText>REF total</w:instrText></w:r>" + run("40")
    hidden = "<w:r><w:rPr><w:vanish/></w:rPr><w:t>check this</w:t></w:r>"
    control = f"<w:sdt><w:sdtContent>{run(' stores.')}</w:sdtContent></w:sdt>"
    assert texts(word(tmp_path / "a.docx", field + hidden + control)) == ["40 stores."]


def test_footnotes_text_boxes_and_headers_stand_apart_from_the_text(tmp_path):
    document = docx.Document()
    document.sections[0].header.paragraphs[0].text = "Confidential"
    notes = f'<w:footnotes {W}><w:footnote w:id="7"><w:p>{run("Unaudited.")}</w:p></w:footnote></w:footnotes>'
    part = Part(PackURI("/word/footnotes.xml"), "application/xml", notes.encode(), document.part.package)
    document.part.relate_to(part, "http://schemas.openxmlformats.org/officeDocument/2006/relationships/footnotes")
    box = f"<w:r><w:pict><w:txbxContent><w:p>{run('Key fact')}</w:p></w:txbxContent></w:pict></w:r>"
    mark = '<w:r><w:footnoteReference w:id="7"/></w:r>'
    narrative = word(tmp_path / "a.docx", run("Sales were 40") + mark + box + run("."), document=document)
    assert [(it.text, it.citation.place) for it in narrative.passages] == [
        ("Sales were 40.", "paragraph 1"),
        ("Key fact", "text box"),
        ("Unaudited.", "footnote 1"),
        ("Confidential", "header"),
    ]


def test_a_word_table_is_a_grid_that_cites_its_heading(tmp_path):
    document = docx.Document()
    document.add_heading("Stores")
    table = document.add_table(3, 3)
    for cell, text in zip(table._cells, ["Region", "Open", "Shut", "North", "12", "1", "", "", "5"], strict=True):
        cell.text = text
    table.cell(2, 0).merge(table.cell(2, 1)).text = "Other"
    (grid,) = word(tmp_path / "a.docx", document=document).tables
    assert grid.rows == [["North", "12", "1"], ["Other", "", "5"]]
    assert grid.cite(0, 1).place == "Stores, Table 1, B2"


@pytest.mark.parametrize("name", ["a.docx", "a.pptx"])
def test_a_damaged_package_fails_with_its_cause(tmp_path, name):
    with pytest.raises(CompareError, match="cut short"):
        read(tmp_path / name, b"PK\3\4 and no more")


def test_slides_give_their_titles_text_tables_charts_and_notes(tmp_path):
    deck = pptx.Presentation()
    deck.slides.add_slide(deck.slide_layouts[6])
    slide = deck.slides.add_slide(deck.slide_layouts[1])
    slide.shapes.title.text, slide.placeholders[1].text = "Results", "Sales rose 4%\nCosts held"
    slide.notes_slide.notes_text_frame.text = "Mention the strike."
    table = slide.shapes.add_table(2, 2, 0, 0, 9000, 9000).table
    for cell, text in zip(table.iter_cells(), ["Region", "Stores", "North", "12"], strict=True):
        cell.text = text
    data = CategoryChartData()
    data.categories = ["North", "South"]
    data.add_series("Stores", [12, 9])
    slide.shapes.add_chart(XL_CHART_TYPE.PIE, 0, 0, 9000, 9000, data)
    deck.save(tmp_path / "a.pptx")

    narrative = read(tmp_path / "a.pptx")
    assert [(it.text, it.citation.place) for it in narrative.passages if it.kind != "row"] == [
        ("Results", "slide 2"),
        ("Sales rose 4%", "slide 2"),
        ("Costs held", "slide 2"),
        ("Stores: North 12, South 9", "slide 2, chart"),
        ("Mention the strike.", "slide 2, notes"),
    ]
    assert narrative.tables[0].rows == [["North", "12"]]
