"""What a reviewer can do about a fix. Each decision names the revision that its maker saw, so none is overwritten."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from enum import StrEnum
from typing import NamedTuple

from django.db import transaction
from django.db.models import Q, QuerySet
from django.shortcuts import get_object_or_404

from audits.engine.edits.patching import PatchError
from audits.engine.fixes.answers.given import among_choices
from audits.repairs.errors import Overtaken, Refused
from audits.repairs.locking import locked
from audits.repairs.marks import Mark, Marks
from audits.repairs.models import Decision, ProposedFix, Review
from audits.repairs.planning.plans import issue_plans
from audits.repairs.planning.retries import mark_unfixable
from audits.repairs.reviewing.groups import group_of
from audits.repairs.reviewing.start import require_latest, verify_soon
from audits.repairs.text import checked_text
from studio.phrases import counted
from studio.projects.access import Actor, require_person, require_role
from studio.projects.models import Role


class Action(StrEnum):
    ACCEPT = "accept"
    DECORATIVE = "decorative"  # accepts with no words, which is never assumed from an empty box
    REJECT = "reject"
    IGNORE = "ignore"
    REGENERATE = "regenerate"
    REOPEN = "reopen"
    RESTART = "restart"  # back to the first proposal
    COMMENT = "comment"


class Given(NamedTuple):
    fixes: list[ProposedFix]
    action: Action
    text: str
    is_expression: bool


PAST_TENSE = {
    Action.ACCEPT: "accepted",
    Action.DECORATIVE: "marked as decoration",
    Action.REJECT: "rejected",
    Action.IGNORE: "ignored",
    Action.REGENERATE: "asked to replace",
    Action.REOPEN: "reopened",
    Action.RESTART: "went back to the first proposal for",
    Action.COMMENT: "commented on",
}
# What each action on a whole rule passes over.
UNFIT_FOR = {
    Action.ACCEPT: Q(grade__in=["input", "plan"]) | Q(decision=Decision.ACCEPTED),
    Action.REJECT: Q(grade="plan"),
    Action.REGENERATE: Q(grade="plan"),
    Action.IGNORE: Q(pk__in=[]),
}


def decide(
    actor: Actor,
    review: Review,
    number: int,
    action: Action,
    text: str = "",
    seen: int = 0,
    is_expression: bool = False,
) -> None:
    """`text` is the answer for a fix of grade `input`, or else a comment."""
    with reviewing(actor, review):
        fix = get_object_or_404(_fixes(review), number=number)
        overtaken = _act(actor, review, [fix], action, text, seen != fix.revision, is_expression)
    if overtaken:
        raise overtaken


def answer_question(
    actor: Actor,
    review: Review,
    number: int,
    action: Action,
    text: str = "",
    seen: int = 0,
    is_expression: bool = False,
) -> None:
    """Answers for every place that shares this fix's question."""
    if action not in (Action.ACCEPT, Action.DECORATIVE):
        raise Refused("A question takes an answer, or an image is marked as decoration.")
    with reviewing(actor, review):
        group = group_of(get_object_or_404(_fixes(review), number=number, grade="input"))
        if not group.following:
            raise Refused("This has been decided under Fixes. Reopen it there.")
        overtaken = _act(actor, review, group.following, action, text, seen != group.revision, is_expression)
    if overtaken:
        raise overtaken


def answer_all(actor: Actor, review: Review, answers: Sequence[Given]) -> list[str]:
    """Inside `reviewing`. One that is refused does not stop the others. Gives the reasons."""
    refusals, is_due = [], False
    for fixes, action, text, is_expression in answers:
        try:
            with transaction.atomic():
                is_due |= _record(actor, review, fixes, action, text, False, is_expression)
        except Refused as error:
            refusals.append(f"{fixes[0].place}: {error}")
    _follow_up(review, is_due)
    return refusals


def decide_rule(actor: Actor, review: Review, rule_id: str, action: Action, path: str = "") -> int:
    """Acts on those of a rule's fixes that no person has decided, and so undoes nobody's work. Gives their number."""
    if action not in UNFIT_FOR:
        raise Refused("A whole rule can be accepted, rejected, ignored or sent back for other fixes.")
    with reviewing(actor, review):
        undecided = _fixes(review).filter(Q(decision=Decision.OPEN) | Q(decided_by=""), finding__rule_id=rule_id)
        if path:
            undecided = undecided.filter(finding__file__path=path)
        fixes = list(undecided.exclude(UNFIT_FOR[action]))
        if fixes:
            _act(actor, review, fixes, action, "", is_stale=False)
    return len(fixes)


def accept_complete(actor: Actor, review: Review) -> int:
    """Accepts every open fix that needs no wording. Gives their number."""
    with reviewing(actor, review):
        return sum(decide_rule(actor, review, rule_id, Action.ACCEPT) for rule_id in acceptable_rules(review))


def acceptable_rules(review: Review) -> list[str]:
    complete = review.fixes.filter(decision=Decision.OPEN).exclude(UNFIT_FOR[Action.ACCEPT])
    return list(complete.order_by("finding__rule_id").values_list("finding__rule_id", flat=True).distinct())


@contextmanager
def reviewing(actor: Actor, review: Review) -> Iterator[None]:
    require_role(actor, review.run.trace.project, Role.DEVELOPER)
    with locked(review.run.trace):
        review.refresh_from_db(fields=["revision", "outcome"])
        require_latest(review.run)
        yield


def _fixes(review: Review) -> QuerySet[ProposedFix]:
    return review.fixes.select_related("finding__file")


def _act(
    actor: Actor,
    review: Review,
    fixes: Sequence[ProposedFix],
    action: Action,
    text: str,
    is_stale: bool,
    is_expression: bool = False,
) -> Overtaken | None:
    """Returns the refusal for a stale decision: raised here, it would roll back the note that keeps that decision."""
    overtaken = is_stale and action != Action.COMMENT
    is_due = _record(actor, review, fixes, action, text, overtaken, is_expression)
    if overtaken:
        other = fixes[0].decided_by or "The studio"
        return Overtaken(f"{other} changed this a moment before you. Your choice is in its history: look, then decide.")
    if action == Action.REGENERATE:
        issue_plans(review)
    _follow_up(review, is_due)
    return None


def _follow_up(review: Review, is_engine_due: bool) -> None:
    if is_engine_due:
        review.revision += 1
        review.save(update_fields=["revision"])
        verify_soon(review)
    mark_unfixable(review.run)


def _record(
    actor: Actor,
    review: Review,
    fixes: Sequence[ProposedFix],
    action: Action,
    text: str,
    overtaken: bool,
    is_expression: bool,
) -> bool:
    """Returns whether the engine must act on it."""
    text = "" if action == Action.DECORATIVE else checked_text(text)
    if action == Action.COMMENT and not text:
        raise Refused("Write a comment first.")
    marks = Marks(review.run.trace)
    mark = next(filter(None, (marks.on(fix, text) for fix in fixes)), None)
    if mark and action == Action.ACCEPT:
        require_person(actor, "accept words that the model drafted")
    asked_before = [_asked_of_engine(fix) for fix in fixes]
    for fix in fixes:
        if not overtaken and action != Action.COMMENT:
            _apply(fix, action, text, is_expression)
            fix.decided_by, fix.revision = str(actor), fix.revision + 1
        fix.save()
        fix.notes.create(author=str(actor), action=action, text=text, overtaken=overtaken)
    if not overtaken:
        _announce(actor, review, fixes, action, text, mark)
    return asked_before != [_asked_of_engine(fix) for fix in fixes]


def _apply(fix: ProposedFix, action: Action, text: str, is_expression: bool) -> None:
    before = _asked_of_engine(fix)
    if action in (Action.ACCEPT, Action.DECORATIVE, Action.REJECT, Action.REGENERATE) and fix.grade == "plan":
        raise Refused("This finding has no edit. Its fix plan says what to do.")
    if fix.decision == Decision.REGENERATING:
        raise Refused("Another proposal is on its way. Decide once it is here.")
    match action:
        case Action.ACCEPT | Action.DECORATIVE:
            fix.is_expression = is_expression and action == Action.ACCEPT and fix.grade == "input"
            fix.answer, fix.decision = _answer(fix, action, text), Decision.ACCEPTED
        case Action.REJECT:
            fix.decision = Decision.REJECTED
        case Action.IGNORE:
            fix.decision = Decision.IGNORED
        case Action.REOPEN:
            fix.decision = Decision.PLANNED if fix.grade == "plan" else Decision.OPEN
        case Action.REGENERATE if fix.other_ways:
            fix.passed_over, fix.decision = fix.passed_over + 1, Decision.REGENERATING
        case Action.REGENERATE:
            fix.decision = Decision.PLANNED
        case Action.RESTART:
            fix.passed_over, fix.decision = 0, Decision.REGENERATING
    if action != Action.REOPEN:
        fix.typed = ""
    if before != _asked_of_engine(fix):
        fix.applied, fix.problem = False, ""


def _answer(fix: ProposedFix, action: Action, text: str) -> str:
    if action == Action.DECORATIVE and not fix.may_be_blank:
        raise Refused("This needs words: it cannot be marked as decoration.")
    if fix.grade != "input" or action == Action.DECORATIVE:
        return ""
    text = " ".join(text.split())
    if not text and fix.choices:
        raise Refused("Choose an answer first.")
    if not text:
        raise Refused("Write the wording first." + (" Or mark the image as decoration." if fix.may_be_blank else ""))
    if fix.is_expression and not fix.expression_example:
        raise Refused("An expression cannot answer this question.")
    try:
        return text if fix.is_expression else among_choices(text, fix.options, fix.may_be_other)
    except PatchError as error:
        raise Refused(str(error)) from error


def _asked_of_engine(fix: ProposedFix) -> tuple[tuple[str, bool] | None, bool]:
    answer = (fix.answer, fix.is_expression) if fix.decision == Decision.ACCEPTED else None
    return answer, fix.decision == Decision.REGENERATING


def _announce(
    actor: Actor, review: Review, fixes: Sequence[ProposedFix], action: Action, text: str, mark: Mark | None
) -> None:
    first = fixes[0]
    what = f"the fix for {first}" if len(fixes) == 1 else f"{counted(len(fixes), 'finding')} of {first.finding.rule_id}"
    review.run.record(
        "StudioFeedbackAnnotated",
        f"{PAST_TENSE[action].capitalize()} {what}" + (f": “{text}”" if text else ".") + (f" ({mark})" if mark else ""),
        actor,
        action=action.value,
        fingerprints=[fix.finding.fingerprint for fix in fixes],
    )
