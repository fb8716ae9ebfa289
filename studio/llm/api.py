"""API schemas and routes shared by AI drafts and AI answers."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.conf import settings
from ninja import Schema

from studio.accounts.tokens import TokenRequest
from studio.api.errors import ApiError
from studio.api.routing import Routes
from studio.llm.asking import is_on, requests_left
from studio.llm.errors import NotAsked
from studio.llm.models import ModelJob
from studio.llm.usage import Usage

router = Routes("studio_model_api", tags=["model"])


class ModelOut(Schema):
    enabled: bool
    name: str | None
    readsImages: bool
    requestsLeftToday: int


class ModelUsageOut(Schema):
    requests: int
    promptTokens: int
    completionTokens: int
    totalTokens: int
    uncountedRequests: int


class ModelJobOut(Schema):
    modelWritten: bool
    model: str
    askedBy: str
    error: str | None
    promptTokens: int | None
    completionTokens: int | None


@router.get("/model", response=ModelOut)
def model_state(request: TokenRequest) -> ModelOut:
    """Whether the studio has a model, and how often the project may still ask it today."""
    return ModelOut(
        enabled=is_on(),
        name=settings.MODEL_NAME if is_on() else None,
        readsImages=is_on() and settings.MODEL_SEES_IMAGES,
        requestsLeftToday=requests_left(request.auth.project) if is_on() else 0,
    )


def job_out(job: ModelJob) -> ModelJobOut:
    return ModelJobOut(
        modelWritten=True,
        model=job.written_by,
        askedBy=job.asked_by,
        error=job.error or None,
        promptTokens=job.prompt_tokens if job.is_counted else None,
        completionTokens=job.completion_tokens if job.is_counted else None,
    )


def usage_out(usage: Usage) -> ModelUsageOut:
    return ModelUsageOut(
        requests=usage.requests,
        promptTokens=usage.prompt,
        completionTokens=usage.completion,
        totalTokens=usage.total,
        uncountedRequests=usage.uncounted,
    )


@contextmanager
def answering_not_asked() -> Iterator[None]:
    try:
        yield
    except NotAsked as refusal:
        raise ApiError(400 if refusal.code == "invalid" else 409, str(refusal), refusal.code) from refusal
