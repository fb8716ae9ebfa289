"""A run's table of criteria, with today's answers and overrides."""

from copy import copy

from django.http import Http404

from audits.gate.judging import judge_evidence, kept_evidence
from audits.models import Run
from audits.overrides.in_force import decisions_on
from audits.reports.conformance import Conformance, conformance_of
from audits.triage.answers import answer_to


def criteria_of(run: Run) -> Conformance:
    evidence = kept_evidence(run)
    if evidence is None:
        raise Http404
    unfiltered = copy(run)
    unfiltered.profile = "strict"  # what a profile hides still fails its criterion
    report = judge_evidence(unfiltered, evidence, decisions_on(run.trace))
    asked = run.findings.filter(fingerprint__in=run.trace.project.answers.values("fingerprint"))
    answers = {it.fingerprint: answer.passes for it in asked if (answer := answer_to(it))}
    return conformance_of(report.files, run.standard, run.quick, answers)
