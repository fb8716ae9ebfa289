"""Shared by the commands that read files: file selection, engine options and the progress bar."""

import argparse
import os
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

import platformdirs

from audits.commands.git import tracked_files
from audits.commands.outcome import Subject
from audits.engine.errors import AuditError
from audits.engine.markup.dialects import DIALECT_NAMES
from audits.engine.options import AuditOptions, Progress, StyleOptions
from audits.engine.pipeline.discovery import find_auditable
from audits.engine.walk import FileTree

CACHE_SETTING = "A11Y_STUDIO_CACHE"


def add_input_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("paths", nargs="*", metavar="PATH", help="files and folders")
    parser.add_argument(
        "--root", type=Path, metavar="DIR", help="the web root, and what reported paths are relative to (default: .)"
    )
    add_engine_arguments(parser)


def add_engine_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--dialect", choices=DIALECT_NAMES, help="read every file as this, whatever it looks like")
    parser.add_argument("--no-cache", action="store_true", help="neither use nor keep earlier results")
    parser.add_argument(
        "--fetch-styles", action="store_true", help="get the stylesheets of packages that are not installed from npm"
    )
    parser.add_argument("--quick", action="store_true", help="leave out the probes that act on a page")


def chosen_subject(arguments: argparse.Namespace) -> Subject:
    """Resolves the command's paths to a root folder and the files to audit under it."""
    if not arguments.paths:
        raise AuditError("Name the files or folders, as in: a11y-studio audit .")
    if url := next((path for path in arguments.paths if "://" in path), None):
        raise AuditError(f"{url} is a URL, and this needs files.")
    targets = [Path(path) for path in arguments.paths]
    root = (arguments.root or _default_root(targets)).resolve()
    if not root.is_dir():
        raise AuditError(f"The root, {root}, is not a folder.")
    folders = list(filter(Path.is_dir, targets))
    tracked, skipped = tracked_files(root, folders), dict[str, str]()
    tree = FileTree(root, tracked)
    paths = find_auditable(root, targets, tracked, skipped, tree)
    named = [folder.resolve().relative_to(root).as_posix() for folder in folders]
    return Subject(root, paths, named, tracked=tracked, skipped=skipped, tree=tree)


def cache_folder() -> str:
    return os.environ.get(CACHE_SETTING) or platformdirs.user_cache_dir("a11y-studio", appauthor=False)


def engine_options(arguments: argparse.Namespace) -> AuditOptions:
    cache = cache_folder()
    kept = None if arguments.no_cache else str(Path(cache, "styles"))
    return AuditOptions(
        dialect=arguments.dialect,
        quick=arguments.quick,
        cache_folder=None if arguments.no_cache else cache,
        styles=StyleOptions(fetches=arguments.fetch_styles, package_folder=kept, build_folder=kept),
    )


@contextmanager
def progress_bar(label: str) -> Iterator[Callable[[Progress], None]]:
    """A bar on a terminal. A pipeline's log gets a line for each tenth of a long audit."""
    if not sys.stderr.isatty():
        yield _logger(label)
        return
    from rich import progress as bars  # slow to import
    from rich.console import Console

    columns = (label, bars.BarColumn(), bars.MofNCompleteColumn(), bars.TimeRemainingColumn())
    with bars.Progress(*columns, console=Console(stderr=True), transient=True) as bar:
        task = bar.add_task(label, total=None)
        yield lambda progress: bar.update(task, completed=progress.done, total=progress.total)


def _logger(label: str) -> Callable[[Progress], None]:
    tenths_logged = 0

    def log(progress: Progress) -> None:
        nonlocal tenths_logged
        if progress.total >= 100 and (tenths := 10 * progress.done // progress.total) > tenths_logged:
            tenths_logged = tenths
            print(f"{label}: {progress.done} of {progress.total}", file=sys.stderr)

    return log


def _default_root(targets: list[Path]) -> Path:
    """The working folder, unless the files are elsewhere: then the folder that holds them all."""
    folders = [target.resolve() if target.is_dir() else target.absolute().parent.resolve() for target in targets]
    if all(folder.is_relative_to(Path.cwd().resolve()) for folder in folders) or not all(map(Path.is_dir, folders)):
        return Path.cwd()
    return Path(os.path.commonpath(folders))
