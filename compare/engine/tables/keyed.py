"""Two tables with their keys in one spelling, so that SQL can join them."""

from collections.abc import Sequence
from functools import cached_property
from itertools import chain

from compare.engine.tables.columns import Pair
from compare.engine.tables.table import Column, Table
from compare.engine.tables.values.cells import CANONICAL_PATTERN, TRUTH_VALUES, Spelling, canonical


class KeyedTables:
    """`source` and `target` are relations with their table's columns, and the key's parts as k0, k1, …"""

    def __init__(self, source: Table, target: Table, key: Sequence[Pair]) -> None:
        self.key = list(key)
        self.store = source.store
        self.parts = ", ".join(f"k{index}" for index in range(len(key)))
        self._sides = (
            _Side(source, [(it.source, it.equality.source) for it in key]),
            _Side(target, [(it.target, it.equality.target) for it in key]),
        )
        self.source, self.target = (side.relation for side in self._sides)

    @cached_property
    def distinct_share(self) -> float:
        """1 if no two rows of a side have the same key."""
        return min(
            side.distinct(self.parts) / side.table.row_count if side.table.row_count else 1 for side in self._sides
        )

    @cached_property
    def shared_keys(self) -> int:
        both = f"SELECT {self.parts} FROM {self.source} INTERSECT SELECT {self.parts} FROM {self.target}"
        return self.store.one(f"SELECT count(*) FROM ({both})")[0]

    def without_common_lines(self, pairs: Sequence[Pair]) -> tuple[str, str]:
        """Both sides, less the rows that are known to be the same line in both. For keys that do not repeat."""
        old, new = self._sides
        delta = new.table.delta
        is_narrowed = (self.source, self.target) != (old.relation, new.relation)
        is_read_alike = all(it.source.sql == it.target.sql and it.equality.source == it.equality.target for it in pairs)
        if delta and delta.base is old.table and is_read_alike and not is_narrowed:
            return f"({old.keyed(delta.removed)})", f"({new.keyed(delta.added)})"
        return self.source, self.target

    def aligned(self, left: list[Column], right: list[Column], limit: int) -> list[tuple[str | None, ...]]:
        """Some rows that both sides have: the cells of `left`, then those of `right`."""
        cells = ", ".join([*(f"s.{it.sql}" for it in left), *(f"t.{it.sql}" for it in right)])
        first_of_each = f"SELECT DISTINCT ON ({self.parts}) * FROM"
        some = f"(FROM {self.source} SEMI JOIN {self.target} USING ({self.parts}) ORDER BY n LIMIT {limit})"
        source = self.store.table(f"{first_of_each} {some} ORDER BY n")
        target = f"({first_of_each} {self.target} SEMI JOIN {source} USING ({self.parts}) ORDER BY n)"
        return self.store.all(f"SELECT {cells} FROM {source} s JOIN {target} t USING ({self.parts})")

    def narrow_to(self, words: Sequence[str], pairs: Sequence[Pair]) -> list[str]:
        """Keeps the keys whose row has one of these words, on either side. Gives the words that no row has."""
        has_word = r"regexp_matches({}, '(?i)(^|[^\pL\pN])' || regexp_escape($1) || '($|[^\pL\pN])')"
        sides = ((self.source, [it.source for it in pairs]), (self.target, [it.target for it in pairs]))
        query = " UNION ".join(
            f"SELECT {self.parts} FROM {relation} WHERE {' OR '.join(has_word.format(it.sql) for it in columns)}"
            for relation, columns in sides
        )
        found = {word: self.store.table(query, word) for word in words}
        found = {word: keys for word, keys in found.items() if self.store.all(f"FROM {keys} LIMIT 1")}
        if found:
            keys = " UNION ".join(f"FROM {it}" for it in found.values())
            self.source, self.target = (
                self.store.view(f"FROM {relation} SEMI JOIN ({keys}) USING ({self.parts})") for relation, _ in sides
            )
        return [word for word in words if word not in found]


class _Side:
    def __init__(self, table: Table, key: list[tuple[Column, Spelling]]) -> None:
        self.table = table
        self._columns = [column for column, _ in key]
        parts, self._joins = [], ""
        for index, (column, spelling) in enumerate(key):
            respelled = ""
            if respellings := _respellings(table, column, spelling):
                self._joins += f" LEFT JOIN {respellings} m{index} ON m{index}.c0 = t.{column.sql}"
                respelled = f"m{index}.c1[2:], "
            parts.append(f"coalesce({respelled}t.{column.sql}, '') AS k{index}")
        self._parts = ", ".join(parts)
        self.relation = table.store.view(self.keyed(table.relation))

    def keyed(self, rows: str) -> str:
        return f"SELECT t.*, {self._parts} FROM {rows} t{self._joins}"

    def distinct(self, parts: str) -> int:
        if not self._joins:
            return self.table.distinct(self._columns)
        return self.table.store.one(f"SELECT count(*) FROM (SELECT DISTINCT {parts} FROM {self.relation})")[0]


def _respellings(table: Table, column: Column, spelling: Spelling) -> str | None:
    """A table from text to its canonical form, where they differ. The form follows a "=", as it may be empty."""
    text = column.sql
    truth_value = f"strlen({text}) <= 5 AND lower({text}) IN {TRUTH_VALUES}"
    doubtful = f"NOT regexp_full_match({text}, '{CANONICAL_PATTERN}') OR {truth_value}"
    doubtful = f"{text} IS NOT NULL" if spelling.changes_plain_text else doubtful
    if not table.is_sampled_whole and not table.count(doubtful):
        return None
    found = table.store.stream(f"SELECT DISTINCT {text} FROM {table.relation} WHERE {doubtful}")
    forms = ((it, f"={form}") for (it,) in found if (form := canonical(it, spelling)) != it)
    return table.store.table_of(chain([first], forms))[0] if (first := next(forms, None)) else None
