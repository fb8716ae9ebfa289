"""Updates a branch's or folder's current findings from a run. Files that the run did not audit are unchanged."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from datetime import datetime
from typing import TypeVar

import msgspec

from audits.analysis.baseline import KnownFile, identity, pair_files
from audits.analysis.report import Report, scorecard_row
from audits.engine.findings import FileResult, FileStatus
from audits.gate.baselines.debt import note_arrivals
from audits.gate.branches.narrower import seen_better_before
from audits.gate.branches.standing import mean_score_of
from audits.gate.ruling import ruling_in
from audits.gate.settings_files import is_on_target, trust_settings_of
from audits.models import Assignment, AuditedFile, Branch, BranchFile, CurrentFinding, Run, StoredFinding

T = TypeVar("T")
BATCH_SIZE = 500
COPIED = ("kind", "rule_id", "severity", "confidence", "fingerprint", "change")


def advance_branch(
    run: Run, report: Report, known: dict[str, KnownFile], files: list[AuditedFile], findings: list[StoredFinding]
) -> None:
    """The caller holds the project's lock."""
    project = run.trace.project
    branch, is_first = Branch.objects.get_or_create(
        project=project, name=run.branch, folder=run.folder, defaults={"latest_run": run}
    )
    is_newest = run.sent_at >= branch.latest_run.sent_at
    rows = {it.path: it for it in branch.files.defer("known")}
    earlier = _earlier_rows(run, report.files, rows)
    has_baseline = not run.branch or (is_on_target(run, project) and not is_first)
    if has_baseline:
        stored = BranchFile.objects.only("known").in_bulk([row.pk for row in earlier.values()])
        for former in earlier.values():
            former.known = stored[former.pk].known
    verdicts = ruling_in(report).files
    carried = set(run.inputs.filter(is_carried_over=True).values_list("path", flat=True))
    # In a folder, the trace's own files: it may repair one that it carried over, or drop one.
    own = set(branch.files.filter(file__run__trace=run.trace).values_list("pk", flat=True) if run.folder else ())

    seen_better = seen_better_before(run, report.files, known, earlier, rows.keys())

    taken, renamed = [], {}
    for result, file in zip(report.files, files, strict=True):
        row = earlier.get(result.path)
        if row and row.pk not in own and result.path in carried and row.digest != result.digest:
            continue  # another trace has changed it since
        if result.path in seen_better:
            continue
        # A retry of an old run, or a slow one, must not take the branch back in time.
        if row.sent_at <= run.sent_at if row else is_newest or not branch.latest_run.covers(result.path):
            if row and row.path != result.path:
                renamed[row.pk] = result
            row = row or BranchFile(branch=branch)
            if has_baseline:
                note_arrivals(row, result, known[result.path], run.standard)
            row.verdict = verdicts[result.path].status
            taken.append(_updated(row, run, result, file, known[result.path]))
    kept = {row.pk for row in earlier.values()}
    gone = [row.pk for row in rows.values() if row.pk not in kept and _has_left(run, row, row.pk in own)]
    for batch in _batches(gone):
        BranchFile.objects.filter(pk__in=batch).delete()
    _save(taken)
    _keep_owners(branch, renamed)
    _replace_findings(run, branch, taken, known, findings)

    branch.score = mean_score_of(branch)
    if is_newest:
        branch.latest_run = run
        Run.objects.filter(pk=run.pk).update(branch_score=branch.score)
        if is_on_target(run, project):
            trust_settings_of(run)
    branch.save()


def _earlier_rows(run: Run, results: Sequence[FileResult], rows: dict[str, BranchFile]) -> dict[str, BranchFile]:
    """Each audited file's existing row on the branch, following renames."""
    candidates = [KnownFile(path=row.path, digest=row.digest) for row in rows.values()]
    pairs = pair_files(results, candidates, set(run.inputs.values_list("path", flat=True)))
    return {path: rows[before.path] for path, before in pairs.items()}


def _has_left(run: Run, row: BranchFile, is_own: bool) -> bool:
    """Loose files that join a folder say nothing of its other files."""
    speaks_for_it = bool(run.branch) or run.is_whole_folder or is_own
    return speaks_for_it and run.covers(row.path) and row.sent_at <= run.sent_at


def _keep_owners(branch: Branch, renamed: dict[int, FileResult]) -> None:
    """A new name gives a file's findings new fingerprints. Call it while the old ones are still current."""
    assignments = Assignment.objects.filter(project=branch.project_id, folder=branch.folder)
    owned = {it.fingerprint: it for it in assignments} if renamed else {}
    copies = []
    for pk, result in renamed.items() if owned else ():
        now = {identity(it.fingerprint): it.fingerprint for it in (*result.violations, *result.needs_review)}
        for before in CurrentFinding.objects.filter(file=pk).values_list("fingerprint", flat=True):
            if (assignment := owned.get(before)) and identity(before) in now:
                assignment.pk, assignment.fingerprint = None, now[identity(before)]
                copies.append(assignment)
    Assignment.objects.bulk_create(copies, BATCH_SIZE, ignore_conflicts=True)


def _updated(row: BranchFile, run: Run, result: FileResult, file: AuditedFile, known: KnownFile) -> BranchFile:
    row.file, row.sent_at, row.known = file, run.sent_at, msgspec.to_builtins(known)
    row.path, row.module_id, row.status = file.path, file.module_id, file.status
    if result.status != FileStatus.FAILED or row.pk is None:
        counts = scorecard_row(result)
        row.ui_type, row.digest, row.score, row.grade = file.ui_type, file.digest, file.score, file.grade
        row.critical, row.moderate, row.low = counts.critical, counts.moderate, counts.low
    return row


def _save(rows: list[BranchFile]) -> None:
    fields = [it.name for it in BranchFile._meta.concrete_fields if it.name not in ("id", "branch")]
    new, changed = [it for it in rows if it.pk is None], [it for it in rows if it.pk]
    BranchFile.objects.bulk_create(
        changed, BATCH_SIZE, update_conflicts=True, update_fields=fields, unique_fields=["pk"]
    )
    BranchFile.objects.bulk_create(new, BATCH_SIZE)


def _replace_findings(
    run: Run, branch: Branch, rows: list[BranchFile], known: dict[str, KnownFile], findings: list[StoredFinding]
) -> None:
    by_file: dict[int, list[StoredFinding]] = defaultdict(list)
    for finding in findings:
        by_file[finding.file.pk].append(finding)
    for batch in _batches(rows):
        # What was not looked for this time is still there, for all that anyone knows.
        unseen = {
            (row.pk, name)
            for row in batch
            for name in {identity(it.fingerprint) for it in known[row.path].findings}
            - {identity(it.fingerprint) for it in by_file[row.file_id]}
        }
        failed = {row.pk for row in batch if row.status == FileStatus.FAILED}
        first_seen: dict[tuple[int, str], datetime] = {}
        replaced = []
        old = CurrentFinding.objects.filter(file__in=batch).values_list("pk", "file", "fingerprint", "first_seen_at")
        for pk, file, fingerprint, since in old:
            first_seen[file, identity(fingerprint)] = since
            if file not in failed and (file, identity(fingerprint)) not in unseen:
                replaced.append(pk)
        for keys in _batches(replaced):
            CurrentFinding.objects.filter(pk__in=keys).delete()
        current = [
            CurrentFinding(
                branch=branch,
                file=row,
                finding=it,
                first_seen_at=first_seen.get((row.pk, identity(it.fingerprint)), run.sent_at),
                **{name: getattr(it, name) for name in COPIED},
            )
            for row in batch
            for it in by_file[row.file_id]
        ]
        CurrentFinding.objects.bulk_create(current, BATCH_SIZE)


def _batches(items: list[T]) -> Iterator[list[T]]:
    return (items[start : start + BATCH_SIZE] for start in range(0, len(items), BATCH_SIZE))
