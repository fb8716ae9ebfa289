"""Reads many documents on every core. One that is bad, crashes its reader or takes too long fails alone."""

import atexit
import os
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor, as_completed
from contextlib import suppress

import msgspec

from audits.engine.documents.model import DocumentOptions, Reading
from audits.engine.documents.scan_config import ScanConfig
from audits.engine.documents.worker import failed
from audits.engine.errors import FileError
from audits.engine.workspace import Workspace
from studio.jobs.child import ChildCrashed, Children

MAX_WORKERS = 8
FILES_PER_WORKER = 4  # below this, starting another process costs more than it saves
DEADLINE_SECONDS = 240

_workers = Children("audits.engine.documents.worker")
atexit.register(_workers.close)


def read_documents(workspace: Workspace, paths: Sequence[str], options: DocumentOptions) -> Iterator[Reading]:
    """Yields each as it ends, in any order."""
    if not paths:
        return
    count = min(MAX_WORKERS, os.cpu_count() or 1, -(-len(paths) // FILES_PER_WORKER))
    keep_warm = False
    threads = ThreadPoolExecutor(count)
    try:
        for done in as_completed(threads.submit(_read, workspace, path, options) for path in paths):
            yield done.result()
        keep_warm = count == 1  # small audits come often, as when a repair is checked
    finally:
        threads.shutdown(wait=False, cancel_futures=True)
        if not keep_warm:
            _workers.close()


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
