from collections import defaultdict
from collections.abc import Iterable
from datetime import date, datetime

from audits.analysis.insights.facts import FileFacts
from audits.analysis.insights.heatmap import (
    NO_CRITERION,
    Cell,
    CriterionColumns,
    cells_of,
)
from audits.engine.findings import Record, Severity
from audits.engine.rules.wcag import CRITERIA
from audits.insights.totals import sums_of
from audits.insights.weeks import week_of

ANY_SEVERITY = ""


class Slice(Record, kw_only=True):
    """The files of one format that were last audited in one week. Any filter over many projects is a sum of these."""

    format: str
    week: date
    sums: dict[str, int]
    criteria: dict[str, dict[str, Cell]]  # by severity, then criterion


def slices_from(dated: Iterable[tuple[FileFacts, datetime]]) -> list[Slice]:
    by_moment = defaultdict(list)
    groups: dict[tuple[str, date], list[FileFacts]] = defaultdict(list)
    for file, since in dated:
        by_moment[file.scope.ui_type, since].append(file)
    for (ui_type, since), files in by_moment.items():
        groups[ui_type, week_of(since)] += files
    columns = CriterionColumns([*CRITERIA, NO_CRITERION])
    return [
        Slice(
            format=ui_type,
            week=week,
            sums=sums_of(files),
            criteria={
                severity or ANY_SEVERITY: {
                    key: it for key, it in cells_of(files, columns, severity).items() if it.files
                }
                for severity in (None, *Severity)
            },
        )
        for (ui_type, week), files in groups.items()
    ]
