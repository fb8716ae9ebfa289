"""Sums over files, in a form that can be added up across formats, weeks and projects."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence

from django.db.models import Count, Sum

from audits.analysis.insights.facts import FileFacts
from audits.analysis.insights.heatmap import Cell
from audits.analysis.score import grade_of
from audits.engine.findings import Severity

# For each severity: its findings, and the files that were checked for it.
SUMS = {
    "files": Count("pk"),
    "analysed": Count("score"),
    "points": Sum("score", default=0),
    **{f"{it}_findings": Sum(it.value, default=0) for it in Severity},
    **{f"{it}_files": Count(it.value) for it in Severity},
}


def sums_of(files: Sequence[FileFacts]) -> dict[str, int]:
    """What SUMS gives for their rows."""
    scores = [file.score for file in files if file.score is not None]
    sums = Counter(files=len(files), analysed=len(scores), points=sum(scores))
    for file in files:
        for severity, count in file.counts().items():
            sums[f"{severity}_findings"] += count or 0
            sums[f"{severity}_files"] += count is not None
    return dict(sums)


class Totals:
    def __init__(self, parts: Iterable[Mapping[str, int]], severity: Severity | None = None) -> None:
        self._sums: Counter[str] = Counter()
        for part in parts:
            self._sums.update(part)
        self.severities = [severity] if severity else list(Severity)
        self.files, self.analysed = self._sums["files"], self._sums["analysed"]
        self.failed = self.files - self.analysed
        self.score = int(self._sums["points"] / self.analysed + 0.5) if self.analysed else None
        self.grade = None if self.score is None else grade_of(self.score)

    @property
    def by_severity(self) -> dict[str, int | None]:
        """None for a severity that no file was checked for."""
        return {it.value: self._sums[f"{it}_findings"] if self._sums[f"{it}_files"] else None for it in self.severities}

    @property
    def cell(self) -> Cell:
        return Cell(
            findings=sum(self._sums[f"{it}_findings"] for it in self.severities),
            files=max(self._sums[f"{it}_files"] for it in self.severities),
        )
