"""What a run of a release's files did not look at, though its verdict does not show that."""

import posixpath
from collections.abc import Sequence

from audits.engine.documents.formats import is_lock_file, kind_of
from audits.engine.findings import FileStatus
from audits.engine.markup.dialects import is_markup_by_name
from audits.gate.judging import policy_of
from audits.models import AuditedFile, Run


def skipped_files(run: Run) -> list[str]:
    """Pages and documents that were sent but passed over: build output, or what a .gitignore lists."""
    policy = policy_of(run)
    others = run.inputs.filter(is_target=False).order_by("path").values_list("path", flat=True)
    return [path for path in others if _is_page_or_document(path) and not policy.excludes(path)]


def last_that_checked_more(run: Run, earlier: Sequence[Run]) -> Run | None:
    """`earlier` are runs of the same files, newest first. A run checks less when it lacks their stylesheet, say."""
    gaps = {path: checks for path, entries in run.files.values_list("path", "not_checked") if (checks := _of(entries))}
    if not gaps:
        return None
    audited = AuditedFile.objects.filter(status=FileStatus.AUDITED)
    for other in earlier:
        files = audited.filter(run=other).values_list("path", "not_checked")
        if any(gaps.get(path, set()) - _of(entries) for path, entries in files):
            return other
    return None


def _of(not_checked: list[dict[str, str]]) -> set[str]:
    return {entry["check"] for entry in not_checked}


def _is_page_or_document(path: str) -> bool:
    """By its name alone, which does not tell whether a script holds markup."""
    if is_lock_file(path) or posixpath.basename(path).startswith("._"):
        return False
    return kind_of(path) is not None or is_markup_by_name(path)
