"""Rows as MessagePack, which keeps what Django's fixtures lose: microseconds, and JSON's null beside SQL's."""

from collections.abc import Iterator
from typing import Any

import msgspec
from django.db import connection
from django.db.models import Field, JSONField, Model, TextField
from django.db.models.functions import Cast

from studio.schema import Tables

BATCH_BYTES = 2 * 1024 * 1024
ROWS_FETCHED = 500


class Batch(msgspec.Struct):
    table: str
    columns: list[str]
    rows: list[msgspec.Raw]


def batches_of(model: type[Model]) -> Iterator[Batch]:
    fields = _stored_fields(model)
    # JSON travels as its text, so that nothing parses and rewrites it.
    values = [Cast(it.attname, TextField()) if isinstance(it, JSONField) else it.attname for it in fields.values()]
    rows, size = [], 0
    for row in model._base_manager.order_by("pk").values_list(*values).iterator(ROWS_FETCHED):
        rows.append(msgspec.Raw(msgspec.msgpack.encode(row)))
        size += len(rows[-1])
        if size >= BATCH_BYTES:
            yield Batch(model._meta.db_table, list(fields), rows)
            rows, size = [], 0
    if rows:
        yield Batch(model._meta.db_table, list(fields), rows)


def insert(batch: Batch, tables: Tables) -> None:
    """In SQL, because the ORM would stamp today's date on each row."""
    known = _stored_fields(tables[batch.table])
    fields = [known[column] for column in batch.columns]
    quoted = connection.ops.quote_name
    statement = "INSERT INTO {} ({}) VALUES ({})".format(
        quoted(batch.table), ", ".join(map(quoted, batch.columns)), ", ".join(["%s"] * len(fields))
    )
    with connection.cursor() as cursor:
        rows = (zip(fields, msgspec.msgpack.decode(row), strict=True) for row in batch.rows)
        cursor.executemany(statement, [[_prepared(field, value, cursor.db) for field, value in row] for row in rows])


def _prepared(field: Field, value: Any, database: Any) -> Any:
    if value is None or isinstance(field, JSONField):
        return value
    return field.get_db_prep_save(field.to_python(value), database)


def _stored_fields(model: type[Model]) -> dict[str, Field]:
    return {it.column: it for it in model._meta.local_concrete_fields if it.column and not it.generated}
