import argparse
import os
import shutil
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO

from django.conf import settings
from django.db import DatabaseError

from studio.backup.archive import BackupError, Header, check
from studio.backup.occupancy import is_in_use
from studio.backup.restoring import restore
from studio.commands.startup import fail, set_up_django
from studio.secret_key import KEY_FILES


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", metavar="FILE", help="an archive that `backup` made; - is standard input")
    parser.add_argument("--check", action="store_true", help="only check that the archive is whole")
    parser.epilog = "It fills the studio that the settings name, which must be stopped and have no data."


def run(arguments: argparse.Namespace) -> int:
    try:
        with _source(arguments.file) as stream:
            header = check(stream)
            made = f"{header.made_at:%Y-%m-%d %H:%M} UTC"
            if arguments.check:
                print(f"The backup is whole. Release {header.release} made it at {made}.")
                return 0
            _adopt_keys(header)
            set_up_django()
            if is_in_use():  # it would go on sealing credentials under the key that it started with
                raise BackupError("A studio is running on this database. Stop its servers and workers first.")
            restored = restore(stream, header)
    except (BackupError, DatabaseError, OSError) as error:
        fail(f"cannot {'check' if arguments.check else 'restore'} {arguments.file}. {error}")
    print(f"Restored {restored.rows:,} rows and {restored.files:,} files, as they were at {made}.")
    print(f"The keys are in {settings.DATA_FOLDER}. For machines that do not share it, run: a11y-studio keys show")
    if restored.files_missing:
        print(f"Warning: {restored.files_missing:,} files were lost before this backup was made.", file=sys.stderr)
    return 1 if restored.files_missing else 0


def _adopt_keys(header: Header) -> None:
    """Before the settings load, which would make up keys of their own."""
    for variable in KEY_FILES:
        if os.environ.get(variable, "") not in ("", header.keys[variable]):
            raise BackupError(f"{variable} is not the backup's key, which its data needs. Unset it, then try again.")
        os.environ[variable] = header.keys[variable]


@contextmanager
def _source(name: str) -> Iterator[IO[bytes]]:
    """It is read twice, to check it and then to load it, so what comes through a pipe is kept for the while."""
    with sys.stdin.buffer if name == "-" else Path(name).open("rb") as given:
        if given.seekable():
            yield given
        else:
            with tempfile.TemporaryFile() as copy:
                shutil.copyfileobj(given, copy)
                yield copy
