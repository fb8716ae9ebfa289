"""Chooses what a run is compared with."""

from collections import defaultdict
from collections.abc import Sequence
from typing import cast

import msgspec

from audits.analysis.baseline import Baseline, KnownFile, document_name, earlier_names, identity
from audits.analysis.earlier_report import baseline_from
from audits.analysis.policy.model import Policy
from audits.engine.documents.formats import kind_of
from audits.engine.findings import Change, FileResult
from audits.gate.baselines.debt import as_baseline, without_forgiving
from audits.gate.baselines.pinning import pinned_baseline
from audits.models import Branch, BranchFile, Run


def baseline_for(run: Run, results: Sequence[FileResult] | None, policy: Policy) -> Baseline | None:
    """The pinned run, else the target branch, else the folder or the trace's previous run.

    Only files that match `results` load.
    """
    project = run.trace.project
    # A file is known again by its path or by its bytes. A page also needs the layouts in which it shows faults.
    names = None
    if results is not None:
        names = {name for it in results for name in (it.path, it.digest, *it.shared_faults, *earlier_names(it.path))}
        names.discard("")
    baseline = _narrowed(pinned_baseline(run), names)
    if baseline is None and (target := project.branches.filter(name=project.target_branch).first()):
        files = [as_baseline(row, policy.rules_for(row.path)) for row in _rows_of(target, names)]
        baseline = Baseline(name=target.name, files=files)
    if baseline and (not run.folder or run.commit or results is None or _is_change_to(baseline, results)):
        return baseline
    return _of_folder(run, names, policy) or _narrowed(_of_previous_run(run, policy), names)


def _is_change_to(baseline: Baseline, results: Sequence[FileResult]) -> bool:
    """A folder of documents is no change to a repository, even if that has copies of a few."""
    return any(not kind_of(it.path) for it in baseline.files) or len(baseline.files) * 2 > len(results)


def _is_among(names: set[str] | None, path: str, digest: str) -> bool:
    return names is None or not names.isdisjoint((path, digest, document_name(path)))


def _narrowed(baseline: Baseline | None, names: set[str] | None) -> Baseline | None:
    if baseline:
        baseline.files = [it for it in baseline.files if _is_among(names, it.path, it.digest)]
    return baseline


def _rows_of(branch: Branch, names: set[str] | None) -> list[BranchFile]:
    keys = [pk for pk, *known_by in branch.files.values_list("pk", "path", "digest") if _is_among(names, *known_by)]
    rows = BranchFile.objects.only("path", "known", "unforgiven", "forgiven_score").in_bulk(keys)
    return [row for _, row in sorted(rows.items())]


def _of_folder(run: Run, names: set[str] | None, policy: Policy) -> Baseline | None:
    """It shows progress, and forgives nothing: sending a folder twice must not get it through."""
    folder = run.trace.project.branches.filter(name="", folder=run.folder).first() if run.folder else None
    if folder is None or run.sent_at < folder.latest_run.sent_at:  # an old trace goes by its own history
        return None
    files = [
        without_forgiving(msgspec.convert(row.known, KnownFile), row.unforgiven, policy.rules_for(row.path), False)
        for row in _rows_of(folder, names)
    ]
    last = folder.latest_run
    name = f"run {last.number}" if last.trace_id == run.trace_id else f"the last audit of {folder}"
    return Baseline(name=name, files=files, excuses=False)


def _of_previous_run(run: Run, policy: Policy) -> Baseline | None:
    previous = run.last_reported()
    if previous is None or previous.report is None:
        return None
    baseline = baseline_from(previous.report.read(), f"run {previous.number}", excuses=False)
    arrivals: dict[str, dict[str, Change]] = defaultdict(dict)
    labelled = previous.findings.exclude(change="persistent").values_list("file__path", "fingerprint", "change")
    for path, fingerprint, change in labelled:
        arrivals[path][identity(fingerprint)] = cast(Change, change or "new")
    for file in baseline.files:  # those that it did not look for
        arrivals[file.path] |= {identity(it.fingerprint): it.arrived_as for it in file.findings if it.arrived_as}
    baseline.files = [
        without_forgiving(it, arrivals[it.path], policy.rules_for(it.path), excuses=False) for it in baseline.files
    ]
    return baseline
