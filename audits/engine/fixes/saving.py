"""Writes repaired files over their originals. Each is replaced whole, or left whole."""

import os
import shutil
import tempfile
from contextlib import suppress
from pathlib import Path

from audits.engine.errors import AuditError, FileError
from audits.engine.fixes.outcome import Repair
from audits.engine.limits import MAX_DOCUMENT_BYTES
from audits.engine.workspace import Workspace, digest


def originals_of(repair: Repair, root: Path) -> dict[str, bytes]:
    """Raises AuditError if one is no longer what was audited."""
    workspace, originals = Workspace(root), {}
    for path in repair.files:
        with suppress(FileError):
            originals[path] = workspace.read(path, MAX_DOCUMENT_BYTES)
        if path not in originals or digest(originals[path]) != repair.digests[path]:
            raise AuditError(f"{path} has changed since it was audited. Nothing was written; run the command again.")
    return originals


def save(repair: Repair, root: Path) -> dict[str, bytes]:
    """Returns the originals. The fixes were verified together, so every new file is on disk before one is replaced."""
    originals = originals_of(repair, root)
    drafts: dict[Path, Path] = {}
    try:
        for path, data in repair.files.items():
            file = (root / path).resolve()  # a link stays a link
            with tempfile.NamedTemporaryFile(dir=file.parent, prefix=".a11y-studio-", delete=False) as draft:
                drafts[file] = Path(draft.name)
                draft.write(data)
                draft.flush()
                os.fsync(draft.fileno())
            shutil.copymode(file, drafts[file])
            with suppress(AttributeError, PermissionError):  # only root can, and Windows has no such thing
                os.chown(drafts[file], file.stat().st_uid, file.stat().st_gid)
        for file, written in drafts.items():
            written.replace(file)
    except OSError as error:
        raise AuditError(f"{file} cannot be written: {error.strerror}. It is as it was.") from error
    finally:
        for written in drafts.values():
            written.unlink(missing_ok=True)
    return originals
