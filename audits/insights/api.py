"""The Insights page as data, for the token's project."""

import msgspec
from django.http import HttpResponse
from ninja import Query, Router, Schema
from ninja.errors import HttpError

from audits.insights.filters import FilterForm, Filters
from audits.insights.reading.alerts import alerts_in
from audits.insights.reading.exports import export
from audits.insights.reading.rollups import rollup_of
from audits.insights.reading.summary import summary_of
from audits.insights.reading.trends import trends_of
from audits.insights.totals import Totals
from studio.projects.access import projects_of
from studio.projects.tokens import TokenRequest

router = Router(tags=["insights"])


class FiltersIn(Schema):
    branch: str = ""
    environment: str = ""
    format: str = ""
    severity: str = ""
    weeks: str = ""

    def checked(self) -> Filters:
        form = FilterForm(self.dict())
        if not form.is_valid():
            raise HttpError(400, "; ".join(f"{name}: {errors[0]}" for name, errors in form.errors.items()))
        return form.chosen()


@router.get("/insights")
def insights(request: TokenRequest, query: Query[FiltersIn]) -> HttpResponse:
    """Patterns, templates, what to fix first, heatmaps, the trend and alerts, from each file's latest audit."""
    filters = query.checked()
    if not (rollup := rollup_of(request.auth.project, filters)):
        raise HttpError(404, "No audit of this project matches.")
    summary = summary_of(rollup, filters)
    answer = {
        "branch": rollup.branch.name or None,
        **_totals(Totals([summary.sums], filters.severity)),
        "insights": summary.analysis.insights,
        "patterns": summary.analysis.patterns,
        "patternCount": summary.analysis.pattern_count,
        "templateAnalysis": summary.analysis.templates,
        "templateCount": summary.analysis.template_count,
        "metadata": {"documents": summary.analysis.documents, "baseline": rollup.baseline or None},
        "remediationDelta": rollup.delta,
        "heatmaps": {"filesByRule": summary.files_by_rule, "foldersByCriterion": summary.folders_by_criterion},
        "trend": [{"at": point.at, **_totals(point.totals)} for point in trends_of([rollup], filters)[rollup.pk]],
        "alerts": [
            {"template": it.template_name, "ruleId": it.rule_id, "traces": it.trace_count, "at": it.came_back_at}
            for it in alerts_in(projects_of(request.auth), filters)
        ],
    }
    return HttpResponse(msgspec.json.encode(answer), content_type="application/json")


@router.get("/insights/exports/{name}")
def insights_export(request: TokenRequest, name: str, query: Query[FiltersIn]) -> HttpResponse:
    """`scorecard.xlsx`, `scorecard.csv`, or `audit-report` as `.docx`, `.html` or `.md`."""
    filters = query.checked()
    return export(rollup_of(request.auth.project, filters), filters, name)


def _totals(totals: Totals) -> dict[str, object]:
    return {"overallScore": {"score": totals.score, "grade": totals.grade}, "findings": totals.by_severity}
