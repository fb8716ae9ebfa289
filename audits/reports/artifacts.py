"""The files that a run leaves for other programs, by their path under the output folder."""

from collections import Counter
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any

import msgspec
import yaml

from audits.analysis.gate import RunStatus
from audits.analysis.policy.standards import LEVELS, STANDARDS, level_of
from audits.analysis.report import Report, scorecard_row
from audits.analysis.single_file import each_alone
from audits.engine.findings import FileResult
from audits.reports import markdown
from audits.reports.json_report import as_json
from audits.reports.wording import sentence_of

SIGNED_NAMES = SCORE_NAME, RECORDS_NAME = "a11y-score.json", "ApprovalRecords.yaml"
NEXT_ACTIONS = {
    RunStatus.PASSED: "merge",
    RunStatus.WARNED: "review",
    RunStatus.BLOCKED: "fix",
    RunStatus.INCOMPLETE: "resubmit",
}


@dataclass(frozen=True)
class StudioAdditions:
    """What only a studio can add."""

    sign: Callable[[bytes], bytes]
    approvals: Mapping[str, dict[str, Any]]  # by path, like `repairs`
    repairs: Mapping[str, Mapping[str, bytes]]
    annotations: Mapping[str, Any]


def artifact_files(report: Report, studio: StudioAdditions | None = None, beside: str = "") -> dict[str, bytes]:
    """With `beside`, an artifact's path, only the modules that it could belong to are written out."""
    files: dict[str, bytes] = {}
    folders = _module_folders(report)
    for alone in each_alone(report):
        (file,) = alone.files
        folder = folders[file.path]
        if not beside or beside.startswith(folder):
            files |= {folder + name: content for name, content in _module_files(alone, file, studio).items()}
    return files


def _module_folders(report: Report) -> dict[str, str]:
    """By each file's path, the folder of its artifacts."""
    folders = {}
    shared = Counter(file.module_id.lower() for file in report.files)
    for file in report.files:
        # card.html and card.vue are one module id, and must not overwrite each other.
        module = file.module_id if shared[file.module_id.lower()] == 1 else file.path
        folders[file.path] = f"{report.trace_id}/accessibility/" + (
            f"{module.strip('/')}/" if len(report.files) > 1 else ""
        )
    return folders


def _module_files(report: Report, file: FileResult, studio: StudioAdditions | None) -> dict[str, bytes]:
    identity = {"traceId": report.trace_id, "moduleId": file.module_id}
    score = identity | _score(report, file)
    files = {
        "a11y-lint-results.json": as_json(identity | msgspec.to_builtins(file)).encode(),
        "violations.md": markdown.render(report).encode(),
        SCORE_NAME: as_json(score).encode(),
        "accessibility-annotations.yaml": _as_yaml(
            identity | _annotations(report, file) | dict(studio.annotations if studio else {})
        ),
    }
    if studio:
        files |= studio.repairs.get(file.path, {})
        # A signature should say what it vouches for: these bytes, at this commit.
        subject = {"path": file.path, "digest": file.digest or None, "commit": report.metadata.commit}
        files[SCORE_NAME] = studio.sign(as_json(score | subject | {"signature": ""}).encode())
        files[RECORDS_NAME] = studio.sign(_as_yaml(identity | studio.approvals[file.path] | {"signature": ""}))
    return files


def _as_yaml(data: dict[str, Any]) -> bytes:
    return yaml.safe_dump(msgspec.to_builtins(data), sort_keys=False, allow_unicode=True).encode()


def _score(report: Report, file: FileResult) -> dict[str, Any]:
    counts = scorecard_row(file)
    levels = Counter(level_of(finding.wcag) for finding in file.violations)
    tested = STANDARDS[report.metadata.standard].level
    return {
        "score": file.score,
        "grade": file.grade,
        "wcagLevel": tested,
        "status": report.status,
        "coverage": report.coverage.summary,
        "critical": counts.critical,
        "moderate": counts.moderate,
        "low": counts.low,
        "autoFixable": _auto_fixable(file),
        "failuresByLevel": {level: levels[level] for level in LEVELS[: LEVELS.index(tested) + 1]},
        "ariaCoverage": round(file.sound_controls / file.controls, 3) if file.controls else None,
    }


def _annotations(report: Report, file: FileResult) -> dict[str, Any]:
    return {
        "status": report.status,
        "gating": not report.status.allows_merge,
        "violations": len(file.violations),
        "score": file.score,
        "autoFixable": _auto_fixable(file),
        "studioMessage": " ".join(filter(None, [sentence_of(report.reasons), file.error])),
        "studioView": report.metadata.studio_view,
        "retryCount": report.metadata.retry_count,
        "lastAttemptStatus": report.status,
        "lastFixMode": None,
        "nextAction": NEXT_ACTIONS[report.status],
    }


def _auto_fixable(file: FileResult) -> int:
    return sum(finding.fix in ("safe", "review") for finding in file.violations)
