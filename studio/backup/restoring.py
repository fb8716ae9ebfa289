"""Fills an empty studio from a checked archive. The rows arrive in one transaction, so a failure leaves it empty."""

import io
from typing import IO, NamedTuple

import msgspec
from django.conf import settings
from django.core.files.base import ContentFile
from django.core.files.storage import default_storage
from django.core.management.color import no_style
from django.db import DataError, connection, transaction
from django.utils import timezone

from studio import schema
from studio.backup.archive import FILES, ROWS, BackupError, Header, members
from studio.backup.rows import Batch, insert
from studio.backup.saving import BLOBS
from studio.locks import Lock, holding
from studio.secret_key import KEY_FILES, read_key, write_key

# All that people make belongs to one of these. A studio that has only been started has neither.
OWNERS = {"projects_user", "projects_tenant"}


class Restored(NamedTuple):
    rows: int
    files: int
    files_missing: int


def restore(stream: IO[bytes], header: Header) -> Restored:
    if unknown := schema.unknown_among(header.migrations):
        raise BackupError(f"A later release made this backup ({header.release}, with {unknown[0]}). Upgrade first.")
    with holding(Lock.MIGRATE):
        _require_empty()
        schema.rebuild_as(header.migrations)
        with transaction.atomic():
            restored = _load(stream, schema.tables_after(header.migrations))
            _install_keys(header.keys)
        schema.upgrade()
    return restored


def _require_empty() -> None:
    if unknown := schema.unknown_among(schema.applied_migrations()):
        raise BackupError(f"This database belongs to another program or a later release ({unknown[0]}).")
    if any(map(_has_rows, OWNERS.intersection(connection.introspection.table_names()))):
        raise BackupError(
            "This studio has data, and a restore overwrites none. "
            "Point A11Y_STUDIO_HOME at a new folder, or DATABASE_URL at a new database."
        )


def _has_rows(table: str) -> bool:
    with connection.cursor() as cursor:
        cursor.execute(f"SELECT 1 FROM {table} LIMIT 1")
        return cursor.fetchone() is not None


def _load(stream: IO[bytes], tables: schema.Tables) -> Restored:
    # Migrations make rows too, such as content types, and the backup has its own.
    _execute(connection.ops.sql_flush(no_style(), list(tables), allow_cascade=True))
    rows = files = 0
    for name, data in members(stream):
        if name.startswith(ROWS):
            batch = msgspec.msgpack.decode(data, type=Batch)
            try:
                insert(batch, tables)
            except DataError as error:  # SQLite takes longer text than a column allows, and NUL characters
                raise BackupError(f"This database refuses a value in the table {batch.table}: {error}") from error
            rows += len(batch.rows)
        elif name.startswith(FILES):
            _store(name.removeprefix(FILES), data)
            files += 1
    connection.check_constraints()
    _execute(connection.ops.sequence_reset_sql(no_style(), list(tables.values())))
    return Restored(rows, files, tables[BLOBS]._base_manager.count() - files)


def _execute(statements: list[str]) -> None:
    with connection.cursor() as cursor:
        for statement in statements:
            cursor.execute(statement)


def _store(name: str, data: bytes) -> None:
    """The file may be there: from an earlier try, or because only the database is moving."""
    if default_storage.exists(name):
        with default_storage.open(name) as stored:
            found = stored.read()
        if found == data:
            return
        default_storage.save(f"{name}.replaced", ContentFile(found))
        default_storage.delete(name)
    with io.BytesIO(data) as content:
        default_storage.save(name, content)


def _install_keys(keys: dict[str, str]) -> None:
    for variable, name in KEY_FILES.items():
        path = settings.DATA_FOLDER / name
        if (found := read_key(path)) != keys[variable]:
            if found:  # another database may depend on it
                write_key(path.with_name(f"{name}.replaced-{timezone.now():%Y%m%d-%H%M%S}"), found)
            write_key(path, keys[variable])
