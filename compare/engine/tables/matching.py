"""Pairs two tables' columns and settles their key. Each helps the other: a key shows which columns were renamed."""

from dataclasses import dataclass

from compare.engine.options import Options, Tolerance
from compare.engine.tables import columns
from compare.engine.tables.columns import Pair
from compare.engine.tables.keyed import KeyedTables
from compare.engine.tables.keys import infer_key, named_key
from compare.engine.tables.table import Column, Table

ALIGNED_ROWS = 500
MAX_RENAME_CANDIDATES = 40_000  # pairs of columns


@dataclass
class Match:
    pairs: list[Pair]  # in the source's order
    removed: list[Column]
    added: list[Column]
    keyed: KeyedTables | None = None

    def add(self, matches: list[tuple[Column, Column]], tolerance: Tolerance | None) -> bool:
        for old, new in matches:
            self.removed.remove(old)
            self.added.remove(new)
            self.pairs.append(columns.paired(old, new, tolerance))
        self.pairs.sort(key=lambda it: it.source.position)
        return bool(matches)


def match_tables(source: Table, target: Table, options: Options) -> Match:
    tolerance = Tolerance.parse(options.tolerance)
    match = Match([], list(source.columns), list(target.columns))
    match.add(columns.match_by_name(source, target, options.mapping), tolerance)

    def infer() -> KeyedTables | None:
        return infer_key(source, target, [it for it in match.pairs if not any(map(it.is_called, options.ignore))])

    if options.key:
        match.keyed = KeyedTables(source, target, named_key(source, target, match.pairs, options.key))
    else:
        match.keyed = infer()
        if not match.keyed and match.removed and match.added:
            guessed = columns.match_by_contents(source, target, match.removed, match.added)
            match.keyed = infer_key(source, target, match.pairs + [columns.paired(*it, tolerance) for it in guessed])
            in_key = {it.source for it in match.keyed.key} if match.keyed else set()
            match.add([(old, new) for old, new in guessed if old in in_key], tolerance)
    if match.keyed and 0 < len(match.removed) * len(match.added) <= MAX_RENAME_CANDIDATES:
        aligned = match.keyed.aligned(match.removed, match.added, ALIGNED_ROWS)
        if match.add(columns.match_by_rows(match.removed, match.added, aligned), tolerance) and not options.key:
            match.keyed = infer() or match.keyed
    return match
