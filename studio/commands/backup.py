import argparse
import os
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO

from django.db import DatabaseError

from studio.backup.archive import BackupError
from studio.backup.saving import save
from studio.commands.startup import fail, set_up_django
from studio.doctor.keys import keys_problem

FAULTS_SHOWN = 20


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", metavar="FILE", help="the new archive, such as studio.tar.gz; - is standard output")
    parser.epilog = "The studio can go on running. The archive holds its keys, so keep it as safe as the studio."


def run(arguments: argparse.Namespace) -> int:
    set_up_django()
    try:
        with _destination(arguments.file) as stream:
            saved = save(stream)
    except (BackupError, DatabaseError, OSError) as error:
        fail(f"no backup was made. {error}")
    print(f"Backed up {saved.rows:,} rows, {saved.files:,} files and the keys.", file=sys.stderr)
    if saved.faults:
        heading = f"Warning: {len(saved.faults):,} of the studio's files are lost or damaged. Keep your older backups."
        print(heading, *saved.faults[:FAULTS_SHOWN], sep="\n  ", file=sys.stderr)
    if wrong_keys := keys_problem():
        print(f"Warning: the keys in this backup are not the studio's. {wrong_keys}", file=sys.stderr)
    return 1 if saved.faults or wrong_keys else 0


@contextmanager
def _destination(name: str) -> Iterator[IO[bytes]]:
    """A file gets its name only once it is whole, and only its owner can read it."""
    if name == "-":
        if sys.stdout.isatty():
            raise BackupError("Send standard output to a file or a program.")
        yield sys.stdout.buffer
        sys.stdout.buffer.flush()
        return
    path = Path(name)
    if path.exists():
        raise BackupError(f"{path} exists already. Choose another name.")
    if not path.parent.is_dir():
        raise BackupError(f"There is no folder {path.parent}.")
    handle, draft = tempfile.mkstemp(dir=path.parent, prefix=f"{path.name}.", suffix=".part")
    try:
        with os.fdopen(handle, "wb") as stream:
            yield stream
            stream.flush()
            os.fsync(handle)
        Path(draft).replace(path)
    finally:
        Path(draft).unlink(missing_ok=True)
