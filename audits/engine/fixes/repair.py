"""The entrance for repairs: audit, fix, and audit again."""

import tempfile
from collections import Counter
from collections.abc import Sequence
from pathlib import Path

from audits.engine.auditor import Auditor, OnProgress
from audits.engine.documents.model import DocumentFix
from audits.engine.findings import Audit, Finding
from audits.engine.fixes.bench import Bench
from audits.engine.fixes.choosing import completed, expression_example, ways_for
from audits.engine.fixes.mender import Mender, Wanted
from audits.engine.fixes.model import Fix, Hunk
from audits.engine.fixes.outcome import Proposal, Repair, RepairRequest
from audits.engine.fixes.patching import by_file, hunks_of
from audits.engine.limits import MAX_PICTURES_PER_FILE
from audits.engine.options import AuditOptions
from audits.engine.survey import Survey
from audits.engine.workspace import Workspace


def repair(
    auditor: Auditor,
    root: Path,
    paths: Sequence[str],
    options: AuditOptions,
    request: RepairRequest,
    on_progress: OnProgress = None,
    wanted: Wanted = lambda _path, _finding: True,
) -> Repair:
    """Writes nothing under `root`. Findings that are not `wanted` get neither a fix nor a proposal."""
    with tempfile.TemporaryDirectory(prefix="a11y-studio-fix-") as scratch:
        bench = Bench(auditor, root, paths, options, Path(scratch), request.in_place)
        before = bench.first_survey(on_progress)
        may_edit_styles = request.only or "review" in request.grades or request.modes or request.modes_by_path
        mender = Mender(bench, bench.with_witnesses(before) if may_edit_styles else before, request, wanted)
        mender.run()
        remaining = set(mender.names.values())
        proposals = [
            _proposal(file.path, finding, before, mender, finding.fingerprint not in remaining)
            for file in before.files
            for finding in file.violations
            if wanted(file.path, finding) and request.mode_for(file.path, finding.rule_id) != "off"
        ]
        files = bench.changed_files()
        done = Repair(
            before=before.as_audit(),
            after=Audit(files=[file for file in mender.survey.files if file.path in bench.paths]),
            proposals=proposals,
            files=files,
            digests={path: bench.digests[path] for path in files},
            untouchable=bench.untouchable,
        )
        if files and (options.pictures or options.views):
            _add_pictures(done, mender)
        return done


def _proposal(path: str, finding: Finding, before: Survey, mender: Mender, is_gone: bool) -> Proposal:
    name, request = finding.fingerprint, mender.request
    ways, kept, refusals = (
        ways_for(path, finding, before, request, mender.bench.paths),
        mender.kept.get(name),
        mender.refusals[name],
    )
    way = kept.way if kept else request.passed_over.get(name, 0)
    turned_down = None if is_gone or not refusals else refusals[min(refusals)]
    if turned_down:  # a person's answer may still do
        way = next((at for at in range(way, len(ways)) if ways[at].grade == "input"), way)
    is_open_question = (
        way < len(ways) and ways[way].grade == "input" and name not in request.answers | request.expressions
    )
    refusal = None if is_open_question or is_gone else refusals.get(way, turned_down)
    proposal = Proposal(
        fingerprint=name,
        path=path,
        rule_id=finding.rule_id,
        grade="plan",
        reason=finding.suggestion,
        applied=is_gone,
        problem=refusal.cause if refusal else None,
    )
    if way < len(ways):
        fix = completed(ways[way], name, request, mender.bench.original) if kept else ways[way]
        proposal.grade, proposal.reason, proposal.other_ways = fix.grade, fix.reason, len(ways) - way - 1
        proposal.way = way
        if turned_down and is_open_question:
            proposal.reason += f" A fix without a question was turned down. {turned_down.cause}"
        proposal.question, proposal.may_be_blank = fix.question, fix.may_be_blank
        proposal.hunks = _hunks(path, fix, mender.bench.original)
        proposal.subject, proposal.choices, proposal.may_be_other = fix.subject, fix.choices, fix.may_be_other
        proposal.value, proposal.not_compared = fix.value, fix.not_compared
        proposal.expression_example = expression_example(ways[way], mender.bench.original)
        if isinstance(fix, DocumentFix):
            proposal.table = fix.table
    if kept:
        proposal.grade, proposal.reason = kept.fix.grade, kept.fix.reason
        proposal.not_compared = kept.fix.not_compared
    elif is_gone:
        sources = mender.survey.sources[path]
        causes = (it.fix for it in mender.kept.values() if it.changes & sources)
        proposal.not_compared = list(dict.fromkeys(phrase for fix in causes for phrase in fix.not_compared))
        if proposal.grade in ("plan", "input"):
            proposal.grade, proposal.reason, proposal.hunks = "review", "Another fix resolves this too.", []
    if proposal.grade == "safe" and (proposal.not_compared or proposal.problem):
        proposal.grade = "review"
    proposal.verified = proposal.applied and not proposal.not_compared
    return proposal


def _hunks(path: str, fix: Fix | DocumentFix, workspace: Workspace) -> list[Hunk]:
    if isinstance(fix, DocumentFix):
        return [Hunk(path=path, line=0, before=fix.before, after=fix.value or "…" * (fix.grade == "input"))]
    return [hunk for it, edits in by_file(fix.edits).items() for hunk in hunks_of(edits, workspace.source(it))]


def _add_pictures(done: Repair, mender: Mender) -> None:
    places, taken = {}, Counter[str]()
    for proposal in done.proposals:
        if proposal.applied and proposal.fingerprint in mender.places and taken[proposal.path] < MAX_PICTURES_PER_FILE:
            places[proposal.fingerprint] = mender.places[proposal.fingerprint]
            taken[proposal.path] += 1
    taken_after = mender.bench.photograph(list(places.values()), mender.survey)
    done.views_after = taken_after.views
    done.pictures_after = {
        name: taken_after.portraits[it] for name, it in places.items() if it in taken_after.portraits
    }
