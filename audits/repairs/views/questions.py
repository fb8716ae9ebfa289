"""A fix's question as the Review page asks it, and the answer that the page sends back."""

import re
from collections.abc import Collection
from typing import NamedTuple

from django.http import HttpRequest

from audits.repairs.models import Decision, ProposedFix
from audits.repairs.reviewing.groups import QuestionGroup

# A table's headers, as in `rows-1-2` and `row-1-column-1`.
HEADER_LINES = re.compile(r"(row|column)s?-(\d)(?:-(\d))?")


class Answer(NamedTuple):
    text: str
    is_expression: bool


class Option(NamedTuple):
    value: str
    label: str
    is_chosen: bool
    headers: str  # the rows and columns that it would make headers, as in "row-1 row-2"


class Cell(NamedTuple):
    text: str
    lines: str  # its row and column, as in "row-1 column-2"
    is_header: bool


class Question(NamedTuple):
    answer: Answer
    options: list[Option]
    other: str  # an answer that is none of the options
    table: list[list[Cell]]

    @property
    def is_about_headers(self) -> bool:
        return any(it.headers for it in self.options) or any(it.is_header for row in self.table for it in row)


class Row(NamedTuple):
    group: QuestionGroup
    question: Question
    is_required: bool


def row_of(group: QuestionGroup, blocking: Collection[str], refused: Answer | None = None) -> Row:
    typed = Answer(*group.typed) if group.typed else None
    return Row(group, question_of((group.following or group.fixes)[0], refused or typed), group.blocks(blocking))


def posted_answer(request: HttpRequest) -> Answer | None:
    if "answer" not in request.POST:
        return None
    if choice := request.POST.get("choice"):
        return Answer(choice, is_expression=False)
    return Answer(request.POST["answer"], "expression" in request.POST)


def question_of(fix: ProposedFix, typed: Answer | None) -> Question:
    saved = Answer(fix.typed, fix.typed_is_expression) if fix.typed else Answer(fix.answer, fix.is_expression)
    answer = typed or saved
    is_given = bool(answer.text) or fix.decision == Decision.ACCEPTED
    options = [
        # An empty value would read as no answer, so its label stands for it.
        Option(
            it.value or it.label, it.label, is_given and answer.text in (it.value, it.label), " ".join(_lines(it.value))
        )
        for it in fix.options
    ]
    headers = set(_lines(answer.text if fix.grade == "input" else fix.value))
    width = max(map(len, fix.table), default=0)
    table = [
        [_cell(row, number, column, headers) for column in range(1, width + 1)]
        for number, row in enumerate(fix.table, start=1)
    ]
    return Question(answer, options, "" if any(it.is_chosen for it in options) else answer.text, table)


def _cell(texts: list[str], row: int, column: int, headers: set[str]) -> Cell:
    lines = [f"row-{row}", f"column-{column}"]
    return Cell("".join(texts[column - 1 : column]), " ".join(lines), not headers.isdisjoint(lines))


def _lines(value: str) -> list[str]:
    spans = HEADER_LINES.findall(value)
    return [f"{kind}-{at}" for kind, first, last in spans for at in range(int(first), int(last or first) + 1)]
