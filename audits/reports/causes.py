"""Gathers the findings that one colour causes, and the questions about one component, to show them as one."""

from collections import defaultdict
from collections.abc import Hashable
from typing import NamedTuple

from audits.analysis.report import Report
from audits.engine.findings import Finding


class Placed(NamedTuple):
    path: str
    finding: Finding

    @property
    def lines(self) -> list[int | None]:
        return [self.finding.line, *(it.line for it in self.finding.also_at)]


def shared_causes(report: Report) -> dict[int, list[Placed]]:
    """By the id of a finding in source code: all that have its cause, its colours and its standing, in order."""
    groups: dict[Hashable, list[Placed]] = defaultdict(list)
    for file in report.files:
        for it in (it for it in file.violations if it.cause and it.line):
            groups[it.rule_id, it.cause, it.message, it.severity, it.change].append(Placed(file.path, it))
        for it in file.needs_review:
            inside = (it.components[-1].path, it.components[-1].line) if it.components else None
            if cause := it.cause or inside:
                groups[it.rule_id, cause].append(Placed(file.path, it))
    return {id(it.finding): group for group in groups.values() for it in group}
