"""What every command that needs the database does first."""

import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from typing import NoReturn

import django
from django.conf import settings
from django.core.exceptions import ImproperlyConfigured
from django.core.management import call_command
from django.db import DatabaseError, connection
from django.db.migrations.executor import MigrationExecutor
from filelock import FileLock

MIGRATION_LOCK_ID = 0xA11_5C4E3A


def fail(message: str) -> NoReturn:
    print(f"a11y-studio: {message}", file=sys.stderr)
    raise SystemExit(2)


def set_up_django() -> None:
    # Not setdefault: a shell may have the variable set for the very project that is being audited.
    os.environ["DJANGO_SETTINGS_MODULE"] = "studio.settings"
    try:
        django.setup()
    except ImproperlyConfigured as error:
        fail(str(error))
    except OSError as error:
        fail(f"cannot use the data folder: {error}. Set A11Y_STUDIO_HOME to a folder that you can write.")


def prepare() -> None:
    """Sets Django up, and creates or upgrades the schema."""
    set_up_django()
    try:
        with _migration_lock():
            executor = MigrationExecutor(connection)
            if executor.migration_plan(executor.loader.graph.leaf_nodes()):
                call_command("migrate", interactive=False, verbosity=0)
    except DatabaseError as error:
        fail(f"cannot use the database: {error}")


@contextmanager
def _migration_lock() -> Iterator[None]:
    """A server and its workers often start together."""
    with FileLock(settings.DATA_FOLDER / "migrate.lock"):
        try:
            if connection.vendor == "postgresql":
                connection.cursor().execute("SELECT pg_advisory_lock(%s)", [MIGRATION_LOCK_ID])
            yield
        finally:
            connection.close()  # which releases the advisory lock
