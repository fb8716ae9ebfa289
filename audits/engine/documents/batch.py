"""Reads many documents. A bad one fails alone."""

import posixpath
from collections.abc import Iterator, Sequence

from audits.engine.documents.formats import format_of, kind_of
from audits.engine.documents.model import DocumentOptions, Reading
from audits.engine.errors import FileError
from audits.engine.findings import FileResult, FileStatus
from audits.engine.workspace import Workspace


def read_documents(workspace: Workspace, paths: Sequence[str], options: DocumentOptions) -> Iterator[Reading]:
    """Yields each as it ends, in any order."""
    for path in paths:
        kind = kind_of(path) or ""
        try:
            yield format_of(kind).examine(workspace.file(path), path, options)
        except FileError as error:
            module = posixpath.splitext(path)[0]
            failed = FileResult(path=path, module_id=module, ui_type=kind, status=FileStatus.FAILED, error=str(error))
            yield Reading(result=failed)
