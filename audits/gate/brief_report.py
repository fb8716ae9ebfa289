"""Reads only what a Ruling needs of a stored report. The findings' details are nearly all of its size."""
# mypy: disable-error-code="assignment"

import msgspec
from msgspec import Raw

from audits.analysis.report import Report
from audits.engine.findings import FileResult, Record, Severity
from audits.models import Run
from audits.shared.lookup import report_json


class _Finding(Record, gc=False):
    fingerprint: str
    severity: Severity


class _File(FileResult, kw_only=True):
    violations: list[_Finding] = []
    suppressed: list[_Finding] = []
    needs_review: Raw = Raw()  # Raw is left undecoded
    document: Raw = Raw()


class _Report(Report, kw_only=True):
    files: list[_File]
    patterns: Raw
    scorecard: Raw
    template_analysis: Raw = Raw()
    insights: Raw = Raw()
    fixed: Raw = Raw()
    carried: Raw = Raw()


def brief_report(run: Run) -> Report:
    return msgspec.json.decode(report_json(run), type=_Report)
