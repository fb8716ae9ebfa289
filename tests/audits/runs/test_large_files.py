import io
import tracemalloc
import zipfile

import pytest

from audits.runs.request import RunRequest
from audits.runs.submit import submit
from studio.files import limits
from studio.files.errors import UploadRefused
from studio.files.incoming import Incoming, from_bytes, from_zip
from studio.files.limits import MEBIBYTE
from studio.projects.access import Operator
from tests.support.faults import faulty_pdf
from tests.support.samples import CLEAN


def unread(path, mebibytes):
    return Incoming(path, mebibytes * MEBIBYTE, lambda: pytest.fail(f"{path} was read"))


def test_a_large_document_is_stored_without_being_held_in_memory(project):
    archive = io.BytesIO()
    with zipfile.ZipFile(archive, "w", zipfile.ZIP_DEFLATED) as zipped:
        zipped.writestr("deck.pptx", bytes(60 * MEBIBYTE))

    tracemalloc.start()
    run = submit(Operator.AT_CONSOLE, project, from_zip("a.zip", archive), RunRequest())
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()

    assert sum(map(len, run.inputs.get(is_target=True).blob.pieces())) == 60 * MEBIBYTE
    assert peak < 30 * MEBIBYTE


def test_a_file_past_a_limit_fails_alone_and_one_that_no_audit_needs_is_left_out(project, work):
    files = [from_bytes("a.pdf", faulty_pdf()), unread("deck.pptx", 501), unread("a.html", 26), unread("film.mp4", 900)]

    run = work(submit(Operator.AT_CONSOLE, project, files, RunRequest()))

    assert dict(run.files.values_list("path", "error")) == {
        "a.pdf": "",
        "deck.pptx": "The file is larger than the limit of 500 MiB for one file (A11Y_STUDIO_MAX_FILE_MIB).",
        "a.html": "The file is larger than the limit of 25 MiB for all but documents.",
    }
    assert run.skipped == {"film.mp4": "too large, and no audit needs it"}


def test_a_file_that_has_grown_too_large_does_not_pass_as_its_earlier_version(project, queue):
    queue({"a.html": CLEAN}, trace_id="pr-1")

    run = submit(Operator.AT_CONSOLE, project, [unread("a.html", 26)], RunRequest(trace_id="pr-1", paths=[]))

    assert list(run.inputs.values_list("path", "is_target", "blob")) == [("a.html", True, None)]


def test_settings_that_are_too_large_are_not_passed_over(project, monkeypatch):
    monkeypatch.setattr(limits, "MAX_FILE_BYTES", MEBIBYTE)
    files = [from_bytes("a.html", CLEAN.encode()), unread("a11y-studio.yaml", 2)]

    with pytest.raises(UploadRefused, match=r"a11y-studio\.yaml.*A11Y_STUDIO_MAX_FILE_MIB"):
        submit(Operator.AT_CONSOLE, project, files, RunRequest())
