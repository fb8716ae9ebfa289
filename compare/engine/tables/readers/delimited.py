"""CSV and TSV."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import partial
from itertools import islice
from pathlib import Path

from compare.engine.decoding import NOT_TEXT
from compare.engine.errors import CompareError
from compare.engine.tables.readers import layout
from compare.engine.tables.readers.common_lines import Lines, split_lines
from compare.engine.tables.readers.loading import load_sheet, named_columns, numbered
from compare.engine.tables.store import MAX_ROW_BYTES, Store
from compare.engine.tables.table import Delta, Table, TextFile
from compare.engine.tables.values.numbers import read_number

DELIMITERS = "\t;|,"  # on a tie the earlier wins, since text and numbers hold commas of their own
SEPARATOR_LINE = re.compile(r'"?sep=(.)"?[,;\t]*(?=[\r\n])', re.IGNORECASE)
EMPTY = "The file is empty."
HEAD_BYTES = 256 * 1024
DIRECT_FROM_BYTES = 2 * 1024 * 1024
CHUNK_BYTES = 1024 * 1024

csv.field_size_limit(MAX_ROW_BYTES // 2)


def read_delimited(store: Store, path: Path, file_id: str, name: str, codec: str, base: Table | None = None) -> Table:
    """`base` is the table that this one will be compared with, and may have most lines in common with."""
    if codec == "utf-8" and path.stat().st_size >= DIRECT_FROM_BYTES:
        mark = store.mark()
        if table := _read_directly(store, path, file_id, name, base):
            return table
        store.drop_since(mark)
    with path.open(encoding=codec, newline="") as stream:
        if "\0" in (head := stream.read(HEAD_BYTES)):
            raise CompareError(NOT_TEXT)
        delimiter = _delimiter(head.removeprefix("\ufeff"))
        stream.seek(0)
        table = load_sheet(store, file_id, name, _rows(stream, delimiter))
    if not table:
        raise CompareError(EMPTY)
    table.semicolons = delimiter == ";"
    return table


def _rows(stream: io.TextIOBase, delimiter: str) -> Iterator[list[str]]:
    first = stream.readline().removeprefix("\ufeff")

    def lines() -> Iterator[str]:
        yield "\n" if SEPARATOR_LINE.match(first) else first
        yield from stream

    reader = csv.reader(lines(), delimiter=delimiter, skipinitialspace=True, strict=True)
    line = 1
    try:
        for row in reader:
            yield row
            line = reader.line_num + 1
    except csv.Error as error:
        if "limit" in str(error):
            raise CompareError(
                f"A cell on line {line:,} is longer than the limit of {csv.field_size_limit():,} characters, "
                "or its quote is never closed."
            ) from error
        raise CompareError(
            f"A quoted cell on line {line:,} does not end where its closing quote should be. "
            "Close the quote, and write a quote inside a cell as two."
        ) from error


def _delimiter(head: str) -> str:
    if declared := SEPARATOR_LINE.match(head):
        return declared[1]
    lines = [line.strip() for line in head.splitlines()[: layout.HEAD_ROWS] if line.strip(f" {DELIMITERS}")]
    if not lines:
        return ","
    scores = {delimiter: _regularity(head, delimiter) for delimiter in DELIMITERS}
    best = max(DELIMITERS, key=scores.__getitem__)
    one_column_of_numbers = lines[1:] and "," not in lines[0] and all(read_number(it, True) for it in lines[1:])
    return best if scores[best] and not one_column_of_numbers else "\x1f"


def _regularity(head: str, delimiter: str) -> float:
    """How well a delimiter splits the first rows into equally many cells; 0 if they are better left whole."""
    widths, quotes = [], 0
    with suppress(csv.Error):
        rows = csv.reader(io.StringIO(head, newline=""), delimiter=delimiter, skipinitialspace=True)
        for row in islice(rows, layout.HEAD_ROWS):
            if any(row):
                widths.append(len(row))
                quotes += "".join(row).count('"')
    split = Counter(width for width in widths if width > 1)
    if not split or (widths[0] == 1 and (split.total() < 2 or split.total() < len(widths) / 4)):
        return 0
    # The wrong delimiter leaves quotes inside cells, which tells apart two that split equally well.
    return (split.total() + max(split.values())) / len(widths) + 0.001 / (1 + quotes)


def _read_directly(store: Store, path: Path, file_id: str, name: str, base: Table | None) -> Table | None:
    """Lets DuckDB parse a large file, many times faster. None unless that gives just what `load_sheet` would."""
    with path.open("rb") as stream:
        text = stream.read(HEAD_BYTES).rpartition(b"\n")[0].decode("utf-8-sig")
    delimiter = _delimiter(text)
    head = []
    with suppress(CompareError):  # the head may end inside a quoted cell
        for row in islice(numbered(_rows(io.StringIO(text, newline=""), delimiter)), layout.HEAD_ROWS):
            head.append(row)
    if not head or any(layout.is_subtotal(cells) or layout.is_units(cells) for _, cells in head):
        return None
    start, has_header = layout.find_header(head)
    header_row, header = head[start]
    has_empty_column = not all(header[1:]) or not any(cells[0] for _, cells in head[start:])
    if not has_header or has_empty_column or f'{delimiter} "' in text:
        return None
    columns = named_columns(header, range(len(header)))
    table = Table(store, "", file_id, name, columns, 0, header_row, head[:start], semicolons=delimiter == ";")
    table.first_row = header_row + 1
    is_stored = (base and _store_as_delta(table, path, delimiter, base)) or _store_whole(
        table, path, delimiter, not base
    )
    return table if is_stored and not _has_odd_rows(table) else None


def _store_whole(table: Table, path: Path, delimiter: str, may_be_base: bool) -> bool:
    store = table.store
    with ThreadPoolExecutor(1) as pool:
        lines = pool.submit(_count_lines, path)
        rows = store.table_from_file(path, len(table.columns), delimiter, skip=table.first_row - 1)
    if not rows:
        return False
    table.relation = store.view(f"SELECT rowid + {table.first_row} AS n, * FROM {rows}")
    [table.row_count] = store.one(f"SELECT count(*) FROM {rows}")
    table.last_row = table.first_row + table.row_count - 1
    table.file = TextFile(store.hold(path), delimiter, rows) if may_be_base else None
    return lines.result() == table.last_row


def _store_as_delta(table: Table, path: Path, delimiter: str, base: Table) -> bool:
    store, width = table.store, len(table.columns)
    if not base.file or (base.file.delimiter, len(base.columns)) != (delimiter, width):
        return False
    if [it.header for it in base.columns] != [it.header for it in table.columns]:
        return False
    paths = store.new_path(), store.new_path()
    with path.open("rb") as stream, paths[0].open("wb") as gone, paths[1].open("wb") as come:
        files = Lines(base.file.stream, base.first_row - 1), Lines(stream, table.first_row - 1)
        split = split_lines(*files, gone, come, delimiter.encode())
    removed, added = (split and store.table_from_file(it, width, delimiter, skip=0, numbered=True) for it in paths)
    for it in paths:
        it.unlink()
    if not split or not split.runs or not removed or not added:
        return False
    if store.one(f"SELECT (SELECT count(*) FROM {removed}), (SELECT count(*) FROM {added})") != (
        split.removed,
        split.added,
    ):
        return False  # a cell runs over several lines
    runs = store.table(f"SELECT c0::INT AS old, c1::INT AS new, c2::INT AS size FROM {store.table_of(split.runs)[0]}")
    steps = f"SELECT *, unnest(range(size)) AS step FROM {runs}"
    kept = f"SELECT old - {base.first_row} + step AS id, new + step AS n FROM ({steps})"
    table.relation = store.view(
        f"SELECT n, r.* FROM {base.file.rows} r JOIN ({kept}) k ON r.rowid = k.id UNION ALL FROM {added}"
    )
    table.row_count = base.row_count - split.removed + split.added
    table.last_row, table.delta = table.first_row + table.row_count - 1, Delta(base, removed, added)
    return True


def _count_lines(path: Path) -> int:
    """Up to the last that is not blank.

    DuckDB skips blank lines, after which its rows' numbers would be wrong.
    """
    breaks, last = 0, b""
    with path.open("rb") as stream:
        for chunk in iter(partial(stream.read, CHUNK_BYTES), b""):
            breaks, last = breaks + chunk.count(b"\n"), chunk
    return breaks - last[len(last.rstrip(b"\r\n")) :].count(b"\n") + 1


def _has_odd_rows(table: Table) -> bool:
    """Whether any row is blank, a total, a note or the header again."""
    header = [column.header for column in table.columns]
    suspects = [
        "c0 IS NULL",
        "c0 < '!'",
        f"c0 = decode(unhex('{header[0].encode().hex()}'))",
        " OR ".join(f"contains(c0, '{part}')" for part in layout.PARTS_OF_TOTAL_WORDS),
    ]
    unseen = table.delta.added if table.delta else table.relation
    for _, *row in table.store.stream(" UNION ALL ".join(f"FROM {unseen} WHERE {it}" for it in suspects)):
        [(_, cells)] = list(numbered([[cell or "" for cell in row]])) or [(0, [])]
        if not cells or cells == header or layout.is_subtotal(cells):
            return True
    tail = [(table.first_row - 1, header), *table.rows_between(table.last_row - 1, table.last_row, limit=2)][-2:]
    trimmed = [(number, cells) for number, row in tail for _, cells in numbered([row])]
    return bool(layout.count_footers(trimmed, len(header)))
