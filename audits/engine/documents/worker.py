"""The program that reads and repairs a batch's documents in turn. Run apart, it can crash or be stopped alone."""

import gc
import logging
import os
import posixpath
from pathlib import Path
from typing import Any

import msgspec

from audits.engine.documents.conversion import (
    CONVERTED_ENDINGS,
    as_converted,
    as_current_format,
    examine_converted,
    is_converted,
    needs_converting,
)
from audits.engine.documents.formats import format_of, kind_of
from audits.engine.documents.model import DocumentFix, DocumentOptions, Reading
from audits.engine.errors import FileError
from audits.engine.findings import FileResult, FileStatus
from audits.engine.workspace import digest
from studio.jobs.child import Notify, answer_requests

LEGACY_ENDINGS = (*CONVERTED_ENDINGS, ".dot", ".pps")
# Reading makes millions of objects and few cycles, so the default of 700 sets off collections that find nothing.
ALLOCATIONS_BETWEEN_COLLECTIONS = 100_000

logger = logging.getLogger(__name__)


def failed(path: str, cause: str) -> Reading:
    module, kind = posixpath.splitext(path)[0], kind_of(path) or ""
    return Reading(result=FileResult(path=path, module_id=module, ui_type=kind, status=FileStatus.FAILED, error=cause))


def read_document(file: Path, path: str, options: DocumentOptions) -> Reading:
    kind, content = kind_of(path) or "", ""
    try:
        content = digest(file.read_bytes())
        reading = _examine(file, path, kind, options)
    except FileError as error:
        reading = failed(path, str(error))
    except OSError as error:
        reading = failed(path, f"The file cannot be read: {error.strerror or error}.")
    except RecursionError:
        reading = failed(path, "The file is nested too deeply to be read.")
    except Exception as error:
        logger.exception("Auditing %s failed", path)
        reading = failed(path, f"A fault in the studio stopped this file's audit: {error!r}")
    reading.result.digest = content
    return reading


def _examine(file: Path, path: str, kind: str, options: DocumentOptions) -> Reading:
    if is_converted(path) and needs_converting(data := file.read_bytes(), kind):
        return examine_converted(data, path, kind, options)
    is_converted_draft = is_converted(path) and file.suffix == f".{kind}"
    if not is_converted_draft:
        _refuse_misnamed(file, path, kind)
    reading = format_of(kind).examine(file, path, options)
    return as_converted(reading) if is_converted_draft else reading


def _refuse_misnamed(file: Path, path: str, kind: str) -> None:
    """An Office package under the name of a PDF or of a legacy file. Each reader names the other mix-ups."""
    if kind != "pdf" and not path.lower().endswith(LEGACY_ENDINGS):
        return
    with file.open("rb") as stream:
        if stream.read(2) != b"PK":
            return
    from studio.formats.ooxml import Package, PackageError

    try:
        Package(file, kind).close()
    except PackageError as error:
        raise FileError(str(error)) from error
    raise FileError(f"The file is a .{kind} file under an older ending. Rename it to end in .{kind}.")


def repair_document(data: bytes, kind: str, fixes: list[DocumentFix]) -> tuple[bytes, str]:
    """The new file, or why there is none."""
    try:
        return format_of(kind).repair(as_current_format(data, kind), fixes), ""
    except FileError as error:
        return b"", str(error)
    except Exception as error:
        logger.exception("Repairing a .%s file failed", kind)
        return b"", f"A fault in the studio stopped the repair: {error!r}"


def _answer(request: dict[str, Any], _notify: Notify) -> object:
    if "fixes" in request:
        return repair_document(request["data"], request["kind"], msgspec.convert(request["fixes"], list[DocumentFix]))
    options = msgspec.convert(request["options"], DocumentOptions)
    return read_document(Path(os.fsdecode(request["file"])), request["path"], options)


if __name__ == "__main__":
    gc.set_threshold(ALLOCATIONS_BETWEEN_COLLECTIONS)
    answer_requests(_answer)
