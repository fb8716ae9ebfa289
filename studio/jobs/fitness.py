"""A worker whose engine is broken stops taking that queue's jobs, or it would use up the attempts of them all.

One crash proves nothing, since a file can cause it. So after a crash the worker tries a sound sample.
"""

import logging
import os
import socket
import threading
from collections.abc import Collection
from contextlib import suppress
from datetime import timedelta
from typing import Any

from django.conf import settings
from django.db.models.functions import Now
from django.utils.module_loading import import_string

from studio.jobs.child import ChildCrashed, ChildRefused, ShuttingDown
from studio.jobs.models import PausedQueue
from studio.jobs.queues import Queue

logger = logging.getLogger(__name__)

FAILED_TRIALS = 2  # in a row, before the worker pauses
FORGOTTEN_AFTER = timedelta(minutes=5)  # a paused worker renews its row after each trial, so this one is gone

_doubted: set[Queue] = set()
_paused: set[Queue] = set()
_trying = threading.Lock()


def doubt(queue: Queue) -> None:
    if queue in settings.QUEUE_TRIALS:
        _doubted.add(queue)


def fit_among(queues: Collection[Queue]) -> list[Queue]:
    """One slot runs the trial. The others keep off that queue meanwhile."""
    for queue in _doubted.intersection(queues) - _paused:
        _try(queue)
    return [queue for queue in queues if queue not in _doubted]


def try_paused_queues() -> None:
    for queue in set(_paused):
        _try(queue)


def forget_own_pauses() -> None:
    """A restart is how many would mend a worker, so health must not go on naming the old one."""
    PausedQueue.objects.filter(host=socket.gethostname()).delete()  # one that is still paused writes its row again


def paused_queues() -> list[str]:
    """Of every worker, in words."""
    rows = PausedQueue.objects.filter(tried_at__gt=Now() - FORGOTTEN_AFTER).order_by("host", "queue")
    return [f"The worker on {it.host} has stopped taking {it.queue} jobs. {it.problem}" for it in rows]


def _try(queue: Queue) -> None:
    if _trying.acquire(blocking=False):
        try:
            with suppress(ShuttingDown):
                _record(queue, _problem_of(queue))
        finally:
            _trying.release()


def _problem_of(queue: Queue) -> str | None:
    for _ in range(FAILED_TRIALS):
        try:
            import_string(settings.QUEUE_TRIALS[queue])()
        except (ChildCrashed, ChildRefused, OSError) as error:
            problem = str(error)
        else:
            return None
    return problem


def _record(queue: Queue, problem: str | None) -> None:
    key: dict[str, Any] = {"host": socket.gethostname(), "process": os.getpid(), "queue": queue}
    if problem:
        if queue not in _paused:
            logger.error("This worker takes no %s jobs until its engine works again. %s", queue, problem)
        _paused.add(queue)
        PausedQueue.objects.filter(tried_at__lte=Now() - FORGOTTEN_AFTER).delete()
        PausedQueue.objects.update_or_create(**key, defaults={"problem": problem, "tried_at": Now()})
        return
    if queue in _paused:
        logger.warning("This worker takes %s jobs again.", queue)
        PausedQueue.objects.filter(**key).delete()
    _paused.discard(queue)
    _doubted.discard(queue)
