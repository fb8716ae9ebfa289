"""A PostgreSQL for one benchmark, and a clock that counts its work too."""

import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

import psutil

from tests.support.servers import postgresql

Clock = Callable[[], float]


@contextmanager
def throwaway_postgresql() -> Iterator[str]:
    """The tests' own server, stopped as pytest would stop it."""
    fixture = postgresql.__wrapped__()
    try:
        yield next(fixture)
    finally:
        next(fixture, None)


def cpu_clock() -> Clock:
    from django.db import connection

    with connection.cursor() as cursor:
        cursor.execute("SELECT pg_backend_pid()")
        backend = psutil.Process(cursor.fetchone()[0])
    return lambda: time.process_time() + sum(backend.cpu_times()[:2])
