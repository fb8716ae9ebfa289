"""Chooses and fetches what a run is sent: the files to audit, and those that they need."""

import re
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple
from urllib.parse import quote

from audits.engine.config import CONFIG_NAME, CONFIG_NAMES, config_name
from audits.gate.policy_sources import policy_from, sources_of
from audits.gate.settings_files import counting_settings, is_settings_file
from audits.integrations.fetching.checkout import MARKUP_ENDINGS, TEMPLATE_ENDINGS, Checkout, is_document, is_usable
from audits.integrations.fetching.contents import Contents
from audits.integrations.fetching.trees import Tree, tree_of
from audits.integrations.forges.base import Forge
from audits.integrations.forges.errors import Refused
from audits.integrations.models import Connection
from audits.models import Run
from studio.files import limits
from studio.files.incoming import Incoming

LFS_POINTER = b"version https://git-lfs.github.com/spec/"
MAX_POINTER_BYTES = 1024
LISTED_BY_RAZOR = re.compile(r"\.csproj\Z|(?:^|/)(?:Editor|Display)Templates/[^/]+\Z", re.IGNORECASE)


class Selection(NamedTuple):
    files: list[Incoming]
    targets: list[str]
    unreadable: dict[str, str]  # targets that could not be fetched, with the cause
    submodules: list[str]  # those that changed


def select_files(connection: Connection, forge: Forge, branch: str, commit: str, since: str | None) -> Selection:
    """What changed since that commit, with all that uses it. With None, everything."""
    project, contents = connection.project, Contents(connection, forge, commit)
    tree = tree_of(forge, commit, contents)
    base = tree_of(forge, since, contents) if since else Tree()
    config_name(tree.files.__contains__)  # refuses a commit that has both spellings
    for it in (tree, base):
        it.rename(CONFIG_NAMES, CONFIG_NAME)
    changed = tree.changed_since(base)

    own_settings = [it for it in tree.files if is_settings_file(it) and (it in changed or it.endswith(CONFIG_NAMES))]
    settings_files, causes = _fetched(set(filter(is_usable, own_settings)), tree, contents)
    if causes:
        raise Refused(f"{min(causes)} cannot be used. {causes[min(causes)]}")
    like_the_run = Run(branch=branch, commit=commit, folders=[] if since else [""])
    settings = counting_settings(like_the_run, project, {it.path: it.read() for it in settings_files})
    with TemporaryDirectory(prefix="a11y-studio-") as folder:
        checkout = Checkout(Path(folder).resolve(), tree, contents, settings.files)
        reach = checkout.reach(changed if since else None)
    unseen = {it for it in (checkout.unfetched & changed) - tree.aliases if it.lower().endswith(TEMPLATE_ENDINGS)}

    policy = policy_from(sources_of(project, settings.policy_file), "")
    unreadable = {
        path: "The policy excluded it when the commit was fetched."
        for path in reach.targets
        if is_document(path) and policy.excludes(path)
    }
    targets = {*reach.targets, *unseen} - unreadable.keys()
    needed = {path for path in reach.supporting if not is_settings_file(path)} | _companions(targets, tree)
    files, causes = _fetched(targets | needed - unreadable.keys(), tree, contents)
    unreadable |= {path: cause for path, cause in causes.items() if path in targets}
    unreadable |= _badly_named(changed & tree.files.keys())
    submodules = sorted(path for path, _ in tree.submodules.items() - base.submodules.items())
    return Selection(files + settings_files, sorted(targets | unreadable.keys()), unreadable, submodules)


def _companions(targets: set[str], tree: Tree) -> set[str]:
    """What Razor finds by listing a folder. And a copy passes for a rename unless its original comes along."""
    copied = {tree.files[path] for path in targets}
    return {
        path
        for path, git_id in tree.files.items()
        if (git_id in copied or LISTED_BY_RAZOR.search(path)) and is_usable(path) and not is_settings_file(path)
    }


def _badly_named(paths: set[str]) -> dict[str, str]:
    relevant = (it for it in paths if is_document(it) or it.lower().endswith(MARKUP_ENDINGS))
    cause = "Its path is too long, or holds a backslash or a control character."
    return {quote(path, safe="")[-limits.MAX_NAME_BYTES :]: cause for path in relevant if not is_usable(path)}


def _fetched(paths: set[str], tree: Tree, contents: Contents) -> tuple[list[Incoming], dict[str, str]]:
    if len(paths) > limits.MAX_FILES:
        raise Refused(limits.TOO_MANY_FILES)
    contents.fetch(tree.files[path] for path in paths)
    files, causes = [], {}
    for path in sorted(paths):
        blob = contents[tree.files[path]]
        if path in tree.dead_links:
            causes[path] = "The file is a link that leads to no file in the repository."
        elif blob is None:
            causes[path] = f"The file {limits.too_large(limits.MAX_HELD_BYTES)}."
        elif blob.size <= MAX_POINTER_BYTES and blob.read().startswith(LFS_POINTER):
            causes[path] = "The file is kept in Git LFS, which the studio does not fetch."
        else:
            files.append(Incoming(path, blob.size, blob.pieces))
    return files, causes
