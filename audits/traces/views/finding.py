from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import cache_control
from django.views.decorators.http import require_safe

from audits.analysis.insights.scope import FORMAT_NAMES
from audits.analysis.insights.themes import title_of
from audits.engine.errors import FileError
from audits.engine.rules.catalog import RULES
from audits.engine.rules.wcag import CRITERIA
from audits.engine.source import decode
from audits.gate.ruling import findings_now
from audits.gate.standing import standing_of
from audits.models import StoredFinding
from audits.runs.request import DIALECTS
from audits.shared.lookup import get_finding, get_run, get_trace
from audits.traces.finding_state import as_shown
from audits.traces.highlight import SourceLine, highlight
from audits.traces.triage.answers import answer_to
from audits.traces.triage.forms import AnswerForm, OwnerForm
from studio.projects.access import has_role, signed_in
from studio.projects.models import Role


@require_safe
def show(request: HttpRequest, number: int, finding_number: int, **trace_key: str) -> HttpResponse:
    finding = _get(request, number, finding_number, trace_key)
    run, details = finding.run, finding.details
    ruling, project = standing_of(run).ruling, run.trace.project
    (shown,) = as_shown(run, ruling, [finding])
    alike = findings_now(run, ruling, shown.kind).order_by("number")
    owner = {"owner": shown.assignment.owner, "due": shown.assignment.due} if shown.assignment else {}
    context = {
        "trace": run.trace,
        "run": run,
        "finding": finding,
        "details": details,
        "shown": shown,
        "baseline": ruling.baseline,
        "answer": answer_to(finding),
        "answer_form": AnswerForm(),
        "owner_form": OwnerForm(project=project, initial=owner),
        "notes": run.trace.notes.filter(module_id=finding.file.module_id).select_related("author"),
        "may_act": has_role(signed_in(request), project, Role.DEVELOPER),
        "title": title_of(finding.rule_id),
        "rule": RULES.get(finding.rule_id),
        "criteria": [CRITERIA[criterion] for criterion in details.wcag if criterion in CRITERIA],
        "language": (FORMAT_NAMES | DIALECTS | {"url": "HTML, as the server sent it"}).get(
            finding.file.ui_type, finding.file.ui_type
        ),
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
    return get_finding(run, finding_number)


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
