"""A write that is stopped leaves no drafts, and the next one clears those of a run that was killed."""

import signal
import subprocess
import sys
from contextlib import contextmanager

import pytest

from audits.engine.findings import Audit, FileResult
from audits.engine.fixes.outcome import Repair
from audits.engine.fixes.saving import save

# Saves two files, and waits for a line once the first draft is on disk.
WRITER = """
import os, signal, sys
from pathlib import Path
from audits.engine.findings import Audit
from audits.engine.fixes.outcome import Repair
from audits.engine.fixes.saving import save
from audits.engine.workspace import digest

def wait(_descriptor):
    print(flush=True)
    sys.stdin.readline()

os.fsync = wait
signal.signal(signal.SIGINT, signal.default_int_handler)  # a shell ignores it for what runs in the background
files = dict.fromkeys(("ui/a.html", "ui/b.html"), b"<p>New")
audit, digests = Audit(files=[]), dict.fromkeys(files, digest(b"<p>Old"))
save(Repair(before=audit, after=audit, proposals=[], files=files, digests=digests), Path(sys.argv[1]))
"""


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "ui").mkdir()
    for name in ("a.html", "b.html"):
        (tmp_path / "ui" / name).write_text("<p>Old")
    return tmp_path / "ui"


@contextmanager
def writing(folder):
    command = [sys.executable, "-c", WRITER, folder.parent]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as writer:
        writer.stdout.readline()
        yield writer
        writer.communicate()


def save_nothing(folder):
    audit = Audit(files=[FileResult(path="a.html", module_id="a", ui_type="html")])
    save(Repair(before=audit, after=audit, proposals=[]), folder)


def contents(folder):
    return {it.name: it.read_text() for it in folder.iterdir()}


@pytest.mark.parametrize("number", [signal.SIGTERM, signal.SIGINT])
def test_a_signal_stops_the_run_with_every_file_written_and_no_draft(folder, number):
    with writing(folder) as writer:
        writer.send_signal(number)

    assert writer.returncode == -number
    assert contents(folder) == {"a.html": "<p>New", "b.html": "<p>New"}


def test_a_draft_stays_while_its_run_lives_and_is_cleared_once_that_was_killed(folder):
    with writing(folder) as writer:
        save_nothing(folder)
        writer.kill()
    assert len(contents(folder)) == 3

    save_nothing(folder)

    assert contents(folder) == {"a.html": "<p>Old", "b.html": "<p>Old"}


def test_the_last_releases_drafts_are_cleared_and_a_persons_files_are_not(folder):
    own = {".a11y-studio-baseline": "<p>Old", ".a11y-studio-backup01": "<p>Old", ".a11y-studio-v2_notes": "Ask Ann"}
    for name, text in (own | {".a11y-studio-k3_x9qzb": "<p>Old, and fixed"}).items():
        (folder / name).write_text(text)

    save_nothing(folder)

    assert contents(folder) == own | {"a.html": "<p>Old", "b.html": "<p>Old"}
