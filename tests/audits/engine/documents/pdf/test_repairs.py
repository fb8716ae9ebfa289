import io

import pikepdf
import pytest
from msgspec.structs import replace
from pikepdf import Dictionary, Name

from audits.engine.documents import pdf
from audits.engine.documents.pdf.pictures import render_page
from audits.engine.documents.titles import title_fix
from audits.engine.errors import FileError
from tests.audits.engine.documents.pdf.test_rules import CASES
from tests.support.pdf import BODY, TITLE, Sample, sound

# The case, the grade of its fix, and the answer if it asks for one.
REPAIRS = [
    ("not_marked", "safe", None),
    ("no_title", "review", None),
    ("title_only_in_info", "safe", None),
    ("file_name_as_title", "review", None),
    ("title_not_shown", "safe", None),
    ("two_titles", "review", None),
    ("no_language", "input", "pt_BR"),
    ("language_only_on_tags", "safe", None),
    ("bad_language", "safe", None),
    ("empty_language_on_a_tag", "input", "fr"),
    ("no_bookmarks", "safe", None),
    ("unknown_tag", "input", "p"),
    ("circular_roles", "input", "P"),
    ("remapped_standard_tag", "review", None),
    ("skipped_level", "review", None),
    ("first_level", "review", None),
    ("no_alt", "input", "Plan (ground floor) \\ 一階"),
    ("no_alt", "input", ""),
    ("long_alt", "input", "A map"),
    ("decorative_alt", "review", None),
    ("formula", "input", "x is 1"),
    *(("no_headers", "input", it) for it in ("row-1", "column-1", "row-1-column-1", "layout")),
    ("wrong_numbering", "review", None),
    ("no_scope", "safe", None),
    ("tab_order", "safe", None),
    ("no_tooltip", "input", "Surname"),
    ("tooltip_on_the_widget", "input", "Size"),
    ("undescribed_links", "safe", None),
    ("undescribed_vague_link", "input", "Renew a loan"),
    ("undescribed_annotation", "input", "Marks the entrance"),
]


def opened(data):
    return pikepdf.open(io.BytesIO(data))


def mended(read, data, answer=None):
    fixes = read(data).fixes.values()
    return pdf.repair(data, [replace(it, value=answer) if it.grade == "input" else it for it in fixes])


@pytest.mark.parametrize(("name", "grade", "answer"), REPAIRS)
def test_a_repair_removes_its_finding_and_no_pixel_changes(read, name, grade, answer):
    before = CASES[name].data(faulty=True)
    assert [it.grade for it in read(before).fixes.values()] == [grade]

    after = mended(read, before, answer)

    result = read(after).result
    assert (result.status, result.violations, result.needs_review) == ("audited", [], [])
    assert render_page(after, 1) == render_page(before, 1)
    assert opened(after).check_pdf_syntax() == []


@pytest.mark.parametrize("name", ["no_identifier", "access_denied"])
def test_no_repair_makes_a_claim_for_the_file(read, name):
    reading = read(CASES[name].data(faulty=True))

    assert (reading.fixes, reading.result.violations[0].fix) == ({}, "plan")


def test_setting_a_title_keeps_other_metadata_and_adds_no_identifier(read):
    sample = sound()
    sample.set_xmp(title="", part=None)
    with sample.pdf.open_metadata(set_pikepdf_as_editor=False, update_docinfo=False) as xmp:
        xmp["pdfaid:part"], xmp["pdf:Producer"] = "2", "A press"

    with opened(mended(read, sample.data())) as after:
        xmp = after.open_metadata()
        assert (xmp["dc:title"], xmp["pdfaid:part"], xmp["pdf:Producer"]) == (TITLE, "2", "A press")
        assert b"<pdfuaid:part" not in after.Root.Metadata.read_bytes()


def test_mending_one_image_leaves_its_twin_known(read):
    sample = sound()
    for shade in (b"\x10", b"\x10", b"\x20"):
        sample.figure(shade=shade)
    data = sample.data()
    before = read(data, pictures=True)
    first, *others = before.fixes

    after = read(pdf.repair(data, [replace(before.fixes[first], value="A map")]))

    assert list(after.fixes) == others
    subjects = [it.subject for it in before.fixes.values()]
    assert subjects[0] == subjects[1] != subjects[2]
    assert list(before.pictures) == [first, *others]


def test_icons_that_differ_only_in_their_masks_are_described_apart(read):
    sample = sound()
    for mask in (b"\x80", b"\xff"):
        sample.figure(shade=mask)
        icon = sample.resources.XObject[f"/I{mask.hex()}"]
        icon.write(b"\0")
        icon.SMask = sample.pdf.make_stream(mask)

    assert len({it.subject for it in read(sample).fixes.values()}) == 2


def test_headings_move_with_those_below_them(read):
    sample = sound()
    sample.nest("H3", "H5", "H3", "H4", "H2")

    outline = pdf.outline(mended(read, sample.data()))

    assert [it.role[-1] for it in outline if it.role.startswith("heading")] == list("123232")


def test_bookmarks_nest_as_the_headings_do_and_lead_to_their_pages(read):
    with opened(mended(read, CASES["no_bookmarks"].data(faulty=True))) as after, after.open_outline() as outline:
        (top,) = outline.root
        assert (top.title, top.children[2].title) == (TITLE, "Branch 2")
        assert top.children[2].destination[0].objgen == after.pages[3].objgen


def test_scope_is_not_written_into_attributes_that_other_cells_share(read):
    sample = sound()
    table = sample.table(["TD", "TH"], ["TH", "TD"])
    shared = sample.pdf.make_indirect(Dictionary(O=Name.Table, ColSpan=1))
    for cell in (*table.K[0].K, *table.K[1].K):
        cell.A = shared

    with opened(mended(read, sample.data())) as after:
        top, bottom = after.Root.StructTreeRoot.K[0].K[2].K
        assert (top.K[1].A[0].Scope, bottom.K[0].A[0].Scope, bottom.K[1].A.get("/Scope")) == ("/Column", "/Row", None)


@pytest.mark.parametrize(("default", "grade", "value"), [("en-GB", "safe", "en-GB"), ("de", "review", "en")])
def test_the_default_language_is_used_unless_the_text_is_plainly_in_another(read, default, grade, value):
    sample = sound()
    sample.tag("P", drawn=sample.line(BODY, size=7))
    del sample.catalog.Lang

    (fix,) = read(sample, default_language=default).fixes.values()

    assert (fix.grade, fix.value) == (grade, value)


def test_the_only_content_of_a_link_cannot_become_decoration(read):
    sample = sound()
    sample.link()
    sample.figure(parent=sample.document.K[-1])
    data = sample.data()

    with pytest.raises(FileError, match="needs an answer"):
        mended(read, data, "")


@pytest.mark.parametrize(("name", "answer"), [("no_language", "English"), ("unknown_tag", "Paragraph")])
def test_an_answer_that_would_not_work_is_refused(read, name, answer):
    with pytest.raises(FileError, match=f"“{answer}” is not a"):
        mended(read, CASES[name].data(faulty=True), answer)


def test_encryption_is_kept(read):
    sample = sound()
    del sample.catalog.ViewerPreferences
    sample.saving["encryption"] = pikepdf.Encryption(owner="owner", allow=pikepdf.Permissions(extract=False))

    after = mended(read, sample.data())

    assert read(after).result.violations == []
    assert not opened(after).allow.extract
    assert pikepdf.open(io.BytesIO(after), password="owner").owner_password_matched


def signed(sample: Sample):
    sample.field("approval", FT=Name.Sig, TU="Approval", V=Dictionary(ByteRange=[0, 1, 2, 3], Contents=b"\0"))
    return sample.data()


def locked(sample: Sample):
    sample.saving["encryption"] = pikepdf.Encryption(owner="owner", allow=pikepdf.Permissions(modify_other=False))
    return sample.data()


def misindexed(sample: Sample):
    return sample.data().rpartition(b"startxref")[0] + b"startxref\n7\n%%EOF\n"


def with_two_versions(sample: Sample):
    return misindexed(sample).replace(b"\nxref", b"\n900 0 obj 1 endobj 900 0 obj 2 endobj\nxref")


def with_a_lost_object(sample: Sample):
    return misindexed(sample).replace(b"\nxref", b"\n900 0 obj [901 0 R] endobj\nxref")


def with_a_torn_object(sample: Sample):
    torn = b"\n900 0 obj <</Length 99>> stream\nshort\nendstream endobj\nxref"
    return misindexed(sample).replace(b"\nxref", torn)


def from_a_copier(sample: Sample):
    return misindexed(sample).replace(b">>\nstream\n", b">>\nstream\r")


@pytest.mark.parametrize("save", [misindexed, from_a_copier])
def test_a_wrong_index_is_rebuilt_where_it_has_only_one_reading(read, save):
    sample = sound()
    del sample.catalog.ViewerPreferences

    after = mended(read, save(sample))

    assert read(after).result.violations == []
    assert opened(after).get_warnings() == []


@pytest.mark.parametrize(
    ("save", "cause"),
    [
        (signed, "signature"),
        (locked, "forbid"),
        (with_two_versions, "damaged"),
        (with_a_lost_object, "damaged"),
        (with_a_torn_object, "damaged"),
    ],
)
def test_files_that_must_not_be_rewritten_are_not(read, save, cause):
    sample = sound()
    del sample.catalog.ViewerPreferences
    fixes = list(read(sample).fixes.values())
    data = save(sample)

    (finding,) = read(data).result.violations

    assert finding.fix == "plan"
    assert cause in finding.suggestion
    with pytest.raises(FileError, match=cause):
        pdf.repair(data, fixes)


def titled(title):
    sample = sound()
    sample.set_xmp(title=title)
    sample.pdf.docinfo.Title = title
    del sample.catalog.ViewerPreferences
    return sample.data()


@pytest.mark.parametrize("title", ["10811.exe", "88300 162..177", "905_Precinct_NoOU", "[Title]", "Old price list"])
def test_a_title_that_is_not_the_documents_own_is_never_shown(read, title):
    reading = read(titled(title))

    assert not any(it.grade != "input" and title in it.value for it in reading.fixes.values())
    with opened(mended(read, titled(title), TITLE)) as after:
        assert after.docinfo.Title == TITLE


@pytest.mark.parametrize("heading", ["University of the Isles", "Ferry Ferry Fares Fares"])
def test_a_letterhead_or_an_overprinted_heading_is_only_suggested_as_the_title(heading):
    fix = title_fix("", heading, "the first heading", "review")

    assert fix.grade == "input" and heading in fix.question


def test_tags_left_by_a_deleted_page_give_no_title_and_no_table(read):
    sample = sound()
    sample.set_xmp(title="")
    sample.pdf.docinfo.Title = ""
    gone = sample.pdf.make_indirect(Dictionary(Type=Name.Page))
    heading, table = sample.tag("H1", ActualText="Old prices"), sample.tag("Table")
    cells = [sample.tag("TD", parent=row) for row in [sample.tag("TR", parent=table) for _ in "ab"] for _ in "ab"]
    for number, element in enumerate([heading, *cells]):
        element.Pg, element.K = gone, [number]

    assert [(it.action, it.value) for it in read(sample).fixes.values()] == [("title", TITLE), ("tag", "")]


def test_calling_one_of_two_like_tables_layout_leaves_the_other_known(read):
    sample = sound()
    for _ in range(2):
        sample.table(["TD", "TD"], ["TD", "TD"])
    data = sample.data()
    (_, first), (second, _) = read(data).fixes.items()

    assert list(read(pdf.repair(data, [replace(first, value="layout")])).fixes) == [second]


def test_a_value_that_is_tagged_as_a_header_is_asked_about_and_heads_nothing(read):
    sample = sound()
    sample.table(["TH", "TH"], ["TH", "TD"], ["TH", "TD"])
    assert [it.grade for it in read(sample).fixes.values()] == ["input"]

    with opened(mended(read, sample.data(), "column-1")) as after:
        label, value = after.Root.StructTreeRoot.K[0].K[2].K[0].K
        assert (label.A[0].Scope, value.S) == ("/Row", "/TD")


def test_a_link_is_described_without_its_dot_leader(read):
    sample = sound()
    sample.link("Overview .......... 3", described=False)

    with opened(mended(read, sample.data())) as after:
        assert after.pages[0].Annots[0].Contents == "Overview 3"


def test_a_tag_that_is_mapped_to_note_gets_its_id(read):
    sample = sound()
    sample.tag("Footnote", "Cards are free.")

    after = mended(read, sample.data(), "Note")

    assert read(after).result.violations == []
    with opened(after) as document:
        assert Name.Footnote == document.Root.StructTreeRoot.IDTree.Names[1].S


def test_usage_rights_go_only_by_choice_and_then_the_file_can_be_repaired(read):
    before = CASES["usage_rights"].data(faulty=True)
    reading = read(before)
    assert [(it.action, it.grade) for it in reading.fixes.values()] == [("usage-rights", "input")]
    assert "signed" not in reading.result.violations[0].suggestion

    assert read(mended(read, mended(read, before, "remove"))).result.violations == []
