from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils import timezone
from django.views.decorators.http import require_safe

from audits.models import Run
from audits.pages.criteria import criteria_of
from audits.runs.lookup import get_run, get_trace
from studio.projects.access import signed_in
from studio.web.downloads import attachment

DOCX = "application/vnd.openxmlformats-officedocument.wordprocessingml.document"


@require_safe
def show(request: HttpRequest, number: int, **trace_key: str) -> HttpResponse:
    run = get_run(get_trace(signed_in(request), **trace_key), number)
    return render(request, "pages/criteria.html", {"trace": run.trace, "run": run, "table": criteria_of(run)})


@require_safe
def draft(request: HttpRequest, number: int, **trace_key: str) -> HttpResponse:
    return draft_of(get_run(get_trace(signed_in(request), **trace_key), number))


def draft_of(run: Run) -> HttpResponse:
    from audits.reports import conformance_draft  # python-docx is slow to import

    version = ", ".join(filter(None, [f"{run.trace}, run {run.number}", run.commit and f"commit {run.commit}"]))
    content = conformance_draft.render(criteria_of(run), run.trace.project.name, version, timezone.localdate())
    return attachment(content, f"{run.trace.trace_id}-run-{run.number}-conformance-draft.docx", DOCX)
