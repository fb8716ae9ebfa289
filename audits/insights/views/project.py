"""One project's insights, a tab at a time."""

from typing import Any
from urllib.parse import urlencode

from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_safe

from audits.analysis.insights.fix_first import Change
from audits.gate.catching_up import catch_up
from audits.gate.listing import listed_branch
from audits.insights.filters import FilterForm, Filters, PageForm
from audits.insights.models import SCORE_ORDER, Rollup
from audits.insights.reading.alerts import alerts_in
from audits.insights.reading.exports import export
from audits.insights.reading.figures import Figures
from audits.insights.reading.rollups import branch_choices, branch_label, environment_choices, rollup_of
from audits.insights.reading.summary import Summary, current_states, summary_of
from audits.insights.reading.trends import trends_of
from audits.insights.totals import Totals
from audits.insights.views.charts import render_with_charts
from audits.insights.views.grids import Grid, grid_of
from audits.insights.views.links import project_address, with_filters
from audits.insights.views.portfolio import weeks_grid
from audits.reports.exports import EXPORTS
from studio.projects.access import get_project, signed_in
from studio.projects.models import Project

TABS = ("overview", "patterns", "templates", "heatmaps", "scorecard")
PAGE_SIZE = 50


@require_safe
def show(request: HttpRequest, tenant: str, project: str) -> HttpResponse:
    shown = get_project(signed_in(request), tenant, project)
    tab = request.GET["tab"] if request.GET.get("tab") in TABS else TABS[0]
    form = PageForm(request.GET)
    if tab != "heatmaps":
        del form.fields["measure"]
    filters = form.chosen()
    form.offer("branch", branch_choices(shown))
    form.offer("environment", environment_choices(Project.objects.filter(pk=shown.pk)))
    context: dict[str, Any] = {"project": shown, "form": form, "filtered": filters != Filters(), "tab": tab}
    catch_up(signed_in(request))
    rollup = rollup_of(shown, filters)
    if rollup and (summary := summary_of(rollup, filters)).sums["files"]:
        findings = project_address(shown, "project-insights-findings")
        context |= _tab(request, tab, rollup, summary, filters, form.per_file) | {
            "tabs": {name: with_filters(request.path, filters, tab=name) for name in TABS},
            "rollup": rollup,
            "verdict": listed_branch(rollup.branch),
            "branch": branch_label(rollup.branch.name),
            "summary": summary,
            "problems": rollup.insight_settings.problems,
            "totals": Totals([summary.sums], filters.severity),
            "findings": with_filters(findings, filters) + ("&" if context["filtered"] else "?"),
            "exports": {with_filters(f"{request.path}exports/{name}", filters): it for name, it in EXPORTS.items()},
        }
    return render_with_charts(request, "insights/project.html", context)


@require_safe
def download(request: HttpRequest, tenant: str, project: str, name: str) -> HttpResponse:
    filters = FilterForm(request.GET).chosen()
    return export(rollup_of(get_project(signed_in(request), tenant, project), filters), filters, name)


def _tab(
    request: HttpRequest, tab: str, rollup: Rollup, summary: Summary | Figures, filters: Filters, per_file: bool
) -> dict[str, Any]:
    match tab:
        case "overview":
            return {
                "insights": summary.analysis.insights,
                "changes": _with_fixes(rollup, summary.analysis.insights.fix_first.changes),
                "trend": trends_of([rollup], filters)[rollup.pk],
                "alerts": alerts_in(Project.objects.filter(pk=rollup.branch.project_id), filters),
            }
        case "patterns":
            return {"insights": summary.analysis.insights}
        case "heatmaps":
            weeks = weeks_grid([rollup], trends_of([rollup], filters), filters, per_file)
            return {"grids": [*_grids(rollup, summary, filters, per_file), weeks]}
        case "scorecard":
            states = current_states(rollup, filters)
            if filters.severity:
                states = states.filter(**{f"{filters.severity}__gt": 0})
            paginator = Paginator(states.order_by(SCORE_ORDER, "pk"), PAGE_SIZE)
            if not filters.severity:
                paginator.count = summary.sums["files"]
            return {"page": paginator.get_page(request.GET.get("page"))}
    return {}


def _with_fixes(rollup: Rollup, changes: list[Change]) -> list[tuple[Change, str]]:
    """Each leads to the review of the run that last audited its first file."""
    states = rollup.files.filter(until=None, path__in=[change.path for change in changes]).defer("packed_facts")
    runs = {state.path: state.file.run for state in states.select_related("file__run__trace__project__tenant")}
    linked = []
    for change in changes:
        query = {"rule": change.rule_id} | ({"file": change.path} if change.kind == "layout" else {})
        run = runs.get(change.path)
        linked.append((change, f"{run.get_absolute_url()}review/?{urlencode(query)}" if run else ""))
    return linked


def _grids(rollup: Rollup, summary: Summary | Figures, filters: Filters, per_file: bool) -> list[Grid]:
    findings = project_address(rollup.branch.project, "project-insights-findings")
    rolled_up = len(summary.files_by_rule.rows) < summary.sums["files"]
    return [
        grid_of(
            summary.files_by_rule,
            "files",
            "File by rule",
            "The files with most findings come first." + (" The rest are added up by folder." if rolled_up else ""),
            per_file,
            lambda row, rule: with_filters(findings, filters, row=row, rule=rule),
        ),
        grid_of(
            summary.folders_by_criterion,
            "folders",
            "Folder by WCAG criterion",
            "A finding that fails two criteria counts under both.",
            per_file,
            lambda row, key: with_filters(findings, filters, folder=row, criterion=key),
        ),
    ]
