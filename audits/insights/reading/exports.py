"""A rollup as a download."""

from collections import defaultdict

import msgspec
from django.http import Http404, HttpResponse
from django.utils import timezone
from django.utils.http import content_disposition_header

from audits.analysis.insights.analysis import analyse
from audits.analysis.insights.library import Library
from audits.analysis.score import grade_of
from audits.engine.findings import FileResult, Finding
from audits.insights.filters import Filters
from audits.insights.models import Rollup
from audits.insights.reading.summary import current_states
from audits.models import FindingKind, StoredFinding
from audits.reports.exports import EXPORTS
from audits.reports.exports.dossier import Dossier

UNREADABLE = "Assistive technology cannot read it."


def export(rollup: Rollup | None, filters: Filters, name: str) -> HttpResponse:
    if rollup is None or name not in EXPORTS:
        raise Http404
    disposition = content_disposition_header(True, f"{rollup.branch.project.slug}-{timezone.localdate()}-{name}")
    return HttpResponse(
        EXPORTS[name].render(_dossier(rollup, filters)),
        content_type=EXPORTS[name].media_type,
        headers={"Content-Disposition": disposition},
    )


def _dossier(rollup: Rollup, filters: Filters) -> Dossier:
    """Every severity is in it, so that its counts explain its scores."""
    current = current_states(rollup, filters)
    findings: dict[tuple[int, str], list[Finding]] = defaultdict(list)
    rows = StoredFinding.objects.filter(file__in=current.values("file")).order_by("number")
    for file_id, kind, data in rows.values_list("file", "kind", "data").iterator():
        findings[file_id, kind].append(msgspec.convert(data, Finding))
    states = {state: state.facts for state in current.order_by("path")}
    files = [
        FileResult(
            path=facts.path,
            module_id=facts.module_id,
            ui_type=facts.scope.ui_type,
            status=facts.status,
            error=facts.error,
            score=facts.score,
            grade=None if facts.score is None else grade_of(facts.score),
            violations=findings[state.file_id, FindingKind.VIOLATION],
            needs_review=findings[state.file_id, FindingKind.NEEDS_REVIEW],
            unreadable=UNREADABLE if facts.scope.unreadable else None,
        )
        for state, facts in states.items()
    ]
    where = "".join(f" {term}." for term in filters._replace(branch=rollup.branch.name, severity=None).in_words())
    return Dossier(
        subject=rollup.branch.project.name,
        lead=f"Each file as it was last audited, on {timezone.localdate():%d %B %Y}.{where}",
        files=files,
        analysis=analyse(Library(list(states.values()), rollup.insight_settings)),
        delta=None,
        score_changes={state.path: state.score_change for state in states},
    )
