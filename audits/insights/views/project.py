"""One project's insights, a tab at a time."""

from typing import Any
from urllib.parse import urlencode

from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_safe

from audits.analysis.insights.fix_first import Change
from audits.analysis.insights.scope import DOCUMENT_FORMATS, FORMAT_NAMES
from audits.gate.catching_up import catch_up
from audits.gate.documents import holds_only_documents
from audits.gate.listing import listed_branch
from audits.insights.filters import FilterForm, Filters, PageForm
from audits.insights.models import SCORE_ORDER
from audits.insights.reading.alerts import alerts_in
from audits.insights.reading.exports import export
from audits.insights.reading.figures import Figures
from audits.insights.reading.rollups import Rollups, branch_choices, environment_choices, folder_choices, rollup_of
from audits.insights.reading.summary import Summary, current_states, slices_of, summary_of
from audits.insights.reading.trends import trends_of
from audits.insights.totals import Totals
from audits.insights.views.charts import render_with_charts
from audits.insights.views.grids import Grid, grid_of
from audits.insights.views.links import project_address, with_filters
from audits.insights.views.portfolio import weeks_grid
from audits.reports.exports import EXPORTS
from studio.projects.access import get_project, has_role, signed_in
from studio.projects.models import Project, Role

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
    environments = environment_choices(Project.objects.filter(pk=shown.pk))
    offered = {"branch": branch_choices(shown), "source": folder_choices(shown), "environment": environments}
    for name, choices in offered.items():
        if len(choices) > 1 or getattr(filters, name):
            form.offer(name, choices)
        else:
            del form.fields[name]
    if holds_only_documents(shown):
        form.fields.pop("branch", None)
        form.offer("format", {"": "Any"} | {it: name for it, name in FORMAT_NAMES.items() if it in DOCUMENT_FORMATS})
    context: dict[str, Any] = {"project": shown, "form": form, "filtered": filters != Filters(), "tab": tab}
    context["may_audit"] = has_role(signed_in(request), shown, Role.DEVELOPER)
    catch_up(signed_in(request))
    rollup = rollup_of(shown, filters)
    if rollup and (summary := summary_of(rollup, filters)).sums["files"]:
        findings = project_address(shown, "project-insights-findings")
        context |= _tab(request, tab, rollup, summary, filters, form.per_file) | {
            "tabs": {name: with_filters(request.path, filters, tab=name) for name in TABS},
            "rollup": rollup,
            "verdict": rollup.verdict,
            "branch": rollup.label,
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
    request: HttpRequest, tab: str, rollup: Rollups, summary: Summary | Figures, filters: Filters, per_file: bool
) -> dict[str, Any]:
    match tab:
        case "overview":
            return {
                "insights": summary.analysis.insights,
                "changes": _with_fixes(rollup, summary.analysis.insights.fix_first.changes),
                "parts": _parts(request, rollup, filters) if len(rollup.parts) > 1 else [],
                "trend": trends_of([rollup], filters)[rollup],
                "alerts": alerts_in(Project.objects.filter(pk=rollup.project.pk), filters),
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
            page = paginator.get_page(request.GET.get("page"))
            for state in page:
                state.facts = rollup.facts_of(state.rollup_id, state.packed_facts)
                state.path = state.facts.path
            return {"page": page}
    return {}


def _parts(request: HttpRequest, rollup: Rollups, filters: Filters) -> list[dict[str, Any]]:
    return [
        {
            "rollup": part,
            "address": with_filters(request.path, filters, branch=part.branch.name, source=part.branch.folder),
            "verdict": listed_branch(part.branch),
            "totals": Totals((it.sums for it in slices_of([part], filters)), filters.severity),
        }
        for part in rollup.parts
    ]


def _with_fixes(rollup: Rollups, changes: list[Change]) -> list[tuple[Change, str]]:
    """Each leads to the review of the run that last audited its first file."""
    paths = {it.path.removeprefix(f"{part.branch.folder}/") for it in changes for part in rollup.parts}
    states = rollup.files.filter(until=None, path__in={*paths, *(it.path for it in changes)}).defer("packed_facts")
    files = {
        rollup.path_of(it.rollup_id, it.path): it.file
        for it in states.select_related("file__run__trace__project__tenant")
    }
    linked = []
    for change in changes:
        file = files.get(change.path)
        query = {"rule": change.rule_id} | ({"file": file.path} if file and change.kind == "layout" else {})
        linked.append((change, f"{file.run.get_absolute_url()}review/?{urlencode(query)}" if file else ""))
    return linked


def _grids(rollup: Rollups, summary: Summary | Figures, filters: Filters, per_file: bool) -> list[Grid]:
    findings = project_address(rollup.project, "project-insights-findings")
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
