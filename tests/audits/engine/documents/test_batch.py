import json
import os
import signal

import psutil
import pytest

from audits.engine.documents import batch, docx, worker
from audits.engine.documents.model import DocumentOptions
from audits.engine.workspace import Workspace, digest
from tests.audits.engine.documents.office import excel, powerpoint, word
from tests.audits.engine.documents.office.packages import core, ole

LETTER = word.document(word.picture(), word.heading(1, ""), properties=core(""))


@pytest.fixture
def read(lay):
    def read(files, beside=None):
        workspace = Workspace(lay(files | (beside or {})))
        return {it.result.path: it.result for it in batch.read_documents(workspace, list(files), DocumentOptions())}

    return read


def rules(findings):
    return [it.rule_id for it in findings]


def test_each_bad_file_fails_alone_with_its_cause(read):
    bad = {
        "locked.xlsx": (ole("EncryptedPackage", "EncryptionInfo"), "password"),
        "cut.docx": (LETTER[:-200], "cut short"),
        "old.pps": (ole("PowerPoint Document"), "save it as .pptx"),
        "new.doc": (LETTER, "Rename it to end in .docx"),
        "letter.xlsx": (LETTER, "is a Word document, not an Excel workbook"),
        "letter.pdf": (LETTER, "is a Word document, not a PDF"),
        "scan.docx": (b"%PDF-1.7", "Rename it to end in .pdf"),
    }
    good = {"a.DOCM": LETTER, "b.dotx": LETTER, "c.xltm": excel.workbook(), "d.ppsx": powerpoint.deck()}

    results = read({name: data for name, (data, _) in bad.items()} | good)

    assert {name: results[name].status for name in good} == dict.fromkeys(good, "audited")
    for name, (data, cause) in bad.items():
        assert (results[name].status, results[name].digest) == ("failed", digest(data))
        assert cause in results[name].error


def test_a_reader_that_hangs_fails_its_file_and_the_next_is_read(read, monkeypatch):
    read({"warm.docx": LETTER})
    (reader,) = [it for it in psutil.Process().children() if worker.__name__ in it.cmdline()]
    os.kill(reader.pid, signal.SIGSTOP)
    monkeypatch.setattr("studio.jobs.child.GRACE_SECONDS", 0)
    monkeypatch.setattr("studio.jobs.child.slowdown", lambda: 1)

    with monkeypatch.context() as hurried:
        hurried.setattr(batch, "DEADLINE_SECONDS", 0.05)
        assert "did not answer" in read({"slow.docx": LETTER})["slow.docx"].error

    assert not reader.is_running()
    assert read({"next.docx": LETTER})["next.docx"].status == "audited"


def test_a_reader_that_dies_fails_only_the_file_that_it_was_reading(read, lay, monkeypatch):
    dying = (
        "import os; from audits.engine.documents import worker; from studio.jobs.child import answer_requests\n"
        "answer_requests(lambda it, _: os._exit(9) if it['path'] == 'b.docx' else worker._answer(it, _))"
    )
    monkeypatch.setenv("PYTHONPATH", str(lay({"dying.py": dying})), prepend=os.pathsep)
    monkeypatch.setattr(batch, "_workers", batch.Children("dying"))

    results = read(dict.fromkeys(["a.docx", "b.docx", "c.docx"], LETTER))
    batch._workers.close()

    assert {path: it.status for path, it in results.items()} == {
        "a.docx": "audited",
        "b.docx": "failed",
        "c.docx": "audited",
    }


def test_a_fault_in_a_rule_fails_the_file(lay, monkeypatch):
    monkeypatch.setattr(docx, "CHECKS", [lambda *_: 1 / 0])

    result = worker.read_document(lay({"a.docx": LETTER}) / "a.docx", "a.docx", DocumentOptions()).result

    assert (result.status, result.violations) == ("failed", [])
    assert "A fault in the studio" in result.error


def test_the_nearest_office_settings_apply_to_each_kind(read):
    settings = {
        ".a11y-office-config.json": "\ufeff"
        + json.dumps({"version": "1.0", "docx": {"disabledRules": ["DOCX-E004"]}, "xlsx": {"enabled": False}}),
        "drafts/.a11y-office-config.json": json.dumps({"docx": {"severityFilter": ["warning"]}}),
    }

    results = read({"a/b.docx": LETTER, "drafts/c.docx": LETTER, "d.xlsx": excel.workbook()}, settings)

    excluded = {path: it.excluded_by for path, it in results.items() if it.excluded_by}
    assert excluded == {"d.xlsx": "enabled: false (.a11y-office-config.json)"}
    assert rules(results["a/b.docx"].violations) == ["DOCX-E001", "DOCX-X002"]
    assert "disabledRules in .a11y-office-config.json" in results["a/b.docx"].suppressed[0].suppressed_because
    assert rules(results["drafts/c.docx"].violations) == ["DOCX-X002"]
    assert rules(results["drafts/c.docx"].suppressed) == ["DOCX-E004", "DOCX-E001"]


@pytest.mark.parametrize(
    ("settings", "cause"),
    [
        ('{"maxFileSize": 5}', "maxFileSize in .a11y-pdf-config.json allows 5"),
        ('{"severityFilter": ["errors"]}', "$.severityFilter[0]"),
        ("{enabled}", ".a11y-pdf-config.json cannot be used"),
    ],
)
def test_pdf_settings_govern_only_pdf_files(read, settings, cause):
    results = read({"a.pdf": b"%PDF-1.7", "b.docx": LETTER}, {".a11y-pdf-config.json": settings})

    assert cause in results["a.pdf"].error
    assert results["b.docx"].status == "audited"
