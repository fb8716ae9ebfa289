"""The program that works out what a change reaches. It reads strangers' templates, so it has a process of its own."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

import msgspec

from audits.engine.discovery import find_auditable
from audits.engine.documents.formats import kind_of
from audits.engine.errors import AuditError
from audits.engine.findings import Record
from audits.engine.references import reached_by, referenced_files
from audits.engine.workspace import Workspace
from studio.jobs.child import Notify, answer_requests


class Question(Record, kw_only=True):
    root: str
    changed: set[str] | None  # None for every file
    deleted: set[str]
    aliases: set[str]


class Reach(Record, kw_only=True):
    targets: list[str] = []
    supporting: list[str] = []
    files_read: set[str] = set()  # the answer holds only if none of these was an empty stand-in
    problem: str = ""


def reach_of(question: Question) -> Reach:
    root, reach = Path(question.root), Reach()
    before, after = Workspace(root), Workspace(root)
    try:
        reach.targets = [path for path in find_auditable(root, [root]) if path not in question.aliases]
        if question.changed is not None:
            with _restored(root, question.deleted):
                reach.targets = reached_by(question.changed, reach.targets, before)
        reach.supporting = referenced_files(after, [path for path in reach.targets if not kind_of(path)])
    except AuditError as error:
        reach.problem = str(error)
    reach.files_read = before.files_read | after.files_read
    return reach


@contextmanager
def _restored(root: Path, deleted: set[str]) -> Iterator[None]:
    """A layout is often looked up by its name alone, so its users show only while a file of that name is there."""
    made = []
    for file in (root / path for path in deleted):
        with suppress(FileExistsError, NotADirectoryError):  # a folder or a file has taken its place
            file.parent.mkdir(parents=True, exist_ok=True)
            file.touch(exist_ok=False)
            made.append(file)
    try:
        yield
    finally:
        for file in made:
            file.unlink()


def _answer(request: Any, notify: Notify) -> Reach:
    return reach_of(msgspec.convert(request, Question))


if __name__ == "__main__":
    answer_requests(_answer)
