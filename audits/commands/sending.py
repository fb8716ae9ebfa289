"""Selects and reads the files that `audit --server` uploads and `audit --like` copies."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path
from typing import IO

from audits.commands.git import tracked_files
from audits.engine.documents.formats import kind_of
from audits.engine.documents.scan_config import config_path
from audits.engine.errors import AuditError
from audits.engine.pipeline.references import referenced_files
from audits.engine.upload_sizes import why_too_large
from audits.engine.workspace import Workspace


def files_to_send(root: Path, paths: Sequence[str]) -> list[str]:
    workspace = Workspace(root, tracked={*tracked_files(root), *paths})
    scan_configs = filter(None, (config_path(workspace, path) for path in paths if kind_of(path)))
    markup = [path for path in paths if not kind_of(path)]
    return list(
        dict.fromkeys([*paths, *referenced_files(workspace, markup), *scan_configs, *_originals(workspace, paths)])
    )


def read_to_send(root: Path, path: str) -> bytes:
    with open_to_send(root, path) as stream:
        return stream.read()


def open_to_send(root: Path, path: str) -> IO[bytes]:
    try:
        file = (root / path).resolve(strict=True)
        if not file.is_relative_to(root.resolve()):
            raise AuditError("The file is a link to somewhere outside the root.")
        if not file.is_file():
            raise AuditError("It is not a regular file.")
        if cause := why_too_large(path, file.stat().st_size):
            raise AuditError(cause)
        return file.open("rb")
    except (OSError, RuntimeError) as error:  # RuntimeError: a loop of links
        raise AuditError(f"The file cannot be read: {getattr(error, 'strerror', 'its links form a loop')}.") from error


def _originals(workspace: Workspace, paths: Sequence[str]) -> Iterator[str]:
    """Finds files identical to an audited one. Without them, the studio would mistake a copy for a rename."""
    root, by_size = workspace.root, defaultdict(list)
    for path in paths:
        with suppress(OSError):
            by_size[(root / path).stat().st_size].append(path)
    by_size.pop(0, None)
    for other in sorted(set(workspace.walked).difference(paths)):
        with suppress(OSError, AuditError):
            alike = by_size.get((root / other).stat().st_size, ())
            if any(read_to_send(root, other) == read_to_send(root, path) for path in alike):
                yield other
