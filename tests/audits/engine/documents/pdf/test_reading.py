"""Places, facts and the outline; and files that are odd or broken."""

import random
import zlib

import pikepdf
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from pikepdf import Array, Dictionary, Name

from audits.engine.documents import pdf
from audits.engine.documents.pdf.content.lexer import instructions, shown
from audits.engine.errors import FileError
from studio.formats.pdf.opening import MAX_STREAM_BYTES
from tests.audits.engine.documents.pdf.test_rules import CASES
from tests.support.pdf import TITLE, sound


@pytest.mark.parametrize(
    ("turn", "box"), [(0, [0.1, 0.2, 0.3, 0.3]), (90, [0.7, 0.1, 0.8, 0.3]), (-180, [0.7, 0.7, 0.9, 0.8])]
)
def test_a_finding_is_boxed_as_the_page_is_shown(read, turn, box):
    sample = sound()
    sample.new_page()
    sample.page.CropBox, sample.page.Rotate, sample.y = [10, 100, 410, 500], turn, 424
    sample.figure()

    (finding,) = read(sample).result.violations

    assert (finding.location, finding.page, finding.box) == (f"page 2, under “{TITLE}”", 2, box)


def test_one_cause_on_many_pages_is_one_finding(read):
    sample = sound()
    for number in range(2, 8):
        sample.new_page()
        if number != 4:
            sample.draw(sample.line(f"Page {number}"))

    (finding,) = read(sample).result.violations

    assert (finding.location, finding.page) == ("pages 2–3, 5–7", 2)


def test_facts_come_from_either_store(read):
    sample = sound()
    sample.pdf.docinfo.update(
        {"/Author": "Library", "/Producer": "A press", "/CreationDate": "D:20240301120000Z", "/ModDate": "soon"}
    )

    facts = read(sample).result.document

    assert (facts.title, facts.author, facts.language, facts.producer) == (TITLE, "Library", "en", "A press")
    assert (facts.created, facts.modified) == ("2024-03-01T12:00:00+00:00", None)


def test_the_outline_is_what_a_screen_reader_meets():
    sample = sound()
    sample.draw(f"/Artifact BMC {sample.line('Running head')} EMC")
    sample.tag("P", drawn="BT /F 10 Tf 50 600 Td [(Ke) 20 (rned) -300 (words)] TJ 0 -12 Td (wrap\\051) Tj ET")
    sample.tag("P", drawn="BT /F 10 Tf 50 500 Td <41> Tj 6 0 Td <42> Tj 9 0 Td <43> Tj 6 0 Td <44> Tj (E) Tj ET")
    sample.tag("P", drawn=f"/Span <</ActualText (office)>> BDC {sample.line('o#ce')} EMC")
    sample.nest(["L", ["LI", "Lbl", ["LBody", "P", ["L", "LI"]]]])
    sample.new_page()
    sample.figure("A map")
    sample.table(["TH", "TH"], ["TD", "TD"])
    sample.field(TU="Surname")

    assert [(it.depth, it.role, it.text, it.location[-1]) for it in pdf.outline(sample.data())] == [
        (0, "heading 1", TITLE, "1"),
        (0, "paragraph", "We open at nine.", "1"),
        (0, "paragraph", "Kerned words wrap)", "1"),
        (0, "paragraph", "AB CDE", "1"),
        (0, "paragraph", "office", "1"),
        (0, "list", "1 item", "1"),
        (1, "list item", "Lbl P", "1"),
        (1, "list", "1 item", "1"),
        (2, "list item", "LI", "1"),
        (0, "image", "A map", "2"),
        (0, "table", "2 rows", "2"),
        (1, "header row", "R0C0\tR0C1", "2"),
        (1, "row", "R1C0\tR1C1", "2"),
        (0, "field", "Surname", "2"),
    ]
    assert pdf.outline(CASES["untagged"].data(faulty=True)) == []


def test_contrast_is_measured_and_graded(read):
    sample = sound()
    sample.tag("P", drawn=sample.line("Pale", style=".6 g"))
    sample.tag("P", drawn=sample.line("Pale again", style=".6 .6 .6 rg"))

    (finding,) = read(sample).result.violations

    assert (finding.contrast_ratio, finding.required_ratio, finding.severity) == (2.84, 4.5, "critical")


@pytest.mark.parametrize("behind", ["picture", "cover", "translucence"])
def test_contrast_that_cannot_be_told_is_not_a_finding(read, behind):
    sample = sound()
    sample.resources.ExtGState = Dictionary(Half=Dictionary(ca=0.5))
    if behind == "picture":
        stripes = "BI /W 40 /H 1 /BPC 8 /CS /G /F /AHx ID " + "00ff" * 20 + "> EI"
        sample.draw(f"/Artifact BMC q 200 0 0 40 40 {sample.y - 30} cm {stripes} Q EMC")
    sample.tag("P", drawn=sample.line("Pale words", style=".6 g /Half gs" if behind == "translucence" else ".6 g"))
    if behind == "cover":
        sample.draw(f"/Artifact BMC 40 {sample.y - 5} 200 16 re f EMC")

    result = read(sample).result

    assert (result.violations, [it.check for it in result.not_checked]) == ([], ["contrast"])


def test_a_cycle_of_tags_ends(read):
    sample = sound()
    sample.tag("Sect").K.append(sample.document)

    assert [it.rule_id for it in read(sample).result.violations] == ["PDFUA.TAG.TREE"]
    assert len(pdf.outline(sample.data())) == 2


def test_tags_nested_past_the_limit_are_refused(read):
    sample, parent = sound(), None
    for _ in range(199):
        parent = sample.tag("Div", parent=parent)
    assert read(sample).result.violations == []
    assert len(pdf.outline(sample.data())) == 2

    sample.tag("Div", parent=parent)
    with pytest.raises(FileError, match="nested over 200 deep"):
        read(sample)


@pytest.mark.parametrize("damage", ["form draws itself", "open string", "bad compression", "too large"])
def test_content_that_cannot_be_read_makes_the_audit_partial(read, damage):
    sample = sound()
    sample.new_page()
    form, draw = sample.form("/X0 Do" if damage == "form draws itself" else "(open Tj")
    if damage == "bad compression":
        form.write(b"not deflated", filter=Name.FlateDecode)
    if damage == "too large":
        packer = zlib.compressobj()
        first, block = (packer.compress(bytes(2**20)) + packer.flush(zlib.Z_FULL_FLUSH) for _ in range(2))
        form.write(first + block * (MAX_STREAM_BYTES // 2**20) + packer.flush(), filter=Name.FlateDecode)
    sample.draw(draw)

    result = read(sample).result

    assert (result.status, result.error[-10:]) == ("partial", "on page 2.")


def test_entities_in_the_metadata_are_not_expanded(read):
    sample = sound()
    sample.set_xmp(title="Hours &more;")
    packet = sample.catalog.Metadata.read_bytes().partition(b"?>")[2]
    sample.catalog.Metadata.write(b'<!DOCTYPE x [<!ENTITY more "expanded">]>' + packet)

    assert read(sample).result.document.title == "Hours"


@settings(max_examples=150, derandomize=True, deadline=None)
@given(
    st.lists(
        st.one_of(st.binary(min_size=1), st.text("()\\<>%/ Tj\r\n", min_size=1).map(str.encode), st.integers(-999, 999))
    )
)
def test_the_lexer_reads_what_pikepdf_writes(items):
    array = Array([pikepdf.String(it) if isinstance(it, bytes) else it for it in items])
    stream = b"/P<</On true/N(a(b)c)>>BDC %a comment (\n" + array.unparse() + b"TJ EMC"

    (_, begin), (operands, show), (_, end) = (it for it in instructions(stream) if it[1])

    assert (begin, show, end, shown(operands)) == (b"BDC", b"TJ", b"EMC", items)


@pytest.mark.parametrize("seed", range(4))
def test_entries_of_the_wrong_type_never_crash_a_rule(read, seed):
    chance = random.Random(seed)
    for name in chance.sample(sorted(CASES), 30):
        sample = sound()
        CASES[name].build(sample, True)
        holders = list(_dictionaries(sample.pdf))
        for holder in chance.choices(holders, k=6):
            wrong = [7, -1.5, True, Name.Odd, "odd", Array(), Array([1, Name.A]), Dictionary(), sample.document]
            if keys := sorted(set(holder.keys()) - {"/Kids", "/Pages", "/Type", "/Count", "/Length", "/Parent"}):
                holder[chance.choice(keys)] = chance.choice(wrong)
        data = sample.data()

        reading = read(data)

        assert reading.result.status in ("audited", "partial")
        fixes = [it for it in reading.fixes.values() if it.grade != "input"]
        changes_tags = name == "decorative_alt" or any(it.action == "tag" for it in fixes)
        assert len(pdf.outline(pdf.repair(data, fixes))) == len(pdf.outline(data)) or changes_tags


def _dictionaries(document):
    waiting = list(document.objects)
    while waiting:
        node = waiting.pop()
        if isinstance(node, (Dictionary, pikepdf.Stream)):
            yield node
        inside = node.values() if isinstance(node, Dictionary) else node if isinstance(node, Array) else ()
        waiting += [it for it in inside if isinstance(it, pikepdf.Object) and not it.is_indirect]


def test_a_cell_may_take_its_attributes_from_a_list_and_a_class(read):
    sample = sound()
    for header in sample.table(["TH", "TH"], ["TD", "TD"]).K[0].K:
        header.A, header.C = [header.A], Name.Top
    sample.tree.ClassMap = Dictionary(Top=Dictionary(O=Name.Table, Scope=Name.Column))

    assert read(sample).result.violations == []
