"""Which rules fail across many files, and which in few."""

from collections import defaultdict
from collections.abc import Sequence
from typing import Literal

from audits.engine.findings import FileResult, FileStatus, Finding, Record, Severity

SYSTEMIC_SHARE = 0.5
SYSTEMIC_FILES = 3


class Pattern(Record, kw_only=True):
    rule_id: str
    classification: Literal["template", "systemic", "isolated"]
    severity: Severity
    frequency: int  # how many files have it
    affected_files: list[str]


def find_patterns(files: Sequence[FileResult]) -> list[Pattern]:
    audited = sum(file.status != FileStatus.FAILED for file in files)
    by_rule: dict[str, list[tuple[str, Finding]]] = defaultdict(list)
    for file in files:
        for finding in file.violations:
            by_rule[finding.rule_id].append((file.path, finding))
    patterns = [_pattern(rule_id, found, audited) for rule_id, found in by_rule.items()]
    return sorted(patterns, key=lambda it: (list(Severity).index(it.severity), -it.frequency, it.rule_id))


def _pattern(rule_id: str, found: list[tuple[str, Finding]], audited: int) -> Pattern:
    paths = sorted({path for path, _ in found})
    shared = all(len(finding.reaches) > 1 for _, finding in found)
    systemic = len(paths) >= max(SYSTEMIC_FILES, SYSTEMIC_SHARE * audited)
    return Pattern(
        rule_id=rule_id,
        classification="template" if shared else "systemic" if systemic else "isolated",
        severity=min((finding.severity for _, finding in found), key=list(Severity).index),
        frequency=len(paths),
        affected_files=paths,
    )
