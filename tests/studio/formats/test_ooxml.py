import random

import pytest

from studio.formats.ooxml import NAMESPACES, AccessRestricted, Package, PackageError, package, q
from studio.formats.ooxml.patch import Patch
from tests.audits.engine.documents.office import word
from tests.audits.engine.documents.office.packages import RESTRICTED, as_strict, ole, parts_of, zipped

BODY = "word/document.xml"
LETTER = word.document(word.p("Hours"))
ROOT = f'<w:document xmlns:w="{NAMESPACES["w"]}">{{}}</w:document>'
LAUGHS = '<!ENTITY e0 "ha">' + "".join(f'<!ENTITY e{it + 1} "{f"&e{it};" * 10}">' for it in range(9))


def with_part(content, name=BODY):
    return zipped(parts_of(LETTER) | {name: content})


def texts(data):
    with Package(data, "docx") as opened:
        return [it.text for it in opened.xml(opened.main).iter(q("w:t"))]


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "is empty"),
        (LETTER[:300], "cut short"),
        (ole("EncryptedPackage", "EncryptionInfo"), "protected by a password"),
        (ole("WordDocument") + LETTER, "Word 97–2003"),
        (ole("Workbook"), "save it as .xlsx"),
        (ole("Workbook")[:600], "damaged"),
        (b"{\\rtf1 Hours}", "Rich Text"),
        (b"\xef\xbb\xbf<html>", "a web page"),
        (b"version https://git-lfs.github.com/spec/v1", "git lfs pull"),
        (zipped({"mimetype": "application/vnd.oasis.opendocument.text"}), "OpenDocument"),
        (zipped({"letter.docx": LETTER}), "a ZIP archive"),
        (with_part(ROOT.format("<w:body>")), "word/document.xml is not well-formed"),
    ],
    ids=lambda it: it if isinstance(it, str) else "",
)
def test_a_bad_file_is_refused_with_its_cause(data, cause):
    with pytest.raises(PackageError, match=cause):
        texts(data)


def test_rights_management_is_told_from_a_password():
    with pytest.raises(AccessRestricted):
        texts(RESTRICTED)


@pytest.mark.parametrize(
    "read", [Package.xml, lambda it, name: list(it.stream(name, q("w:t")))], ids=["whole", "stream"]
)
@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (f"<!DOCTYPE d [{LAUGHS}]>" + ROOT.format('<w:t a="&e9;">&e9;</w:t>'), "XML entities"),
        ('<!DOCTYPE d [<!ENTITY e SYSTEM "secret.txt">]>' + ROOT.format("<w:t>&e;</w:t>"), "XML entities"),
        (('<!DOCTYPE d [<!ENTITY e "x">]>' + ROOT.format("<w:t>&e;</w:t>")).encode("utf-16"), "XML entities"),
        (ROOT.format("<w:p>" * 300 + "</w:p>" * 300), "nested deeper"),
        (ROOT.format(" " * 17 * package.MEBIBYTE), "ZIP bomb"),
    ],
    ids=["laughs", "external", "utf-16", "deep", "bomb"],
)
def test_hostile_xml_is_refused(read, content, cause):
    with Package(with_part(content, "other.xml"), "docx") as opened, pytest.raises(PackageError, match=cause):
        read(opened, "other.xml")


@pytest.mark.parametrize("limit", ["MAX_PARTS", "MAX_UNPACKED_BYTES", "MAX_WHOLE_PART_BYTES"])
def test_a_file_past_a_limit_is_refused(monkeypatch, limit):
    monkeypatch.setattr(package, limit, 3)

    with pytest.raises(PackageError, match="more than the limit"):
        texts(LETTER)


@pytest.mark.parametrize("name", ["WORD/Document.XML", "word\\document.xml", "/word/document.xml"])
def test_a_part_is_found_however_its_name_is_spelled(name):
    parts = parts_of(LETTER)
    parts[name] = parts.pop(BODY).decode().encode("utf-16")

    assert texts(zipped(parts)) == ["Hours"]


def test_a_strict_part_is_streamed_wherever_its_chunks_end(monkeypatch):
    row = f'<w:t xmlns:w="{NAMESPACES["w"]}">9</w:t>'
    monkeypatch.setattr(package, "CHUNK_BYTES", 101)

    with Package(as_strict(with_part(ROOT.format(row * 50), "other.xml")), "docx") as opened:
        assert [it.text for it in opened.stream("other.xml", q("w:t"))] == ["9"] * 50


def test_text_that_quotes_a_namespace_survives_a_strict_repair():
    quotation = f'xmlns:w="{NAMESPACES["w"]}"'
    parts = parts_of(as_strict(LETTER))
    parts[BODY] = parts[BODY].replace(b"Hours", quotation.encode())

    with Package(zipped(parts), "docx") as opened:
        patch = Patch(opened)
        patch.edit(BODY)
        assert texts(patch.save()) == [quotation]


def test_a_flipped_byte_is_harmless_or_named_as_damage():
    chance, outcomes = random.Random(1), set()
    for _ in range(400):
        data = bytearray(LETTER)
        data[chance.randrange(len(data))] ^= chance.randrange(1, 256)
        try:
            outcomes.add(texts(bytes(data))[0])
        except PackageError:
            outcomes.add("refused")
    assert outcomes == {"Hours", "refused"}
