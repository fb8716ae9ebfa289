"""Chooses the files to audit."""

import os
from collections.abc import Collection, Sequence
from pathlib import Path

from audits.engine.documents.formats import is_lock_file, kind_of
from audits.engine.errors import AuditError
from audits.engine.limits import MAX_FILES
from audits.engine.markup.dialects import holds_markup
from audits.engine.markup.other_formats import why_not_read
from audits.engine.walk import FileTree, walk
from audits.engine.workspace import Workspace


def find_auditable(
    root: Path,
    targets: Sequence[Path],
    tracked: Collection[str] = frozenset(),
    skipped: dict[str, str] | None = None,
    tree: FileTree | None = None,
) -> list[str]:
    """A file that is named is always taken. A folder gives its pages, templates and documents, readable or not.

    `tracked` files are never skipped. `skipped` is filled with the folders and such files that were, and why.
    `tree` saves walking the root again.
    """
    tree = tree or FileTree(root.resolve(), tracked)
    workspace = Workspace(root, walked=tree, tracked=tracked)
    found: dict[str, None] = {}
    left_out: dict[str, str] = {}
    for target in targets:
        # The last part stays unresolved, so that a link is reported under its own name.
        absolute = Path(os.path.abspath(target))  # noqa: PTH100
        place = absolute.resolve() if absolute.is_dir() else absolute.parent.resolve() / absolute.name
        if not os.path.lexists(place):
            raise AuditError(f"{target} does not exist.")
        if not place.is_relative_to(workspace.root):
            raise AuditError(f"{target} is outside the root folder, {root}. Give a --root that holds it.")
        if place == workspace.root:
            paths = sorted(it for it in tree if is_auditable(it, workspace))
            left_out |= tree.skipped
        elif place.is_dir():
            paths = sorted(it for it in walk(workspace.root, place, tracked, left_out) if is_auditable(it, workspace))
        else:
            paths = [place.relative_to(workspace.root).as_posix()]
        found.update(dict.fromkeys(path for path in paths if not is_lock_file(path)))
        if len(found) > MAX_FILES:
            raise AuditError(f"There are more than {MAX_FILES:,} files to audit. Audit one folder at a time.")
    if skipped is not None:
        named = {f"{Path(it).resolve().relative_to(workspace.root).as_posix()}/" for it in targets if it.is_dir()}
        unseen = sorted(left_out.keys() - found.keys() - named)
        skipped |= {path: left_out[path] for path in unseen if is_auditable(path, workspace)}
    return list(found)


def is_auditable(path: str, workspace: Workspace) -> bool:
    is_read = path.endswith("/") or kind_of(path) is not None or holds_markup(path, workspace)
    return is_read or why_not_read(path, workspace) is not None
