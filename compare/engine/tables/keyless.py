"""Without a key, equal rows still cancel out, which tells whether two tables differ but not how."""

import hashlib
from collections.abc import Sequence

from compare.engine.tables.columns import Pair
from compare.engine.tables.table import Column, Table, packed
from compare.engine.tables.values.cells import canonical, read_cell


def count_unmatched(source: Table, target: Table, pairs: Sequence[Pair]) -> tuple[int, int]:
    """How many rows of the source, and of the target, have no equal in the other."""
    store = source.store
    old = f"SELECT {packed(it.source for it in pairs)} AS cells, 1 AS weight FROM {source.relation}"
    new = f"SELECT {packed(it.target for it in pairs)}, -1 FROM {target.relation}"
    by = "cells" if all(it.equality.same_text_is_same_value for it in pairs) else "cells, weight"
    left = f"SELECT cells, sum(weight) FROM ({old} UNION ALL {new}) GROUP BY {by} HAVING sum(weight) <> 0"
    priced = [_has_currency(it.source) and _has_currency(it.target) for it in pairs]

    def digest(cells: str, weight: int) -> str:
        forms = []
        for text, pair, with_currency in zip(cells.split("\0"), pairs, priced, strict=True):
            spelling = pair.equality.source if weight > 0 else pair.equality.target
            currency = getattr(read_cell(text, spelling), "currency", "") if with_currency else ""
            forms.append(canonical(text, spelling) + currency)
        return hashlib.blake2b("\0".join(forms).encode(), digest_size=16).hexdigest()

    relation, width = store.table_of((digest(*row), row[1]) for row in store.stream(left))
    if width < 2:
        return 0, 0
    surplus = f"SELECT sum(c1::BIGINT) AS rows FROM {relation} GROUP BY c0"
    only_old, only_new = store.one(f"SELECT sum(greatest(rows, 0)), sum(greatest(-rows, 0)) FROM ({surplus})")
    return only_old, only_new


def _has_currency(column: Column) -> bool:
    return any(getattr(read_cell(text, column.spelling), "currency", "") for text in column.sample)
