"""The proof turns down a fix that changes more than it declares, whatever its fixer believes."""

import random

import pikepdf
import pytest
from lxml import etree
from msgspec.structs import replace

from audits.engine.documents import docx, pdf, pptx, xlsx
from audits.engine.documents.office.mending import remove
from audits.engine.documents.pdf import repairing
from audits.engine.documents.proof.xml_diff import differences
from audits.engine.documents.xlsx import renaming
from audits.engine.errors import FileError
from studio.formats.ooxml import q
from tests.audits.engine.documents.office import excel as x
from tests.audits.engine.documents.office import powerpoint as s
from tests.audits.engine.documents.office import word as w
from tests.audits.engine.documents.office.packages import examine, parts_of, repaired, xpath
from tests.support.pdf import sound

SECOND = "xl/worksheets/worksheet2.xml"
EQUATION = "<m:oMath><m:r><m:t>x</m:t></m:r></m:oMath>"
DATA_BAR = (
    '<x:conditionalFormatting sqref="A1"><x:cfRule type="dataBar"><x:dataBar><x:cfvo type="num" val="{}"/>'
    "</x:dataBar></x:cfRule></x:conditionalFormatting>"
)
VALIDATION = (
    '<x:dataValidations><x:dataValidation sqref="{}"><x:formula1>{}</x:formula1></x:dataValidation></x:dataValidations>'
)
PIVOT = {
    "xl/pivotCache/a.xml": '<x:pivotCacheDefinition><x:worksheetSource ref="A1:B9" sheet="Sheet1"/>'
    "</x:pivotCacheDefinition>"
}
CHART = {"xl/charts/a.xml": "<c:chartSpace><c:f>Sheet1!$A$1:$A$4</c:f></c:chartSpace>"}
MACROS = {"parts": {"xl/vbaProject.bin": b"code"}, "links": {"code": ("vbaProject", "xl/vbaProject.bin")}}


def book(formula="1", after="", **options):
    """Sheet1 has a default name, and a vague link in A2."""
    first = x.sheet([["Link"], ["here"]], x.linked("A2"), "Sheet1")
    return x.workbook(first, x.sheet([[formula if "<" in formula else x.formula(formula)]], after, "Jan"), **options)


def spoil(monkeypatch, module, name, damage):
    action = module.ACTIONS[name]
    monkeypatch.setitem(module.ACTIONS, name, action._replace(apply=lambda it: (action.apply(it), damage(it))))


def last(mend, tag):
    return list(mend.patch.edit(mend.part).iter(q(tag)))[-1]


@pytest.mark.parametrize(
    ("damage", "cause"),
    [
        (lambda it: remove(last(it, "m:oMath")), "delete an equation"),
        (lambda it: remove(last(it, "w:drawing")), "delete a picture"),
        (lambda it: remove(last(it, "w:fldSimple")), "delete a field"),
        (lambda it: remove(last(it, "w:t")), "delete the text “Fees”"),
        (lambda it: setattr(last(it, "w:t"), "text", "Fines"), "change the text “Fees”"),
        (lambda it: last(it, "wp:docPr").set("descr", "A cat"), "docPr@descr"),
        (lambda it: last(it, "w:body").insert(0, last(it, "w:p")), "The fix would"),
    ],
)
def test_a_word_fix_may_touch_nothing_but_its_target(monkeypatch, damage, cause):
    data = w.document(w.picture(), w.picture("A hall"), w.p(EQUATION + '<w:fldSimple w:instr="PAGE"/>'), w.p("Fees"))
    spoil(monkeypatch, docx, "alt", damage)

    with pytest.raises(FileError, match=cause):
        repaired(data, "DOCX-E001", "A door")


def test_a_slides_empty_title_is_not_replaced_if_it_holds_a_picture():
    title = s.shape("", None, '<a:blipFill><a:blip r:embed="image"/></a:blipFill>', '<p:ph type="title"/>')
    data = s.deck(s.slide(title))
    fix = next(it for it in examine(data).fixes.values() if it.action == "slide-title")

    with pytest.raises(FileError, match="delete a picture"):
        pptx.repair(data, [replace(fix, value="Fees")])


@pytest.mark.parametrize("seed", range(30))
def test_any_edit_to_a_tree_is_a_difference(seed):
    chance, data = random.Random(seed), parts_of(s.one(s.table(), s.picture()))[s.part_of(1)]
    old, new = etree.fromstring(data), etree.fromstring(data)
    assert list(differences(old, new)) == []
    element = chance.choice(list(new.iterdescendants()))
    edits = [
        remove,
        lambda it: it.set("x", "new"),
        lambda it: setattr(it, "text", "new"),
        lambda it: it.addnext(it.makeelement("new")),
    ]

    chance.choice(edits)(element)

    assert list(differences(old, new))


NAMING = {
    "formula": book("Sheet1!B1"),
    "several sheets": book("SUM(Sheet1:Jan!B1)"),
    "data bar": book(after=DATA_BAR.format("Sheet1!$B$1")),
    "validation": book(after=VALIDATION.format("A1", "Sheet1!B1:B4")),
    "extension": book(after="<x:extLst><x14:sparkline><x14:f>Sheet1!B1:B4</x14:f></x14:sparkline></x:extLst>"),
    "name": book(names='<x:definedName name="Rate">Sheet1!$B$1</x:definedName>'),
    "chart": book(parts=CHART),
    "pivot": book(parts=PIVOT),
}


@pytest.mark.parametrize("data", NAMING.values(), ids=NAMING)
def test_a_rename_reaches_every_reference_and_is_turned_down_if_it_does_not(monkeypatch, data):
    assert not any(b"Sheet1" in it for it in parts_of(repaired(data, "XLSX-E003", "Bob's data")).values())

    monkeypatch.setattr(renaming, "_rewrite", lambda *_: False)
    with pytest.raises(FileError, match="no longer lead to the same cells"):
        repaired(data, "XLSX-E003", "Data")


def test_a_reference_in_a_place_that_no_fixer_knows_stops_a_rename():
    with pytest.raises(FileError, match="“Sheet1!A1” would no longer lead"):
        repaired(book(after='<x:extLst><x:future source="Sheet1!A1"/></x:extLst>'), "XLSX-E003", "Data")


@pytest.mark.parametrize("formula", ["[1]Sheet1!A1", "['file:///data.xlsx']Sheet1!A1"])
def test_a_sheet_of_the_same_name_in_another_workbook_is_left_alone(formula):
    assert xpath(repaired(book(formula), "XLSX-E003", "Data"), SECOND, "//x:f/text()") == [formula]


def test_a_sheet_that_is_named_like_a_column_stays_in_a_run_of_sheets():
    mended = repaired(book("SUM(Jan:Sheet1!B1)"), "XLSX-E003", "March")

    assert xpath(mended, SECOND, "//x:f/text()") == ["SUM(Jan:March!B1)"]


@pytest.mark.parametrize(
    "data",
    [
        book('SUMIF(Sheet1!A:A,"here",Sheet1!B:B)'),
        book("COUNTA('Sheet1'!$2:$2)"),
        book("COUNTA(Sheet1:Jan!A2)"),
        book('t="str"><x:f t="shared" ref="A1:A3" si="0">Sheet1!A1</x:f><x:v>0</x:v>'),
        book(
            "COUNTA(Outer)",
            names='<x:definedName name="Inner">Sheet1!$A$2</x:definedName>'
            '<x:definedName name="Outer">Inner</x:definedName>',
        ),
        book(after=VALIDATION.format("C1:C5", "Sheet1!A1")),
        book(parts=CHART),
        book(parts=PIVOT),
    ],
    ids=["column", "row", "sheets", "shared", "name", "validation", "chart", "pivot"],
)
def test_a_cell_that_is_read_keeps_its_text(data):
    with pytest.raises(FileError, match="reads this cell"):
        repaired(data, "XLSX-E005", "Our loans")


@pytest.mark.parametrize("formula", ["A2", "Sheet1!A1+Sheet1!B2", "[1]Sheet1!A2", '"Sheet1!A2"', "Sheet1!B1+A2"])
def test_a_cell_that_nothing_reads_gets_its_text(formula):
    printed = '<x:definedName name="_xlnm.Print_Area">Sheet1!$A$1:$B$9</x:definedName>'

    mended = repaired(book(formula, names=printed), "XLSX-E005", "Our loans")

    assert xpath(mended, "xl/worksheets/worksheet1.xml", "//x:t/text()") == ["Our loans"]


def test_a_link_fix_may_change_no_other_cell(monkeypatch):
    spoil(monkeypatch, xlsx, "link", lambda it: setattr(last(it, "x:v"), "text", "1"))

    with pytest.raises(FileError, match="another cell"):
        repaired(book(), "XLSX-E005", "Our loans")


def test_what_cannot_be_compared_is_said_and_is_never_safe():
    red = x.sheet([[(-1, 1)]])
    (plain,), (with_macros,) = (examine(x.workbook(red, code="0;[Red]0", **it)).fixes.values() for it in ({}, MACROS))
    (link,) = examine(book("INDIRECT(B1)")).fixes.values()

    assert (plain.grade, plain.not_compared) == ("safe", [])
    assert (with_macros.grade, with_macros.not_compared) == ("review", ["what the file's macros do"])
    assert link.not_compared == ["other workbooks that read this cell", "which cells INDIRECT reads"]


def repaint(file, old, new):
    contents = file.pages[0].Contents
    contents.write(contents.read_bytes().replace(old, new))


@pytest.mark.parametrize(
    ("answer", "damage", "cause"),
    [
        ("A door", lambda it: repaint(it, b"nine", b"ten"), "what a page shows"),
        ("", lambda it: repaint(it, b"nine", b"ten"), "text or pictures on page 1"),
        ("A door", lambda it: it.pages[0].Resources.XObject.I40.write(b"\0"), "does not declare"),
        ("A door", lambda it: it.Root.AcroForm.Fields[0].__setattr__("V", "Bo"), "/V"),
        ("A door", lambda it: it.pages[0].__setattr__("Annots", pikepdf.Array()), "/Annots"),
        ("A door", lambda it: it.Root.StructTreeRoot.K[0].K[3].__setattr__("Alt", "A cat"), "description “A hall”"),
        ("", lambda it: it.Root.StructTreeRoot.K[0].K.__delitem__(1), "out of the tags"),
    ],
)
def test_a_pdf_fix_may_change_only_the_entries_that_it_declares(monkeypatch, answer, damage, cause):
    sample = sound()
    sample.figure()
    sample.figure("A hall", shade=b"\x10")
    sample.field(TU="Surname", V="Ann")
    data, finish = sample.data(), repairing.make_artifacts
    (fix,) = examine(data, "pdf").fixes.values()
    monkeypatch.setattr(repairing, "make_artifacts", lambda figures, it: (finish(figures, it), damage(it.pdf)))

    with pytest.raises(FileError, match=cause):
        pdf.repair(data, [replace(fix, value=answer)])
