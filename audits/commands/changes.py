"""Narrows an audit to the changed files and the files that use them."""

import argparse
import os
from pathlib import Path

from audits.commands.git import git_answer, tracked_files
from audits.commands.inputs import chosen_subject, engine_options
from audits.commands.merge_base import MergeBase
from audits.commands.outcome import Change, Subject
from audits.engine.config import load_config
from audits.engine.errors import AuditError
from audits.engine.pipeline.discovery import find_auditable
from audits.engine.walk import FileTree, walk
from audits.engine.workspace import Workspace


def add_change_arguments(parser: argparse.ArgumentParser) -> None:
    change = parser.add_mutually_exclusive_group()
    change.add_argument("--changed-since", metavar="REF", help="only what differs from this git ref, and what uses it")
    change.add_argument("--changed", action="store_true", help="the paths are a change: audit what they reach")


def files_reached(arguments: argparse.Namespace, scratch: Path) -> Subject | None:
    """Returns None without --changed or --changed-since. `scratch` receives copies of files at the merge base."""
    if arguments.changed:
        root = (arguments.root or Path()).resolve()
        places = (Path(path).parent.resolve() / Path(path).name for path in arguments.paths)
        changed = {place.relative_to(root).as_posix() for place in places if place.is_relative_to(root)}
        base = MergeBase("HEAD", root, scratch) if git_answer(root, "rev-parse", "--verify", "HEAD") else None
        tracked = tracked_files(root) | changed
        tree = FileTree(root, tracked)
        whole = Subject(root, find_auditable(root, [root], tracked, tree=tree), [], tracked=tracked, tree=tree)
    elif arguments.changed_since is not None:
        arguments.paths = arguments.paths or [str(arguments.root or ".")]
        whole = chosen_subject(arguments)
        base = MergeBase(arguments.changed_since, whole.root, scratch)
        changed = base.changed_paths()
    else:
        return None
    # These import the readers of styles, which an audit from the cache does without.
    from audits.engine.pipeline.references import listing_the_deleted
    from audits.engine.pipeline.usage_index import UsageIndex

    changed |= _in_folders(changed, whole)
    changed |= _through_links(changed, whole)
    settings = _settings_as_they_were(base, changed, whole) if base and not arguments.changed else {}
    index = UsageIndex(listing_the_deleted(whole.workspace(settings), changed), engine_options(arguments).cache_folder)
    # Named files that are committed already are the same at HEAD, which then tells nothing about the change.
    edited = changed & base.changed_paths() if base and arguments.changed else changed
    touched = {*changed, *(f"{path}/" for path in changed)}
    return whole._replace(
        paths=index.reached_by(changed - settings.keys(), whole.paths),
        folders=[],
        skipped={it: why for it, why in whole.skipped.items() if any(path.startswith(it) for path in touched)},
        change=Change(edited, base if edited else None, settings),
    )


def _settings_as_they_were(base: MergeBase, changed: set[str], whole: Subject) -> dict[str, Path | None]:
    now = Workspace(whole.root)
    settings = base.copies_of(base.edited_settings(changed, now))
    if settings:
        load_config(now)  # validates the edited settings, so that a mistake is caught before the merge
        try:
            load_config(Workspace(whole.root, settings))
        except AuditError:  # use the defaults, or a change that fixes broken settings could never pass
            return dict.fromkeys(settings)
    return settings


def _in_folders(changed: set[str], whole: Subject) -> set[str]:
    """Lists the files in changed submodules and linked folders, which git reports as a single path."""
    root = whole.root
    folders = (root / path for path in changed if (root / path).is_dir())
    return {path for it in folders if it.resolve().is_relative_to(root) for path in walk(root, it, whole.tracked)}


def _through_links(changed: set[str], whole: Subject) -> set[str]:
    """The other names that symbolic links give to the changed files."""
    assert whole.tree
    root = whole.root
    ends = {it: Path(os.path.realpath(root / it)) for it in whole.tree.links}
    places = [root / path for path in changed]
    return {
        (link / place.relative_to(end)).as_posix()
        for link, end in ends.items()
        for place in places
        if place.is_relative_to(end)
    }
