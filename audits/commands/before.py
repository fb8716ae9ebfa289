"""Audits the changed files at the merge base, to separate new findings from existing ones."""

from collections.abc import Sequence
from dataclasses import replace as replace_terms
from pathlib import Path

from msgspec.structs import replace

from audits.analysis.assessment import Terms, assess
from audits.analysis.baseline import Baseline, KnownFile, as_known, identity
from audits.analysis.earlier_report import known_files
from audits.analysis.report import Context, build_report
from audits.commands.merge_base import MergeBase
from audits.commands.outcome import Subject
from audits.engine.auditor import Auditor
from audits.engine.findings import FileResult
from audits.engine.options import AuditOptions
from audits.engine.workspace import Workspace


def with_merge_base(
    terms: Terms,
    now: Sequence[FileResult],
    subject: Subject,
    auditor: Auditor,
    options: AuditOptions,
    is_adopting: bool,
) -> Terms:
    """Adds the merge base's findings to `terms`. With `is_adopting`, they stand in for the change's new baseline."""
    if not (subject.change and (base := subject.change.base) and now):
        return terms
    if terms.baseline and (renames := base.renames):
        files = [_moved(it, renames) for it in terms.baseline.files if it.path not in renames.values()]
        terms = replace_terms(terms, baseline=replace(terms.baseline, files=files))
    # Most changes have no such findings, and need no second audit.
    if not any(it.shared_faults or it.suppressed or (it.violations and terms.baseline) or is_adopting for it in now):
        return terms
    before = _audit(base, subject, [it.path for it in now], auditor, options)
    if is_adopting:
        report = build_report(before, "merge-base", Context(profile="strict"))
        baseline: Baseline | None = Baseline(name=f"the merge base with {base.ref}", files=known_files(report))
    else:
        baseline = _without_what_was_fixed(terms, before)
    shared = (finding for file in before for findings in file.shared_faults.values() for finding in findings)
    return replace_terms(
        terms,
        baseline=baseline,
        shared_faults_before={it.fingerprint: as_known(it) for it in shared},
        commented_out_before={it.fingerprint for file in before for it in file.suppressed},
    )


def _moved(file: KnownFile, renames: dict[str, str]) -> KnownFile:
    return (
        replace(file, path=renames[file.path], former_paths=[*file.former_paths, file.path])
        if file.path in renames
        else file
    )


def _audit(
    base: MergeBase, subject: Subject, paths: list[str], auditor: Auditor, options: AuditOptions
) -> list[FileResult]:
    assert subject.change
    drafts = base.copies_of(subject.change.paths)
    drafts |= {new: base.copy_of(subject.root / old) for old, new in base.renames.items()}
    listed = (it for it in dict.fromkeys([*subject.workspace().walked, *drafts]) if drafts.get(it, it))
    workspace = Workspace(subject.root, drafts, list(listed), subject.tracked)
    cache = options.cache_folder and str(Path(options.cache_folder, "merge-base"))
    return auditor.audit(workspace, list(filter(workspace.exists, paths)), replace(options, cache_folder=cache)).files


def _without_what_was_fixed(terms: Terms, before: list[FileResult]) -> Baseline | None:
    """Marks baseline findings that are gone at the merge base as fixed, so they are regressions if they return."""
    if terms.baseline is None:
        return None
    fixed = {it.file.path: [finding.fingerprint for finding in it.comparison.fixed] for it in assess(before, terms)}
    files = []
    for file in terms.baseline.files:
        gone = set(map(identity, names := fixed.get(file.path, [])))
        left = [it for it in file.findings if identity(it.fingerprint) not in gone]
        files.append(replace(file, findings=left, fixed=[*file.fixed, *names]) if gone else file)
    return replace(terms.baseline, files=files)
