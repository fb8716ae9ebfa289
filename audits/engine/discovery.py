"""Chooses the files to audit."""

import os
from collections.abc import Sequence
from pathlib import Path

from audits.engine.documents.formats import is_lock_file, kind_of
from audits.engine.errors import AuditError
from audits.engine.limits import MAX_FILES
from audits.engine.markup.dialects import holds_markup
from audits.engine.references import referenced_files
from audits.engine.walk import is_skipped_folder, walk
from audits.engine.workspace import Workspace

__all__ = ["find_auditable", "is_skipped_folder", "supporting_files"]


def find_auditable(root: Path, targets: Sequence[Path]) -> list[str]:
    """A file that is named is always taken; a folder gives its documents and the files that hold markup."""
    workspace = Workspace(root)
    found: dict[str, None] = {}
    for target in targets:
        # The last part stays unresolved, so that a link is reported under its own name.
        absolute = Path(os.path.abspath(target))  # noqa: PTH100
        place = absolute.resolve() if absolute.is_dir() else absolute.parent.resolve() / absolute.name
        if not os.path.lexists(place):
            raise AuditError(f"{target} does not exist.")
        if not place.is_relative_to(workspace.root):
            raise AuditError(f"{target} is outside the root folder, {root}. Give a --root that holds it.")
        if place.is_dir():
            paths = sorted(path for path in walk(workspace.root, place) if _is_auditable(path, workspace))
        else:
            paths = [place.relative_to(workspace.root).as_posix()]
        found.update(dict.fromkeys(path for path in paths if not is_lock_file(path)))
        if len(found) > MAX_FILES:
            raise AuditError(f"There are more than {MAX_FILES:,} files to audit. Audit one folder at a time.")
    return list(found)


def supporting_files(root: Path, paths: Sequence[str]) -> list[str]:
    """What an audit of `paths` on another machine may read: layouts, styles, scripts, images and settings."""
    return referenced_files(Workspace(root), paths)


def _is_auditable(path: str, workspace: Workspace) -> bool:
    return path.endswith("/") or kind_of(path) is not None or holds_markup(path, workspace)
