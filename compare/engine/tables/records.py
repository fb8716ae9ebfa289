"""What differs between two tables. Figures are text, so that no reader of the JSON rounds them."""

from typing import Literal

from compare.engine.evidence import Citation, Record

KeyOrigin = Literal["given", "inferred"]
RowChangeKind = Literal["added", "removed", "changed"]


class RowCounts(Record):
    key: list[str]
    key_origin: KeyOrigin
    added: int = 0
    removed: int = 0
    changed: int = 0
    unchanged: int = 0

    @property
    def overlap(self) -> int:
        return self.changed + self.unchanged

    @property
    def differing(self) -> int:
        return self.added + self.removed + self.changed


class Rename(Record):
    source: str
    target: str


class ColumnChanges(Record):
    added: list[str] = []
    removed: list[str] = []
    renamed: list[Rename] = []


class ComparedColumn(Record):
    source: str
    target: str
    source_letters: str
    target_letters: str
    is_key: bool
    changed: int = 0  # cells


class CellChange(Record, gc=False):
    column: str  # as the source names it
    before: str
    after: str


class RowChange(Record, gc=False):
    change: RowChangeKind
    source_row: int | None
    target_row: int | None
    values: list[str]  # under the compared columns: the target's, or a removed row's own
    cells: list[CellChange] = []


class TotalChange(Record):
    column: str
    before: str
    after: str
    change: str
    differs: bool
    complete: bool  # False if error cells or text were left out of either sum
    group: list[str] = []
    citations: list[Citation] = []


class TableDiff(Record, kw_only=True):
    name: str = ""  # by which `sheetKeys` gives it a key
    source: Citation
    target: Citation
    source_rows: int
    target_rows: int
    differs: bool = False
    rows: RowCounts | None = None  # None without a key
    columns: ColumnChanges
    shared: list[str] = []  # every column that both sides have
    compared: list[ComparedColumn] = []
    totals: list[TotalChange] = []
    group_by: list[str] = []
    group_totals: list[TotalChange] = []
    changes: list[RowChange] = []  # up to the options' `listed_rows`
