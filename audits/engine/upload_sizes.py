"""How large a file of a run may be. The command line asks too, so it needs no Django."""

from audits.engine.documents.formats import kind_of
from audits.engine.limits import MAX_RESOURCE_BYTES, MEBIBYTE
from studio.files import limits


def why_too_large(path: str, size: int) -> str | None:
    if size > MAX_RESOURCE_BYTES and not kind_of(path):  # the engine would not read it
        return f"The file is larger than the limit of {MAX_RESOURCE_BYTES // MEBIBYTE} MiB for all but documents."
    return f"The file {limits.too_large(limits.MAX_FILE_BYTES)}." if size > limits.MAX_FILE_BYTES else None
