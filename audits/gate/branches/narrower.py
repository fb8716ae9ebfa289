"""A quick run, or one of an include without its pages, sees less of a file. That is no news about the file."""

from collections.abc import Mapping, Sequence, Set

import msgspec

from audits.analysis.baseline import KnownFile, compare, identity
from audits.engine.findings import FileResult, FileStatus
from audits.models import BranchFile, Run


def seen_better_before(
    run: Run,
    results: Sequence[FileResult],
    known: Mapping[str, KnownFile],
    earlier: Mapping[str, BranchFile],
    on_branch: Set[str],
) -> set[str]:
    """The files in which the run found nothing new and nothing fixed, and could not look for all."""
    audited = {it.path for it in results}
    left_out = {path for path in on_branch - audited if not run.covers(path)}
    by_row = {
        row.pk: it
        for it in (results if run.quick or left_out else ())
        if it.status == FileStatus.AUDITED and (row := earlier.get(it.path)) and row.path == it.path
    }
    rows = BranchFile.objects.filter(status=FileStatus.AUDITED, file__run__environment=run.environment)
    rows = rows.select_related("file__run").only("known", "file__run__quick")
    paths = set()
    for pk, row in rows.in_bulk(by_row).items():
        result, before = by_row[pk], msgspec.convert(row.known, KnownFile)
        _, fixed, unseen, _ = compare(result, before, run.standard, audited)
        is_quicker = run.quick and not row.file.run.quick
        is_narrower = any(is_quicker or not left_out.isdisjoint(it.reaches) for it in unseen)
        seen = {identity(it.fingerprint) for it in (*result.violations, *result.suppressed)}
        news = {it for it in _standings(known[result.path]) - _standings(before) if it[0] in seen}
        if is_narrower and not news and not fixed:
            paths.add(result.path)
    return paths


def _standings(file: KnownFile) -> set[tuple[str, str, bool]]:
    return {(identity(it.fingerprint), it.severity, it.commented_out) for it in file.findings}
