"""A fix as the Review page shows it."""

from collections.abc import Iterable
from contextlib import suppress
from functools import cache
from typing import NamedTuple

from django.db.models import Count, QuerySet

from audits.engine.edits.model import Hunk
from audits.engine.errors import FileError
from audits.engine.source import decode
from audits.repairs.diffing import Passage, Piece, compare_hunk, marked
from audits.repairs.models import Decision, FixPlan, ProposedFix, Review
from audits.repairs.views.questions import Answer, Question, question_of
from studio.files.models import Blob


class Change(NamedTuple):
    path: str
    passages: list[Passage]
    values: tuple[list[Piece], list[Piece]] | None = None  # in a document, which has no lines


class Card(NamedTuple):
    fix: ProposedFix
    changes: list[Change]
    places: int  # how many show the same image
    plan: FixPlan | None
    question: Question


def fixes_to_show(review: Review) -> QuerySet[ProposedFix]:
    return review.fixes.select_related("finding__file").prefetch_related("notes")


def cards_for(review: Review, fixes: Iterable[ProposedFix], typed: Answer | None = None) -> list[Card]:
    """`typed` is an answer that was sent and not saved."""

    @cache
    def source(path: str) -> list[str]:
        given = review.run.inputs.filter(path=path).first()
        return lines_of(given.blob) if given and given.blob else []

    def change(hunk: Hunk) -> Change:
        if hunk.line:
            return Change(hunk.path, compare_hunk(hunk, source(hunk.path)))
        return Change(hunk.path, [], marked(hunk.before, hunk.after))

    shared = review.fixes.filter(describes_image=True).exclude(subject="").order_by()
    places = dict(shared.values_list("subject").annotate(Count("pk")))
    plans = {plan.path: plan for plan in review.run.trace.fix_plans.defer("tasks")}
    cards = []
    for fix in fixes:
        fix.finding.run = review.run  # its address needs the run, which would be fetched anew for each
        plan = plans.get(fix.finding.file.path) if fix.decision == Decision.PLANNED else None
        changes = [] if fix.table else [change(hunk) for hunk in fix.changes]  # the drawn table shows the edit
        cards.append(Card(fix, changes, places.get(fix.subject, 1), plan, question_of(fix, typed)))
    return cards


def lines_of(blob: Blob) -> list[str]:
    with suppress(FileError):
        lines = decode(blob.read()).lines
        return lines if lines[-1] else lines[:-1]  # the last line break starts no line
    return []
