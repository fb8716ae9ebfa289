"""The queues whose jobs mostly wait for another service. Threads of their own keep them clear of audits."""

import logging
import threading
import time
from collections.abc import Collection, Iterator
from contextlib import contextmanager, suppress
from queue import Full
from queue import Queue as Bell

from django.db import connection

from studio.jobs.queues import ENGINE_QUEUES, Queue
from studio.jobs.turns import take_turns

logger = logging.getLogger(__name__)

THREADS = {Queue.LIGHT: 4, Queue.MODEL: 2}
STOPPING_SECONDS = 5

_bells: dict[Queue, Bell[None]] = {queue: Bell(maxsize=threads) for queue, threads in THREADS.items()}


def ring(queue: Queue) -> None:
    """Wakes one of this process's threads. Other processes see the job at their next sweep."""
    with suppress(Full):
        _bells[queue].put_nowait(None)


@contextmanager
def serving_side_queues(queues: Collection[Queue]) -> Iterator[None]:
    done = threading.Event()
    served = [queue for queue in queues if queue not in ENGINE_QUEUES for _ in range(THREADS[queue])]
    threads = [threading.Thread(target=_serve, args=[queue, done], name=queue, daemon=True) for queue in served]
    for thread in threads:
        thread.start()
    try:
        yield
    finally:
        done.set()
        for queue in served:
            ring(queue)
        deadline = time.monotonic() + STOPPING_SECONDS
        for thread in threads:
            thread.join(max(0, deadline - time.monotonic()))  # a job that takes longer is left to the sweeper


def _serve(queue: Queue, done: threading.Event) -> None:
    while not done.is_set():
        _bells[queue].get()
        try:
            take_turns([queue])
        except Exception:
            logger.exception("The %s queue failed, and will be tried again.", queue)
        finally:
            connection.close()
