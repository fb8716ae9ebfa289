"""The files that `fix` writes its questions to, and reads its answers from."""

from collections import defaultdict
from collections.abc import Collection, Iterator
from pathlib import Path

import msgspec

from audits.engine.errors import AuditError
from audits.engine.fixes.answers.given import words_and_expressions
from audits.engine.fixes.outcome import Proposal, Repair
from audits.reports.question_workbook import Question, read_answers, write_questions


def answers_in(file: Path) -> tuple[dict[str, str], dict[str, str]]:
    try:
        data = file.read_bytes()
        if data.startswith(b"PK") or file.suffix.lower().startswith(".xls"):
            return read_answers(data)
        return words_and_expressions(msgspec.json.decode(data.decode("utf-8-sig"), type=dict[str, object]))
    except (OSError, UnicodeError, msgspec.DecodeError, AuditError) as error:
        raise AuditError(f"The answers in {file} cannot be used: {error}") from error


def check_questions_file(file: Path) -> None:
    """Before any work is done. A workbook that is there may hold an afternoon's typing."""
    if file.suffix.lower() != ".xlsx":
        raise AuditError(f"The questions are written as an Excel workbook. Give a name such as {file.stem}.xlsx.")
    if file.exists():
        raise AuditError(f"{file} exists already, and may hold answers. Give another name, or remove it.")
    if not file.parent.is_dir():
        raise AuditError(f"{file.parent} is not a folder.")


def save_questions(file: Path, done: Repair, blocking: Collection[str]) -> int:
    """Returns their number."""
    questions = sorted(_open_questions(done, blocking), key=lambda it: not it.is_required)
    try:
        if questions:
            file.write_bytes(write_questions(questions))
    except OSError as error:
        raise AuditError(f"{file} cannot be written: {error.strerror}.") from error
    return len(questions)


def _open_questions(done: Repair, blocking: Collection[str]) -> Iterator[Question]:
    findings = done.findings()
    groups: dict[str, list[Proposal]] = defaultdict(list)
    for proposal in done.all_proposals:
        if proposal.question and not proposal.applied:
            groups[(not proposal.choices and proposal.subject) or proposal.fingerprint].append(proposal)
    pictures = done.before.pictures | done.previews
    for first, *others in groups.values():
        finding, group = findings[first.fingerprint], [first, *others]
        place = f"{first.path}:{finding.line}" if finding.line else f"{first.path}, {finding.location}"
        yield Question(
            keys=[it.answer_key for it in group],
            place=place + f" (and {len(others)} more)" * bool(others),
            words=first.question or "",
            is_required=any(it.fingerprint in blocking for it in group),
            choices=first.choices,
            may_be_other=first.may_be_other,
            may_be_blank=all(it.may_be_blank for it in group),
            expression_example=first.expression_example,
            context=next((it.before for it in first.hunks), ""),
            table=first.table,
            picture=next((pictures[it.fingerprint] for it in group if it.fingerprint in pictures), None),
            refusal=first.problem or "",
        )
