"""Whether a server or a worker is running on this database. Each one's sweeper keeps a connection open."""

import sqlite3
from contextlib import closing

from django.db import connection


def is_in_use() -> bool:
    return _has_other_sessions() if connection.vendor == "postgresql" else _is_open_elsewhere()


def _has_other_sessions() -> bool:
    with connection.cursor() as cursor:
        cursor.execute(
            "SELECT 1 FROM pg_stat_activity WHERE datname = current_database() AND pid <> pg_backend_pid() "
            "AND application_name = current_setting('application_name')"
        )
        return cursor.fetchone() is not None


def _is_open_elsewhere() -> bool:
    """With a write-ahead log, even an idle connection holds a shared lock on the file."""
    connection.close()
    with closing(sqlite3.connect(connection.settings_dict["NAME"], timeout=0)) as probe:
        try:
            probe.executescript("PRAGMA locking_mode=EXCLUSIVE; BEGIN EXCLUSIVE; ROLLBACK")
        except sqlite3.Error as error:  # any other fault comes up again, and is told, when the restore connects
            return error.sqlite_errorcode == sqlite3.SQLITE_BUSY
    return False
