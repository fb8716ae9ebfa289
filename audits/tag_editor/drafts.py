"""Starting, changing, writing and sending a draft. It is reached through a file that the caller may see."""

from collections.abc import Iterator
from contextlib import contextmanager

import msgspec

from audits.engine.errors import FileError
from audits.models import AuditedFile, Run
from audits.repairs.errors import Overtaken, Refused
from audits.repairs.locking import locked
from audits.repairs.reviewing.resending import send_files
from audits.tag_editor.corrections import ACTIONS, Fields
from audits.tag_editor.models import Correction, Draft, TagJob
from audits.tag_editor.state import state_of
from audits.tag_editor.worklist import confirmed_files
from studio.audit_log import trail
from studio.files.models import Blob
from studio.jobs.dispatch import dispatch
from studio.jobs.models import JobState
from studio.projects.access import require_role
from studio.projects.models import Role, User

CHANGED_ELSEWHERE = (
    "The tags were changed in another tab, or by someone else, so your last step was not saved. "
    "This page now shows the latest. Look again, and repeat the step if it is still needed."
)


def draft_of(file: AuditedFile) -> Draft | None:
    same = {"file__run__trace": file.run.trace_id, "file__path": file.path, "file__source": file.source_id}
    return Draft.objects.filter(**same).select_related("reading", "file__run").first()


def current_job(draft: Draft) -> TagJob | None:
    """The one that reads it, or else the one that writes it as it stands."""
    return draft.jobs.filter(revision=draft.revision if draft.reading_id else None).order_by("pk").last()


def start(user: User, file: AuditedFile) -> None:
    """Does nothing if it has been started, unless the reading failed."""
    require_role(user, file.run.trace.project, Role.DEVELOPER)
    with locked(file.run.trace):
        draft = draft_of(file) or Draft.objects.create(file=file)
        if not draft.reading_id and not draft.jobs.exclude(state=JobState.FAILED).exists():
            dispatch(TagJob.objects.create(draft=draft, asked_by=user))


def correct(user: User, file: AuditedFile, fields: Fields) -> tuple[str, str]:
    """Returns what was done, and the id of the block to show."""
    with _unchanged(user, file, fields) as draft:
        action = fields.get("action", "")
        done = _step_back_or_on(draft, action == "undo") if action in ("undo", "redo") else _add(draft, action, fields)
        draft.revision += 1
        draft.file = max(draft.file, file, key=lambda it: it.run.number)
        draft.save(update_fields=["revision", "file"])
    return done


def _add(draft: Draft, action: str, fields: Fields) -> tuple[str, str]:
    if action not in ACTIONS:
        raise Refused("The editor has no such action.")
    try:
        step = ACTIONS[action](state_of(draft), {"block": "", **fields})
    except FileError as error:
        raise Refused(str(error)) from error
    draft.corrections.filter(is_undone=True).delete()
    change = msgspec.json.encode(step.change).decode()
    Correction.objects.create(draft=draft, summary=step.summary, block=step.block, change=change)
    return step.summary, step.block


def _step_back_or_on(draft: Draft, is_undo: bool) -> tuple[str, str]:
    corrections = draft.corrections.filter(is_undone=not is_undo)
    correction = corrections.last() if is_undo else corrections.first()
    if correction is None:
        raise Refused(f"There is nothing to {'undo' if is_undo else 'redo'}.")
    correction.is_undone = is_undo
    correction.save(update_fields=["is_undone"])
    return f"{'Undone' if is_undo else 'Redone'}: {correction.summary}", correction.block


def write(user: User, file: AuditedFile, fields: Fields) -> None:
    """A confirmation holds for one revision, so any later correction needs a new one."""
    confirmed, claims_pdfua = fields.get("action") == "confirm", bool(fields.get("pdfua"))
    with _unchanged(user, file, fields) as draft:
        state = state_of(draft)
        if claims_pdfua and not confirmed:
            raise Refused("Only confirmed tags can be declared as PDF/UA.")
        if claims_pdfua and (state.undescribed or not state.title or not state.language):
            raise Refused("PDF/UA needs a title, a language, and alt text for each figure and formula.")
        draft.jobs.exclude(state=JobState.RUNNING).delete()
        job = TagJob(
            draft=draft, revision=draft.revision, confirmed=confirmed, claims_pdfua=claims_pdfua, asked_by=user
        )
        job.save()
        dispatch(job)
        if confirmed:
            trace, what = file.run.trace, file.path + (", declared as PDF/UA" if claims_pdfua else "")
            trail.append(user, trace.project, "TagsConfirmed", what, trace=trace.trace_id)


def written(file: AuditedFile) -> Blob:
    """It is handed out only as the draft stands, so never without a later correction."""
    job = (draft := draft_of(file)) and current_job(draft)
    if not job or not job.output:
        raise Refused("The file has not been written since the last correction. Confirm the tags first.")
    return job.output


def send(user: User, file: AuditedFile, fields: Fields) -> Run:
    """The trace's other confirmed PDFs go with it."""
    trace = file.run.trace
    with _unchanged(user, file, fields):
        output = written(file)
        if not trace.runs.latest("number").inputs.filter(path=file.path, blob=file.source_id).exists():
            raise Refused(
                f"The trace has a newer version of {file.path}, which this would replace. Download it instead."
            )
        return send_files(user, trace, confirmed_files(trace) | {file.path: output})


@contextmanager
def _unchanged(user: User, file: AuditedFile, fields: Fields) -> Iterator[Draft]:
    """Holds the draft, if it is still as the person's page showed it."""
    require_role(user, file.run.trace.project, Role.DEVELOPER)
    with locked(file.run.trace):
        draft = draft_of(file)
        if draft is None or not draft.reading_id:
            raise Refused("The file has not been read yet.")
        if fields.get("revision") != str(draft.revision):
            raise Overtaken(CHANGED_ELSEWHERE)
        yield draft
