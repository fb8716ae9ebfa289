"""A new studio for one benchmark, in either way to deploy."""

import tempfile
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, contextmanager, redirect_stdout, suppress
from pathlib import Path

import psutil

from benchmarks.database import throwaway_postgresql
from tests.support.faults import Deployment
from tests.support.servers import Studio, installed_studio

DEPLOYMENTS = ["embedded", "production"]


@contextmanager
def installed(name: str) -> Iterator[Studio]:
    """Its server and workers are not started yet."""
    with ExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory(ignore_cleanup_errors=True)))
        if name == "production":
            studio = Deployment(folder, stack.enter_context(throwaway_postgresql()), "template1").__enter__()
            del studio.environment["A11Y_STUDIO_CHUNK_FILES"]
        else:
            studio = installed_studio(folder)
        del studio.environment["A11Y_STUDIO_LEASE_SECONDS"]  # the tests shorten it
        studio.environment["TMPDIR"] = str(folder)  # a killed process leaves its folders behind
        try:
            yield studio
        finally:
            with redirect_stdout(None):  # it prints its whole log
                studio.__exit__()


def cpu_seconds(processes: Iterable[psutil.Process]) -> float:
    """With their children that have ended."""
    total = 0.0
    for process in processes:
        with suppress(psutil.NoSuchProcess):
            total += sum(process.cpu_times()[:4])
    return total
