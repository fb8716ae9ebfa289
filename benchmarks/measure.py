"""Times a whole process, and watches the memory of all that it starts."""

import ctypes
import json
import os
import statistics
import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple

import psutil

from audits.commands.inputs import CACHE_SETTING

STUDIO = [str(Path(sys.executable).with_name("a11y-studio"))]
SAMPLE_SECONDS = 0.5
PR_SET_CHILD_SUBREAPER = 36
ORPHAN_SECONDS = 5


class Measurement(NamedTuple):
    seconds: float
    peak_mebibytes: float  # proportional set size: Chromium's processes share most of their pages
    output: str
    cpu_seconds: float  # user and system, of every process that it started

    @property
    def json(self) -> Any:
        return json.loads(self.output)


def measure(command: list[str], folder: Path, watch_memory: bool = False, **options: Any) -> Measurement:
    samples, ended = [0], threading.Event()

    def watch(process: psutil.Process) -> None:
        while not ended.wait(SAMPLE_SECONDS):
            with suppress(psutil.Error):
                memories = [it.memory_full_info() for it in (process, *process.children(recursive=True))]
                samples.append(sum(getattr(memory, "pss", memory.rss) for memory in memories))

    if sys.platform == "linux":  # Chromium leaves its renderers as orphans, and only whoever reaps them gets their time
        ctypes.CDLL(None).prctl(PR_SET_CHILD_SUBREAPER, 1, 0, 0, 0)
    others, used = set(psutil.Process().children()), _used_by_children()
    with tempfile.TemporaryFile("w+") as output:
        started = time.perf_counter()
        process = psutil.Popen(command, cwd=folder, stdout=output, stderr=subprocess.DEVNULL, **options)
        if watch_memory:
            threading.Thread(target=watch, args=[process], daemon=True).start()
        process.wait()
        seconds = time.perf_counter() - started
        ended.set()
        while orphans := [it for it in psutil.Process().children() if it not in others]:
            others.update(psutil.wait_procs(orphans, ORPHAN_SECONDS)[1])
        output.seek(0)
        return Measurement(seconds, max(samples) / 2**20, output.read(), _used_by_children() - used)


def _used_by_children() -> float:
    times = os.times()
    return times.children_user + times.children_system


def median_of(runs: int, command: list[str], folder: Path, **options: Any) -> Measurement:
    return sorted(measure(command, folder, **options) for _ in range(runs))[runs // 2]


def median_cpu(runs: Iterable[Measurement]) -> float:
    return statistics.median(it.cpu_seconds for it in runs)


def with_cache(folder: Path) -> dict[str, str]:
    """The environment for a command that is to keep its cache in `folder`."""
    return os.environ | {CACHE_SETTING: str(folder)}


def verdict(name: str, figure: str, met: bool) -> bool:
    print(f"{'met   ' if met else 'MISSED'} {name}: {figure}")
    return met
