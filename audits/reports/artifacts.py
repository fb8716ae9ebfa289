"""The files that a run leaves for other programs, by their path under the output folder."""

from collections import Counter
from typing import Any

import msgspec
import yaml

from audits.analysis.gate import RunStatus
from audits.analysis.report import Report, build_report, scorecard_row
from audits.engine.findings import FileResult
from audits.engine.rules.wcag import CRITERIA
from audits.reports import markdown
from audits.reports.json_report import as_json

TESTED_LEVEL = "AA"
NEXT_ACTIONS = {
    RunStatus.PASSED: "merge",
    RunStatus.WARNED: "review",
    RunStatus.BLOCKED: "fix",
    RunStatus.INCOMPLETE: "resubmit",
}


def artifact_files(report: Report) -> dict[str, bytes]:
    files = {}
    shared = Counter(file.module_id.lower() for file in report.files)
    for file in report.files:
        # card.html and card.vue are one module id, and must not overwrite each other.
        module = file.module_id if shared[file.module_id.lower()] == 1 else file.path
        folder = f"{report.trace_id}/accessibility/" + (f"{module.strip('/')}/" if len(report.files) > 1 else "")
        alone = build_report([file], report.trace_id, report.metadata)
        files |= {folder + name: text.encode() for name, text in _module_files(alone, file).items()}
    return files


def _module_files(report: Report, file: FileResult) -> dict[str, str]:
    identity = {"traceId": report.trace_id, "moduleId": file.module_id}
    annotations = msgspec.to_builtins(identity | _annotations(report, file))
    return {
        "a11y-lint-results.json": as_json(identity | msgspec.to_builtins(file)),
        "violations.md": markdown.render(report),
        "a11y-score.json": as_json(identity | _score(report, file)),
        "accessibility-annotations.yaml": yaml.safe_dump(annotations, sort_keys=False, allow_unicode=True),
    }


def _score(report: Report, file: FileResult) -> dict[str, Any]:
    counts = scorecard_row(file)
    levels = Counter(
        min(levels)
        for finding in file.violations
        if (levels := [CRITERIA[number].level for number in finding.wcag if number in CRITERIA])
    )
    return {
        "score": file.score,
        "grade": file.grade,
        "wcagLevel": TESTED_LEVEL,
        "status": report.status,
        "critical": counts.critical,
        "moderate": counts.moderate,
        "low": counts.low,
        "autoFixable": _auto_fixable(file),
        "failuresByLevel": {level: levels[level] for level in ("A", "AA")},
        "ariaCoverage": round(file.sound_controls / file.controls, 3) if file.controls else None,
    }


def _annotations(report: Report, file: FileResult) -> dict[str, Any]:
    return {
        "status": report.status,
        "gating": not report.status.allows_merge,
        "violations": len(file.violations),
        "score": file.score,
        "autoFixable": _auto_fixable(file),
        "studioMessage": " ".join(filter(None, [markdown.sentence_of(report.reasons), file.error])),
        "studioView": report.metadata.studio_view,
        "retryCount": report.metadata.retry_count,
        "lastAttemptStatus": report.status,
        "lastFixMode": None,
        "nextAction": NEXT_ACTIONS[report.status],
    }


def _auto_fixable(file: FileResult) -> int:
    return sum(finding.fix in ("safe", "review") for finding in file.violations)
