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
    # Paths that name another folder's files. A file of that name here is the same one only if it has the same bytes.
    foreign_paths: frozenset[str] = frozenset()

    def is_about(self, mark: Mark, file_digest: str) -> bool:
        return mark.path not in self.foreign_paths or mark.file_digest == file_digest


def mark_of(path: str, file_digest: str, finding: Finding) -> Mark:
    return Mark(
        path=path,
        rule_id=finding.rule_id,
        fingerprint=finding.fingerprint,
        twins=finding.twins,
        element_digest=finding.element_digest,
        file_digest=file_digest,
    )


class FileDecisions:
    def __init__(self, marks: Iterable[tuple[Mark, Decision]]) -> None:
        self._marks: dict[str, list[tuple[Mark, Decision]]] = defaultdict(list)
        for mark, decision in sorted(marks, key=lambda pair: pair[1].id):
            self._marks[identity(mark.fingerprint)].append((mark, decision))

    def about(self, finding: Finding) -> dict[str, Decision]:
        """By kind. Of two alike, the later one."""
        candidates = self._marks.get(identity(finding.fingerprint), ())
        return {decision.kind: decision for mark, decision in candidates if _is_same_finding(mark, finding, decision)}


class Decisions:
    def __init__(self, decisions: Iterable[Decision], present: Collection[str]) -> None:
        self._present = present
        self._by_path: dict[str, list[tuple[Mark, Decision]]] = defaultdict(list)
        self._paths_by_digest: dict[str, set[str]] = defaultdict(set)
        for decision in decisions:
            for mark in decision.marks:
                self._by_path[mark.path].append((mark, decision))
                if mark.file_digest and mark.path not in present:
                    self._paths_by_digest[mark.file_digest].add(mark.path)

    def claim(self, file: FileResult, former_paths: Iterable[str]) -> FileDecisions:
        """Those about this file, under any name that it has had. A file that left has one heir, however many copies."""
        names = {file.path, *(path for path in former_paths if path not in self._present)}
        names |= self._paths_by_digest.pop(file.digest, set())
        pairs = (pair for name in names for pair in self._by_path.pop(name, ()))
        return FileDecisions((mark, decision) for mark, decision in pairs if decision.is_about(mark, file.digest))


def _is_same_finding(mark: Mark, finding: Finding, decision: Decision) -> bool:
    if decision.kind == "lapsed":  # here doubt must keep the gate shut, or any edit would outlast an expiry
        return mark.rule_id == finding.rule_id
    # Like elements are told apart only by their order, which adding or removing one upsets.
    if (mark.rule_id, mark.twins) != (finding.rule_id, finding.twins):
        return False
    must_be_unchanged = finding.twins > 1 or decision.kind in ("pass", "fail")
    return not must_be_unchanged or mark.element_digest == finding.element_digest
