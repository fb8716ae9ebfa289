"""Gives each stated limit an input far past it, under a memory cap. Words on the command line choose cases.

uv run python -m benchmarks.limits
"""

import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

from benchmarks.limits import documents, markup, tables, uploads
from benchmarks.limits.cap import CAP_MEBIBYTES, Cap
from benchmarks.limits.case import Case
from benchmarks.measure import STUDIO, verdict

SECONDS_TARGET = 10


def main(words: list[str]) -> int:
    def is_chosen(name: str) -> bool:
        return all(word in name for word in words)

    results = [_run(case) for case in (*markup.CASES, *documents.CASES, *tables.CASES) if is_chosen(case.name)]
    if chosen := [upload for upload in uploads.UPLOADS if is_chosen(upload.name)]:
        with uploads.studio() as (server, send):
            for upload in chosen:
                archive = upload.make()
                results.append(_judge(upload.name, upload.says, server.pid, lambda it=archive: send(it)))
    print(f"{sum(results)} of {len(results)} within {SECONDS_TARGET} s and {CAP_MEBIBYTES} MiB, with the cause named.")
    return 0 if all(results) else 1


def _run(case: Case) -> bool:
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch, "files")
        folder.mkdir()
        case.make(folder)
        with subprocess.Popen(
            [*STUDIO, *case.words],
            cwd=folder,
            env=os.environ | {"A11Y_STUDIO_HOME": f"{scratch}/home"},
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
        ) as process:
            return _judge(case.name, case.says, process.pid, lambda: process.communicate()[0])


def _judge(name: str, says: str, pid: int, answer: Callable[[], str]) -> bool:
    started = time.perf_counter()
    with Cap(pid) as cap:
        output = answer()
    seconds = time.perf_counter() - started
    names_the_cause = says in output and "Traceback" not in output
    figure = f"{seconds:.1f} s, {cap.peak_mebibytes:.0f} MiB" + ("" if names_the_cause else f"\n{output[:900]}")
    return verdict(name, figure, names_the_cause and seconds <= SECONDS_TARGET and not cap.has_killed)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
