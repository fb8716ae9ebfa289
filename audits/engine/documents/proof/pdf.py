"""The proof for a PDF: every object is as it was, but for the entries that its fixes declare."""

import re
from collections import Counter
from collections.abc import Callable, Collection, Iterator
from typing import Any

import pikepdf
from lxml import etree
from pikepdf import Array, Dictionary, Name, Stream, String

from audits.engine.errors import FileError

REFERENCE = re.compile(rb"(?<![\w.(])(\d+) (\d+) R\b")
STORAGE = {"/Length", "/Filter", "/DecodeParms"}  # how a stream is packed, which saving may change
DESCRIPTIONS = ("/Alt", "/TU", "/Contents")
REBUILT = frozenset({"/StructTreeRoot", "/Outlines", "/IDTree"})  # a fix that declares one of these replaces it whole
PAGE_CONTENT = "page content"
XMP_TITLE = "{http://purl.org/dc/elements/1.1/}title"


def prove_pdf(
    old: pikepdf.Pdf,
    new: pikepdf.Pdf,
    keys: Collection[str],
    replaced: Collection[str],
    draws_the_same: Callable[[bytes, bytes], bool],
) -> None:
    """`keys` are the entries that may change, and `replaced` the descriptions that may go. Raises FileError."""
    for key, before, after in _differences(old, new, REBUILT.intersection(keys)):
        if key not in keys:
            what = "what a page shows" if key == PAGE_CONTENT else f"something that it does not declare ({key})"
            raise FileError(f"The fix would also change {what}.")
        if key == PAGE_CONTENT and not draws_the_same(_content(before), _content(after)):
            pages = (f"page {n}" for n, it in enumerate(old.pages, 1) if it.obj.objgen == before.objgen)
            raise FileError(f"The fix would change the text or pictures on {next(pages, 'a page')}.")
        if key == "/Metadata" and _properties(before) - _properties(after):
            raise FileError("The fix would delete some of the document's properties.")
        if key == "/K" and len(_without_figures(before)) != len(_without_figures(after)):
            raise FileError("The fix would take content out of the tags.")
        words = _words(before) if key in DESCRIPTIONS else ""
        if words and words not in map(_plain, replaced):
            raise FileError(f"The fix would overwrite the description “{words[:60]}”.")


def _differences(old: pikepdf.Pdf, new: pikepdf.Pdf, rebuilt: Collection[str]) -> Iterator[tuple[str, Any, Any]]:
    """Walks both files in step, since saving numbers the objects anew."""
    waiting: list[tuple[str, Any, Any]] = [
        (key, old.trailer.get(key), new.trailer.get(key)) for key in ("/Root", "/Info")
    ]
    seen = set()
    while waiting:
        key, before, after = waiting.pop()
        if key in rebuilt:
            continue
        kind = next((it for it in (Stream, Dictionary, Array) if isinstance(before, it)), None)
        if kind is None or not isinstance(after, kind):
            if _spelt(before) != _spelt(after):
                yield key, before, after
            continue
        if before.is_indirect and after.is_indirect:
            if (pair := (before.objgen, after.objgen)) in seen:
                continue
            seen.add(pair)
        is_changed = kind is Stream and not _same_data(before, after)
        if is_changed and before.get("/Subtype") == Name.Form:
            yield PAGE_CONTENT, before, after
        if is_changed and before.get("/Subtype") != Name.Form:
            yield key, before, after
        elif kind is Array and len(before) != len(after):
            yield key, before, after
            if key == "/K":
                waiting += [(key, *it) for it in zip(_without_figures(before), _without_figures(after), strict=False)]
        elif kind is Array:
            waiting += [(key, *it) for it in zip(before, after, strict=True)]
        elif kind is Dictionary and (linked := _only_links_differ(before, after)) is not None:
            waiting += [(key if key == "/RoleMap" else name, before[name], after[name]) for name in linked]
        else:
            for name in (before.keys() | after.keys()) - (STORAGE if kind is Stream else set()):
                if name == "/Contents" and "/Subtype" not in before:
                    if _content(before) != _content(after):
                        yield PAGE_CONTENT, before, after
                else:  # the role map's keys are the file's own tags
                    waiting.append((key if key == "/RoleMap" else name, before.get(name), after.get(name)))


def _only_links_differ(before: Any, after: Any) -> list[str] | None:
    """The quick way through the many tags: if all else is spelt alike, the keys that may lead to other objects."""
    spelt = [it.unparse(resolved=True) for it in (before, after)]
    if b"/Contents" in spelt[0] or REFERENCE.sub(b"R", spelt[0]) != REFERENCE.sub(b"R", spelt[1]):
        return None
    return [name for name, value in before.items() if isinstance(value, (Dictionary, Array, Stream))]


def _spelt(value: Any) -> Any:
    if isinstance(value, String):
        return bytes(value)
    return value.unparse(resolved=True) if isinstance(value, pikepdf.Object) else value


def _same_data(before: Any, after: Any) -> bool:
    return bool(before.read_raw_bytes() == after.read_raw_bytes() or _data(before) == _data(after))


def _data(stream: Any) -> bytes:
    try:
        return bytes(stream.read_bytes(pikepdf.StreamDecodeLevel.specialized))
    except pikepdf.PikepdfError:
        return bytes(stream.read_raw_bytes())


def _content(holder: Any) -> bytes:
    """Of a page or a form."""
    contents = holder if isinstance(holder, Stream) else holder.get("/Contents")
    streams = contents if isinstance(contents, Array) else [contents]
    return b"\n".join(_data(it) for it in streams if isinstance(it, Stream))


def _without_figures(kids: Any) -> list[Any]:
    """A figure that became decoration leaves the tags. What it shows stays on the page."""
    listed = list(kids) if isinstance(kids, Array) else [kids]
    return [it for it in listed if not (isinstance(it, Dictionary) and _is_figure(it))]


def _is_figure(tag: Any) -> bool:
    root, name = tag, tag.get("/S")
    for _ in range(256):  # the parents may form a cycle
        if not isinstance(root.get("/P"), Dictionary):
            break
        root = root["/P"]
    roles = root.get("/RoleMap")
    return bool(Name.Figure in (name, roles.get(name) if isinstance(roles, Dictionary) and name is not None else None))


def _properties(packet: Any) -> Counter[str]:
    """The values in an XMP packet, but for its title."""
    try:
        data = _data(packet).strip(b"\0 \r\n\t") if isinstance(packet, Stream) else b""
        root = etree.fromstring(data, etree.XMLParser(resolve_entities=False))
    except etree.XMLSyntaxError:
        return Counter()
    etree.strip_elements(root, XMP_TITLE)
    values = [it.text or "" for it in root.iter("{*}*")]
    values += [str(value) for it in root.iter("{*}Description") for key, value in it.items() if key != XMP_TITLE]
    return Counter(filter(None, map(_plain, values)))


def _words(value: Any) -> str:
    return _plain(str(value)) if isinstance(value, String) else ""


def _plain(text: str) -> str:
    return " ".join(text.replace("\0", " ").split())
