"""Drafts of alternative text, for the Review page's Images tab."""

from django.conf import settings
from django.shortcuts import get_object_or_404

from audits.ai_drafts.models import Description
from audits.engine.documents.formats import kind_of
from audits.models import Run
from audits.repairs.errors import Refused
from audits.repairs.locking import locked
from audits.repairs.marks import image_of
from audits.repairs.models import ProposedFix, Review
from audits.repairs.reviewing.groups import QuestionGroup, group_of
from audits.repairs.reviewing.start import require_latest
from studio.files.models import Blob
from studio.jobs.lease import Lease
from studio.jobs.models import JobState
from studio.llm.asking import ask, queue, require_model
from studio.llm.errors import ModelFailed
from studio.llm.prompts import Prompt, as_data
from studio.projects.access import Actor

MAX_LENGTH = 500
MAX_PICTURE_BYTES = 4 * 2**20
NOTHING_SEEN = "NO IMAGE"
TASK = (
    "You write alternative text for one image on a page or in a document. If the picture has a red frame, the image "
    "is inside it: do not mention the frame. Say what the image tells a reader, in one sentence of at most 150 "
    "characters, in the language of the text around it. Say only what you can see, and answer with that sentence "
    f"alone. If you see no image, answer {NOTHING_SEEN}."
)


def obstacle_to_drafting(group: QuestionGroup) -> str | None:
    fix = group.pictured
    if not settings.MODEL_SEES_IMAGES:
        return "This studio’s model does not read images."
    if group.answer is not None or not group.following:
        return "This image has been decided already. Reopen it under Fixes."
    if _picture_of(fix) is None:
        return "The studio has no picture of this image for the model to describe."
    return None


def _picture_of(fix: ProposedFix) -> Blob | None:
    """Without the image's file, or in a template, the audit saw an empty box, and a model would make something up."""
    if fix.preview_id and not fix.preview_is_svg:
        return fix.preview
    is_loaded = bool(fix.subject) and fix.finding.file.ui_type == "html"
    return fix.finding.picture if is_loaded or kind_of(fix.finding.file.path) else None


def ask_for_description(actor: Actor, review: Review, number: int) -> Description:
    """While a draft for the same picture is under way, asking again gives that one."""
    run, trace = review.run, review.run.trace
    require_model(actor, trace.project)
    with locked(trace):
        require_latest(run)
        group = group_of(get_object_or_404(review.fixes, number=number, describes_image=True))
        if obstacle := obstacle_to_drafting(group):
            raise Refused(obstacle)
        draft = Description(project=trace.project, trace=trace, run_number=run.number)
        draft.fix_number, draft.image = group.pictured.number, image_of(group.pictured)
        return draft_under_way(run, group) or queue(actor, draft)


def draft_under_way(run: Run, group: QuestionGroup) -> Description | None:
    drafts = run.trace.descriptions.filter(run_number=run.number, image=image_of(group.pictured))
    return drafts.filter(state__in=[JobState.QUEUED, JobState.RUNNING]).first()


def describe(lease: Lease[Description]) -> None:
    fix = ProposedFix.objects.filter(review__run=lease.job.run, number=lease.job.fix_number).first()
    if fix is None or (picture := _picture_of(fix)) is None:
        raise ModelFailed("The run has been deleted.")
    if picture.size > MAX_PICTURE_BYTES:
        raise ModelFailed("The picture is too large to send to the model.")
    details = fix.finding.details
    around = as_data(
        "place", f"{fix.finding.file.path}\n{details.excerpt.text if details.excerpt else details.location}"
    )
    answer = ask(lease, Prompt(TASK, f"{around}\n\nWrite the image’s alternative text.", picture.read()))
    with lease.finishing(text=_as_description(answer)):
        pass


def _as_description(answer: str) -> str:
    text = " ".join(answer.split())
    if text[0] + text[-1] in ('""', "“”") and text.count(text[0]) <= 2:
        text = text[1:-1].strip()
    if not text or text.upper().startswith(NOTHING_SEEN):
        raise ModelFailed("The model saw no image to describe.")
    if len(text) > MAX_LENGTH:
        raise ModelFailed("The model wrote far too much for a description.")
    return text
