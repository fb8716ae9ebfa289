"""What a repair reports about each finding."""

from collections.abc import Collection, Iterator

from audits.engine.documents.model import DocumentFix
from audits.engine.edits.model import Fix, Hunk
from audits.engine.edits.patching import by_file, hunks_of
from audits.engine.findings import Finding
from audits.engine.fixes.choosing import completed, expression_example, ways_for
from audits.engine.fixes.mender import Mender
from audits.engine.fixes.outcome import Proposal
from audits.engine.fixes.shared_causes import cause_of
from audits.engine.pipeline.survey import Survey
from audits.engine.workspace import Workspace

MARKUP_SHOWN = 160


def proposal_for(path: str, finding: Finding, before: Survey, mender: Mender, is_gone: bool) -> Proposal:
    name, request, original = finding.fingerprint, mender.request, mender.sandbox.original
    ways, kept = ways_for(path, finding, before, request, mender.sandbox.paths), mender.kept.get(name)
    proposal = Proposal(
        fingerprint=name, path=path, rule_id=finding.rule_id, grade="plan", reason=finding.suggestion, applied=is_gone
    )
    way = kept.way if kept else request.passed_over.get(name, 0)
    if way < len(ways):
        _describe(proposal, completed(ways[way], name, request, original) if kept else ways[way], ways, way, original)
    if kept:
        proposal.grade, proposal.reason = kept.fix.grade, kept.fix.reason
        proposal.not_compared = kept.fix.not_compared
    elif is_gone:
        _credit_other_fixes(proposal, mender)
    elif mender.refusals[name]:
        _explain_refusal(proposal, ways, mender)
    elif proposal.grade in request.grades and request.only is None and (cause := cause_of(finding)):
        proposal.problem = mender.held_back.get(cause)
    if proposal.grade == "safe" and (proposal.not_compared or proposal.problem):
        proposal.grade = "review"
    if proposal.question and (at := before.offsets.get(name)) is not None:
        proposal.markup = " ".join(original.source(path).text[at : at + 4 * MARKUP_SHOWN].split())[:MARKUP_SHOWN]
    proposal.verified = proposal.applied and not proposal.not_compared
    return proposal


def follow_ups(mender: Mender, proposed: Collection[str]) -> Iterator[tuple[Finding, Proposal]]:
    """Fixes that were made to what another fix brought to light, as a new label does its field's purpose."""
    for kept in (it for it in mender.kept.values() if it.name not in proposed):
        proposal = Proposal(
            fingerprint=kept.finding.fingerprint,
            path=kept.path,
            rule_id=kept.finding.rule_id,
            grade=kept.fix.grade,
            reason=kept.fix.reason,
            applied=True,
            verified=not kept.fix.not_compared,
            not_compared=kept.fix.not_compared,
        )
        yield kept.finding, proposal


def _describe(
    proposal: Proposal, fix: Fix | DocumentFix, ways: list[Fix | DocumentFix], way: int, workspace: Workspace
) -> None:
    proposal.way, proposal.other_ways = way, len(ways) - way - 1
    proposal.grade, proposal.reason = fix.grade, fix.reason
    proposal.question, proposal.may_be_blank = fix.question, fix.may_be_blank
    proposal.hunks = _hunks(proposal.path, fix, workspace)
    proposal.subject, proposal.choices, proposal.may_be_other = fix.subject, fix.choices, fix.may_be_other
    proposal.value, proposal.not_compared = fix.value, fix.not_compared
    proposal.expression_example = expression_example(ways[way], workspace)
    if isinstance(fix, DocumentFix):
        proposal.table = fix.table


def _credit_other_fixes(proposal: Proposal, mender: Mender) -> None:
    sources = mender.survey.sources[proposal.path]
    causes = [it.fix for it in mender.kept.values() if it.changes & sources]
    proposal.not_compared = list(dict.fromkeys(phrase for fix in causes for phrase in fix.not_compared))
    is_own = proposal.grade not in ("plan", "input") and not mender.refusals[proposal.fingerprint]
    if not is_own or all(it.reason != proposal.reason for it in causes):
        proposal.grade, proposal.reason, proposal.hunks = "review", "Another fix resolves this too.", []


def _explain_refusal(proposal: Proposal, ways: list[Fix | DocumentFix], mender: Mender) -> None:
    """Where an edit that nobody picked is turned down, a person's answer may still do."""
    refusals, sandbox = mender.refusals[proposal.fingerprint], mender.sandbox
    first = min(refusals)
    proposal.problem = refusals[first].cause
    question = next((at for at in range(first, len(ways)) if ways[at].grade == "input"), None)
    if question is not None and question != proposal.way:
        is_picked = mender.request.only is not None and question not in refusals
        if not is_picked and proposal.path not in sandbox.untouchable:
            _describe(proposal, ways[question], ways, question, sandbox.original)
            if question not in refusals:
                proposal.reason += f" A fix without a question was turned down. {proposal.problem}"
                proposal.problem = None


def _hunks(path: str, fix: Fix | DocumentFix, workspace: Workspace) -> list[Hunk]:
    if isinstance(fix, DocumentFix):
        return [Hunk(path=path, line=0, before=fix.before, after=fix.value or "…" * (fix.grade == "input"))]
    return [hunk for it, edits in by_file(fix.edits).items() for hunk in hunks_of(edits, workspace.source(it))]
