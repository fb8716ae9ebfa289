"""The merge verdict, and the line of the policy behind each part of it."""

from collections import Counter
from collections.abc import Sequence
from enum import StrEnum
from typing import NamedTuple

from audits.analysis.assessment import Assessment
from audits.analysis.coverage import UNREAD_ADVICE, lacks_layout, unread_styles
from audits.analysis.policy.model import Condition
from audits.analysis.policy.standards import level_of
from audits.analysis.score import points_of, score_of
from audits.engine.findings import INFERRED_TAGS, PAGES_LEFT, Confidence, FileStatus, Finding, Record, Severity
from audits.engine.rules.catalog import RULES
from studio.phrases import counted

RANK = {severity: rank for rank, severity in enumerate(Severity)}  # the worst is lowest
CHANGE_TAILS = {"persistent": " still open", "regressed": " that came back"}
COVERED_BY_OVERRIDE = "covered by an override"
SUBMODULES_NAMED = 5


class RunStatus(StrEnum):
    PASSED = "passed"
    WARNED = "warned"
    BLOCKED = "blocked"
    INCOMPLETE = "incomplete"

    @property
    def allows_merge(self) -> bool:
        return self in (RunStatus.PASSED, RunStatus.WARNED)


WORST_FIRST = (RunStatus.BLOCKED, RunStatus.INCOMPLETE, RunStatus.WARNED, RunStatus.PASSED)


class Ground(Record, kw_only=True):
    status: RunStatus
    reason: str
    rule: str | None = None  # as the policy has it: "blockOn severity: critical"
    origin: str | None = None  # where the policy has it
    advice: str | None = None  # the way on, where no finding gives it


NO_FAILURES = Ground(status=RunStatus.PASSED, reason="no automated failures")
NOTHING_REACHED = Ground(status=RunStatus.PASSED, reason="the change reaches no page, template or document")


class Verdict(NamedTuple):
    grounds: list[Ground]  # worst first
    blocking: dict[str, str]  # fingerprint: the rule that it blocks by, and that rule's origin

    @property
    def status(self) -> RunStatus:
        return self.grounds[0].status


class _Cause(NamedTuple):
    status: RunStatus
    rank: int
    noun: str
    rule: str
    origin: str
    tail: str = ""


def judge(assessments: Sequence[Assessment], excluded: int = 0, submodules: Sequence[str] = ()) -> Verdict:
    """`excluded` counts the changed files that the policy leaves out: a change of only those passes."""
    causes: Counter[_Cause] = Counter()
    blocking: dict[str, str] = {}
    for assessment in assessments:
        findings = assessment.counted
        if cause := _score_cause(assessment):
            causes[cause] += 1
            blocking |= {it.fingerprint: f"{cause.rule} ({cause.origin})" for it in findings if points_of(it)}
        for finding in findings:
            if cause := _finding_cause(finding, assessment):
                causes[cause] += 1
                if cause.status == RunStatus.BLOCKED:
                    blocking[finding.fingerprint] = f"{cause.rule} ({cause.origin})"

    grounds = [
        Ground(status=it.status, reason=counted(causes[it], it.noun) + it.tail, rule=it.rule, origin=it.origin)
        for it in sorted(causes)
    ]
    grounds += _coverage_grounds(assessments, excluded)
    if submodules:
        grounds.append(Ground(status=RunStatus.WARNED, reason=unseen_submodules(submodules)))
    grounds.sort(key=lambda ground: WORST_FIRST.index(ground.status))
    return Verdict(grounds or [_ground_for_passing(assessments, excluded)], blocking)


def unseen_submodules(paths: Sequence[str]) -> str:
    names = ", ".join(paths[:SUBMODULES_NAMED]) + ", …" * (len(paths) > SUBMODULES_NAMED)
    return f"{counted(len(paths), 'changed submodule')} could not be audited ({names})"


def _finding_cause(finding: Finding, assessment: Assessment) -> _Cause | None:
    rules = assessment.rules
    for condition in rules.block_on:
        if _meets(finding, condition) and _is_sure_enough(finding, condition, assessment):
            noun, tail = _in_words(finding, condition, assessment)
            rank = _rank(finding, condition)
            return _Cause(RunStatus.BLOCKED, rank, noun, f"blockOn {condition}", condition.origin, tail)
    for condition in rules.warn_on:
        if _meets(finding, condition):
            is_doubtful = finding.severity == Severity.CRITICAL and not _is_definite(finding, assessment)
            noun, tail = _in_words(finding, condition, assessment)
            noun, rank = "possible " * is_doubtful + noun, _rank(finding, condition)
            return _Cause(RunStatus.WARNED, rank, noun, f"warnOn {condition}", condition.origin, tail)
    return None


def _rank(finding: Finding, condition: Condition) -> int:
    return RANK[finding.severity if condition.severity else Severity.MODERATE]


def _meets(finding: Finding, condition: Condition) -> bool:
    """A severity takes in those above it, and a level those below it."""
    mildest = condition.severity or (Severity.MODERATE if condition.change else Severity.LOW)
    if RANK[finding.severity] > RANK[mildest]:
        return False
    if condition.change and condition.change != (finding.change or "new"):
        return False
    if condition.rule and condition.rule not in (finding.rule_id, *finding.aliases):
        return False
    return not condition.wcag_level or condition.wcag_level.startswith(level_of(finding.wcag) or "none")


def _is_sure_enough(finding: Finding, condition: Condition, assessment: Assessment) -> bool:
    if condition.rule or condition.change:
        return True
    if condition.severity == Severity.CRITICAL:
        return _is_definite(finding, assessment)
    return finding.confidence != Confidence.LOW


def _is_definite(finding: Finding, assessment: Assessment) -> bool:
    is_own_demand = finding.rule_id in RULES and RULES[finding.rule_id].house_rule
    matters = (
        finding.wcag or is_own_demand or assessment.file.unreadable or finding.rule_id in assessment.rules.severity
    )
    return bool(matters) and finding.confidence != Confidence.LOW


def _in_words(finding: Finding, condition: Condition, assessment: Assessment) -> tuple[str, str]:
    """The noun that is counted, and what follows it."""
    is_change_told = assessment.excuses_old_findings and finding.change != "persistent"
    kind = f"{finding.severity} finding" if condition.severity else "finding"
    change = condition.change or (finding.change if is_change_told else None) or ""
    words = [
        "new" * (change == "new"),
        condition.wcag_level and f"WCAG {condition.wcag_level}",
        condition.rule,
        kind,
    ]
    return " ".join(filter(None, words)), CHANGE_TAILS.get(change, "")


def _score_cause(assessment: Assessment) -> _Cause | None:
    minimum, file = assessment.rules.minimum_score, assessment.file
    if minimum is None or file.score is None:
        return None
    # An unreadable document's cap leaves the gate with its last critical finding, or no override could help it.
    is_capped = bool(file.unreadable) and any(finding.severity == Severity.CRITICAL for finding in file.violations)
    score = score_of(file.violations, is_capped)
    if score >= minimum.score:
        return None
    if assessment.excuses_old_findings and assessment.before and assessment.before.score is not None:
        # A score can also fall because the policy changed. Only a finding that counts makes it this change's doing.
        has_dropped = score < assessment.before.score and any(map(points_of, assessment.counted))
        if not has_dropped:
            return None
    rule, tail = f"minimumScore: {minimum.score}", f" scoring below {minimum.score}"
    return _Cause(RunStatus.BLOCKED, len(RANK), "file", rule, minimum.origin, tail)


def _coverage_grounds(assessments: Sequence[Assessment], excluded: int) -> list[Ground]:
    """What was not examined never counts as clean."""
    if not assessments and not excluded:
        return [Ground(status=RunStatus.INCOMPLETE, reason="there was nothing to audit")]
    unread: Counter[tuple[FileStatus, str | None]] = Counter((it.file.status, it.unread_excuse) for it in assessments)
    grounds = []
    for status, what in ((FileStatus.FAILED, "could not be audited"), (FileStatus.PARTIAL, "audited only in part")):
        if count := unread[status, None]:
            reason = f"{counted(count, 'file')} {what}"
            grounds.append(Ground(status=RunStatus.INCOMPLETE, reason=reason, advice=UNREAD_ADVICE))
    for excuse, why in (("baseline", "unchanged since the baseline"), ("override", COVERED_BY_OVERRIDE)):
        if count := unread[FileStatus.FAILED, excuse] + unread[FileStatus.PARTIAL, excuse]:
            grounds.append(Ground(status=RunStatus.WARNED, reason=f"{counted(count, 'unread file')} {why}"))
    for entry in (entry for it in assessments for entry in it.file.not_checked if entry.check == PAGES_LEFT):
        reason = f"the crawl was cut short: {entry.reason}"
        grounds.append(Ground(status=RunStatus.WARNED, reason=reason, advice="Raise the limit on pages."))
    warnings = {
        "the styles of {} could not be read": ("file", (bool(unread_styles(it.file)) for it in assessments)),
        "the layout of {} could not be read": ("file", (lacks_layout(it.file) for it in assessments)),
        "the tags of {} were inferred, and nobody has confirmed them": (
            "PDF",
            (any(entry.check == INFERRED_TAGS for entry in it.file.not_checked) for it in assessments),
        ),
        "{} in layouts or includes that were not audited": (
            "critical finding",
            (it.unexplained_shared_faults for it in assessments),
        ),
        "this change suppresses {}": ("finding", (it.added_comments for it in assessments)),
    }
    for reason, (noun, counts) in warnings.items():
        if count := sum(counts):
            grounds.append(Ground(status=RunStatus.WARNED, reason=reason.format(counted(count, noun))))
    return grounds


def _ground_for_passing(assessments: Sequence[Assessment], excluded: int) -> Ground:
    if not assessments:
        return Ground(status=RunStatus.PASSED, reason=f"nothing to audit but {counted(excluded, 'excluded file')}")
    old = sum(len(it.file.violations) - len(it.counted) for it in assessments)
    allowed = sum(finding.severity != Severity.LOW for it in assessments for finding in it.counted)
    if allowed:
        return Ground(status=RunStatus.PASSED, reason=f"{counted(allowed, 'finding')} that the policy allows")
    if old:
        reason = f"no new automated failures ({counted(old, 'finding')} already in the baseline)"
        origin = next(it.rules.gate_on_origin for it in assessments if it.excuses_old_findings)
        return Ground(status=RunStatus.PASSED, reason=reason, rule="gateOn: new", origin=origin)
    return NO_FAILURES
