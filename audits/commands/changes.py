"""Narrows an audit to what a change reaches."""

import argparse
import os
import subprocess
from pathlib import Path

from msgspec.structs import replace

from audits.analysis.gate import Ground, RunStatus
from audits.analysis.report import Report
from audits.commands.inputs import chosen_files, git_answer
from audits.engine.discovery import find_auditable
from audits.engine.errors import AuditError
from audits.engine.references import listing_the_deleted, reached_by
from audits.engine.walk import walk


def add_change_arguments(parser: argparse.ArgumentParser) -> None:
    change = parser.add_mutually_exclusive_group()
    change.add_argument("--changed-since", metavar="REF", help="only what differs from this git ref, and what uses it")
    change.add_argument("--changed", action="store_true", help="the paths are a change: audit what they reach")


def files_reached(arguments: argparse.Namespace) -> tuple[Path, list[str]] | None:
    """The root and the files to audit, or None when no change was named."""
    if arguments.changed:
        root = (arguments.root or Path()).resolve()
        places = (Path(path).parent.resolve() / Path(path).name for path in arguments.paths)
        changed = {place.relative_to(root).as_posix() for place in places if place.is_relative_to(root)}
        candidates = find_auditable(root, [root])
    elif arguments.changed_since is not None:
        arguments.paths = arguments.paths or [str(arguments.root or ".")]
        root, candidates = chosen_files(arguments)
        changed = _changed_since(arguments.changed_since, root)
    else:
        return None
    changed |= _in_folders(changed, root)
    changed |= _through_links(changed, root)
    return root, reached_by(changed, candidates, listing_the_deleted(root, changed))


def _in_folders(changed: set[str], root: Path) -> set[str]:
    """git names a submodule, or a link to a folder, and none of the files in it."""
    folders = (root / path for path in changed if (root / path).is_dir())
    return {path for it in folders if it.resolve().is_relative_to(root) for path in walk(root, it)}


def _through_links(changed: set[str], root: Path) -> set[str]:
    """The other names that symbolic links give to the changed files."""
    ends = {it: Path(os.path.realpath(root / it)) for it in walk(root, root) if (root / it).is_symlink()}
    places = [root / path for path in changed]
    return {
        (link / place.relative_to(end)).as_posix()
        for link, end in ends.items()
        for place in places
        if place.is_relative_to(end)
    }


def passed_for_reaching_nothing(report: Report) -> Report:
    ground = Ground(status=RunStatus.PASSED, reason="the change reaches no page, template or document")
    return replace(report, status=ground.status, reasons=[ground.reason], grounds=[ground])


def _changed_since(ref: str, root: Path) -> set[str]:
    """From where this branch left `ref`, up to the files as they are now, new ones included."""
    base = git_answer(root, "merge-base", "--end-of-options", ref, "HEAD")
    if base is None:
        is_shallow = git_answer(root, "rev-parse", "--is-shallow-repository") == "true"
        advice = "This clone is shallow: fetch the whole history." if is_shallow else "Is it a ref that was fetched?"
        raise AuditError(f"git finds no commit that {ref!r} and HEAD share in {root}. {advice}")
    # A failure here must not read as "nothing changed", which passes.
    try:
        listings = [
            subprocess.run(["git", *words, "-z"], cwd=root, capture_output=True, check=True).stdout
            for words in (
                ("diff", "--name-only", "--no-renames", "--relative", base),
                ("ls-files", "-o", "--exclude-standard"),
            )
        ]
    except subprocess.CalledProcessError as error:
        raise AuditError(f"git cannot list the changes: {os.fsdecode(error.stderr).strip()}") from error
    return {os.fsdecode(name) for listing in listings for name in listing.split(b"\0") if name}
