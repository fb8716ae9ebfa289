"""Which findings a rewrite removed and added. Line numbers are no guide, since a rewrite moves everything."""

from collections import Counter
from collections.abc import Callable, Hashable, Sequence
from typing import NamedTuple

from audits.ai_drafts.trials import Caution, Entry, Outcome, Trial
from audits.analysis.report import Report
from audits.engine.findings import FileResult, FileStatus, Finding


class _Found(NamedTuple):
    path: str
    finding: Finding

    def entry(self) -> Entry:
        it = self.finding
        return Entry(path=self.path, line=it.line, rule_id=it.rule_id, severity=it.severity, message=it.message)


def trial_of(path: str, before: Report, after: Report, cautions: list[Caution]) -> Trial:
    old, new = (_found(it, lambda file: file.violations) for it in (before, after))
    old_doubts, new_doubts = (_found(it, lambda file: file.needs_review + file.suppressed) for it in (before, after))
    gone, come = _unpaired(old, new)
    _, unsettled = _unpaired(old_doubts, new_doubts)
    unreadable = _no_longer_read(before, after)
    gone = [it for it in _without(gone, unsettled, _rule) if it.path not in unreadable]
    return Trial(
        before=_outcome(before),
        after=_outcome(after),
        gone=[it.entry() for it in gone],
        come=[it.entry() for it in come],
        staying=[it.entry() for it in _without(new, come, _identity) if it.path == path],
        unsettled=[it.entry() for it in unsettled],
        unreadable=[f"{name}: {cause}" for name, cause in unreadable.items()],
        cautions=cautions,
    )


def _found(report: Report, pick: Callable[[FileResult], list[Finding]]) -> list[_Found]:
    return [_Found(file.path, finding) for file in report.files for finding in pick(file)]


def _unpaired(old: list[_Found], new: list[_Found]) -> tuple[list[_Found], list[_Found]]:
    """A finding on an element that was changed but not mended has a new fingerprint, and has neither gone nor come."""
    for key in (_identity, lambda it: (*_rule(it), it.finding.severity)):
        old, new = _without(old, new, key), _without(new, old, key)
    return old, new


def _without(these: Sequence[_Found], those: Sequence[_Found], key: Callable[[_Found], Hashable]) -> list[_Found]:
    waiting = Counter(map(key, those))
    left = []
    for it in these:
        waiting[key(it)] -= 1
        if waiting[key(it)] < 0:
            left.append(it)
    return left


def _identity(it: _Found) -> Hashable:
    return it.path, it.finding.fingerprint, it.finding.severity


def _rule(it: _Found) -> tuple[str, str]:
    return it.path, it.finding.rule_id


def _no_longer_read(before: Report, after: Report) -> dict[str, str]:
    ranks = {status: rank for rank, status in enumerate(FileStatus)}
    earlier = {file.path: ranks[file.status] for file in before.files}
    return {
        file.path: file.error or "It could be read only in part."
        for file in after.files
        if ranks[file.status] > earlier.get(file.path, 0)
    }


def _outcome(report: Report) -> Outcome:
    return Outcome(status="override" if report.rests_on_overrides else report.status, score=report.overall_score.score)
