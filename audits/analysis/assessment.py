"""Holds each file's findings against the policy, the baseline and what people have decided."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Literal

from msgspec.structs import replace

from audits.analysis.baseline import Baseline, Comparison, Known, KnownFile, as_known, compare, identity, pair_files
from audits.analysis.decisions import Decision, Decisions, FileDecisions
from audits.analysis.policy.ignoring import ignored_by
from audits.analysis.policy.model import Policy, Rules
from audits.analysis.policy.standards import STANDARDS, en301549_clauses
from audits.analysis.questions import asked_once
from audits.analysis.score import grade_of, points_of, score_of
from audits.analysis.shared_faults import SharedFaults
from audits.analysis.unread import NOT_AUDITED, unread_finding
from audits.engine.documents.formats import ENDINGS
from audits.engine.findings import Confidence, FileResult, FileStatus, Finding, Severity


@dataclass(frozen=True)
class Terms:
    """All that a verdict depends on, beside the findings."""

    policy: Policy = field(default_factory=Policy)
    baseline: Baseline | None = None
    decisions: Sequence[Decision] = ()
    present: Collection[str] = frozenset()  # files that exist though they were not audited, and so were not renamed
    excluded: Collection[str] = ()  # files that the policy kept from the engine
    is_change_only: bool = False  # single files were named, so it is no fault if all of them are excluded
    reaches_nothing: bool = False  # the change is to no page, template or document, nor to anything that one uses
    skipped: Mapping[str, str] = field(default_factory=dict)  # folders and files that were not looked at, and why
    # These two go by fingerprints from the merge base, where that was audited too.
    shared_faults_before: Mapping[str, Known] | None = None
    commented_out_before: Collection[str] | None = None
    trusts_comments: bool = True  # otherwise a suppression comment counts only if the baseline has it


@dataclass
class Assessment:
    file: FileResult
    rules: Rules
    before: KnownFile | None
    excuses_old_findings: bool
    comparison: Comparison = field(init=False)
    commented_out: set[str] = field(default_factory=set)  # these three hold fingerprints
    lapsed: set[str] = field(default_factory=set)
    overrides: dict[str, int] = field(default_factory=dict)
    refused_comments: dict[str, str] = field(default_factory=dict)  # fingerprint: the comment's reason
    hidden: list[Known] = field(default_factory=list)  # by the profile
    unexplained_shared_faults: int = 0
    added_comments: int = 0  # findings that the change itself suppresses
    # Why a file that was not read whole does not hold up the gate.
    unread_excuse: Literal["baseline", "override"] | None = None

    @property
    def counted(self) -> list[Finding]:
        """The findings that the gate looks at."""
        if not self.excuses_old_findings:
            return self.file.violations
        return [it for it in self.file.violations if it.change != "persistent" or it.fingerprint in self.lapsed]

    @property
    def unreported(self) -> KnownFile | None:
        """What the next run must know of this file, and its entry in the report does not say."""
        known = KnownFile(
            path=self.file.path,
            findings=self.comparison.unseen + self.hidden,
            fixed=self.comparison.ever_fixed,
            former_paths=_former_paths(self),
        )
        if self.before and self.file.status != FileStatus.AUDITED:
            known.digest, known.score = self.before.digest, self.before.score
        return None if known == KnownFile(path=self.file.path) else known

    def hide_all_but(self, severities: Collection[Severity], blocking: Collection[str]) -> bool:
        """Returns whether that took any finding from the gate."""
        file, shown = self.file, []
        for finding in file.violations:
            # A minimum score is held against every finding that costs points.
            is_needed = finding.fingerprint in blocking or (self.rules.minimum_score and points_of(finding))
            if finding.severity in severities or is_needed:
                shown.append(finding)
            else:
                self.hidden.append(as_known(finding))
        file.violations = shown
        file.needs_review = [finding for finding in file.needs_review if finding.severity in severities]
        if self.hidden:
            _score(file)
        return bool(self.hidden)


def assess(results: Sequence[FileResult], terms: Terms) -> list[Assessment]:
    included = [result for result in results if not (result.excluded_by or terms.policy.excludes(result.path))]
    present = {*terms.present, *(result.path for result in results)}
    earlier = pair_files(included, terms.baseline.files if terms.baseline else [], present)
    decisions = Decisions(terms.decisions, present)
    shared = SharedFaults(included, terms.baseline, terms.shared_faults_before, terms.policy.excludes)
    audited = {result.path for result in included}
    return [_assess(result, earlier.get(result.path), terms, decisions, shared, audited) for result in included]


def _assess(
    result: FileResult,
    before: KnownFile | None,
    terms: Terms,
    all_decisions: Decisions,
    shared: SharedFaults,
    audited: set[str],
) -> Assessment:
    rules = terms.policy.rules_for(result.path)
    # The findings are copied once here, and changed in place from then on.
    file = replace(
        result,
        violations=[_rated(it, result, rules) for it in (*result.violations, *shared.caused_by(result))],
        shared_faults={},
        needs_review=[_rated(it, result, rules) for it in result.needs_review],
        suppressed=[_rated(it, result, rules) for it in result.suppressed],
    )
    excuses = rules.gate_on == "new" and terms.baseline is not None and terms.baseline.excuses
    assessment = Assessment(file, rules, before, excuses)
    assessment.unexplained_shared_faults = shared.count_unexplained(result)
    decisions = all_decisions.claim(file, _former_paths(assessment))
    # A document has no comments. Its scan config suppresses, and is trusted or not as a whole.
    _weigh_comments(assessment, decisions, terms.trusts_comments or file.ui_type in ENDINGS)
    if terms.commented_out_before is not None:
        assessment.added_comments = len(assessment.commented_out.difference(terms.commented_out_before))
    # An answer or a policy's entry may be about one element. What is left is asked once, and may have its own answer.
    _apply_answers(assessment, decisions)
    file.needs_review = asked_once(file.needs_review)
    _apply_answers(assessment, decisions)
    _set_aside(assessment, decisions)
    _excuse_unread(assessment, decisions)

    known = before or KnownFile(path=file.path)
    known = replace(known, findings=[it for it in known.findings if it.rule_id != NOT_AUDITED])
    assessment.comparison = compare(file, known, terms.policy.standard, audited)
    _keep_age_of_questions(assessment, result)
    if terms.baseline:
        for finding in (*file.violations, *file.suppressed):
            finding.change = assessment.comparison.changes[finding.fingerprint]
    _score(file)
    return assessment


def _keep_age_of_questions(assessment: Assessment, result: FileResult) -> None:
    """An answer makes nothing new. A fail stays new only where being old would let it through."""
    file, changes = assessment.file, assessment.comparison.changes
    asked = set(map(identity, assessment.before.questions if assessment.before else ()))
    old = {it.fingerprint for it in result.needs_review if identity(it.fingerprint) in asked}
    age_matters = assessment.excuses_old_findings or any(it.change == "new" for it in assessment.rules.block_on)
    for finding in file.suppressed if age_matters else (*file.suppressed, *file.violations):
        if finding.fingerprint in old:
            changes[finding.fingerprint] = "persistent"


def _excuse_unread(assessment: Assessment, decisions: FileDecisions) -> None:
    file, before = assessment.file, assessment.before
    if not (unread := unread_finding(file)):
        return
    decided = decisions.about(unread)
    # Without a digest, nothing shows that the file is unchanged.
    is_old = (
        file.digest and before and identity(unread.fingerprint) in {identity(it.fingerprint) for it in before.findings}
    )
    if override := decided.get("override"):
        assessment.overrides[unread.fingerprint], assessment.unread_excuse = override.id, "override"
    elif is_old and assessment.excuses_old_findings and "lapsed" not in decided:
        assessment.unread_excuse = "baseline"


def _score(file: FileResult) -> None:
    if file.status == FileStatus.AUDITED:
        file.score = score_of(file.violations, unreadable=bool(file.unreadable))
        file.grade = grade_of(file.score)


def _rated(finding: Finding, file: FileResult, rules: Rules) -> Finding:
    rated = replace(finding, severity=rules.severity.get(finding.rule_id, finding.severity))
    if rules.standard == "en301549":
        rated.en301549 = en301549_clauses(finding.wcag, file.ui_type)
    return rated


def _weigh_comments(assessment: Assessment, decisions: FileDecisions, are_trusted: bool) -> None:
    file, before = assessment.file, assessment.before
    accepted = {identity(it.fingerprint) for it in before.findings if it.commented_out} if before else set()
    commented, file.suppressed = file.suppressed, []
    for finding in commented:
        # What was in doubt anyway has low confidence, and hiding it gains nothing at the gate.
        counts = are_trusted or identity(finding.fingerprint) in accepted or finding.confidence == Confidence.LOW
        # An override let this comment onto the target branch, so the comment ends when that override does.
        if counts and "lapsed" not in decisions.about(finding):
            assessment.commented_out.add(finding.fingerprint)
            file.suppressed.append(finding)
        else:
            assessment.refused_comments[finding.fingerprint] = finding.suppressed_because or ""
            file.violations.append(replace(finding, suppressed_because=None))


def _apply_answers(assessment: Assessment, decisions: FileDecisions) -> None:
    file = assessment.file
    questions, file.needs_review = file.needs_review, []
    for finding in questions:
        decided = decisions.about(finding)
        answer = max(filter(None, map(decided.get, ("pass", "fail"))), key=lambda it: it.id, default=None)
        if answer and answer.kind == "fail":
            message = f"{finding.message} {answer.note}"
            file.violations.append(replace(finding, confidence=Confidence.HIGH, message=message))
        elif reason := answer.note if answer else _policy_reason(assessment, finding):
            file.suppressed.append(replace(finding, suppressed_because=reason))
        else:
            file.needs_review.append(finding)


def _set_aside(assessment: Assessment, decisions: FileDecisions) -> None:
    file = assessment.file
    findings, file.violations = file.violations, []
    for finding in findings:
        decided = decisions.about(finding)
        finding.suppressed_because = _policy_reason(assessment, finding)
        if not finding.suppressed_because and (override := decided.get("override")):
            finding.suppressed_because = override.note
            assessment.overrides[finding.fingerprint] = override.id
        if finding.suppressed_because:
            assessment.refused_comments.pop(finding.fingerprint, None)
            file.suppressed.append(finding)
        else:
            file.violations.append(finding)
            if "lapsed" in decided:
                assessment.lapsed.add(finding.fingerprint)


def _policy_reason(assessment: Assessment, finding: Finding) -> str | None:
    standard = STANDARDS[assessment.rules.standard]
    if finding.wcag and standard.lacks.issuperset(finding.wcag):
        return f"{standard.name} does not include {', '.join(finding.wcag)}"
    if entry := ignored_by(assessment.rules.ignore, assessment.file.path, finding):
        return f"{entry.reason or 'The policy ignores it'} ({entry.origin})"
    return None


def _former_paths(assessment: Assessment) -> list[str]:
    return assessment.before.former_paths if assessment.before else []
