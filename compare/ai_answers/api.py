from typing import Any

import msgspec
from django.http import HttpResponse
from django.shortcuts import get_object_or_404
from ninja import Query, Schema, Status

from compare.ai_answers.answering import answers_to, ask_about, shown
from compare.ai_answers.models import Answer
from compare.models import Comparison
from compare.runs.lookup import get_comparison
from studio.accounts.tokens import TokenRequest
from studio.api.auth import needs
from studio.api.paging import Window, paged
from studio.api.routing import Routes
from studio.llm.api import ModelJobOut, ModelUsageOut, answering_not_asked, job_out, usage_out
from studio.llm.usage import usage_of
from studio.projects.scopes import Scope

router = Routes("compare_answers_api", tags=["model"])
COMPARISON = "/comparisons/{int:number}"


class ModelQuestionIn(Schema):
    question: str = ""


class ModelAnswerOut(ModelJobOut):
    id: int
    question: str | None
    state: str
    outdated: bool
    answer: dict[str, Any] | None


class ComparisonModelOut(Schema):
    usage: ModelUsageOut


@router.post(f"{COMPARISON}/answers", response={202: ModelAnswerOut}, auth=needs(Scope.COMPARE))
def ask_question(request: TokenRequest, number: int, asked: ModelQuestionIn) -> Status[ModelAnswerOut]:
    """Ask the model about a comparison that has ended. Without a question, it writes a summary."""
    with answering_not_asked():
        return Status(202, _answer_out(ask_about(request.auth.actor, _comparison(request, number), asked.question)))


@router.get(f"{COMPARISON}/answers", response=list[ModelAnswerOut])
def list_answers(
    request: TokenRequest, response: HttpResponse, number: int, window: Query[Window]
) -> list[ModelAnswerOut]:
    """What the model has said about a comparison, newest first."""
    return [_answer_out(it) for it in paged(request, response, answers_to(_comparison(request, number)), window)]


@router.get(f"{COMPARISON}/answers/{{int:answer}}", response=ModelAnswerOut)
def read_answer(request: TokenRequest, number: int, answer: int) -> ModelAnswerOut:
    """One answer, as statements with the evidence that each cites."""
    return _answer_out(get_object_or_404(answers_to(_comparison(request, number)), pk=answer))


@router.get(f"{COMPARISON}/model", response=ComparisonModelOut)
def model_in_comparison(request: TokenRequest, number: int) -> ComparisonModelOut:
    """The tokens that were used for a comparison."""
    return ComparisonModelOut(usage=usage_out(usage_of(_comparison(request, number).answers.all())))


def _comparison(request: TokenRequest, number: int) -> Comparison:
    project = request.auth.project
    return get_comparison(request.auth, project.tenant.slug, project.slug, number)


def _answer_out(answer: Answer) -> ModelAnswerOut:
    now = shown(answer)
    return ModelAnswerOut(
        **dict(job_out(answer)),
        id=answer.pk,
        question=answer.question or None,
        state="withheld" if now.is_withheld else answer.state,
        outdated=now.is_outdated,
        answer=msgspec.to_builtins(now.result),
    )
