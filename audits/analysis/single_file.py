"""A report cut down to one file, for that module's artifacts."""

from collections import Counter
from collections.abc import Iterator

from audits.analysis.gate import NO_FAILURES
from audits.analysis.report import OverallScore, Report, remediation_delta


def each_alone(report: Report) -> Iterator[Report]:
    if len(report.files) == 1:
        yield report
        return
    fixed = Counter(finding.path for finding in report.fixed)
    for file, row in zip(report.files, report.scorecard, strict=True):
        grounds = report.file_grounds.get(file.path) or [NO_FAILURES]
        yield Report(
            trace_id=report.trace_id,
            status=grounds[0].status,
            reasons=[ground.reason for ground in grounds],
            overall_score=OverallScore(score=file.score, grade=file.grade),
            files=[file],
            patterns=[],
            scorecard=[row],
            metadata=report.metadata,
            remediation_delta=remediation_delta([file], fixed[file.path]),
            grounds=grounds,
        )
