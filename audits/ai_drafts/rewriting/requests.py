"""Asking for a rewrite, and deciding on one."""

from django.conf import settings
from django.db.models import QuerySet
from django.db.models.functions import Now
from django.http import HttpResponse
from django.shortcuts import get_object_or_404

from audits.ai_drafts.models import Rewrite
from audits.ai_drafts.rewriting.content import text_for_model
from audits.engine.documents.formats import ENDINGS
from audits.engine.edits.patching import PatchError, patched
from audits.engine.errors import FileError
from audits.engine.findings import FileStatus
from audits.engine.fixes.diffs import git_patch
from audits.models import AuditedFile, Run, Trace
from audits.repairs.errors import Refused
from audits.repairs.locking import locked
from audits.repairs.reviewing.resending import TIED_TO_COMMIT
from audits.repairs.reviewing.start import require_latest
from audits.runs.submit import retry
from studio.files.models import Blob
from studio.llm.asking import checked_words, queue, require_model
from studio.llm.errors import NotAsked
from studio.projects.access import Actor, require_person, require_role
from studio.projects.models import Role, User
from studio.web.downloads import attachment

NOT_WAITING = {
    "accepted": "has been accepted already",
    "rejected": "has been rejected already",
    "outdated": "is of files that have been sent again since",
    "failed": "failed, so there is nothing to decide",
}


def rewrites_of(trace: Trace) -> QuerySet[Rewrite]:
    return trace.rewrites.select_related("user", "token", "decider").order_by("-number")


def get_rewrite(trace: Trace, number: int) -> Rewrite:
    return get_object_or_404(rewrites_of(trace), number=number)


def rewritable_files(run: Run) -> QuerySet[AuditedFile]:
    markup = run.files.exclude(ui_type__in=ENDINGS).exclude(status=FileStatus.FAILED).exclude(source=None)
    return markup.none() if run.is_of_urls else markup.order_by("-violations", "path")


def rewritable_file(run: Run, path: str) -> AuditedFile | None:
    return None if "\0" in path else rewritable_files(run).filter(path=path).first()


def ask_for_rewrite(actor: Actor, run: Run, path: str, instruction: str) -> Rewrite:
    trace = run.trace
    require_model(actor, trace.project)
    if not (instruction := checked_words(instruction)):
        raise NotAsked("Say what the model should do.", "invalid")
    file = rewritable_file(run, path)
    if file is None or file.source is None:
        raise NotAsked(f"Choose a template or page that run {run.number} audited.", "invalid")
    _require_sendable(file.path, file.source)
    with locked(trace):
        require_latest(run)
        number = trace.rewrites.count() + 1
        rewrite = Rewrite(project=trace.project, trace=trace, run_number=run.number, number=number)
        rewrite.path, rewrite.instruction, rewrite.original = file.path, instruction, file.source
        queue(actor, rewrite)
        run.record("ModelRewriteRequested", f"Asked the model to rewrite {file.path}.", actor, rewrite=number)
    return rewrite


def _require_sendable(path: str, source: Blob) -> None:
    limit, data = settings.MODEL_INPUT_CHARACTERS, source.read()
    try:
        if (length := len(text_for_model(data))) > limit:
            raise Refused(f"{path} has {length:,} characters, and the model is sent at most {limit:,}.")
        patched(data, [])
    except (FileError, PatchError) as error:
        raise Refused(str(error)) from error


def accept(actor: Actor, rewrite: Rewrite, has_read_cautions: bool = False) -> Run:
    """Sends it as the trace's next run, which is audited and judged like any other."""
    trace = rewrite.trace
    person = _deciding_person(actor, trace)
    with locked(trace):
        _require_waiting(rewrite)
        assert rewrite.trial and rewrite.content
        if trace.is_tied_to_commit():
            raise Refused(TIED_TO_COMMIT)
        if rewrite.trial.unreadable:
            raise Refused("The rewritten file cannot be audited whole, so it cannot be accepted.")
        if rewrite.trial.needs_care and not has_read_cautions:
            raise Refused("Confirm that you have read what the rewrite lost and added.")
        run = retry(actor, trace, {rewrite.path: rewrite.content})
        _decide(person, rewrite, run.number)
        message = f"Accepted a model-written {rewrite.path} into run {run.number}."
        run.record("ModelRewriteAccepted", message, actor, rewrite=rewrite.number, model=rewrite.written_by)
    return run


def reject(actor: Actor, rewrite: Rewrite) -> None:
    person = _deciding_person(actor, rewrite.trace)
    with locked(rewrite.trace):
        _require_waiting(rewrite)
        assert rewrite.run
        _decide(person, rewrite, None)
        message = f"Rejected the model’s rewrite of {rewrite.path}."
        rewrite.run.record("ModelRewriteRejected", message, actor, rewrite=rewrite.number)


def patch_download(rewrite: Rewrite) -> HttpResponse:
    if not rewrite.trial or not rewrite.content:
        raise Refused(f"{rewrite} has no audited result.")
    # git apply passes over what stands before the first file.
    mark = f"Model-written, by {rewrite.written_by}. Read it before you apply it.\n\n"
    patch = git_patch({rewrite.path: rewrite.original.read()}, {rewrite.path: rewrite.content.read()})
    return attachment(mark.encode() + patch, f"{rewrite.trace.trace_id}-model-written-{rewrite.number}.patch")


def _deciding_person(actor: Actor, trace: Trace) -> User:
    require_role(actor, trace.project, Role.DEVELOPER)
    return require_person(actor, "decide on what the model wrote")


def _require_waiting(rewrite: Rewrite) -> None:
    rewrite.refresh_from_db(fields=["state", "decided_at", "accepted_as"])
    if rewrite.stage != "waiting":
        raise Refused(f"{rewrite} {NOT_WAITING.get(rewrite.stage, 'is not ready yet')}.")


def _decide(decider: User, rewrite: Rewrite, accepted_as: int | None) -> None:
    Rewrite.objects.filter(pk=rewrite.pk).update(decided_at=Now(), decider=decider, accepted_as=accepted_as)
    rewrite.refresh_from_db(fields=["decided_at", "decider", "accepted_as"])
