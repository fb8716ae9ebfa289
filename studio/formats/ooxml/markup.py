"""The XML inside a package. Strict parts are read under the transitional namespaces, so callers know only those."""

import re
from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from typing import Any, TypeAlias

from lxml import etree

from studio.formats.ooxml.errors import PackageError, damaged

Element: TypeAlias = etree._Element

_ECMA = "http://schemas.openxmlformats.org"
_MICROSOFT = "http://schemas.microsoft.com/office"
NAMESPACES = {
    "a": f"{_ECMA}/drawingml/2006/main",
    "c": f"{_ECMA}/drawingml/2006/chart",
    "dgm": f"{_ECMA}/drawingml/2006/diagram",
    "pic": f"{_ECMA}/drawingml/2006/picture",
    "wp": f"{_ECMA}/drawingml/2006/wordprocessingDrawing",
    "xdr": f"{_ECMA}/drawingml/2006/spreadsheetDrawing",
    "w": f"{_ECMA}/wordprocessingml/2006/main",
    "x": f"{_ECMA}/spreadsheetml/2006/main",
    "p": f"{_ECMA}/presentationml/2006/main",
    "m": f"{_ECMA}/officeDocument/2006/math",
    "r": f"{_ECMA}/officeDocument/2006/relationships",
    "ep": f"{_ECMA}/officeDocument/2006/extended-properties",
    "vt": f"{_ECMA}/officeDocument/2006/docPropsVTypes",
    "mc": f"{_ECMA}/markup-compatibility/2006",
    "cp": f"{_ECMA}/package/2006/metadata/core-properties",
    "rel": f"{_ECMA}/package/2006/relationships",
    "ct": f"{_ECMA}/package/2006/content-types",
    "dc": "http://purl.org/dc/elements/1.1/",
    "dcterms": "http://purl.org/dc/terms/",
    "adec": f"{_MICROSOFT}/drawing/2017/decorative",
    "p14": f"{_MICROSOFT}/powerpoint/2010/main",
    "x14": f"{_MICROSOFT}/spreadsheetml/2009/9/main",
    "wps": f"{_MICROSOFT}/word/2010/wordprocessingShape",
    "v": "urn:schemas-microsoft-com:vml",
    "o": "urn:schemas-microsoft-com:office:office",
    "xml": "http://www.w3.org/XML/1998/namespace",
}
STRICT_PREFIX = "http://purl.oclc.org/ooxml/"
STRICT = {
    NAMESPACES[prefix]: NAMESPACES[prefix].replace(f"{_ECMA}/", STRICT_PREFIX).replace("/2006", "").replace("-p", "P")
    for prefix in ("a", "c", "dgm", "pic", "wp", "xdr", "w", "x", "p", "m", "r", "ep", "vt")
}
_TO_STRICT = {old.encode(): new.encode() for old, new in STRICT.items()}
_FROM_STRICT = {new: old for old, new in _TO_STRICT.items()}
# The look-ahead keeps to declarations inside a tag: a document's own text may quote one.
_DECLARATION = re.compile(rb"""(xmlns(?::[\w.-]+)?\s*=\s*["'])([^"'<>]*)(?=[^<>]*>)""")
_SAFE: dict[str, Any] = {"resolve_entities": False, "load_dtd": False, "no_network": True, "collect_ids": False}
MAX_DEPTH = 256  # libxml2's own


@cache
def q(path: str) -> str:
    """Spells out the prefixes in a name or a path: q("w:p"), q("w:pPr/w:pStyle"), q(".//a:t")."""
    return re.sub(r"(\w+):", lambda match: f"{{{NAMESPACES[match[1]]}}}", path)


def is_on(value: str | None, default: bool = False) -> bool:
    return default if value is None else value not in ("0", "false", "off", "f")


def shown_children(parent: Element) -> Iterator[Element]:
    """The children, with each mc:AlternateContent replaced by the content of its first branch."""
    for child in parent:
        if child.tag == q("mc:AlternateContent"):
            for branch in child[:1]:
                yield from shown_children(branch)
        elif isinstance(child.tag, str):
            yield child


def is_strict(data: bytes) -> bool:
    """Whether the first declarations of a part, which are its root's, are the Strict ones."""
    return STRICT_PREFIX.encode() in data and any(
        match[2] in _FROM_STRICT for match in _DECLARATION.finditer(data, 0, 8192)
    )


def parse(data: bytes, name: str) -> Element:
    try:
        root = etree.fromstring(_translate(data, _FROM_STRICT) if is_strict(data) else data, etree.XMLParser(**_SAFE))
    except etree.XMLSyntaxError as error:
        raise _refusal(error, name) from error
    _refuse_doctype(root, name)
    return root


def parse_gradually(chunks: Iterable[bytes], name: str, tags: Sequence[str]) -> Iterator[Element]:
    """Yields each element with one of the tags as it ends, and then frees it with all that came before it."""
    parser = etree.XMLPullParser(tag=tags, **_SAFE)
    strict, rest = None, b""
    try:
        for chunk in chunks:
            strict = is_strict(chunk) if strict is None else strict
            if strict:  # never cut a declaration in two
                whole, bracket, rest = (rest + chunk).rpartition(b">")
                chunk = _translate(whole + bracket, _FROM_STRICT)
            parser.feed(chunk)
            for number, (_, element) in enumerate(parser.read_events()):
                assert isinstance(element, Element)
                if number == 0:
                    _refuse_doctype(element, name)
                yield element
                element.clear()
                if (parent := element.getparent()) is not None:
                    while element.getprevious() is not None:
                        del parent[0]
        _refuse_doctype(parser.close(), name)
    except etree.XMLSyntaxError as error:
        raise _refusal(error, name) from error


def serialize(root: Element, strict: bool) -> bytes:
    data = etree.tostring(root.getroottree(), encoding="UTF-8", xml_declaration=True, standalone=True)
    return _translate(data, _TO_STRICT) if strict else data


def _translate(data: bytes, namespaces: dict[bytes, bytes]) -> bytes:
    return _DECLARATION.sub(lambda match: match[1] + namespaces.get(match[2], match[2]), data)


def _refuse_doctype(element: Element, name: str) -> None:
    if element.getroottree().docinfo.doctype:
        raise _entities(name)


def _entities(name: str) -> PackageError:
    return PackageError(
        f"The part {name} declares a DTD or XML entities, which Office files may not. Ask its author for a new copy."
    )


def _refusal(error: etree.XMLSyntaxError, name: str) -> PackageError:
    if "amplification" in error.msg or "entity reference loop" in error.msg:
        return _entities(name)
    if "depth" in error.msg:
        return PackageError(f"The part {name} is nested deeper than the limit of {MAX_DEPTH} elements.")
    return damaged(f"{name} is not well-formed XML (line {error.lineno})")
