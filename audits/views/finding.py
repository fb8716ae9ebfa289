from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.views.decorators.cache import cache_control
from django.views.decorators.http import require_safe

from audits.engine.errors import FileError
from audits.engine.rules.catalog import RULES
from audits.engine.rules.wcag import CRITERIA
from audits.engine.source import decode
from audits.models import StoredFinding
from audits.runs.lookup import get_run, get_trace
from audits.runs.request import DIALECTS
from audits.views.highlight import SourceLine, highlight
from audits.views.wording import rule_title
from studio.projects.access import signed_in


@require_safe
def show(request: HttpRequest, number: int, finding_number: int, **trace_key: str) -> HttpResponse:
    finding = _get(request, number, finding_number, trace_key)
    run, details = finding.run, finding.details
    alike = run.findings.filter(kind=finding.kind).order_by("number")
    context = {
        "trace": run.trace,
        "run": run,
        "finding": finding,
        "details": details,
        "title": rule_title(finding.rule_id),
        "rule": RULES.get(finding.rule_id),
        "criteria": [CRITERIA[criterion] for criterion in details.wcag if criterion in CRITERIA],
        "language": DIALECTS.get(finding.file.ui_type, finding.file.ui_type),
        "source": _source(finding),
        "position": alike.filter(number__lte=finding.number).count(),
        "total": alike.count(),
        "previous": alike.filter(number__lt=finding.number).last(),
        "next": alike.filter(number__gt=finding.number).first(),
    }
    return render(request, "audits/finding.html", context)


@require_safe
@cache_control(private=True, max_age=3600)
def picture(request: HttpRequest, number: int, finding_number: int, **trace_key: str) -> HttpResponse:
    blob = _get(request, number, finding_number, trace_key).picture
    if blob is None:
        raise Http404
    return HttpResponse(blob.read(), content_type="image/png")


def _get(request: HttpRequest, number: int, finding_number: int, trace_key: dict[str, str]) -> StoredFinding:
    run = get_run(get_trace(signed_in(request), **trace_key), number)
    return get_object_or_404(run.findings.select_related("file"), number=finding_number)


def _source(finding: StoredFinding) -> list[SourceLine]:
    file, details = finding.file, finding.details
    if file.source is None or details.line is None:
        return []
    try:
        lines = decode(file.source.read()).lines
    except FileError:
        return []
    lines = lines if lines[-1] else lines[:-1]  # the last line break starts no line
    length = details.excerpt.length if details.excerpt else 1
    return highlight(lines, file.ui_type, details.line, details.column or 1, length)
