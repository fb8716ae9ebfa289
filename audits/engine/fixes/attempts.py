"""One way to mend one finding, and the files that a set of them gives."""

import os
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from audits.engine.documents.batch import repair_documents
from audits.engine.documents.model import DocumentFix, Repaired
from audits.engine.edits.model import Edit, Fix
from audits.engine.edits.patching import PatchError, by_file, patched
from audits.engine.errors import FileError
from audits.engine.findings import Finding


@dataclass(eq=False)
class Attempt:
    name: str  # the finding's fingerprint before any fix
    path: str
    finding: Finding  # as it is now
    fix: Fix | DocumentFix
    way: int  # its place among the ways to mend the finding
    edits: list[Edit] = field(init=False)

    def __post_init__(self) -> None:
        self.edits = self.fix.edits if isinstance(self.fix, Fix) else []

    @property
    def changes(self) -> set[str]:
        return {edit.path for edit in self.edits} or {self.path}


class Applied(NamedTuple):
    files: dict[str, bytes]
    failures: dict[str, str]  # path: cause


def applied(attempts: Sequence[Attempt], contents: Mapping[str, bytes], repaired: dict[object, Repaired]) -> Applied:
    """`repaired` keeps each document's result, since a batch is tried again when another file in it gives trouble."""
    result = Applied({}, {})
    for path, edits in by_file(edit for attempt in attempts for edit in attempt.edits).items():
        try:
            result.files[path] = patched(contents[path], edits)
        except (PatchError, FileError) as error:
            result.failures[path] = str(error)
    fixes = defaultdict(list)
    for attempt in attempts:
        if isinstance(attempt.fix, DocumentFix):
            fixes[attempt.path].append(attempt.fix)
    keys = {path: (path, *dict.fromkeys((it.action, it.target, it.value) for it in own)) for path, own in fixes.items()}
    due = {path: own for path, own in fixes.items() if keys[path] not in repaired}
    repaired |= {keys[it.path]: it for it in repair_documents(contents, due)}
    for path, data, failure in (repaired[key] for key in keys.values()):
        if failure:
            result.failures[path] = failure
        else:
            result.files[path] = data
    return result


def is_read_only(file: Path) -> bool:
    """Root may write anything, but whoever took the write bits away meant it."""
    return not (file.stat().st_mode & 0o222 and os.access(file, os.W_OK) and os.access(file.parent, os.W_OK))
