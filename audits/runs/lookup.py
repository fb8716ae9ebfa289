"""Reading traces and runs. What an actor may not see answers 404, exactly as what does not exist."""

from typing import NamedTuple

import msgspec
from django.db.models import QuerySet
from django.http import Http404
from django.shortcuts import get_object_or_404

from audits.analysis.report import Report
from audits.models import Run, Status, Trace
from studio.projects.access import Actor, projects_of


class Gate(NamedTuple):
    status: str
    violations: int
    approved: bool


def traces_of(actor: Actor) -> QuerySet[Trace]:
    return Trace.objects.filter(project__in=projects_of(actor)).select_related("project__tenant", "latest_run")


def get_trace(actor: Actor, tenant: str, project: str, trace_id: str) -> Trace:
    return get_object_or_404(traces_of(actor), project__tenant__slug=tenant, project__slug=project, trace_id=trace_id)


def get_run(trace: Trace, number: int | None = None) -> Run:
    """The latest run, unless a number is given."""
    return trace.runs.latest("number") if number is None else get_object_or_404(trace.runs, number=number)


def report_json(run: Run) -> bytes:
    if run.report is None:
        raise Http404
    return run.report.read()


def report_of(run: Run) -> Report:
    return msgspec.json.decode(report_json(run), type=Report)


def gate_of(trace: Trace, commit: str | None = None) -> Gate:
    """The latest run speaks for a trace. Given a commit, only the latest run of that very commit does."""
    runs = trace.runs.order_by("-number")
    if commit is not None:
        # An empty commit is a pipeline's unset variable. It must not match the runs that have none.
        runs = runs.exclude(commit="").filter(commit__iexact=commit)
    run = runs.first()
    return Gate(run.status, run.violations, run.allows_merge) if run else Gate(Status.PENDING, 0, False)
