"""One warm browser on one thread, for the commands that keep running."""

import asyncio
import threading
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

from audits.engine.auditor import Auditor
from audits.engine.errors import AuditError
from audits.engine.options import Progress

Result = TypeVar("Result")


class WarmEngine:
    def __init__(self) -> None:
        self.auditor = Auditor()
        self._thread = ThreadPoolExecutor(1)
        self._abandoned = threading.Event()  # of the work that the thread is on

    def close(self) -> None:
        self._thread.submit(self.auditor.__exit__).result()
        self._thread.shutdown()

    async def do(self, work: Callable[[], Result]) -> Result:
        """If the call is cancelled, its audit ends at the next file, so that later calls do not wait for it."""
        abandoned = threading.Event()

        def begin() -> Result:
            self._abandoned = abandoned
            return work()

        try:
            return await asyncio.wrap_future(self._thread.submit(begin))
        finally:
            abandoned.set()

    def stop_if_abandoned(self, _progress: Progress) -> None:
        if self._abandoned.is_set():
            raise AuditError("The call was cancelled.")
