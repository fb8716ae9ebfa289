"""What holds for Word, Excel and PowerPoint alike."""

import io
import random

import msgspec
import pytest
from lxml import etree
from PIL import Image

from audits.engine.documents.formats import format_of
from audits.engine.errors import FileError
from tests.audits.engine.documents.office import excel as x
from tests.audits.engine.documents.office import powerpoint as s
from tests.audits.engine.documents.office import word as w
from tests.audits.engine.documents.office.packages import (
    RESTRICTED,
    as_strict,
    core,
    examine,
    kind_in,
    parts_of,
    repaired,
    zipped,
)

BARE = core("", "")
FAULTY = {
    "docx": w.document(
        *(w.heading(1), w.heading(3), w.heading(4, ""), w.picture(), w.link("here"), w.table(first="")),
        w.control("<w:text/>"),
        language="",
        properties=BARE,
    ),
    "xlsx": x.workbook(
        x.sheet([*x.LOANS, ["here", (-1, 1)]], x.linked("A5"), "Sheet1", drawing=x.picture()),
        code="0;[Red]0",
        properties=BARE,
    ),
    "pptx": s.deck(
        s.slide(s.shape("Nine"), s.title(), s.picture()),
        s.slide(s.title(), s.table("0"), after='<p:transition advTm="9"/>'),
        s.slide(s.shape(s.run("here", '<a:hlinkClick r:id="site"/>'))),
        properties=BARE,
    ),
}
each_kind = pytest.mark.parametrize("data", FAULTY.values(), ids=FAULTY)


def answered(reading):
    def answer(number, fix):
        return fix.choices[0].value if fix.choices else "cy" if fix.action == "language" else f"Lending {number}"

    return {
        name: msgspec.structs.replace(fix, value=answer(number, fix)) if fix.grade == "input" else fix
        for number, (name, fix) in enumerate(reading.fixes.items())
    }


@each_kind
@pytest.mark.parametrize("seed", range(8))
def test_any_choice_of_fixes_removes_just_those_findings(data, seed):
    before = examine(data)
    fixes = list(answered(before).items())
    chosen = dict(random.Random(seed).sample(fixes, len(fixes) - seed % len(fixes)))

    after = examine(format_of(kind_in(data)).repair(data, list(chosen.values())))

    expected = {it.fingerprint for it in before.result.violations} - set(chosen)
    assert {it.fingerprint for it in after.result.violations} == expected


@each_kind
def test_a_repair_changes_one_part_and_keeps_the_rest_byte_for_byte(data):
    before, after = parts_of(data), parts_of(repaired(data, f"{kind_in(data).upper()}-E001", "A door"))

    assert list(after) == list(before)
    assert sum(before[name] != after[name] for name in before) == 1


@each_kind
def test_a_strict_file_stays_strict(data):
    strict = as_strict(data)

    mended = format_of(kind_in(data)).repair(strict, list(answered(examine(strict)).values()))

    assert examine(mended).result.violations == []
    assert parts_of(as_strict(mended)) == parts_of(mended)


@each_kind
def test_a_signed_file_is_audited_but_never_repaired(data):
    signed = zipped(parts_of(data) | {"_xmlsignatures/sig1.xml": b"<Signature/>"})

    reading = examine(signed)

    assert {it.fix for it in reading.result.violations} == {"plan"}
    assert any("void the signature" in it.suggestion for it in reading.result.violations)
    with pytest.raises(FileError, match="signed"):
        format_of(kind_in(data)).repair(signed, list(answered(examine(data)).values()))


@each_kind
def test_a_file_with_pieces_missing_or_garbled_is_read_or_refused_with_a_cause(data):
    chance, read = random.Random(1), 0
    for _ in range(60):
        parts = parts_of(data)
        for name in chance.sample([it for it in parts if it.endswith(".xml")], 3):
            root = etree.fromstring(parts[name])
            elements = list(root.iterdescendants())
            for element in chance.sample(elements, min(3, len(elements))):
                if element.attrib:
                    element.set(chance.choice(element.keys()), chance.choice(["", "-1", "9" * 12, "x:", "1.5"]))
                else:
                    element.getparent().remove(element)
            parts[name] = etree.tostring(root)
        try:
            reading = examine(zipped(parts))
            format_of(kind_in(data)).outline(zipped(parts))
            format_of(kind_in(data)).repair(zipped(parts), list(answered(reading).values()))
            read += 1
        except FileError as error:
            assert "damaged" in str(error)
    assert read > 30


def test_one_image_has_one_subject_in_every_file_and_comes_with_its_picture():
    readings = [examine(data, pictures=True) for data in FAULTY.values()]

    asked = [(fix, it.pictures[name]) for it in readings for name, fix in it.fixes.items() if fix.action == "alt"]

    assert len(asked) == 3
    assert len({fix.subject for fix, _ in asked} - {None}) == 1
    assert all(fix.may_be_blank and Image.open(io.BytesIO(picture)).size == (8, 6) for fix, picture in asked)


def test_an_image_that_cannot_be_drawn_is_still_reported():
    reading = examine(w.document(w.picture(), parts={"word/media/image1.png": b"\x01\0\0\0 EMF"}), pictures=True)

    assert (len(reading.result.violations), reading.pictures) == (1, {})


def test_a_restricted_file_is_unreadable_and_not_called_audited():
    result = examine(RESTRICTED, "docx").result

    assert (result.status, bool(result.unreadable)) == ("partial", True)


@pytest.mark.parametrize(("template", "name"), [(r"C:\Forms\Minutes.dotx", "Minutes"), ("Normal.dotm", None)])
def test_a_files_properties_are_recorded(template, name):
    application = (
        f"<ep:Properties><ep:Template>{template}</ep:Template><ep:Application>Word</ep:Application></ep:Properties>"
    )
    links = {"": {"app": ("extended-properties", "docProps/app.xml")}}

    facts = examine(w.document(parts={"docProps/app.xml": application}, links=links)).result.document

    assert (facts.title, facts.author, facts.language) == ("Opening hours", "Records office", "en-GB")
    assert (facts.created, facts.producer, facts.template_name) == ("2024-03-01T09:00:00+00:00", "Word", name)


def test_files_from_one_template_share_its_digest():
    files = [
        w.document(w.p("May"), header=w.picture() + w.p("May's minutes")),
        w.document(w.table(), header=w.picture("Our crest"), styles=w.style("Quote", "Quote")),
        w.document(w.p("May")),
        s.one(s.shape("May"), art=s.picture()),
        s.one(s.table(), art=s.picture()),
        s.one(s.shape("May")),
    ]

    digests = [examine(it).result.document.template_digest for it in files]

    assert [digests.index(it) for it in digests] == [0, 0, 2, 3, 3, 5]
