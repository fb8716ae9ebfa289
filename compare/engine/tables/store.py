"""One DuckDB database in a scratch folder. No user's text is ever part of a statement: columns are c0, c1, …"""

import csv
import itertools
from collections.abc import Iterable, Iterator, Sequence
from contextlib import ExitStack
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, BinaryIO

import duckdb

from compare.engine.errors import CompareError

MEMORY_LIMIT = "1600MiB"  # past it, DuckDB spills into the scratch folder
BATCH_ROWS = 4096
MAX_ROW_BYTES = 2 * 1024 * 1024
READ_BUFFER_BYTES = 4 * MAX_ROW_BYTES


class Store:
    def __init__(self) -> None:
        self._scratch = TemporaryDirectory(prefix="a11y-studio-")
        self._held = ExitStack()
        self._numbers = itertools.count()
        self._relations: list[tuple[str, str]] = []
        self._connection = duckdb.connect(
            config={
                "autoinstall_known_extensions": False,
                "autoload_known_extensions": False,
                "python_enable_replacements": False,
                "memory_limit": MEMORY_LIMIT,
                "temp_directory": str(Path(self._scratch.name, "spill")),
            }
        )
        self._connection.execute("SET enable_progress_bar = false")

    def close(self) -> None:
        self._connection.close()
        self._held.close()
        self._scratch.cleanup()

    def hold(self, path: Path) -> BinaryIO:
        """Keeps a file open, so that it can be read again even after it has been deleted."""
        return self._held.enter_context(path.open("rb"))

    def all(self, query: str, *parameters: str) -> list[tuple[Any, ...]]:
        return self._connection.execute(query, parameters).fetchall()

    def one(self, query: str, *parameters: str) -> tuple[Any, ...]:
        return self.all(query, *parameters)[0]

    def stream(self, query: str) -> Iterator[tuple[Any, ...]]:
        with self._connection.cursor() as cursor:
            cursor.execute(query)
            while batch := cursor.fetchmany(BATCH_ROWS):
                yield from batch

    def table(self, query: str, *parameters: str) -> str:
        return self._create("TABLE", query, parameters)

    def view(self, query: str) -> str:
        return self._create("VIEW", query, ())

    def mark(self) -> int:
        return len(self._relations)

    def drop_since(self, mark: int) -> None:
        while len(self._relations) > mark:
            kind, name = self._relations.pop()
            self._connection.execute(f"DROP {kind} {name}")

    def table_of(self, rows: Iterable[Sequence[object]], numbered: bool = False, width: int = 1) -> tuple[str, int]:
        """A table of text, and its width: the longest row's, or at least `width`. An empty cell becomes NULL.

        If `numbered`, each row starts with its number, which becomes the column n.
        """
        file = self.new_path()
        try:
            with file.open("w", encoding="utf-8", errors="replace", newline="") as stream:
                write = csv.writer(stream, quoting=csv.QUOTE_ALL).writerow
                for row in rows:
                    width = max(width, len(row) - numbered)
                    write(row)
            dialect = "delim=',', new_line='\\r\\n', null_padding=true, parallel=false"
            return self._read(file, width, dialect, numbered), width
        except duckdb.InvalidInputException as error:
            raise CompareError(f"A row is longer than the limit of {MAX_ROW_BYTES // 2**20} MiB.") from error
        finally:
            file.unlink(missing_ok=True)

    def table_from_file(self, path: Path, width: int, delimiter: str, skip: int, numbered: bool = False) -> str | None:
        """None unless the file is UTF-8 and every row has `width` cells."""
        link = self.new_path()  # DuckDB would take * and [ in the file's own name for a pattern
        try:
            link.symlink_to(path.resolve())
            return self._read(link, width, f"delim=chr({ord(delimiter)}), skip={skip}, strict_mode=true", numbered)
        except (duckdb.InvalidInputException, duckdb.ConversionException, OSError):
            return None
        finally:
            link.unlink(missing_ok=True)

    def _read(self, file: Path, width: int, dialect: str, numbered: bool = False) -> str:
        # Sniffing is off: it turns 00123 into 123, and drops the rows before a ragged one.
        columns = "n: 'BIGINT', " * numbered + ", ".join(f"c{position}: 'VARCHAR'" for position in range(width))
        literal = str(file).replace("'", "''")
        return self.table(
            f"""FROM read_csv('{literal}', columns={{{columns}}}, auto_detect=false, header=false, quote='"',
                escape='"', hive_partitioning=false, max_line_size={MAX_ROW_BYTES}, buffer_size={READ_BUFFER_BYTES},
                {dialect})"""
        )

    def _create(self, kind: str, query: str, parameters: Sequence[str]) -> str:
        name = f"r{next(self._numbers)}"
        self._connection.execute(f"CREATE {kind} {name} AS {query}", parameters)
        self._relations.append((kind, name))
        return name

    def new_path(self) -> Path:
        return Path(self._scratch.name, f"{next(self._numbers)}.csv")
