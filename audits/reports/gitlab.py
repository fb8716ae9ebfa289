"""GitLab's code quality report."""

from typing import Any

from audits.analysis.report import Report
from audits.engine.findings import FileResult, FileStatus, Severity
from audits.engine.fingerprint import fingerprint
from audits.reports.json_report import as_json
from audits.reports.sarif import described, path_in_repository

SEVERITIES = {Severity.CRITICAL: "critical", Severity.MODERATE: "major", Severity.LOW: "info"}
NOT_AUDITED = "not-audited"


def render(report: Report, folder: str = "") -> str:
    """`folder` is the root's place in the repository."""
    entries = []
    for file in report.files:
        if file.error:  # or an unread file would look clean
            severity = "critical" if file.status == FileStatus.FAILED else "minor"
            name = fingerprint(file.path, NOT_AUDITED, "", 0)
            entries.append(_entry(file, folder, 1, NOT_AUDITED, file.error, name, severity))
        for it in file.violations:
            severity = "blocker" if it.fingerprint in report.blocking else SEVERITIES[it.severity]
            entries.append(
                _entry(file, folder, it.line or 1, it.rule_id, described(file, it), it.fingerprint, severity)
            )
    return as_json(entries)


def _entry(file: FileResult, folder: str, line: int, check: str, text: str, name: str, severity: str) -> dict[str, Any]:
    location = {"path": path_in_repository(file, folder), "lines": {"begin": line}}
    return {"description": text, "check_name": check, "fingerprint": name, "severity": severity, "location": location}
