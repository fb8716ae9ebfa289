"""Gathers the findings that one colour causes, so that a report can show them as one."""

from collections import defaultdict
from collections.abc import Hashable
from typing import NamedTuple

from audits.analysis.report import Report
from audits.engine.findings import Finding


class Placed(NamedTuple):
    path: str
    finding: Finding


def shared_causes(report: Report) -> dict[int, list[Placed]]:
    """By the id of a finding in source code: all that have its cause, its colours and its standing, in order."""
    groups: dict[Hashable, list[Placed]] = defaultdict(list)
    for file in report.files:
        for it in (it for it in file.violations if it.cause and it.line):
            groups[it.rule_id, it.cause, it.message, it.severity, it.change].append(Placed(file.path, it))
    return {id(it.finding): group for group in groups.values() for it in group}
