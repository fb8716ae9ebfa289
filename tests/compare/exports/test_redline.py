import docx
from docx.oxml.ns import qn

from compare.exports.redline import write_redline
from tests.support.narratives import prose, read, texts

SOURCE = prose("# Terms", "Notice is given in writing.", "The fee is $40 a month. It is paid ahead.", "Pets <b> & co.")
TARGET = prose("# Terms", "The fee is $45 a month. It is paid ahead. Cards are fine.", "Notice is given in writing.")


def exported(tmp_path):
    with (tmp_path / "redline.docx").open("wb") as output:
        write_redline(SOURCE, TARGET, output)
    return tmp_path / "redline.docx"


def test_accepting_every_change_gives_the_target(tmp_path):
    narrative = read(exported(tmp_path))
    assert texts(narrative) == texts(TARGET)
    assert texts(narrative, "heading") == ["Terms"]


def test_rejecting_every_change_gives_the_source(tmp_path):
    body = docx.Document(exported(tmp_path)).element.body
    for insertion in list(body.iter(qn("w:ins"))):
        insertion.getparent().remove(insertion)
    paragraphs = ["".join(it.text for it in paragraph.iter(qn("w:t"), qn("w:delText"))) for paragraph in body]
    assert " ".join(filter(None, paragraphs)) == " ".join(texts(SOURCE))


def test_each_revision_has_an_author_and_an_id_of_its_own(tmp_path):
    revisions = list(docx.Document(exported(tmp_path)).element.body.iter(qn("w:ins"), qn("w:del")))
    assert {it.get(qn("w:author")) for it in revisions} == {"Accessibility Studio"}
    assert len({it.get(qn("w:id")) for it in revisions}) == len(revisions)


def test_a_heading_keeps_its_number_and_a_new_number_is_tracked(tmp_path):
    source, target = prose("# 1. Terms", "# 2. Fees"), prose("# 1. Terms", "# 2. Notice", "# 3. Fees")
    with (tmp_path / "redline.docx").open("wb") as output:
        write_redline(source, target, output)
    body = docx.Document(tmp_path / "redline.docx").element.body
    assert ["".join(it.xpath(".//w:t/text()")) for it in body.xpath("w:p")] == ["1. Terms", "2. Notice", "3. Fees"]
    assert body.xpath("//w:delText/text()") == ["2. "]
