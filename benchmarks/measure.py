"""Times a whole process, and watches the memory of all that it starts."""

import json
import subprocess
import sys
import tempfile
import threading
import time
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple

import psutil

STUDIO = [str(Path(sys.executable).with_name("a11y-studio"))]
SAMPLE_SECONDS = 0.5


class Measurement(NamedTuple):
    seconds: float
    peak_mebibytes: float  # proportional set size: Chromium's processes share most of their pages
    output: str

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

    with tempfile.TemporaryFile("w+") as output:
        started = time.perf_counter()
        process = psutil.Popen(command, cwd=folder, stdout=output, stderr=subprocess.DEVNULL, **options)
        if watch_memory:
            threading.Thread(target=watch, args=[process], daemon=True).start()
        process.wait()
        seconds = time.perf_counter() - started
        ended.set()
        output.seek(0)
        return Measurement(seconds, max(samples) / 2**20, output.read())


def median_of(runs: int, command: list[str], folder: Path, **options: Any) -> Measurement:
    return sorted(measure(command, folder, **options) for _ in range(runs))[runs // 2]


def verdict(name: str, figure: str, met: bool) -> bool:
    print(f"{'met   ' if met else 'MISSED'} {name}: {figure}")
    return met
