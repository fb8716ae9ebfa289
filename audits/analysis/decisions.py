"""What people decided about findings, and how a decision finds its finding again in a later run."""

from collections import defaultdict
from collections.abc import Collection, Iterable
from typing import Literal

from audits.analysis.baseline import identity
from audits.engine.findings import FileResult, Finding, Record


class Mark(Record, kw_only=True):
    """One finding, as it was when a person looked at it."""

    path: str
    rule_id: str
    fingerprint: str
    twins: int = 1
    element_digest: str = ""
    file_digest: str = ""


class Decision(Record, kw_only=True):
    id: int
    # `lapsed` is an override that expired or was revoked. `pass` and `fail` answer what needed review.
    kind: Literal["override", "lapsed", "pass", "fail"]
    note: str
    marks: list[Mark]


def mark_of(path: str, file_digest: str, finding: Finding) -> Mark:
    return Mark(
        path=path,
        rule_id=finding.rule_id,
        fingerprint=finding.fingerprint,
        twins=finding.twins,
        element_digest=finding.element_digest,
        file_digest=file_digest,
    )


class Decisions:
    def __init__(self, decisions: Iterable[Decision], present: Collection[str]) -> None:
        self._present = present
        self._heirs: dict[str, str] = {}  # a file that left has one successor, however often it was copied
        self._marks: dict[str, list[tuple[Mark, Decision]]] = defaultdict(list)
        for decision in decisions:
            for mark in decision.marks:
                self._marks[identity(mark.fingerprint)].append((mark, decision))

    def about(self, file: FileResult, former_paths: Collection[str], finding: Finding) -> dict[str, Decision]:
        """By kind. Of two alike, the later one."""
        return {
            decision.kind: decision
            for mark, decision in self._marks.get(identity(finding.fingerprint), ())
            if self._is_same_file(mark, file, former_paths) and _is_same_finding(mark, finding, decision)
        }

    def _is_same_file(self, mark: Mark, file: FileResult, former_paths: Collection[str]) -> bool:
        if mark.path == file.path:
            return True
        has_moved = mark.path in former_paths or (bool(file.digest) and mark.file_digest == file.digest)
        return (
            has_moved and mark.path not in self._present and self._heirs.setdefault(mark.path, file.path) == file.path
        )


def _is_same_finding(mark: Mark, finding: Finding, decision: Decision) -> bool:
    # Like elements are told apart only by their order, which adding or removing one upsets.
    if mark.twins != finding.twins:
        return False
    must_be_unchanged = finding.twins > 1 or decision.kind in ("pass", "fail")
    return not must_be_unchanged or mark.element_digest == finding.element_digest
