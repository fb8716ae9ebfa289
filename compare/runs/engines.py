"""Calling the engine in its child process, with the files laid out for it."""

import shutil
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import msgspec
from django.core.files.storage import default_storage

from compare.engine.manifest import NOT_FOUND
from compare.models import FileVersion
from compare.runs.messages import Progress, Request
from studio.jobs.child import ChildRefused, Children

SILENCE_LIMIT_SECONDS = 5 * 60

children = Children("compare.runs.engine_child")


def scratch_folder() -> str:
    folder = Path(_scratch().name)
    folder.mkdir(mode=0o700, exist_ok=True)  # the system may clear old temporary folders
    return str(folder)


@contextmanager
def laid_out(*versions: FileVersion) -> Iterator[list[str]]:
    with TemporaryDirectory(dir=scratch_folder()) as folder:
        paths = [Path(folder, version.reference) for version in versions]
        for version, path in zip(versions, paths, strict=True):
            try:
                with default_storage.open(version.blob.storage_name) as stored, path.open("wb") as copy:
                    shutil.copyfileobj(stored, copy)
            except FileNotFoundError as error:
                raise ChildRefused(NOT_FOUND) from error
        yield [str(path) for path in paths]


def call(request: Request, minutes: int, on_stage: Callable[[str], None] = lambda _: None) -> Any:
    """`on_stage` is called about once a second, and stops the engine by raising."""
    deadline = time.monotonic() + minutes * 60
    reports: list[Progress] = []

    def on_progress(message: Any) -> None:
        reports[:] = [progress := msgspec.convert(message, Progress)]
        if time.monotonic() > deadline:
            raise ChildRefused(f"The work took longer than the limit of {minutes} minutes.")
        on_stage(progress.stage)

    try:
        return children.call(request, on_progress, SILENCE_LIMIT_SECONDS)
    except BaseException:  # the child has been stopped, and could not tidy up
        for last in reports:
            shutil.rmtree(last.scratch, ignore_errors=True)
        raise


@cache
def _scratch() -> TemporaryDirectory[str]:
    """Removed when the studio ends, with all that its children left there."""
    return TemporaryDirectory(prefix="a11y-studio-", ignore_cleanup_errors=True)
