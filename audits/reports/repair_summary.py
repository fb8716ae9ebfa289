"""What `fix` says after the diff: what was fixed, what needs a person, and the score before and after."""

from collections.abc import Iterator

from audits.analysis.report import Report
from audits.engine.fixes.outcome import Proposal, Repair
from studio.phrases import counted

WITH_ALL = "can be fixed with --all, for a person to review"
HEADINGS = {
    "safe": "left by the policy for a person to accept",
    "review": WITH_ALL,
    "input": "cannot be fixed without a person's words: give them with --answers",
    "plan": "cannot be fixed in place",
}


def summary_lines(repair: Repair, before: Report, after: Report, is_written: bool, takes_all: bool) -> Iterator[str]:
    findings = {it.fingerprint: it for file in repair.before.files for it in file.violations}

    def listed(proposals: list[Proposal], heading: str) -> Iterator[str]:
        if proposals:
            yield f"{counted(len(proposals), 'finding')} {heading}:"
        for proposal in proposals:
            finding = findings[proposal.fingerprint]
            place = f":{finding.line}:{finding.column}" if finding.line else f", {finding.location}"
            asks = not proposal.applied and proposal.question
            words = proposal.problem or (f"{proposal.question} ({proposal.fingerprint})" if asks else proposal.reason)
            yield f"  {proposal.path}{place}: {words} [{proposal.rule_id}]"

    fixed = [it for it in repair.proposals if it.applied]
    left = [it for it in repair.proposals if not it.applied and not it.problem]
    yield from listed(fixed, "fixed, and verified by a new audit" if is_written else "fixed in this diff, and verified")
    yield from listed([it for it in repair.proposals if it.problem], "had a fix that could not be used")
    for grade, heading in HEADINGS.items():
        yield from listed(
            [it for it in left if it.grade == grade], HEADINGS["safe"] if heading == WITH_ALL and takes_all else heading
        )
    for file in before.files:
        if file.error:
            yield f"{file.path}: {'not audited' if file.score is None else 'audited in part'}: {file.error}"

    files, rest = counted(len(repair.files), "file"), len(repair.proposals) - len(fixed)
    outcome = f"Wrote {files}." if is_written else f"Nothing was written; --write changes {files}."
    yield f"Fixed {len(fixed)}, left {rest} for a person. {outcome if repair.files else 'Nothing to change.'}"
    if before.overall_score.score is not None:
        was, now = (f"{it.overall_score.score} ({it.overall_score.grade}), {it.status}" for it in (before, after))
        yield f"Score before: {was}. After: {now}."
