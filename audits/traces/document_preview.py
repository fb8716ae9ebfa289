"""Asks a child process for a document's outline or a page's picture. Uploaded files are never parsed in this one."""

import atexit
from functools import lru_cache
from threading import BoundedSemaphore
from typing import Any

import msgspec

from audits.engine.documents.model import OutlineEntry, Printout
from audits.engine.errors import FileError
from studio.files.models import Blob
from studio.jobs.child import ChildCrashed, ChildRefused, Children

DEADLINE_SECONDS = 120  # past LibreOffice's own, which stops it cleanly
AT_ONCE = 2
OUTLINES_KEPT = 8
PRINTOUTS_KEPT = 2

_children = Children("audits.engine.documents.preview")
_turns = BoundedSemaphore(AT_ONCE)
atexit.register(_children.close)


def outline_of(source: Blob, kind: str) -> list[OutlineEntry]:
    return _outline(source, source.sha256, kind)


def page_picture(source: Blob, kind: str, page: int) -> bytes:
    return _ask({"data": source.read() if kind == "pdf" else printout_of(source, kind).pdf, "page": page})


def printout_of(source: Blob, kind: str) -> Printout:
    return _printed(source, source.sha256, kind)


@lru_cache(maxsize=PRINTOUTS_KEPT)
def _printed(source: Blob, _digest: str, kind: str) -> Printout:
    """Cached, since LibreOffice takes seconds, and each page's picture needs it."""
    return msgspec.convert(_ask({"data": source.read(), "kind": kind, "as_pdf": True}), Printout)


@lru_cache(maxsize=OUTLINES_KEPT)
def _outline(source: Blob, _digest: str, kind: str) -> list[OutlineEntry]:
    """Cached, since each finding of a document needs it. The key has the digest, because a row's id may be reused."""
    return msgspec.convert(_ask({"data": source.read(), "kind": kind}), list[OutlineEntry])


def _ask(request: dict[str, Any]) -> Any:
    try:
        with _turns:
            return _children.call(request, lambda _progress: None, DEADLINE_SECONDS)
    except (ChildRefused, ChildCrashed) as error:
        raise FileError(str(error)) from error
