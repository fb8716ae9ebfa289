"""Builds small Office packages from XML, and examines and repairs them."""

import io
import posixpath
import re
import struct
import tempfile
import zipfile
from pathlib import Path

import msgspec
from PIL import Image

from audits.engine.documents.formats import format_of
from audits.engine.documents.model import DocumentOptions
from studio.formats.ooxml import NAMESPACES, Package

EXTRA = {"wpg": "http://schemas.microsoft.com/office/word/2010/wordprocessingGroup"}
DECLARATIONS = " ".join(f'xmlns:{key}="{uri}"' for key, uri in (NAMESPACES | EXTRA).items() if key != "xml")
DECORATIVE = (
    '<a:extLst><a:ext uri="{{C183D7F6-B498-43B3-948B-1728B52AA6E4}}"><adec:decorative val="{}"/></a:ext></a:extLst>'
)
SLOTS = {"dk1": "000000", "lt1": "FFFFFF", "dk2": "1F3864", "lt2": "EEEEEE", "accent1": "1F4E79", "accent2": "FFC000"}
THEME = (
    "<a:theme><a:themeElements><a:clrScheme>"
    + "".join(f'<a:{slot}><a:srgbClr val="{rgb}"/></a:{slot}>' for slot, rgb in (SLOTS | {"hlink": "0563C1"}).items())
    + '</a:clrScheme><a:fmtScheme><a:fillStyleLst><a:solidFill><a:schemeClr val="phClr"/></a:solidFill>'
    + '</a:fillStyleLst><a:bgFillStyleLst><a:solidFill><a:schemeClr val="phClr"/></a:solidFill></a:bgFillStyleLst>'
    + "</a:fmtScheme></a:themeElements></a:theme>"
)


def png(colour="teal"):
    output = io.BytesIO()
    Image.new("RGB", (8, 6), colour).save(output, "PNG")
    return output.getvalue()


def core(title="Opening hours", language="en-GB"):
    return (
        f"<cp:coreProperties><dc:title>{title}</dc:title><dc:creator>Records office</dc:creator>"
        f"<dc:language>{language}</dc:language><dcterms:created>2024-03-01T09:00:00Z</dcterms:created>"
        "</cp:coreProperties>"
    )


def pack(main, parts, links, properties=None):
    """`links` gives each part's relationships as {id: (type, target)}. A part that is text gets every prefix."""
    parts = {**parts, "docProps/core.xml": core() if properties is None else properties}
    own = {"main": ("officeDocument", main), "core": ("core-properties", "docProps/core.xml")}
    links = {**links, "": own | links.get("", {})}
    output = io.BytesIO()
    with zipfile.ZipFile(output, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("[Content_Types].xml", f'<Types xmlns="{NAMESPACES["ct"]}"/>')
        for name, content in parts.items():
            if isinstance(content, str) and content:
                archive.writestr(name, re.sub(r"<[\w:]+", rf"\g<0> {DECLARATIONS}", content, count=1))
            elif content:
                archive.writestr(name, content)
        for source, listed in links.items():
            folder, file = posixpath.split(source)
            entries = "".join(_relationship(key, *it) for key, it in listed.items())
            listing = f'<Relationships xmlns="{NAMESPACES["rel"]}">{entries}</Relationships>'
            archive.writestr(posixpath.join(folder, "_rels", f"{file}.rels"), listing)
    return output.getvalue()


def _relationship(key, kind, target):
    base = f"{NAMESPACES['rel']}/metadata" if kind == "core-properties" else NAMESPACES["r"]
    place = f'"{target}" TargetMode="External"' if ":" in target else f'"/{target}"'
    return f'<Relationship Id="{key}" Type="{base}/{kind}" Target={place}/>'


def parts_of(data):
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def zipped(parts):
    output = io.BytesIO()
    with zipfile.ZipFile(output, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in parts.items():
            archive.writestr(name, content)
    return output.getvalue()


def as_strict(data):
    old = rb"http://schemas.openxmlformats.org/(\w+ml|officeDocument)/2006/"
    return zipped({name: re.sub(old, rb"http://purl.oclc.org/ooxml/\1/", it) for name, it in parts_of(data).items()})


def ole(*names):
    """A compound file of empty streams: a header, one sector of allocation table, and the directory."""
    free, end = 0xFFFFFFFF, 0xFFFFFFFE

    def entry(name, kind, right, child):
        encoded = name.encode("utf-16-le")
        return struct.pack("<64sHBBIII36xIQ", encoded, len(encoded) + 2, kind, 1, free, right, child, end, 0)

    header = struct.pack("<8s16xHHHHH10xIIIIIIIII", bytes.fromhex("D0CF11E0A1B11AE1"), 62, 3, 0xFFFE, 9, 6,
                         1, 1, 0, 4096, end, 0, end, 0, 0)  # fmt: skip
    streams = (entry(name, 2, at + 1 if at < len(names) else free, free) for at, name in enumerate(names, 1))
    directory = entry("Root Entry", 5, free, 1) + b"".join(streams)
    table = struct.pack("<II", 0xFFFFFFFD, end)
    return header.ljust(512, b"\xff") + table.ljust(512, b"\xff") + directory.ljust(512, b"\0")


RESTRICTED = ole("EncryptedPackage", "DRMEncryptedTransform")


def kind_in(data):
    names = "".join(parts_of(data))
    return "docx" if "word/" in names else "xlsx" if "xl/" in names else "pptx"


def examine(data, kind=None, **options):
    kind = kind or kind_in(data)
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder, f"file.{kind}")
        file.write_bytes(data)
        return format_of(kind).examine(file, file.name, DocumentOptions(**options))


def findings(data, rule=None):
    return [it for it in examine(data).result.violations if rule in (None, it.rule_id)]


def rules(data):
    return sorted(it.rule_id for it in findings(data))


def questions(data):
    return sorted(it.rule_id for it in examine(data).result.needs_review)


def repaired(data, rule, answer=None, **options):
    """Applies the fixes for one rule, and holds the repair to its promises."""
    before = examine(data, **options)
    aimed = [it.fingerprint for it in before.result.violations if it.rule_id == rule]
    fixes = [before.fixes[it] for it in aimed]
    assert fixes
    assert all((fix.grade == "input") == (answer is not None) for fix in fixes)
    fixes = [fix if answer is None else msgspec.structs.replace(fix, value=answer) for fix in fixes]
    result = format_of(kind_in(data)).repair(data, fixes)
    stayed = {it.fingerprint for it in before.result.violations} - set(aimed)
    assert {it.fingerprint for it in examine(result, **options).result.violations} == stayed
    return result


def xpath(data, part, expression):
    with Package(data, kind_in(data)) as package:
        return package.xml(part).xpath(expression, namespaces=NAMESPACES)


def outline(data):
    return [(it.depth, it.role, it.text) for it in format_of(kind_in(data)).outline(data)]
