"""A run's table of criteria, with today's answers and overrides."""

from copy import copy

from django.http import Http404, HttpResponse
from django.utils import timezone

from audits.gate.in_force import decisions_on
from audits.gate.judging import judge_evidence, kept_evidence
from audits.models import Run
from audits.reports.conformance import Conformance, conformance_of
from audits.traces.triage.answers import answer_to
from studio.web.downloads import attachment

DOCX = "application/vnd.openxmlformats-officedocument.wordprocessingml.document"


def criteria_of(run: Run) -> Conformance:
    evidence = kept_evidence(run)
    if evidence is None:
        raise Http404
    unfiltered = copy(run)
    unfiltered.profile = "strict"  # what a profile hides still fails its criterion
    report = judge_evidence(unfiltered, evidence, decisions_on(run))
    asked = run.findings.filter(fingerprint__in=run.trace.project.answers.values("fingerprint"))
    answers = {it.fingerprint: answer.passes for it in asked if (answer := answer_to(it))}
    return conformance_of(report.files, run.standard, run.quick, answers)


def draft_of(run: Run) -> HttpResponse:
    from audits.reports import conformance_draft  # python-docx is slow to import

    version = ", ".join(filter(None, [f"{run.trace}, run {run.number}", run.commit and f"commit {run.commit}"]))
    content = conformance_draft.render(criteria_of(run), run.trace.project.name, version, timezone.localdate())
    return attachment(content, f"{run.trace.trace_id}-run-{run.number}-conformance-draft.docx", DOCX)
