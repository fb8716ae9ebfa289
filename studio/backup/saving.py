"""Backs up a studio that may be running. It changes nothing, not even an outdated schema."""

import hashlib
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from importlib import metadata
from typing import IO

import msgspec
from django.conf import settings
from django.core.files.storage import default_storage
from django.db import connection, transaction
from django.db.models import Model
from django.utils import timezone

from studio import schema
from studio.audit_log.keys import signing_key_text
from studio.backup.archive import FILES, ROWS, BackupError, Header, Writer, writing
from studio.backup.rows import batches_of
from studio.locks import Lock, holding
from studio.secret_key import KEY_FILES

BLOBS = "files_blob"


@dataclass
class Saved:
    rows: int = 0
    files: int = 0
    faults: list[str] = field(default_factory=list)  # one lost file must not stand in the way of every backup


def save(stream: IO[bytes]) -> Saved:
    saved = Saved()
    # Files never change, and with deletion held off, all that the snapshot names stay there.
    with holding(Lock.DELETE_FILES), _snapshot():
        header = _header()
        tables = schema.tables_after(header.migrations)
        with writing(stream, header) as archive:
            for name, model in tables.items():
                for number, batch in enumerate(batches_of(model), start=1):
                    archive.add(f"{ROWS}{name}/{number}.msgpack", msgspec.msgpack.encode(batch))
                    saved.rows += len(batch.rows)
            _add_files(archive, tables[BLOBS], saved)
    return saved


def _header() -> Header:
    migrations = schema.applied_migrations()
    if not any(app == "files" for app, _ in migrations):
        raise BackupError("There is no studio here to back up. Check A11Y_STUDIO_HOME and DATABASE_URL.")
    if unknown := schema.unknown_among(migrations):
        raise BackupError(f"A later release has upgraded this database ({unknown[0]}). Back it up with that release.")
    keys = dict(zip(KEY_FILES, [settings.SECRET_KEY, signing_key_text()], strict=True))
    return Header(release=metadata.version("a11y-studio"), made_at=timezone.now(), migrations=migrations, keys=keys)


def _add_files(archive: Writer, blobs: type[Model], saved: Saved) -> None:
    for name, digest in blobs._base_manager.order_by("pk").values_list("storage_name", "sha256").iterator():
        try:
            with default_storage.open(name) as stored:
                data = stored.read()
        except FileNotFoundError:
            saved.faults.append(f"{name} is missing from the storage.")
            continue
        if hashlib.sha256(data).hexdigest() != digest:
            saved.faults.append(f"{name} has changed since it was stored.")
        archive.add(FILES + name, data)
        saved.files += 1


@contextmanager
def _snapshot() -> Iterator[None]:
    """Every query sees the same moment, and no writer waits."""
    if connection.vendor == "postgresql":
        with transaction.atomic():
            connection.cursor().execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ, READ ONLY")
            yield
    else:
        connection.cursor().execute("BEGIN DEFERRED")  # `atomic` would take the write lock
        try:
            yield
        finally:
            connection.rollback()
