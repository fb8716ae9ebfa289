"""Office 97–2003, OpenDocument and Rich Text files are audited and repaired as LibreOffice converts them."""

import io
import posixpath
import tempfile
import zipfile
from collections.abc import Callable, Iterable
from functools import lru_cache
from pathlib import Path

from audits.engine.documents import libreoffice
from audits.engine.documents.formats import format_of, kind_of
from audits.engine.documents.model import DocumentOptions, Reading
from audits.engine.errors import FileError
from audits.engine.findings import NotChecked

CONVERTED_ENDINGS = (".doc", ".xls", ".ppt", ".odt", ".ods", ".odp", ".rtf")
OLE, RICH_TEXT, OPEN_DOCUMENT = b"\xd0\xcf\x11\xe0", b"{\\rtf", b"PK"
# By what the file holds, since Word also saves Rich Text as .doc: an ending, and LibreOffice's name for its reader.
READERS = {
    (OLE, "docx"): (".doc", "MS Word 97"),
    (OLE, "xlsx"): (".xls", "MS Excel 97"),
    (OLE, "pptx"): (".ppt", "MS PowerPoint 97"),
    (RICH_TEXT, "docx"): (".rtf", "Rich Text Format"),
    (OPEN_DOCUMENT, "docx"): (".odt", "writer8"),
    (OPEN_DOCUMENT, "xlsx"): (".ods", "calc8"),
    (OPEN_DOCUMENT, "pptx"): (".odp", "impress8"),
}
WRITERS = {"docx": "MS Word 2007 XML", "xlsx": "Calc MS Excel 2007 XML", "pptx": "Impress MS PowerPoint 2007 XML"}
NOT_COMPARED = "the original with its converted copy, which has no macros and may look different"


def is_converted(path: str) -> bool:
    return path.lower().endswith(CONVERTED_ENDINGS)


def needs_converting(data: bytes, kind: str) -> bool:
    return _reader(data, kind) is not None


def _reader(data: bytes, kind: str) -> tuple[str, str] | None:
    mark = next(filter(data.startswith, (OLE, RICH_TEXT, OPEN_DOCUMENT)), b"")
    return None if mark == OPEN_DOCUMENT and not _is_open_document(data) else READERS.get((mark, kind))


def _is_open_document(data: bytes) -> bool:
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            return {"mimetype", "content.xml"} <= set(archive.namelist())
    except (zipfile.BadZipFile, NotImplementedError, ValueError):  # the reader of packages names the cause
        return False


def as_current_format(data: bytes, kind: str) -> bytes:
    """Any other file is returned as it is."""
    reader = _reader(data, kind)
    return _converted(data, kind, *reader) if reader else data


@lru_cache(maxsize=16)  # a repair may be tried several times
def _converted(data: bytes, kind: str, ending: str, reader: str) -> bytes:
    if not libreoffice.is_installed():
        raise FileError(
            f"A {ending} file needs LibreOffice. Install it so that the command `soffice` is found (on Debian: "
            f"libreoffice-writer, libreoffice-calc and libreoffice-impress), or open the file and save it as .{kind}."
        )
    return libreoffice.convert(data, ending, f"{kind}:{WRITERS[kind]}", reader)


def examine_converted(data: bytes, path: str, kind: str, options: DocumentOptions) -> Reading:
    with tempfile.TemporaryDirectory(prefix="a11y-studio-convert-") as scratch:
        file = Path(scratch, f"file.{kind}")
        file.write_bytes(as_current_format(data, kind))
        reading = format_of(kind).examine(file, path, options)
    reason = f"the file was audited as LibreOffice converts it to .{kind}, which may add or lose something"
    reading.result.not_checked.append(NotChecked(check="original format", reason=reason))
    return as_converted(reading)


def as_converted(reading: Reading) -> Reading:
    """Any fix brings the conversion with it, so none is safe or verified."""
    for finding in reading.result.violations:
        if fix := reading.fixes.get(finding.fingerprint):
            fix.not_compared = [*fix.not_compared, NOT_COMPARED]
            finding.fix = fix.grade = "review" if fix.grade == "safe" else fix.grade
    return reading


def new_names(repaired: Iterable[str], is_taken: Callable[[str], bool]) -> dict[str, str]:
    """For those that a repair converts: minutes.docx, or minutes (2).docx if there is one already."""
    names: dict[str, str] = {}
    for path in sorted(filter(is_converted, repaired)):
        stem, kind, number = posixpath.splitext(path)[0], kind_of(path), 1
        name = f"{stem}.{kind}"
        while is_taken(name) or name.casefold() in map(str.casefold, names.values()):
            number += 1
            name = f"{stem} ({number}).{kind}"
        names[path] = name
    return names
