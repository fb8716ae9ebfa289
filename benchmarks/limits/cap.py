import threading
import time
from contextlib import suppress

import psutil

CAP_MEBIBYTES = 1024
CAP_SECONDS = 90
SAMPLE_SECONDS = 0.1


class Cap:
    """Kills a process and all that it started once they pass the cap together, as a container's limit would.

    An rlimit would count each process alone, and would count the address space that Chromium only reserves.
    """

    def __init__(self, pid: int) -> None:
        self._process = psutil.Process(pid)
        self._ended = threading.Event()
        self._watcher = threading.Thread(target=self._watch)
        self.peak_mebibytes = 0.0
        self.has_killed = False

    def __enter__(self) -> "Cap":
        self._watcher.start()
        return self

    def __exit__(self, *_exception: object) -> None:
        self._ended.set()
        self._watcher.join()

    def _watch(self) -> None:
        deadline = time.monotonic() + CAP_SECONDS
        while True:
            with suppress(psutil.Error):
                family = [self._process, *self._process.children(recursive=True)]
                used = sum(it.memory_full_info().pss for it in family) / 2**20
                self.peak_mebibytes = max(self.peak_mebibytes, used)
                if used > CAP_MEBIBYTES or time.monotonic() > deadline:
                    self.has_killed = True
                    for process in family:
                        process.kill()
            if self._ended.wait(SAMPLE_SECONDS):
                return
