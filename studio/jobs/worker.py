import threading
from collections.abc import Collection, Iterator
from contextlib import ExitStack, contextmanager
from typing import Any

from celery.bootsteps import StartStopStep
from celery.utils.nodenames import default_nodename
from celery.worker import state
from django.conf import settings

from studio.celery import app
from studio.jobs.child import Children
from studio.jobs.dispatch import WAKE_TASK
from studio.jobs.fitness import forget_own_pauses
from studio.jobs.queues import ENGINE_QUEUES, Queue
from studio.jobs.side_queues import serving_side_queues
from studio.jobs.turns import take_turns

POLL_SECONDS = 0.1
STOPPING_SECONDS = 5


class _Prompt(StartStopStep):
    """Celery's event loop sleeps until its next timer, so it would see a free slot only once a second."""

    _ticks: Any = None

    def start(self, consumer: Any) -> None:
        self._ticks = consumer.timer.call_repeatedly(POLL_SECONDS, lambda: None)

    def stop(self, consumer: Any) -> None:
        if self._ticks:
            self._ticks.cancel()


@contextmanager
def working(on_exit: threading.Event | None = None, queues: Collection[Queue] = tuple(Queue)) -> Iterator[None]:
    """Runs a Celery worker on a thread. On leaving, the jobs in hand go back to the queue."""
    app.loader.import_default_modules()
    app.set_default()
    forget_own_pauses()
    with ExitStack() as stack:
        stack.enter_context(serving_side_queues(queues))
        if engine_queues := [queue for queue in queues if queue in ENGINE_QUEUES]:
            stack.enter_context(_consuming(engine_queues, on_exit))
        stack.callback(Children.shut_down)
        yield


@contextmanager
def _consuming(queues: list[Queue], on_exit: threading.Event | None) -> Iterator[None]:
    @app.task(name=WAKE_TASK, shared=False, lazy=False)
    def wake() -> None:
        """A duplicate message finds nothing due, and a lost one is sent again by the sweeper."""
        take_turns(queues)

    names = [queue.broker_name for queue in queues]
    if Queue.BROWSER in queues:
        names.append(settings.CELERY_TASK_DEFAULT_QUEUE)  # where earlier versions left messages that name a job
    if not settings.EMBEDDED_WORKER:
        app.steps["consumer"].add(_Prompt)
    worker = app.WorkController(hostname=default_nodename(None), queues=names, without_mingle=True, without_gossip=True)

    def work() -> None:
        try:
            worker.start()
        finally:
            if on_exit:
                on_exit.set()

    consumer = threading.Thread(target=work, name="worker", daemon=True)
    consumer.start()
    try:
        yield
    finally:
        if not settings.EMBEDDED_WORKER:
            state.should_stop = 0  # Celery's own warm shutdown, so that no message reaches a pool that has stopped
            consumer.join(STOPPING_SECONDS)
        # Waits for the tasks, which are now only handing their jobs back.
        if worker.pool:
            worker.pool.stop()
