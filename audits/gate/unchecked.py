"""Removing or breaking a stylesheet, layout or script that a page uses fixes nothing: what blocked the page stays."""

import posixpath
import re
from collections.abc import Collection

import msgspec
from msgspec.structs import replace

from audits.analysis.baseline import as_known, was_audited_for
from audits.analysis.coverage import unread_styles
from audits.analysis.report import Report
from audits.engine.findings import UNCOMPILED, FileResult, FileStatus, Finding, Record
from audits.models import Run
from audits.reports.wording import some_of
from audits.shared.lookup import report_of

NOT_CHECKED_AGAIN = "Not checked again: "
STYLESHEETS = (".css", ".scss", ".sass", ".less")
NAMED_WITHOUT_ENDING = (".cshtml", ".razor")


class Lost(Record, kw_only=True):
    """The part of a run's evidence that the next run of its trace builds on."""

    lost_files: list[str] = []  # gone from the trace, and needed to check one of its findings


def keep_unchecked(run: Run, results: list[FileResult]) -> tuple[list[FileResult], list[str]]:
    """The results with the findings that can no longer be checked, and the files that it would take to check them."""
    previous = run.last_reported()
    if previous is None:
        return results, []
    gone = _gone_since(previous, run)
    lacking = {it.path: lacks for it in results if (lacks := [*_still_used(gone, it), *_uncompiled(it)])}
    if not lacking:
        return results, []
    report = report_of(previous)
    earlier = {file.path: file for file in report.files}
    kept, lost = [], set()
    for result in results:
        if result.path in lacking and (before := earlier.get(result.path)):
            lacks = lacking[result.path]
            if findings := [_marked(it, lacks) for it in _vanished(result, before, report, lacks)]:
                names = {it.fingerprint for it in findings}
                questions = [it for it in result.needs_review if it.fingerprint not in names]
                result = replace(result, violations=[*result.violations, *findings], needs_review=questions)
                lost.update(gone.intersection(lacks))
        kept.append(result)
    return kept, sorted(lost)


def lost_files_of(run: Run) -> list[str]:
    return msgspec.json.decode(run.evidence.read(), type=Lost).lost_files if run.evidence else []


def _gone_since(previous: Run, run: Run) -> set[str]:
    had = {*previous.inputs.exclude(blob=None).values_list("path", flat=True), *lost_files_of(previous)}
    return had.difference(run.inputs.exclude(blob=None).values_list("path", flat=True))


def _still_used(gone: Collection[str], result: FileResult) -> list[str]:
    """A result names what it missed as the page spells it, so only the file's own name can be compared."""
    if result.status == FileStatus.FAILED or not result.not_checked:
        return []
    text = " ".join(part for entry in result.not_checked for part in (entry.reason, *entry.unread_styles))
    return sorted(path for path in gone if (name := _name_of(path)) in text and _has_word(text, name))


def _uncompiled(result: FileResult) -> list[str]:
    places = (name.partition(UNCOMPILED)[0] for name in unread_styles(result) if UNCOMPILED in name)
    return sorted({re.sub(r":\d+$", "", place) for place in places})


def _name_of(path: str) -> str:
    name = posixpath.basename(path)
    return posixpath.splitext(name)[0] if name.endswith(NAMED_WITHOUT_ENDING) else name


def _has_word(text: str, word: str) -> bool:
    return re.search(rf"(?<![\w.-]){re.escape(word)}(?![\w-])", text) is not None


def _vanished(result: FileResult, before: FileResult, report: Report, lacks: list[str]) -> list[Finding]:
    seen = {it.fingerprint for it in (*result.violations, *result.suppressed)}
    # Even unstyled, an edited page shows that a label was added. A missing layout or script can hide anything.
    may_be_fixed = result.digest != before.digest and all(path.endswith(STYLESHEETS) for path in lacks)
    return [
        it
        for it in (*before.violations, *before.suppressed)
        if (it.fingerprint in report.blocking or it.fingerprint in report.overrides)
        and it.fingerprint not in seen
        and not (may_be_fixed and was_audited_for(result, as_known(it), report.metadata.standard))
    ]


def _marked(finding: Finding, lacks: list[str]) -> Finding:
    return replace(
        finding,
        message=NOT_CHECKED_AGAIN + finding.message.removeprefix(NOT_CHECKED_AGAIN),
        suggestion=f"This file still uses {some_of(lacks)}, which the trace no longer has or cannot build. "
        "Send that again with the fix, or stop using it here.",
        fix=None,
        change=None,
        suppressed_because=None,
    )
