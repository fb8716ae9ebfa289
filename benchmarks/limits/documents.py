"""Office files and PDFs past their limits."""

import io
import zipfile
import zlib
from collections.abc import Callable, Iterable
from itertools import chain, repeat
from pathlib import Path

import docx
import pikepdf
from pikepdf import Array, Dictionary, Name

from benchmarks.limits.case import MEBIBYTE, Case, Maker, vast
from studio.formats.ooxml import NAMESPACES

MAIN_PART = "word/document.xml"
START, END = f'<w:document xmlns:w="{NAMESPACES["w"]}"><w:body>'.encode(), b"</w:body></w:document>"


def _word(parts: Callable[[], dict[str, Iterable[bytes]]]) -> Maker:
    """An empty document, with these parts added or replaced."""

    def make(folder: Path) -> None:
        docx.Document().save(empty := io.BytesIO())
        with zipfile.ZipFile(empty) as source:
            contents = {name: [source.read(name)] for name in source.namelist()} | parts()
        with zipfile.ZipFile(folder / "a.docx", "w", zipfile.ZIP_DEFLATED, compresslevel=2) as package:
            for name, chunks in contents.items():
                with package.open(name, "w", force_zip64=True) as part:
                    part.writelines(chunks)

    return make


def _body(chunk: bytes, count: int) -> dict[str, Iterable[bytes]]:
    return {MAIN_PART: chain([START], repeat(chunk, count), [END])}


def _entities() -> dict[str, Iterable[bytes]]:
    levels = "".join(f'<!ENTITY e{n} "{f"&e{n - 1};" * 10}">' for n in range(1, 11))
    return {MAIN_PART: [f'<!DOCTYPE d [<!ENTITY e0 "a">{levels}]>'.encode(), START, b"&e10;", END]}


def _pdf(change: Callable[[pikepdf.Pdf], object]) -> Maker:
    def make(folder: Path) -> None:
        with pikepdf.new() as pdf:
            pdf.add_blank_page()
            change(pdf)
            pdf.save(folder / "a.pdf", stream_decode_level=pikepdf.StreamDecodeLevel.none)

    return make


def _many_pages(pdf: pikepdf.Pdf) -> None:
    tree = pdf.Root.Pages
    pages = [pdf.make_indirect(Dictionary(Type=Name.Page, Parent=tree, MediaBox=[0, 0, 9, 9])) for _ in range(30_000)]
    tree.Kids, tree.Count = Array(pages), len(pages)


def _deep_tags(pdf: pikepdf.Pdf) -> None:
    parent = pdf.Root.StructTreeRoot = pdf.make_indirect(Dictionary(Type=Name.StructTreeRoot))
    for _ in range(5000):
        parent.K = parent = pdf.make_indirect(Dictionary(S=Name.Div, P=parent))


def _vast_stream(pdf: pikepdf.Pdf) -> None:
    packer = zlib.compressobj(2)
    packed = b"".join(packer.compress(b" " * MEBIBYTE) for _ in range(2048)) + packer.flush()
    pdf.pages[0].Contents = pdf.make_stream(packed, Filter=Name.FlateDecode)


def _nested_forms(levels: int, uses: int) -> Callable[[pikepdf.Pdf], None]:
    def change(pdf: pikepdf.Pdf) -> None:
        content, resources = b"0 0 1 1 re f", Dictionary()
        for _ in range(levels):
            form = pdf.make_stream(content, Subtype=Name.Form, BBox=[0, 0, 9, 9], Resources=resources)
            content, resources = b"/F Do " * uses, Dictionary(XObject=Dictionary(F=form))
        pdf.pages[0].Contents, pdf.pages[0].Resources = pdf.make_stream(content), resources

    return change


CASES = [
    Case("size of an Office file", vast("a.docx", b"PK\x03\x04"), "500 MiB"),
    Case("parts of an Office file", _word(lambda: {f"extra/{n}.xml": [b"<a/>"] for n in range(100_000)}), "50,000"),
    Case("an Office file, unpacked", _word(lambda: {"a.bin": repeat(bytes(MEBIBYTE), 2100)}), "unpack"),
    Case("size of an XML part", _word(lambda: _body(b"<w:p/>" * 200_000, 400)), "unpack"),
    Case("nested XML", _word(lambda: _body(b"<w:sdt>", 100_000)), "256"),
    Case("entities in XML", _word(_entities), "DTD"),
    Case("size of a PDF", vast("a.pdf", b"%PDF-1.7\n"), "500 MiB"),
    Case("pages of a PDF", _pdf(_many_pages), "10,000"),
    Case("nested tags in a PDF", _pdf(_deep_tags), "200"),
    Case("a PDF's stream, unpacked", _pdf(_vast_stream), '"partial"'),
    Case("nested forms in a PDF", _pdf(_nested_forms(1000, 1)), '"partial"'),
    Case("forms drawn on a PDF's page", _pdf(_nested_forms(12, 10)), '"partial"'),
]
