"""A rollup as a download."""

from dataclasses import replace

import msgspec
from django.http import Http404, HttpResponse
from django.utils import timezone

from audits.analysis.insights.analysis import analyse
from audits.analysis.insights.library import Library
from audits.engine.findings import Finding
from audits.insights.filters import Filters
from audits.insights.reading.rollups import Rollups
from audits.insights.reading.summary import current_states
from audits.models import FindingKind, StoredFinding
from audits.reports.exports import EXPORTS
from audits.reports.exports.dossier import Dossier
from studio.web.downloads import attachment


def export(rollup: Rollups | None, filters: Filters, name: str) -> HttpResponse:
    if rollup is None or name not in EXPORTS:
        raise Http404
    content = EXPORTS[name].render(_dossier(rollup, filters))
    return attachment(content, f"{rollup.project.slug}-{timezone.localdate()}-{name}", EXPORTS[name].media_type)


def _dossier(rollup: Rollups, filters: Filters) -> Dossier:
    """Every severity is in it, so that its counts explain its scores."""
    current = current_states(rollup, filters)
    rows = StoredFinding.objects.filter(file__in=current.values("file"))
    found = rows.order_by("number").values_list("fingerprint", "data", "file__path")
    states = list(current.order_by("path"))
    files = [rollup.facts_of(state.rollup_id, state.packed_facts) for state in states]
    counted = {name for file in files for fault in file.faults for name in fault.fingerprints}
    verdict = rollup.verdict
    judged = f" Verdict: {verdict.word}. {verdict.reason} {verdict.coverage}"
    where = "".join(f" {term}." for term in replace(filters, branch=rollup.branch_name, severity=None).in_words())
    return Dossier(
        subject=rollup.project.name,
        lead=f"Each file as it was last audited, on {timezone.localdate():%d %B %Y}.{where}{judged}",
        files=files,
        findings=[(msgspec.convert(data, Finding), path) for name, data, path in found.iterator() if name in counted],
        undecided=rows.filter(kind=FindingKind.NEEDS_REVIEW).count(),
        analysis=analyse(Library(files, rollup.insight_settings)),
        delta=rollup.delta if rollup.baseline else None,
        score_changes={file.path: state.score_change for file, state in zip(files, states, strict=True)},
    )
