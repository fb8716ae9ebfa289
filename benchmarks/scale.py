"""1,000 and 10,000 files through a real studio, each on a new one with one worker: from the upload to the verdict.

uv run python -m benchmarks.scale [--files 1000]

Of every ten files, two are templates that share includes, three are Office files and five are PDFs.
"""

import argparse
import sys
import tempfile
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

import psutil

from benchmarks.measure import verdict
from benchmarks.scale_studio import Timing, faulty_in, office_files, processes_of, running_studio, timed_audit
from benchmarks.template_samples import write_templates
from tests.support import pdf
from tests.support.servers import Studio

TIME_TARGET, MEMORY_TARGET = 11, 1.25
SAMPLE_SECONDS = 1


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--files", type=int, default=1000, help="the smaller size; the larger is ten times this")
    few = parser.parse_args().files
    with tempfile.TemporaryDirectory() as scratch:
        small, small_peak, small_is_right = _measure(Path(scratch), few)
        large, large_peak, large_is_right = _measure(Path(scratch), few * 10)
    ratio, growth = large.seconds / small.seconds, large_peak / small_peak
    results = [
        verdict("findings", "every faulty file is reported, and no sound one", small_is_right and large_is_right),
        verdict(
            "time",
            f"{large.seconds:.0f} s for {few * 10:,} files (upload {large.upload_seconds:.0f} s) against "
            f"{small.seconds:.0f} s for {few:,}: {ratio:.1f}×. CPU: {large.cpu_seconds:.0f} s against "
            f"{small.cpu_seconds:.0f} s, {large.cpu_seconds / few * 100:.0f} ms a file",
            ratio <= TIME_TARGET,
        ),
        verdict(
            "memory", f"{large_peak:,.0f} MiB against {small_peak:,.0f} MiB: {growth:.2f}×", growth <= MEMORY_TARGET
        ),
    ]
    return 0 if all(results) else 1


def _measure(scratch: Path, count: int) -> tuple[Timing, float, bool]:
    files, faulty = _library(scratch, count)
    with running_studio(scratch / f"studio-{count}") as (studio, pipeline):
        studio.worker()
        with _watching_memory(studio) as samples:
            timing = timed_audit(studio, pipeline, "library", files)
    return timing, max(samples), faulty_in(timing.report) == faulty


def _library(scratch: Path, count: int) -> tuple[dict[str, bytes], set[str]]:
    folder = scratch / f"templates-{count}"
    faulty = write_templates(folder, count // 5)
    files = {it.relative_to(folder).as_posix(): it.read_bytes() for it in folder.rglob("*") if it.is_file()}
    office = office_files(scratch, count * 3 // 10, "library")
    for number in range(count // 2):
        path, sample = f"pdf-{number // 100}/{number}.pdf", pdf.sound()
        sample.tag("P", f"Notice {number}.")
        if number % 3 == 0:
            sample.figure()
            faulty.add(path)
        files[path] = sample.data()
    return files | office, faulty | set(office)


@contextmanager
def _watching_memory(studio: Studio) -> Iterator[list[float]]:
    """In MiB of proportional set size: the server, the worker, its engines and their browsers."""
    samples: list[float] = []
    done = threading.Event()

    def watch() -> None:
        while not done.wait(SAMPLE_SECONDS):
            with suppress(psutil.Error):
                samples.append(sum(it.memory_full_info().pss for it in processes_of(studio)) / 2**20)

    watcher = threading.Thread(target=watch)
    watcher.start()
    try:
        yield samples
    finally:
        done.set()
        watcher.join()


if __name__ == "__main__":
    sys.exit(main())
