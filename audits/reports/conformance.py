"""For each criterion: what rules tested, what people reviewed, and what nobody has."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from audits.analysis.policy.standards import LEVELS, STANDARDS, Standard
from audits.engine.findings import Confidence, FileResult, FileStatus, Finding
from audits.engine.rules.catalog import RULES
from audits.engine.rules.wcag import Criterion
from audits.reports.conformance_coverage import CRITERIA_OF_CHECK, criteria_in, rules_for
from studio.phrases import counted


@dataclass
class Row:
    criterion: Criterion
    files: int  # in the run
    rules: set[str] = field(default_factory=set)
    tested: int = 0  # files
    tested_in_part: int = 0
    failing: set[str] = field(default_factory=set)  # paths
    failures: int = 0
    set_aside: int = 0  # by an override, the policy or a comment, which mends nothing
    undecided: int = 0
    passed_review: int = 0
    failed_review: int = 0

    @property
    def reviewed(self) -> int:
        return self.passed_review + self.failed_review

    @property
    def state(self) -> str:
        if self.failures:
            return "failing"
        if self.undecided or self.set_aside:
            return "open"
        return "clear" if self.tested or self.tested_in_part or self.reviewed else "untested"

    @property
    def by_rules(self) -> str:
        if not self.rules:
            return ""
        extents = [counted(self.tested, "file")] if self.tested else []
        extents += [f"part of {counted(self.tested_in_part, 'file')}"] if self.tested_in_part else []
        return f"{counted(len(self.rules), 'rule')} on {' and '.join(extents)}."

    @property
    def by_people(self) -> str:
        outcomes = {"passed": self.passed_review, "failed": self.failed_review}
        said = ", ".join(f"{count} {word}" for word, count in outcomes.items() if count)
        return f"{counted(self.reviewed, 'question')} resolved: {said}." if said else ""

    @property
    def by_nobody(self) -> str:
        untested = self.files - self.tested - self.tested_in_part
        parts = [
            f"{counted(self.undecided, 'open question')}." if self.undecided else "",
            f"{counted(untested, 'file')} that no rule tested." if untested and self.rules else "",
        ]
        rest = "What rules cannot judge." if self.rules else "All else." if self.reviewed else "All of it."
        return " ".join(filter(None, [*parts, rest]))


@dataclass
class Conformance:
    standard: Standard
    rows: list[Row]
    files: int
    limits: list[str]

    @property
    def by_level(self) -> list[tuple[str, list[Row]]]:
        return [(level, rows) for level in LEVELS if (rows := [it for it in self.rows if it.criterion.level == level])]

    @property
    def totals(self) -> Counter[str]:
        return Counter(row.state for row in self.rows)


def conformance_of(files: Sequence[FileResult], standard: str, quick: bool, answers: Mapping[str, bool]) -> Conformance:
    """`answers` says, by fingerprint, whether a reviewer found that it passes."""
    rows = {it.number: Row(it, len(files)) for it in criteria_in(STANDARDS[standard])}
    for file in files:
        if file.status != FileStatus.FAILED:
            _add_tests(rows, file, rules_for(file, STANDARDS[standard], quick))
            _add_findings(rows, file, answers)
    return Conformance(STANDARDS[standard], list(rows.values()), len(files), _limits(files, quick))


def _add_tests(rows: dict[str, Row], file: FileResult, rules: dict[str, set[str]]) -> None:
    limited = {number for entry in file.not_checked for number in CRITERIA_OF_CHECK.get(entry.check, ())}
    for number in rules.keys() & rows.keys():
        row = rows[number]
        row.rules |= rules[number]
        if number in limited or file.status == FileStatus.PARTIAL:
            row.tested_in_part += 1
        else:
            row.tested += 1


def _add_findings(rows: dict[str, Row], file: FileResult, answers: Mapping[str, bool]) -> None:
    questions = {finding.fingerprint for finding in file.needs_review}
    for finding in (*file.violations, *file.needs_review, *file.suppressed):
        passes = answers.get(finding.fingerprint)
        is_suppressed = finding.suppressed_because is not None
        for row in (rows[number] for number in finding.wcag if number in rows):
            row.failed_review += passes is False
            if is_suppressed and passes:
                row.passed_review += 1
            elif is_suppressed:
                row.set_aside += 1
            elif passes is False or (finding.fingerprint not in questions and _is_certain(finding)):
                row.failures += 1
                row.failing.add(file.path)
            else:
                row.undecided += 1


def _is_certain(finding: Finding) -> bool:
    rule = RULES.get(finding.rule_id)
    return finding.confidence != Confidence.LOW and not (rule and rule.outcome != "decided")


def _limits(files: Sequence[FileResult], quick: bool) -> list[str]:
    statuses = Counter(file.status for file in files)
    checks = Counter(check for file in files for check in {entry.check for entry in file.not_checked})
    limits = ["This was a quick run, without the probes of keyboard, focus and zoom."] if quick else []
    for status, words in ((FileStatus.FAILED, "Not audited"), (FileStatus.PARTIAL, "Audited in part")):
        limits += [f"{words}: {counted(statuses[status], 'file')}."] if statuses[status] else []
    if checks:
        named = ", ".join(f"{check} ({counted(count, 'file')})" for check, count in sorted(checks.items()))
        limits.append(f"Not fully checked: {named}.")
    return limits
