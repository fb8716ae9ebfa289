"""The Insights page as data, for the token's project."""

from typing import Any

import msgspec
from django.http import HttpResponse
from ninja import Query, Router, Schema
from ninja.errors import HttpError

from audits.gate.catching_up import catch_up
from audits.insights.filters import FilterForm, Filters
from audits.insights.reading.alerts import alerts_in
from audits.insights.reading.exports import export
from audits.insights.reading.findings import Selection, select, stored
from audits.insights.reading.rollups import rollup_of, rollups_of
from audits.insights.reading.summary import summary_of
from audits.insights.reading.trends import trends_of
from audits.insights.totals import Totals
from audits.insights.views.findings import SelectionForm
from audits.shared.api import page_of
from studio.accounts.tokens import TokenRequest
from studio.api.describing import ANY_FILE, gives
from studio.api.paging import Window, paged
from studio.api.queries import checks_its_query
from studio.api.schemas import require_valid
from studio.projects.access import projects_of

router = Router(tags=["insights"])


class FiltersIn(Schema):
    branch: str = ""
    source: str = ""
    environment: str = ""
    format: str = ""
    severity: str = ""
    weeks: str = ""

    def checked(self) -> Filters:
        form = FilterForm(self.dict())
        require_valid(form)
        return form.chosen()


class SelectionIn(FiltersIn):
    row: str = ""
    folder: str = ""
    rule: str = ""
    criterion: str = ""
    theme: str = ""
    template: str = ""
    week: str = ""


class InsightsOut(Schema):
    branch: str | None
    folders: list[str]
    verdict: str
    coverage: str
    overallScore: dict[str, Any]
    findings: dict[str, int | None]
    insights: Any
    patterns: list[dict[str, Any]]
    patternCount: int
    templateAnalysis: list[dict[str, Any]]
    templateCount: int
    metadata: dict[str, Any]
    remediationDelta: Any
    heatmaps: dict[str, Any]
    trend: list[dict[str, Any]]
    alerts: list[dict[str, Any]]


class CountedFindingOut(Schema):
    traceId: str
    run: int
    number: int
    path: str
    ruleId: str
    severity: str
    line: int | None
    fingerprint: str
    studioView: str


@router.get("/insights", response=InsightsOut)
@checks_its_query
def insights(request: TokenRequest, query: Query[FiltersIn]) -> HttpResponse:
    """Patterns, templates, what to fix first, heatmaps, the trend and alerts, from each file's latest audit."""
    filters = query.checked()
    catch_up(request.auth)
    if not (rollup := rollup_of(request.auth.project, filters)):
        raise HttpError(404, "No audit of this project matches.")
    verdict, summary = rollup.verdict, summary_of(rollup, filters)
    answer = {
        "branch": rollup.branch_name or None,
        "folders": [it.branch.folder for it in rollup.parts if it.branch.folder],
        "verdict": verdict.word,
        "coverage": verdict.coverage,
        **_totals(Totals([summary.sums], filters.severity)),
        "insights": summary.analysis.insights,
        "patterns": summary.analysis.patterns,
        "patternCount": summary.analysis.pattern_count,
        "templateAnalysis": summary.analysis.templates,
        "templateCount": summary.analysis.template_count,
        "metadata": {"documents": summary.analysis.documents, "baseline": rollup.baseline or None},
        "remediationDelta": rollup.delta,
        "heatmaps": {"filesByRule": summary.files_by_rule, "foldersByCriterion": summary.folders_by_criterion},
        "trend": [{"at": point.at, **_totals(point.totals)} for point in trends_of([rollup], filters)[rollup]],
        "alerts": [
            {"template": it.template_name, "ruleId": it.rule_id, "traces": it.trace_count, "at": it.came_back_at}
            for it in alerts_in(projects_of(request.auth), filters)
        ],
    }
    return HttpResponse(msgspec.json.encode(answer), content_type="application/json")


@router.get("/insights/findings", response=list[CountedFindingOut])
@checks_its_query
def insights_findings(
    request: TokenRequest, response: HttpResponse, query: Query[SelectionIn], window: Query[Window]
) -> list[CountedFindingOut]:
    """The findings behind a figure: a heatmap's cell, a pattern, a template, or a week of the trend."""
    form = SelectionForm(query.dict())
    require_valid(form)
    filters, selection = form.chosen(), Selection(*(form.cleaned_data[name] for name in Selection._fields))
    rollups = rollups_of(projects_of(request.auth), filters, defer=["summary", "slices"])
    return [
        CountedFindingOut(
            traceId=it.run.trace.trace_id,
            run=it.run.number,
            number=it.number,
            path=it.file.path,
            ruleId=it.rule_id,
            severity=it.severity,
            line=it.line,
            fingerprint=it.fingerprint,
            studioView=page_of(it),
        )
        for it in stored(paged(request, response, select(rollups, filters, selection).found, window))
    ]


@router.get("/insights/exports/{name}", openapi_extra=gives(ANY_FILE))
@checks_its_query
def insights_export(request: TokenRequest, name: str, query: Query[FiltersIn]) -> HttpResponse:
    """`summary.docx`, `scorecard.xlsx`, `scorecard.csv`, or `audit-report` as `.docx`, `.html` or `.md`."""
    filters = query.checked()
    return export(rollup_of(request.auth.project, filters), filters, name)


def _totals(totals: Totals) -> dict[str, object]:
    return {"overallScore": {"score": totals.score, "grade": totals.grade}, "findings": totals.by_severity}
