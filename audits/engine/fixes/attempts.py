"""One way to mend one finding, and the files that a set of them gives."""

import logging
import os
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from audits.engine.documents.conversion import as_current_format
from audits.engine.documents.formats import format_of, kind_of
from audits.engine.documents.model import DocumentFix
from audits.engine.edits.model import Edit, Fix
from audits.engine.edits.patching import PatchError, by_file, patched
from audits.engine.errors import FileError
from audits.engine.findings import Finding

logger = logging.getLogger(__name__)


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


def applied(
    attempts: Sequence[Attempt], contents: Mapping[str, bytes], repaired: dict[tuple[Attempt, ...], bytes]
) -> Applied:
    """`repaired` keeps each document's result, since a batch is tried again when another file in it gives trouble."""
    result = Applied({}, {})
    for path, edits in by_file(edit for attempt in attempts for edit in attempt.edits).items():
        try:
            result.files[path] = patched(contents[path], edits)
        except (PatchError, FileError) as error:
            result.failures[path] = str(error)
    documents = defaultdict(list)
    for attempt in attempts:
        if isinstance(attempt.fix, DocumentFix):
            documents[attempt.path].append(attempt)
    for path, own in documents.items():
        key, fixes = tuple(own), [it.fix for it in own if isinstance(it.fix, DocumentFix)]
        try:
            kind = kind_of(path) or ""
            repaired[key] = repaired.get(key) or format_of(kind).repair(as_current_format(contents[path], kind), fixes)
            result.files[path] = repaired[key]
        except FileError as error:
            result.failures[path] = str(error)
        except Exception as error:
            logger.exception("Repairing %s failed", path)
            result.failures[path] = f"A fault in the studio stopped the repair: {error!r}"
    return result


def is_read_only(file: Path) -> bool:
    """Root may write anything, but whoever took the write bits away meant it."""
    return not (file.stat().st_mode & 0o222 and os.access(file, os.W_OK) and os.access(file.parent, os.W_OK))
