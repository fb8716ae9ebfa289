"""Chooses the policy and the baseline for a local `audit`."""

import argparse
from pathlib import Path
from typing import NamedTuple

from audits.analysis.baseline import Baseline
from audits.analysis.earlier_report import baseline_from
from audits.analysis.policy.loading import load_policy, policy_in
from audits.analysis.policy.model import Layer, Policy
from audits.commands.outcome import Subject
from audits.engine.config import CONFIG_NAMES
from audits.engine.errors import AuditError

BASELINE_NAME = "a11y-baseline.json"  # as `init` writes it
NO_BASELINE = "The policy has gateOn: new, but no --baseline was given, so old findings count too."


class Judging(NamedTuple):
    policy: Policy
    baseline: Baseline | None
    is_adopting: bool = False  # the change adds the first baseline, so an audit of the merge base is used instead
    notices: list[str] = []


def judging_of(arguments: argparse.Namespace, subject: Subject) -> Judging:
    # Always load the change's own policy and baseline, so that a mistake in them is caught before the merge.
    policy = load_policy(subject.root, arguments.policy, arguments.environment)
    baseline = baseline_in(arguments.baseline, str(arguments.baseline)) if arguments.baseline else None
    is_baseline_missing = policy.rules.gate_on == "new" and not baseline and subject.change
    notices = [NO_BASELINE] if is_baseline_missing and subject.paths else []
    if arguments.changed or not (subject.change and (base := subject.change.base)):
        return Judging(policy, baseline, notices=notices)

    edited = list(subject.change.settings)
    policy_files = {name: subject.change.settings[name] for name in CONFIG_NAMES if name in edited}
    if arguments.policy:
        is_edited = base.edits(arguments.policy)
        policy_files = {str(arguments.policy): base.copy_of(arguments.policy)} if is_edited else {}
    is_adopting = False
    if baseline and base.edits(arguments.baseline):
        edited.append(baseline.name)
        earlier = base.copy_of(arguments.baseline)
        baseline, is_adopting = baseline_in(earlier, baseline.name) if earlier else None, earlier is None
    if policy_files:
        # A change that adds the first baseline may also set `gateOn: new`. Only the merge base's findings are excused.
        adopted = Layer(gate_on=policy.rules.gate_on, gate_on_origin=policy.rules.gate_on_origin)
        layers = _layers_in(policy_files)
        policy = Policy([*layers, adopted] if is_adopting else layers, arguments.environment)
    names = ", ".join(dict.fromkeys([*policy_files, *edited]))
    notice = f"This change edits {names}. That counts once it is merged: until then the version on {base.ref} decides."
    return Judging(policy, baseline, is_adopting, [notice, *notices] if names else notices)


def _layers_in(files: dict[str, Path | None]) -> list[Layer]:
    try:
        return [layer for name, file in files.items() if file for layer in policy_in(file, name, None).layers]
    except AuditError:  # use the default policy, or a change that fixes a broken one could never pass
        return []


def baseline_in(file: Path, name: str) -> Baseline:
    try:
        return baseline_from(file.read_bytes(), name)
    except OSError as error:
        raise AuditError(f"The baseline {name} cannot be read: {error.strerror}.") from error
