"""New versions of a trace's files, sent from the studio itself."""

from collections.abc import Mapping
from typing import IO

from audits.models import Run, Trace
from audits.repairs.errors import Refused
from audits.repairs.locking import locked
from audits.repairs.models import FixPlan, Review, Variant
from audits.repairs.outcome import new_names_in, verified_outcome
from audits.repairs.planning.evidence import is_version_of
from audits.repairs.reviewing.start import require_latest
from audits.runs.submit import RunInProgress, retry
from audits.signals import confirmed_files_requested
from studio.files.blobs import store_blobs
from studio.files.limits import MAX_HELD_BYTES, too_large
from studio.files.models import Blob
from studio.projects.access import Actor, require_role
from studio.projects.models import Role

TIED_TO_COMMIT = (
    "This trace is tied to a commit, and the commit is what would merge. "
    "Make the change in the repository, and push it."
)


def send_repaired(actor: Actor, review: Review) -> Run:
    trace = review.run.trace
    require_role(actor, trace.project, Role.DEVELOPER)
    with locked(trace):
        require_latest(review.run)
        files = verified_outcome(review).files.select_related("repaired")
        replacing = {file.path: file.repaired for file in files} | confirmed_in_editor(trace)
        return send_files(actor, trace, replacing, new_names_in(review))


def confirmed_in_editor(trace: Trace) -> dict[str, Blob]:
    """Tags that a person confirmed outrank the fixes to that PDF, which the next run offers again if still needed."""
    files: dict[str, Blob] = {}
    confirmed_files_requested.send(Trace, trace=trace, files=files)
    return files


def send_component(actor: Actor, plan: FixPlan, content: IO[bytes]) -> Run:
    """The author's answer to a plan: its one file, audited again among the rest."""
    trace = plan.trace
    require_role(actor, trace.project, Role.DEVELOPER)
    data = content.read(MAX_HELD_BYTES + 1)
    if not data or len(data) > MAX_HELD_BYTES:
        raise Refused(f"The file {too_large(MAX_HELD_BYTES)}." if data else "The file is empty.")
    [blob] = store_blobs(trace.project.tenant, [data])
    if not is_version_of(plan, blob):
        raise Refused(
            f"This does not look like a version of {plan.path}: most of its content is missing. "
            "If the file was rewritten, use Upload a new version on the trace."
        )
    with locked(trace):
        run = send_files(actor, trace, {plan.path: blob})
        message = f"Sent a new version of {plan.path} for fix plan {plan.number}."
        run.record("ComponentGenerated", message, actor, plan=plan.number, moduleId=plan.module_id, uiType=plan.ui_type)
    return run


def send_variant(actor: Actor, run: Run, path: str, variant: Variant) -> Run:
    require_role(actor, run.trace.project, Role.DEVELOPER)
    if variant.deprecated_at:
        raise Refused(f"{variant} is deprecated.")
    with locked(run.trace):
        require_latest(run)
        return send_files(actor, run.trace, {path: variant.content})


def send_files(actor: Actor, trace: Trace, replacing: dict[str, Blob], new_names: Mapping[str, str] = {}) -> Run:
    if trace.is_tied_to_commit():
        raise Refused(TIED_TO_COMMIT)
    latest = trace.runs.latest("number")
    if missing := replacing.keys() - set(latest.inputs.values_list("path", flat=True)):
        raise Refused(f"{min(missing)} is not among the files of run {latest.number}.")
    try:
        return retry(actor, trace, replacing, new_names)
    except RunInProgress as error:
        raise Refused(str(error)) from error
