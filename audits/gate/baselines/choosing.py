"""Chooses what a run is compared with."""

from collections import defaultdict
from collections.abc import Sequence
from typing import cast

from audits.analysis.baseline import Baseline, identity
from audits.analysis.earlier_report import baseline_from
from audits.analysis.policy.model import Policy
from audits.engine.findings import Change, FileResult
from audits.gate.baselines.debt import as_baseline, without_forgiving
from audits.gate.baselines.pinning import pinned_baseline
from audits.models import Branch, BranchFile, Run


def baseline_for(run: Run, results: Sequence[FileResult] | None, policy: Policy) -> Baseline | None:
    """The pinned run, else the target branch, else the trace's previous run. Only files that match `results` load."""
    project = run.trace.project
    # A file is known again by its path or by its bytes. A page also needs the layouts in which it shows faults.
    names = (
        None
        if results is None
        else {name for it in results for name in (it.path, it.digest, *it.shared_faults) if name}
    )
    baseline = pinned_baseline(run)
    if baseline is None and (branch := project.branches.filter(name=project.target_branch).first()):
        return _of_branch(branch, names, policy)
    if (baseline := baseline or _of_previous_run(run, policy)) and names is not None:
        baseline.files = [it for it in baseline.files if it.path in names or it.digest in names]
    return baseline


def _of_branch(branch: Branch, names: set[str] | None, policy: Policy) -> Baseline:
    keys = [
        pk for pk, *known_by in branch.files.values_list("pk", "path", "digest") if names is None or names & {*known_by}
    ]
    rows = BranchFile.objects.only("path", "known", "unforgiven", "forgiven_score").in_bulk(keys)
    files = [as_baseline(row, policy.rules_for(row.path)) for _, row in sorted(rows.items())]
    return Baseline(name=branch.name, files=files)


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
