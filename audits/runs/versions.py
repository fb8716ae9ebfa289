"""A new version of a trace's files builds on the one before: leaving a file out does not take it from the gate."""

from typing import NamedTuple

from audits.gate.settings_files import is_settings_file
from audits.models import Run, RunInput, Trace
from studio.files.errors import UploadRefused
from studio.files.paths import safe_path


class Earlier(NamedTuple):
    """What a new version takes over."""

    inputs: list[RunInput] = []  # not yet part of any run
    removed: list[str] = []
    targets: frozenset[str] = frozenset()  # they are audited again, whatever the new version ignores or names


def version_before(trace: Trace | None, commit: str) -> Run | None:
    """The run whose files carry over into a new version. Nothing carries over from a different commit."""
    if trace is None:
        return None
    runs = trace.runs.order_by("number")
    if commit and trace.is_tied_to_commit():
        return runs.filter(commit__iexact=commit).last()
    return runs.last()


def own_inputs(run: Run) -> list[RunInput]:
    """The run's inputs, without the settings files that came from the project."""
    inputs = run.inputs.select_related("blob")
    return [it for it in inputs if it.path in run.sent_settings or not is_settings_file(it.path)]


def take_over(previous: Run | None, sent: set[str], remove: list[str]) -> Earlier:
    """`remove` names files or folders of the version before."""
    inputs = own_inputs(previous) if previous else []
    removed: set[str] = set()
    for name in map(safe_path, remove):
        if not (paths := {it.path for it in inputs if it.path == name or it.path.startswith(f"{name}/")}):
            raise UploadRefused(f"“{name}” is to be removed, but the version before has no such file or folder.")
        removed |= paths - sent
    if previous is None:
        return Earlier()
    excluded = set(previous.excluded)
    return Earlier(
        inputs=[
            RunInput(
                path=it.path,
                blob=it.blob,
                error=it.error,
                is_carried_over=True,
                module_id=it.module_id if it.is_carried_over else previous.module_id,
            )
            for it in inputs
            if it.path not in sent and it.path not in removed
        ],
        removed=sorted(removed),
        targets=frozenset(it.path for it in inputs if it.is_target or it.path in excluded) - removed,
    )
