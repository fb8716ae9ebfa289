"""Reading traces and runs. What an actor may not see answers 404, exactly as what does not exist."""

from collections.abc import Collection

import msgspec
from django.core.exceptions import ValidationError
from django.db.models import QuerySet
from django.http import Http404
from django.shortcuts import get_object_or_404

from audits.analysis.report import Report
from audits.models import Run, StoredFinding, Trace
from studio.projects.access import Actor, projects_of

MAX_SELECTED = 10_000


def traces_of(actor: Actor) -> QuerySet[Trace]:
    return Trace.objects.filter(project__in=projects_of(actor)).select_related("project__tenant", "latest_run")


def get_trace(actor: Actor, tenant: str, project: str, trace_id: str) -> Trace:
    return get_object_or_404(traces_of(actor), project__tenant__slug=tenant, project__slug=project, trace_id=trace_id)


def get_run(trace: Trace, number: int | None = None) -> Run:
    """The latest run, unless a number is given."""
    return trace.runs.latest("number") if number is None else get_object_or_404(trace.runs, number=number)


def get_finding(run: Run, number: int) -> StoredFinding:
    return get_object_or_404(run.findings.select_related("file"), number=number)


def get_findings(
    among: QuerySet[StoredFinding], numbers: Collection[int], otherwise: str, most: int = MAX_SELECTED
) -> list[StoredFinding]:
    wanted = set(numbers)
    if not wanted:
        raise ValidationError("Select at least one finding.")
    if len(wanted) > most:
        raise ValidationError(f"This takes at most {most:,} findings at a time. Narrow the list with a filter.")
    findings = list(among.filter(number__in=[it for it in wanted if 0 < it < 2**31]).select_related("file"))
    if missing := len(wanted) - len(findings):
        raise ValidationError(f"Nothing was changed. Some of the selected findings {otherwise}: {missing:,}.")
    return sorted(findings, key=lambda it: it.number)


def report_json(run: Run) -> bytes:
    if run.report is None:
        raise Http404
    return run.report.read()


def report_of(run: Run) -> Report:
    return msgspec.json.decode(report_json(run), type=Report)
