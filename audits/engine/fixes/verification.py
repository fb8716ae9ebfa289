"""Compares the audits before and after a set of fixes: did each finding go, and did any come?"""

from collections import defaultdict
from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from msgspec.structs import replace

from audits.engine.documents.model import DocumentFix
from audits.engine.edits.model import Edit
from audits.engine.edits.patching import by_file, moved
from audits.engine.findings import FileResult, FileStatus, Finding, Severity
from audits.engine.fixes.attempts import Attempt
from audits.engine.pipeline.survey import Survey
from audits.engine.rules.catalog import RULES

Placer = Callable[[Finding], int | str]


class Harm(NamedTuple):
    path: str
    offset: int
    description: str


@dataclass
class Comparison:
    earlier_names: dict[str, str] = field(default_factory=dict)  # for each finding that stayed: new fingerprint, old
    doubted: set[str] = field(default_factory=set)  # old fingerprints of those that only became questions
    uncovered: set[str] = field(default_factory=set)  # new fingerprints of those that another finding had stood for
    harms: list[Harm] = field(default_factory=list)

    @property
    def remaining(self) -> set[str]:
        return {*self.earlier_names.values(), *self.doubted}


def compare(before: Survey, after: Survey, attempts: Sequence[Attempt]) -> Comparison:
    edits = by_file(edit for attempt in attempts for edit in attempt.edits)
    aimed_at = {attempt.finding.fingerprint for attempt in attempts}
    comparison, earlier = Comparison(), {file.path: file for file in before.files}
    for new in after.files:
        old = earlier[new.path]
        if list(FileStatus).index(new.status) > list(FileStatus).index(old.status):
            comparison.harms.append(Harm(new.path, 0, f"the file could no longer be read whole: {new.error}"))
        else:
            own = edits.get(new.path, [])
            new = _without_uncovered(comparison, old, new, attempts)
            _compare_file(comparison, old, new, _places(before, own), _places(after, []), aimed_at, _written(own))
    return comparison


def _without_uncovered(
    comparison: Comparison, old: FileResult, new: FileResult, attempts: Sequence[Attempt]
) -> FileResult:
    """Once a PDF has tags, its images can be asked about. Those findings were there all along."""
    fixes = [it.fix for it in attempts if it.path == new.path and isinstance(it.fix, DocumentFix)]
    rules, known = {rule for fix in fixes for rule in fix.uncovers}, {it.fingerprint: it for it in old.violations}
    comparison.uncovered |= {it.fingerprint for it in new.violations if it.rule_id in rules} - known.keys()
    kept = (it for it in new.violations if it.fingerprint not in comparison.uncovered)
    # One that stays may weigh more now, as a missing language does once a scan has text.
    return replace(new, violations=[known[it.fingerprint] if it.rule_id in rules else it for it in kept])


def _written(edits: list[Edit]) -> set[int]:
    """The offsets of the new text, once the edits are made."""
    starts = (moved(edit.start, edits[:at]) for at, edit in enumerate(edits))
    return {start + at for start, edit in zip(starts, edits, strict=True) for at in range(len(edit.new))}


def _is_beside(rule_id: str) -> bool:
    link = RULES[rule_id].effect_of
    return link is not None and link.at == "beside"


def _places(survey: Survey, edits: list[Edit]) -> Placer:
    """Where a finding is once the edits are made. In a document, what it is about stands for its place."""

    def place(finding: Finding) -> int | str:
        offset = survey.offsets.get(finding.fingerprint)
        return finding.element_digest if offset is None else moved(offset, edits)

    return place


def _compare_file(
    comparison: Comparison,
    old: FileResult,
    new: FileResult,
    old_place: Placer,
    new_place: Placer,
    aimed_at: set[str],
    written: set[int],
) -> None:
    # Among findings that cannot be told apart, those that nobody tried to mend are the ones that stayed.
    waiting: dict[Hashable, list[Finding]] = defaultdict(list)
    for finding in sorted(old.violations, key=lambda it: it.fingerprint in aimed_at):
        waiting[finding.rule_id, old_place(finding)].append(finding)

    strangers = []
    for finding in new.violations:
        if like := waiting[finding.rule_id, new_place(finding)]:
            _pair(comparison, new.path, like.pop(0), finding, new_place)
        else:
            strangers.append(finding)
    # A loose label is reported with the field beside it, and stays loose if that field is named in another way.
    folded = [rule for it in old.violations if it.fingerprint in aimed_at for rule in it.aliases if _is_beside(rule)]
    for finding in strangers:
        # A fix may rename what another finding is about, or move its text into a new element.
        bystanders = (like for like in waiting.values() if like and like[0].fingerprint not in aimed_at)
        if like := next((like for like in bystanders if like[0].rule_id == finding.rule_id), []):
            _pair(comparison, new.path, like.pop(0), finding, new_place)
        elif RULES[finding.rule_id].uncovered_by_fixes or (
            finding.rule_id in folded and new_place(finding) not in written
        ):
            comparison.uncovered.add(finding.fingerprint)
        else:
            comparison.harms.append(_harm(new.path, finding, new_place, "a new finding came"))

    if new.document is None:
        for finding in new.needs_review:
            comparison.doubted.update(it.fingerprint for it in waiting[finding.rule_id, new_place(finding)])


def _pair(comparison: Comparison, path: str, old: Finding, new: Finding, place: Placer) -> None:
    comparison.earlier_names[new.fingerprint] = old.fingerprint
    if list(Severity).index(new.severity) < list(Severity).index(old.severity):
        comparison.harms.append(_harm(path, new, place, "another finding got worse"))


def _harm(path: str, finding: Finding, place: Placer, what: str) -> Harm:
    at = place(finding)
    return Harm(
        path,
        at if isinstance(at, int) else 0,
        f"{what}: {finding.rule_id} in {path}, {finding.location}. {finding.suggestion.rstrip('.')}",
    )
