"""Answers in bulk: those that were typed and saved, and those that come back in a workbook."""

from collections import defaultdict
from collections.abc import Collection
from typing import IO, NamedTuple

from django.shortcuts import get_object_or_404

from audits.engine.errors import AuditError
from audits.engine.fixes.answers.keys import key_of
from audits.gate.standing import standing_of
from audits.repairs.errors import Refused
from audits.repairs.models import Decision, ProposedFix, Review
from audits.repairs.reviewing.decisions import Action, Given, answer_all, reviewing
from audits.repairs.reviewing.groups import QuestionGroup, group_of, question_groups
from audits.repairs.text import checked_text
from audits.reports.question_workbook import Question, read_answers, write_questions
from studio.files.limits import MAX_HELD_BYTES, too_large
from studio.phrases import counted
from studio.projects.access import Actor, require_role
from studio.projects.models import Role

REFUSALS_SHOWN = 5


class Taken(NamedTuple):
    """What became of a set of answers. Each is counted once, however many places share it."""

    applied: int
    refusals: list[str]
    unknown: int = 0

    def __str__(self) -> str:
        said = [f"Took {counted(self.applied, 'answer')}." if self.applied else "There was no new answer to take."]
        if self.unknown:
            said.append(f"No question here matches {counted(self.unknown, 'answer')}: the files may have changed.")
        if self.refusals:
            said += [f"Could not use {counted(len(self.refusals), 'answer')}.", *self.refusals[:REFUSALS_SHOWN]]
        return " ".join(said)


def save_typed(actor: Actor, review: Review, number: int, text: str, is_expression: bool, alone: bool) -> None:
    """Keeps words that are not applied yet: for this place `alone`, or for all that share its question."""
    text = checked_text(text)
    with reviewing(actor, review):
        fix = get_object_or_404(review.fixes, number=number, grade="input")
        for it in [fix] if alone else group_of(fix).following:
            is_new = (text, is_expression) != (it.answer, it.is_expression) or it.decision != Decision.ACCEPTED
            # Without a new stamp, so that the page that is being typed in is not redrawn.
            review.fixes.filter(pk=it.pk).update(typed=text if is_new else "", typed_is_expression=is_expression)


def apply_typed(actor: Actor, review: Review) -> Taken:
    with reviewing(actor, review):
        typed = review.fixes.exclude(typed="").select_related("finding__file")
        return _take(actor, review, {it: (it.typed, it.typed_is_expression) for it in typed})


def apply_workbook(actor: Actor, review: Review, content: IO[bytes]) -> Taken:
    """It never undoes what someone else decided since the workbook went out."""
    require_role(actor, review.run.trace.project, Role.DEVELOPER)
    if len(data := content.read(MAX_HELD_BYTES + 1)) > MAX_HELD_BYTES:
        raise Refused(f"The file {too_large(MAX_HELD_BYTES)}.")
    try:
        words, expressions = read_answers(data)
    except AuditError as error:
        raise Refused(str(error)) from error
    answers = {key: (it, False) for key, it in words.items()} | {key: (it, True) for key, it in expressions.items()}
    with reviewing(actor, review):
        asked = {
            key_of(it.finding.details): it for it in review.fixes.filter(grade="input").select_related("finding__file")
        }
        new = {asked[key]: it for key, it in answers.items() if key in asked and not _is_given(asked[key], *it)}
        others = [it for it in new if it.decision != Decision.OPEN and it.decided_by != str(actor) and not it.refusal]
        taken = _take(actor, review, {fix: it for fix, it in new.items() if fix not in others})
    refusals = [f"{it.place}: {it.decided_by or 'The studio'} has decided this already." for it in others]
    return Taken(taken.applied, taken.refusals + refusals, len(answers.keys() - asked.keys()))


def _is_given(fix: ProposedFix, text: str, is_expression: bool) -> bool:
    names = (fix.answer, *(it.label for it in fix.options if it.value == fix.answer))
    return fix.decision == Decision.ACCEPTED and text in names and is_expression == fix.is_expression


def _take(actor: Actor, review: Review, answers: dict[ProposedFix, tuple[str, bool]]) -> Taken:
    alike = defaultdict(list)
    for fix, answer in answers.items():
        alike[fix.shared_as, *answer].append(fix)
    given = [
        Given(fixes, Action.ACCEPT if text or is_expression else Action.DECORATIVE, text, is_expression)
        for (_, text, is_expression), fixes in alike.items()
    ]
    refusals = answer_all(actor, review, given)
    return Taken(len(given) - len(refusals), refusals)


def questions_workbook(review: Review) -> bytes:
    blocking = standing_of(review.run).ruling.blocking
    return write_questions([_question(it, blocking) for it in question_groups(review, blocking) if it.is_open])


def _question(group: QuestionGroup, blocking: Collection[str]) -> Question:
    first, picture, others = group.following[0], group.pictured.picture, len(group.following) - 1
    typed, is_expression = group.typed or ("", False)
    return Question(
        keys=[key_of(it.finding.details) for it in group.following],
        place=first.place + f" (and {others} more)" * bool(others),
        words=first.question,
        is_required=group.blocks(blocking),
        choices=first.options,
        may_be_other=first.may_be_other,
        may_be_blank=group.may_be_blank,
        expression_example=group.expression_example,
        context=first.context,
        table=first.table,
        picture=picture.read() if picture else None,
        typed="expression: " * is_expression + typed,
        refusal=group.refusal,
    )
