"""The program that works out what a change reaches. It reads strangers' templates, so it has a process of its own."""

from pathlib import Path
from typing import Any

import msgspec

from audits.engine.documents.formats import kind_of
from audits.engine.errors import AuditError
from audits.engine.findings import Record
from audits.engine.pipeline.discovery import find_auditable
from audits.engine.pipeline.references import listing_the_deleted, referenced_files
from audits.engine.pipeline.usage_index import UsageIndex
from audits.engine.walk import FileTree
from audits.engine.workspace import Workspace
from studio.jobs.child import Notify, answer_requests


class Question(Record, kw_only=True):
    root: str
    changed: set[str] | None  # None for every file
    tracked: set[str]
    aliases: set[str]


class Reach(Record, kw_only=True):
    targets: list[str] = []
    supporting: list[str] = []
    files_read: set[str] = set()  # the answer holds only if none of these was an empty stand-in
    problem: str = ""


def reach_of(question: Question) -> Reach:
    root, tracked, reach = Path(question.root), question.tracked, Reach()
    tree = FileTree(root.resolve(), tracked)
    after = Workspace(root, walked=tree, tracked=tracked)
    before = listing_the_deleted(after, question.changed or set())
    try:
        auditable = find_auditable(root, [root], tracked, tree=tree)
        reach.targets = [path for path in auditable if path not in question.aliases]
        if question.changed is not None:
            reach.targets = UsageIndex(before).reached_by(question.changed, reach.targets)
        reach.supporting = referenced_files(after, [path for path in reach.targets if not kind_of(path)])
    except AuditError as error:
        reach.problem = str(error)
    reach.files_read = before.files_read | after.files_read
    return reach


def _answer(request: Any, notify: Notify) -> Reach:
    return reach_of(msgspec.convert(request, Question))


if __name__ == "__main__":
    answer_requests(_answer)
