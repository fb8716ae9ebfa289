"""Summaries of a comparison, and answers to questions about it."""

from typing import NamedTuple

import msgspec
from django.conf import settings
from django.db.models import QuerySet

from compare.ai_answers.models import Answer
from compare.ai_answers.pieces import pieces_of
from compare.ai_answers.statements import Checked, checked
from compare.models import Comparison, TargetJob
from compare.runs import lookup
from studio.files.blobs import store_blobs
from studio.jobs.lease import Lease
from studio.llm.asking import ask, checked_words, queue, require_model
from studio.llm.errors import ModelFailed, NotAsked
from studio.llm.prompts import Prompt, as_data
from studio.projects.access import Actor, Operator

TASK = (
    "A source file was compared with target files. You are given numbered pieces of evidence about them, each with "
    "its role and its type. Use only that evidence, and keep its figures and verdicts as they are. Never present "
    "aggregate evidence as row-level. Write at most eight short statements in plain text, one on a line. End each "
    "with the pieces that it rests on, like [E1] or [E2, E5]. If the evidence does not answer, say so."
)
SUMMARISE = "Summarise how the targets differ from the source, and what could not be checked."


class Shown(NamedTuple):
    """An answer, and whether it must be hidden or marked as outdated."""

    answer: Answer
    is_withheld: bool  # a file that it may quote has been revoked
    is_outdated: bool  # a target has been compared again

    @property
    def result(self) -> Checked | None:
        return None if self.is_withheld else self.answer.checked


def answers_to(comparison: Comparison) -> QuerySet[Answer]:
    return comparison.answers.select_related("user", "token", "result").order_by("-pk")


def shown(answer: Answer) -> Shown:
    comparison = answer.comparison
    revoked = [it.job.position for it in lookup.targets_of(comparison) if it.is_withheld]
    return Shown(
        answer,
        is_withheld=TargetJob.objects.filter(pk__in=answer.basis, position__in=revoked).exists(),
        is_outdated=bool(answer.basis) and answer.basis != _basis(comparison),
    )


def obstacle_to_asking(comparison: Comparison) -> str | None:
    targets = lookup.targets_of(comparison)
    if not all(it.summary for it in targets):
        return "The comparison is still under way."
    if not any(it.has_result and it.status != "failed" for it in targets):
        return "No target could be compared, so there is no evidence to ask about."
    return None


def ask_about(actor: Actor, comparison: Comparison, question: str = "") -> Answer:
    """Without a question, asks for a summary."""
    require_model(actor, comparison.project)
    if obstacle := obstacle_to_asking(comparison):
        raise NotAsked(obstacle)
    return queue(actor, Answer(project=comparison.project, comparison=comparison, question=checked_words(question)))


def write_answer(lease: Lease[Answer]) -> None:
    answer = lease.job
    comparison = lookup.comparisons_of(Operator.AT_CONSOLE).get(pk=answer.comparison_id)
    if obstacle := obstacle_to_asking(comparison):
        raise ModelFailed(obstacle)
    pieces, left_out = pieces_of(lookup.report_of(comparison), answer.question, settings.MODEL_INPUT_CHARACTERS)
    parts = [
        as_data("evidence", "\n".join(map(str, pieces))),
        *([f"{left_out:,} more pieces did not fit, so do not call this list complete."] if left_out else []),
        f"Question: {answer.question}" if answer.question else SUMMARISE,
    ]
    result = checked(ask(lease, Prompt(TASK, "\n\n".join(parts))), pieces, left_out)
    if not result.statements:
        raise ModelFailed("The model’s answer held no statement.")
    [blob] = store_blobs(comparison.project.tenant, [msgspec.json.encode(result)])
    with lease.finishing(result=blob, basis=_basis(comparison)):
        pass


def _basis(comparison: Comparison) -> list[int]:
    return [it.job.pk for it in lookup.targets_of(comparison) if not it.is_withheld]
