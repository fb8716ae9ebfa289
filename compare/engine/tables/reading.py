"""A file's tables, read and profiled."""

from collections.abc import Iterable
from pathlib import Path

from compare.engine.grid import Grid
from compare.engine.manifest import Entry
from compare.engine.options import Options
from compare.engine.tables.profile import profile
from compare.engine.tables.readers.delimited import read_delimited
from compare.engine.tables.readers.loading import load_grid
from compare.engine.tables.store import Store
from compare.engine.tables.table import Table


def read_tables(
    store: Store, path: Path, entry: Entry, codec: str, options: Options, base: Table | None
) -> list[Table]:
    if entry.engine in ("csv", "tsv"):
        return _profiled([read_delimited(store, path, entry.id, Path(entry.name).name, codec, base)], options)
    from compare.engine.tables.readers.workbook import read_workbook  # its libraries are slow to import

    return _profiled(read_workbook(store, path, entry.id, entry.engine or ""), options)


def tables_from_grids(store: Store, grids: Iterable[Grid], options: Options) -> list[Table]:
    return _profiled([table for grid in grids if (table := load_grid(store, grid))], options)


def _profiled(tables: list[Table], options: Options) -> list[Table]:
    for table in tables:
        profile(table, options)
    return tables
