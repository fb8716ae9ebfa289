import threading
from collections.abc import Iterator
from contextlib import contextmanager

from celery.utils.nodenames import default_nodename

from studio.celery import app
from studio.jobs.child import Children


@contextmanager
def working(on_exit: threading.Event | None = None) -> Iterator[None]:
    """Runs a Celery worker on a thread. On leaving, the jobs in hand go back to the queue."""
    app.loader.import_default_modules()
    app.set_default()
    worker = app.WorkController(hostname=default_nodename(None), without_mingle=True, without_gossip=True)

    def work() -> None:
        try:
            worker.start()
        finally:
            if on_exit:
                on_exit.set()

    threading.Thread(target=work, name="worker", daemon=True).start()
    try:
        yield
    finally:
        Children.shut_down()
        # Waits for the tasks, which are now only handing their jobs back.
        if worker.pool:
            worker.pool.stop()
