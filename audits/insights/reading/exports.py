"""A project's current state as a download."""

from collections import Counter
from collections.abc import Collection
from dataclasses import replace

import msgspec
from django.db.models import F
from django.http import Http404, HttpResponse
from django.utils import timezone

from audits.analysis.insights.analysis import analyse
from audits.analysis.insights.library import Library
from audits.analysis.policy.standards import DEFAULT_STANDARD
from audits.engine.findings import Finding
from audits.gate.ruling import current_report
from audits.gate.standing import STOPPED
from audits.insights.filters import Filters
from audits.insights.reading.rollups import Rollups
from audits.insights.reading.summary import current_states
from audits.insights.reading.trends import trends_of
from audits.models import BranchFile, FindingKind, Status, StoredFinding
from audits.reports.exports import EXPORTS
from audits.reports.exports.dossier import Dossier, Milestone, changes_in
from studio.phrases import plain_word
from studio.web.downloads import attachment


def export(rollups: Rollups | None, filters: Filters, name: str) -> HttpResponse:
    if rollups is None or name not in EXPORTS:
        raise Http404
    content = EXPORTS[name].render(_dossier(rollups, filters))
    parts = [rollups.project.slug, str(timezone.localdate()), filters.severity and f"{filters.severity}-only", name]
    return attachment(content, "-".join(filter(None, parts)), EXPORTS[name].media_type)


def _dossier(rollups: Rollups, filters: Filters) -> Dossier:
    current = current_states(rollups, filters)
    by_file = {it.file_id: (it, rollups.facts_of(it.rollup_id, it.packed_facts)) for it in current}
    paths = {file_id: facts.path for file_id, (_, facts) in by_file.items()}
    files = sorted((facts for _, facts in by_file.values()), key=lambda it: it.path)
    counted = {(file.path, name) for file in files for fault in file.faults for name in fault.fingerprints}
    rows = StoredFinding.objects.filter(file__in=current.values("file"))
    found = rows.order_by("number").values_list("file", "fingerprint", "data", "blocks")
    kept = [
        (paths[file], name, data, blocks)
        for file, name, data, blocks in found.iterator()
        if (paths.get(file), name) in counted
    ]
    verdicts = list(BranchFile.objects.filter(file__in=current.values("file")).values_list("file", "verdict"))
    verdict = rollups.verdict
    where = "".join(f" {term}." for term in replace(filters, branch=rollups.branch_name).in_words())
    folder = rollups.parts[0].branch.folder if len(rollups.parts) == 1 else ""
    return Dossier(
        subject=", ".join(filter(None, [rollups.project.name, folder])),
        day=timezone.localdate(),
        standards=sorted({file.scope.standard or DEFAULT_STANDARD for file in files}) or [DEFAULT_STANDARD],
        lead=f"Each file as it was last audited.{where} Verdict: {plain_word(verdict.word)}. {verdict.reason}",
        files=files,
        findings=[(msgspec.convert(data, Finding), path) for path, _, data, _ in kept],
        undecided=rows.filter(kind=FindingKind.NEEDS_REVIEW).count(),
        analysis=analyse(Library(files, rollups.insight_settings, filters.severity)),
        stopped={paths.get(file, "") for file, status in verdicts if status in STOPPED},
        excepted={paths.get(file, "") for file, status in verdicts if status == Status.OVERRIDE},
        blocking={(path, name) for path, name, _, blocks in kept if blocks},
        baseline=rollups.baseline,
        changes=_changes(rollups, filters, {paths[it.file_id] for it in current.filter(file__run=F("rollup__run"))}),
        score_changes={facts.path: state.score_change for state, facts in by_file.values()},
        trend=[
            Milestone(timezone.localdate(at), totals.files, totals.score, totals.by_severity["critical"])
            for at, totals in trends_of([rollups], replace(filters, severity=None))[rollups]
        ],
        severity=filters.severity,
    )


def _changes(rollups: Rollups, filters: Filters, paths: Collection[str]) -> dict[str, Counter[str]]:
    """Those of the latest audit of the branch and of each folder."""
    changes = {
        rollups.path_of(part.pk, path): counts
        for part in rollups.parts
        if part.run and part.baseline
        for path, counts in changes_in(current_report(part.run), filters.severity).items()
    }
    return {path: counts for path, counts in changes.items() if path in paths}
