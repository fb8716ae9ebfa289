"""Queues requests to the language model, and runs them."""

from collections.abc import Callable
from typing import TypeVar

from django.conf import settings
from django.db import transaction
from django.db.models import F
from django.utils import timezone

from studio.jobs.dispatch import dispatch
from studio.jobs.lease import Lease
from studio.jobs.perform import perform
from studio.llm.errors import ModelFailed, NotAsked
from studio.llm.models import Allowance, ModelJob
from studio.llm.prompts import Prompt
from studio.llm.replies import UNWANTED
from studio.llm.tokens import Tokens
from studio.phrases import counted
from studio.projects.access import Actor, has_role, lock_project, require_role
from studio.projects.models import Project, Role, Token, User

M = TypeVar("M", bound=ModelJob)
MAX_WORDS_LENGTH = 2000
IS_OFF = "This studio has no model. An operator can set one up."


def is_on() -> bool:
    return bool(settings.MODEL_URL)


def may_ask(actor: Actor, project: Project) -> bool:
    return is_on() and has_role(actor, project, Role.DEVELOPER)


def require_model(actor: Actor, project: Project) -> None:
    require_role(actor, project, Role.DEVELOPER)
    if not is_on():
        raise NotAsked(IS_OFF, "model_off")


def checked_words(words: str) -> str:
    """Normalises the whitespace in a user's instruction or question. Raises NotAsked if the text is invalid."""
    words = " ".join(words.split())
    if len(words) > MAX_WORDS_LENGTH:
        raise NotAsked(f"This is {len(words):,} characters long. The limit is {MAX_WORDS_LENGTH:,}.", "invalid")
    if UNWANTED.search(words) or words.encode(errors="ignore").decode() != words:
        raise NotAsked("The text has a control character in it.", "invalid")
    return words


@transaction.atomic
def queue(actor: Actor, job: M) -> M:
    require_model(actor, job.project)
    lock_project(job.project)
    _spend_request(job.project)
    job.user = actor if isinstance(actor, User) else None
    job.token = actor if isinstance(actor, Token) else None
    job.written_by = settings.MODEL_NAME
    job.save()
    dispatch(job)
    return job


def requests_left(project: Project) -> int:
    today = Allowance.objects.filter(project=project, day=timezone.localdate()).first()
    return max(0, settings.MODEL_DAILY_REQUESTS - (today.requests if today else 0))


def _spend_request(project: Project) -> None:
    limit, left = settings.MODEL_DAILY_REQUESTS, requests_left(project)
    if not left:
        message = f"{project} has reached its limit of {counted(limit, 'request')} to the model a day. Try tomorrow."
        raise NotAsked(message, "model_limit_reached")
    spent = {"day": timezone.localdate(), "requests": limit - left + 1}
    Allowance.objects.update_or_create(project=project, defaults=spent)


def perform_request(model: type[M], job_id: int, work: Callable[[Lease[M]], None]) -> None:
    """A model failure fails the job. There is no automatic retry, since each request may cost money."""

    def attempt(lease: Lease[M]) -> None:
        try:
            work(lease)
        except ModelFailed as failure:
            lease.fail(str(failure))

    perform(model, job_id, attempt)


def ask(lease: Lease[M], prompt: Prompt) -> str:
    """Sends the prompt and returns the reply. Token usage is added to the job even if the reply is unusable."""
    from studio.llm.client import complete  # httpx is slow to import, and most studios have no model

    requester = lease.job.requester
    if not is_on():
        raise ModelFailed("The worker has no model set up.")
    if requester is None or not has_role(requester, lease.job.project, Role.DEVELOPER):
        raise ModelFailed("Whoever asked no longer has the right to, so nothing was sent to the model.")
    try:
        reply = complete(prompt)
    except ModelFailed as failure:
        _count(lease, failure.tokens)
        raise
    _count(lease, reply.tokens)
    return reply.text


def _count(lease: Lease[M], tokens: Tokens | None) -> None:
    used = tokens or Tokens()
    with lease.writing(
        written_by=settings.MODEL_NAME,
        prompt_tokens=F("prompt_tokens") + used.prompt_tokens,
        completion_tokens=F("completion_tokens") + used.completion_tokens,
        is_counted=tokens is not None,
    ):
        pass
