"""python -m benchmarks.starved [FOLDER]

Sends a run of each kind, and FOLDER as one more, to an embedded studio. Then sends them to a newly started one
whose processes together get a twentieth of a core, and compares the statuses and findings.
"""

import argparse
import sys
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

import psutil

from benchmarks.deployments import cpu_seconds, installed
from benchmarks.measure import verdict
from tests.support.known_runs import KnownRuns

SLICE_SECONDS = 0.1


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, nargs="?")
    parser.add_argument("--cores", type=float, default=0.05)
    arguments = parser.parse_args()
    with installed("embedded") as studio:
        runs = KnownRuns(studio, poll_seconds=10)  # each answer comes out of the same share
        if folder := arguments.folder:
            files = {it.relative_to(folder).as_posix(): it.read_bytes() for it in folder.rglob("*") if it.is_file()}
            runs.kinds.append((files, set()))
        server = studio.serve()
        runs.learn_verdicts()
        server.terminate()
        server.wait()
        server, began = psutil.Process(studio.serve().pid), time.monotonic()
        with _throttled(server, arguments.cores) as used:
            runs.check(runs.send_each())
        seconds, tries = time.monotonic() - began, studio.log.count("is tried again")
        if runs.wrong:
            print(studio.log, *runs.wrong, sep="\n", file=sys.stderr)
    findings = sum(len(found) for _, found in runs.verdicts.values())
    is_met = verdict(
        f"the same verdicts with {arguments.cores:g} cores",
        f"{runs.checked - len(runs.wrong)} of {runs.checked} runs, with {findings} findings; "
        f"{sum(used):.0f} s of CPU in {seconds:.0f} s, and {tries} files tried again",
        not runs.wrong,
    )
    return 0 if is_met else 1


@contextmanager
def _throttled(server: psutil.Process, cores: float) -> Iterator[list[float]]:
    """Stops the server and all below it after each slice, until it is back within its share. Yields the slices' CPU."""
    done, used = threading.Event(), list[float]()

    def throttle() -> None:
        began, before = time.monotonic(), cpu_seconds([server, *server.children(recursive=True)])
        while not done.wait(SLICE_SECONDS):
            family = [server, *server.children(recursive=True)]
            for process in family:
                with suppress(psutil.NoSuchProcess):
                    process.suspend()
            now = cpu_seconds(family)
            used.append(max(0, now - before))
            before = now
            done.wait(sum(used) / cores - (time.monotonic() - began))
            for process in family:
                with suppress(psutil.NoSuchProcess):
                    process.resume()

    thread = threading.Thread(target=throttle)
    thread.start()
    try:
        yield used
    finally:
        done.set()
        thread.join()


if __name__ == "__main__":
    sys.exit(main())
