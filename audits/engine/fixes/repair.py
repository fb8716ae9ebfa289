"""The entrance for repairs: audit, fix, and audit again."""

import os
import tempfile
from collections import Counter
from collections.abc import Iterable, Sequence
from pathlib import Path

from audits.engine.auditor import Auditor, OnProgress
from audits.engine.documents.batch import workers_kept
from audits.engine.documents.conversion import new_names
from audits.engine.findings import Audit, FileStatus, Finding
from audits.engine.fixes.answers.keys import by_fingerprint, key_of, keys_in
from audits.engine.fixes.mender import Mender, Wanted
from audits.engine.fixes.outcome import Proposal, Repair, RepairRequest
from audits.engine.fixes.previews import previews_for
from audits.engine.fixes.proposals import follow_ups, proposal_for
from audits.engine.fixes.sandbox import Sandbox
from audits.engine.limits import MAX_PICTURES_PER_FILE
from audits.engine.options import AuditOptions, Progress
from audits.engine.pipeline.survey import Survey
from audits.engine.workspace import Workspace


def repair(
    auditor: Auditor,
    root: Path | Workspace,
    paths: Sequence[str],
    options: AuditOptions,
    request: RepairRequest,
    on_progress: OnProgress = None,
    wanted: Wanted = lambda _path, _finding: True,
) -> Repair:
    """Writes nothing under `root`. Findings that are not `wanted` get neither a fix nor a proposal."""
    with tempfile.TemporaryDirectory(prefix="a11y-studio-fix-") as scratch, workers_kept():
        workspace = root if isinstance(root, Workspace) else Workspace(root)
        sandbox = Sandbox(auditor, workspace, paths, options, Path(scratch), request.in_place)
        before = sandbox.first_survey(on_progress)
        request = by_fingerprint(request, (it for file in before.files for it in file.violations))
        may_edit_styles = request.only or "review" in request.grades or request.modes or request.modes_by_path
        mender = Mender(sandbox, sandbox.with_other_pages(before) if may_edit_styles else before, request, wanted)
        mender.run()
        remaining = {*mender.names.values(), *mender.doubted}

        def proposed(found: Iterable[tuple[str, Finding, Survey]]) -> list[tuple[Finding, Proposal]]:
            return [
                (finding, proposal_for(path, finding, survey, mender, finding.fingerprint not in remaining))
                for path, finding, survey in found
                if wanted(path, finding) and request.mode_for(path, finding.rule_id) != "off"
            ]

        first = proposed((file.path, it, before) for file in before.files for it in file.violations)
        files = sandbox.changed_files()
        done = Repair(
            before=before.as_audit(),
            after=Audit(files=[file for file in mender.survey.files if file.path in sandbox.paths]),
            proposals=[it for _, it in first],
            uncovered=proposed(mender.uncovered.values()),
            files=files,
            new_names=new_names(files, lambda name: os.path.lexists(workspace.root / name)),
            digests={path: sandbox.digests[path] for path in files},
            untouchable=sandbox.untouchable,
        )
        done.uncovered += follow_ups(mender, done.findings())
        _add_answer_keys(done, mender)
        if files and (options.pictures or options.views):
            _add_pictures(done, mender)
        if request.previews:
            _add_previews(done, before, mender, on_progress)
        return done


def _add_answer_keys(done: Repair, mender: Mender) -> None:
    keys = keys_in(done.findings().values())
    if mender.request.in_place:
        left = keys_in(it for file in done.after.files for it in file.violations)
        keys |= {mender.names[now]: key for now, key in left.items() if now in mender.names}
        keys |= _keys_once_renamed(done, mender)
    for proposal in done.all_proposals:
        proposal.answer_key = keys[proposal.fingerprint]


def _keys_once_renamed(done: Repair, mender: Mender) -> dict[str, str]:
    """A fingerprint depends on the path. The same bytes give the same findings, in the same order."""
    renamed = {it.path: it for it in mender.sandbox.survey_renamed(done.new_names).files} if done.new_names else {}
    return {
        mender.names[old.fingerprint]: key_of(new)
        for file in done.after.files
        if file.path in done.new_names
        for old, new in zip(file.violations, renamed[done.new_names[file.path]].violations, strict=False)
        if old.fingerprint in mender.names
    }


def _add_previews(done: Repair, before: Survey, mender: Mender, on_progress: OnProgress) -> None:
    for previews in previews_for(done.proposals, before, mender.sandbox.original):
        done.previews |= previews
        if on_progress:  # drawing many files takes long, and a worker must hear that the engine is alive
            on_progress(Progress("", FileStatus.AUDITED, 1, 1))
    asked = {it.fingerprint: it.path for _, it in done.uncovered if it.question and not it.applied}
    for fingerprint, picture in mender.sandbox.pictures_in(sorted(set(asked.values()))).items():
        if (name := mender.names.get(fingerprint, "")) in asked:
            done.previews[name] = picture


def _add_pictures(done: Repair, mender: Mender) -> None:
    places, taken = {}, Counter[str]()
    for proposal in done.proposals:
        if proposal.applied and proposal.fingerprint in mender.places and taken[proposal.path] < MAX_PICTURES_PER_FILE:
            places[proposal.fingerprint] = mender.places[proposal.fingerprint]
            taken[proposal.path] += 1
    taken_after = mender.sandbox.photograph(list(places.values()), mender.survey)
    done.views_after = taken_after.views
    done.pictures_after = {
        name: taken_after.portraits[it] for name, it in places.items() if it in taken_after.portraits
    }
