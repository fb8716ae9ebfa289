"""Reads and repairs many documents on every core. One that is bad, crashes its worker or takes too long fails alone."""

import atexit
import os
from collections.abc import Callable, Iterator, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor, as_completed
from contextlib import contextmanager, suppress
from functools import partial
from typing import TypeVar

import msgspec

from audits.engine.documents.formats import kind_of
from audits.engine.documents.model import DocumentFix, DocumentOptions, Reading, Repaired
from audits.engine.documents.scan_config import ScanConfig
from audits.engine.documents.worker import failed
from audits.engine.errors import FileError
from audits.engine.workspace import Workspace
from studio.jobs.child import ChildCrashed, Children

MAX_WORKERS = 8
FILES_PER_WORKER = 4  # below this, starting another process costs more than it saves
DEADLINE_SECONDS = 240
REPAIR_DEADLINE_SECONDS = 1800  # above the tagger's own limits, which give a better message

Result = TypeVar("Result")

_workers = Children("audits.engine.documents.worker")
_keepers: list[None] = []  # one for each `workers_kept` that is open
atexit.register(_workers.close)


@contextmanager
def workers_kept() -> Iterator[None]:
    """For batches that follow each other, so that each worker starts only once."""
    _keepers.append(None)
    try:
        yield
    finally:
        _keepers.pop()
        if not _keepers and _workers.count > 1:  # one stays, since small audits come often
            _workers.close()


def read_documents(workspace: Workspace, paths: Sequence[str], options: DocumentOptions) -> Iterator[Reading]:
    """Yields each as it ends, in any order."""
    return _on_every_core([partial(_read, workspace, path, options) for path in paths])


def repair_documents(contents: Mapping[str, bytes], fixes: Mapping[str, list[DocumentFix]]) -> Iterator[Repaired]:
    """Those that `fixes` names, in any order. The largest start first, so that the workers end together."""
    paths = sorted(fixes, key=lambda it: -len(contents[it]))
    return _on_every_core([partial(_repair, path, contents[path], fixes[path]) for path in paths])


def _on_every_core(jobs: Sequence[Callable[[], Result]]) -> Iterator[Result]:
    if not jobs:
        return
    count = min(MAX_WORKERS, os.cpu_count() or 1, -(-len(jobs) // FILES_PER_WORKER))
    threads = ThreadPoolExecutor(count)
    with workers_kept():
        try:
            for done in as_completed(map(threads.submit, jobs)):
                yield done.result()
        except BaseException:
            threads.shutdown(wait=False, cancel_futures=True)
            _workers.close()
            raise
        threads.shutdown()


def _repair(path: str, data: bytes, fixes: list[DocumentFix]) -> Repaired:
    request = {"data": data, "kind": kind_of(path), "fixes": fixes}
    try:
        output, cause = _workers.call(request, lambda _progress: None, REPAIR_DEADLINE_SECONDS)
    except ChildCrashed as error:
        output, cause = b"", f"{error} The file may be damaged or too large: save a new copy, or split it."
    return Repaired(path, output, cause)


def _read(workspace: Workspace, path: str, options: DocumentOptions) -> Reading:
    try:
        config = ScanConfig(workspace, path)
        if not config.settings.enabled:
            return config.turned_off(path)
        file = workspace.file(path)
        workspace.files_read.add(path)
        config.check_size(file.stat().st_size)
        request = {"file": os.fsencode(file), "path": path, "options": options}
        reading = msgspec.convert(_ask_a_worker(request), Reading)
    except FileError as error:
        return failed(path, str(error))
    except UnicodeEncodeError:
        return failed(path, "The file's name is not valid Unicode. Rename it.")
    except ChildCrashed as error:
        return failed(path, f"{error} The file may be damaged or too large: save a new copy, or split it.")
    config.apply(reading)
    return reading


def _ask_a_worker(request: dict[str, object]) -> object:
    """A crash or a time-out may be the machine's doing, so it gets a second try."""
    with suppress(ChildCrashed):
        return _workers.call(request, lambda _progress: None, DEADLINE_SECONDS)
    return _workers.call(request, lambda _progress: None, DEADLINE_SECONDS)
