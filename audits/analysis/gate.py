"""The merge verdict."""

from collections.abc import Sequence
from enum import StrEnum
from typing import NamedTuple

from audits.engine.findings import Confidence, FileResult, FileStatus, Finding, Severity


class RunStatus(StrEnum):
    PASSED = "passed"
    WARNED = "warned"
    BLOCKED = "blocked"
    INCOMPLETE = "incomplete"

    @property
    def allows_merge(self) -> bool:
        return self in (RunStatus.PASSED, RunStatus.WARNED)


class Verdict(NamedTuple):
    status: RunStatus
    reasons: list[str]


def counted(number: int, noun: str) -> str:
    return f"{number} {noun}{'' if number == 1 else 's'}"


def blocks(finding: Finding) -> bool:
    return finding.severity == Severity.CRITICAL and finding.confidence != Confidence.LOW and bool(finding.wcag)


def judge(files: Sequence[FileResult]) -> Verdict:
    findings = [finding for file in files for finding in file.violations]
    critical = [finding for finding in findings if finding.severity == Severity.CRITICAL]
    blocking = sum(map(blocks, critical))
    moderate = sum(finding.severity == Severity.MODERATE for finding in findings)
    failed = sum(file.status == FileStatus.FAILED for file in files)
    partial = sum(file.status == FileStatus.PARTIAL for file in files)

    # Worst first: the first that holds is the status, and all that hold are the reasons.
    grounds = [
        (RunStatus.BLOCKED, blocking, counted(blocking, "critical finding")),
        (RunStatus.INCOMPLETE, failed, f"{counted(failed, 'file')} could not be audited"),
        (RunStatus.INCOMPLETE, not files, "there was nothing to audit"),
        (RunStatus.WARNED, len(critical) - blocking, counted(len(critical) - blocking, "possible critical finding")),
        (RunStatus.WARNED, moderate, counted(moderate, "moderate finding")),
        (RunStatus.WARNED, partial, f"{counted(partial, 'file')} audited only in part"),
    ]
    holding = [(status, reason) for status, holds, reason in grounds if holds]
    if not holding:
        return Verdict(RunStatus.PASSED, ["no automated failures"])
    return Verdict(holding[0][0], [reason for _, reason in holding])
