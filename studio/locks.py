"""Locks that hold across all of a studio's processes, with no shared disk where the database is PostgreSQL."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from enum import IntEnum

from django.conf import settings
from django.db import Error, connection
from filelock import FileLock, Timeout


class Lock(IntEnum):
    MIGRATE = 0xA11_5C4E3A
    DELETE_FILES = 0xA11_5C4E3B


@contextmanager
def holding(lock: Lock, wait: bool = True) -> Iterator[bool]:
    """Gives False if someone else has the lock and `wait` is off. A process that dies lets go."""
    with (_advisory_lock if connection.vendor == "postgresql" else _file_lock)(lock, wait) as is_held:
        yield is_held


@contextmanager
def _advisory_lock(lock: Lock, wait: bool) -> Iterator[bool]:
    with connection.cursor() as cursor:
        cursor.execute(f"SELECT {'pg_advisory_lock' if wait else 'pg_try_advisory_lock'}(%s)", [lock.value])
        is_held = wait or cursor.fetchone()[0]
    try:
        yield is_held
    finally:
        if is_held:
            with suppress(Error), connection.cursor() as cursor:  # a lost connection has let go already
                cursor.execute("SELECT pg_advisory_unlock(%s)", [lock.value])


@contextmanager
def _file_lock(lock: Lock, wait: bool) -> Iterator[bool]:
    file = FileLock(settings.DATA_FOLDER / f"{lock.name.lower()}.lock")
    with suppress(Timeout):
        file.acquire(blocking=wait)
    try:
        yield file.is_locked
    finally:
        file.release()
