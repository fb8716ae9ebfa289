"""Findings counted in a grid of bounded size. The same rows and columns pick out the findings behind a cell."""

from collections import Counter, defaultdict
from collections.abc import Collection, Sequence
from typing import NamedTuple, Protocol

from audits.analysis.insights.facts import Fault, FileFacts, Scope
from audits.analysis.insights.groups import folder_namer
from audits.analysis.insights.scope import criterion_was_checked, was_checked
from audits.analysis.insights.themes import title_of
from audits.engine.findings import Record, Severity
from audits.engine.rules.wcag import CRITERIA
from studio.phrases import counted

FILE_ROWS, FOLDER_ROWS, RULE_COLUMNS = 20, 12, 20
OTHERS = "*"
NO_CRITERION = "none"


class Band(Record, kw_only=True):
    """A row or a column."""

    key: str
    label: str
    detail: str = ""


class Cell(NamedTuple):
    findings: int
    files: int  # that were checked for it. With none, the cell is "not checked", which is not zero


class Heatmap(Record, kw_only=True):
    rows: list[Band]
    columns: list[Band]
    cells: list[list[Cell]]


class Row(NamedTuple):
    band: Band
    files: list[FileFacts]


class Columns(Protocol):
    bands: list[Band]

    def holding(self, fault: Fault) -> Collection[str]: ...

    def checked(self, scope: Scope, key: str, severity: Severity | None) -> bool: ...


class RuleColumns:
    def __init__(self, files: Sequence[FileFacts], severity: Severity | None) -> None:
        counts: dict[str, int] = defaultdict(int)
        for file in files:
            for fault in _faults(file, severity):
                counts[fault.rule_id] += fault.count
        ranked = sorted(counts, key=lambda it: (-counts[it], it))
        self._others = frozenset(ranked[RULE_COLUMNS:])
        self.bands = [Band(key=it, label=it, detail=title_of(it)) for it in ranked[:RULE_COLUMNS]]
        if self._others:
            self.bands.append(Band(key=OTHERS, label=counted(len(self._others), "other rule")))

    def holding(self, fault: Fault) -> Collection[str]:
        return (OTHERS if fault.rule_id in self._others else fault.rule_id,)

    def checked(self, scope: Scope, key: str, severity: Severity | None) -> bool:
        return any(was_checked(scope, it, severity) for it in (self._others if key == OTHERS else (key,)))


class CriterionColumns:
    """A finding that fails two criteria is in both columns."""

    def __init__(self, keys: Collection[str]) -> None:
        known = [*CRITERIA, NO_CRITERION]
        self.bands = [_criterion_band(key) for key in (*sorted(set(keys) - set(known)), *known) if key in keys]

    @classmethod
    def failed_in(cls, files: Sequence[FileFacts], severity: Severity | None) -> "CriterionColumns":
        return cls({key for file in files for fault in _faults(file, severity) for key in cls.holding(fault)})

    @staticmethod
    def holding(fault: Fault) -> Collection[str]:
        return fault.wcag or (NO_CRITERION,)

    def checked(self, scope: Scope, key: str, severity: Severity | None) -> bool:
        return criterion_was_checked(scope, "" if key == NO_CRITERION else key, severity)


def file_rows(files: Sequence[FileFacts], severity: Severity | None) -> list[Row]:
    """The files with most findings, then the rest by folder."""
    ranked = sorted(files, key=lambda it: (-_count(it, severity), it.path))
    named = len(ranked) if len(ranked) <= FILE_ROWS + FOLDER_ROWS else FILE_ROWS
    rows = [Row(Band(key=f"file:{file.path}", label=file.path), [file]) for file in ranked[:named]]
    return rows + folder_rows(ranked[named:], severity, FOLDER_ROWS, "more file")


def folder_rows(
    files: Sequence[FileFacts], severity: Severity | None, limit: int = FILE_ROWS + FOLDER_ROWS, noun: str = "file"
) -> list[Row]:
    folder_of, folders = folder_namer(files), defaultdict(list)
    for file in files:
        folders[folder_of(file)].append(file)
    ranked = sorted(folders, key=lambda it: (-sum(_count(file, severity) for file in folders[it]), it))
    rows = [(f"folder:{name}", name, folders[name]) for name in ranked[:limit]]
    if rest := ranked[limit:]:
        rows.append((OTHERS, counted(len(rest), "other folder"), [file for name in rest for file in folders[name]]))
    return [Row(Band(key=key, label=label, detail=counted(len(held), noun)), held) for key, label, held in rows]


def heatmap_of(rows: Sequence[Row], columns: Columns, severity: Severity | None) -> Heatmap:
    cells = [list(cells_of(row.files, columns, severity).values()) for row in rows]
    return Heatmap(rows=[row.band for row in rows], columns=columns.bands, cells=cells)


def cells_of(files: Sequence[FileFacts], columns: Columns, severity: Severity | None) -> dict[str, Cell]:
    findings: dict[str, int] = defaultdict(int)
    failing: dict[tuple[Scope, str], set[str]] = defaultdict(set)
    for file in files:
        for fault in _faults(file, severity):
            for key in columns.holding(fault):
                findings[key] += fault.count
                failing[file.scope, key].add(file.path)
    scopes = Counter(file.scope for file in files)

    def checked(key: str) -> int:
        """A file that fails a check evidently had it."""
        return sum(
            count if columns.checked(scope, key, severity) else len(failing[scope, key])
            for scope, count in scopes.items()
        )

    return {band.key: Cell(findings[band.key], checked(band.key)) for band in columns.bands}


def _faults(file: FileFacts, severity: Severity | None) -> list[Fault]:
    return [fault for fault in file.faults if fault.severity == severity] if severity else file.faults


def _count(file: FileFacts, severity: Severity | None) -> int:
    return sum(fault.count for fault in file.faults if not severity or fault.severity == severity)


def _criterion_band(key: str) -> Band:
    if key == NO_CRITERION:
        return Band(key=key, label="Good practice")
    return Band(key=key, label=key, detail=CRITERIA[key].name if key in CRITERIA else "")
