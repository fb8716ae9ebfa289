"""Older and OpenDocument formats, through the real LibreOffice."""

import subprocess
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer

import docx
import pytest

from audits.engine.documents.conversion import as_current_format, new_names
from audits.engine.documents.model import DocumentOptions
from audits.engine.documents.worker import read_document
from audits.engine.fixes.diffs import git_patch
from audits.reports.question_workbook import read_answers
from studio.cli import main
from tests.audits.engine.documents.office.packages import parts_of, png, zipped
from tests.support.workbooks import answered

LETTER = rb"{\rtf1\ansi{\colortbl;\red170\green170\blue170;}\deflang2057\cf1 The library opens at nine.\par}"
PREFIXES = {
    **{it: f"urn:oasis:names:tc:opendocument:xmlns:{it}:1.0" for it in ("office", "text", "manifest")},
    **{"draw": "urn:oasis:names:tc:opendocument:xmlns:drawing:1.0", "xlink": "http://www.w3.org/1999/xlink"},
}


def open_document(body):
    kind, declared = (
        "application/vnd.oasis.opendocument.text",
        " ".join(f'xmlns:{a}="{b}"' for a, b in PREFIXES.items()),
    )
    entry = '<manifest:file-entry manifest:full-path="{}" manifest:media-type="{}"/>'
    entries = entry.format("/", kind) + entry.format("content.xml", "text/xml")
    content = f"<office:body><office:text>{body}</office:text></office:body>"
    return zipped(
        {
            "mimetype": kind,
            "content.xml": f"<office:document-content {declared}>{content}</office:document-content>",
            "META-INF/manifest.xml": f"<manifest:manifest {declared}>{entries}</manifest:manifest>",
        }
    )


def test_the_converted_file_is_the_repair_and_takes_the_answers_that_were_left(tmp_path, monkeypatch, capfd):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "letter.rtf").write_bytes(LETTER)

    assert main(["fix", ".", "--all", "--write", "--questions", "q.xlsx"]) == 0
    summary = capfd.readouterr().err
    assert "letter.rtf is now letter.docx" in summary and "Not compared: the original with its converted" in summary
    (tmp_path / "q.xlsx").write_bytes(answered((tmp_path / "q.xlsx").read_bytes(), {"title": "Opening hours"}))
    assert len(read_answers((tmp_path / "q.xlsx").read_bytes())[0]) == 1
    assert main(["fix", ".", "--write", "--answers", "q.xlsx"]) == 0

    assert sorted(it.name for it in tmp_path.glob("letter*")) == ["letter.docx", "letter.rtf.bak"]
    assert (tmp_path / "letter.rtf.bak").read_bytes() == LETTER
    letter = docx.Document(tmp_path / "letter.docx")
    assert (letter.core_properties.title, str(letter.paragraphs[0].runs[0].font.color.rgb)) == (
        "Opening hours",
        "757575",
    )


def test_no_link_is_followed(tmp_path):
    asked = []

    class Handler(BaseHTTPRequestHandler):
        def handle(self):
            asked.append(self.rfile.readline())

    (tmp_path / "private.txt").write_text("Salaries")
    (tmp_path / "private.png").write_bytes(png())
    with HTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        site, folder = f"http://127.0.0.1:{server.server_port}", tmp_path.as_uri()
        image = '<text:p><draw:frame text:anchor-type="as-char"><draw:image xlink:href="{}"/></draw:frame></text:p>'
        section = (
            '<text:section text:name="{0}"><text:section-source xlink:href="{0}"/><text:p>Kept</text:p></text:section>'
        )
        body = "".join(image.format(f"{it}/private.png") + section.format(f"{it}/private.txt") for it in (site, folder))
        parts = parts_of(as_current_format(open_document(body), "docx"))
        server.shutdown()

    assert asked == [] and not [it for it in parts if "media" in it and parts[it]]
    assert b"Kept" in parts["word/document.xml"] and b"Salaries" not in parts["word/document.xml"]


@pytest.mark.parametrize(("data", "cause"), [(LETTER + b" ", "libreoffice-writer"), (b"<html>", "is a web page")])
def test_without_libreoffice_the_message_says_what_to_do(tmp_path, monkeypatch, data, cause):
    monkeypatch.setenv("PATH", str(tmp_path))
    (tmp_path / "a.doc").write_bytes(data)

    assert cause in read_document(tmp_path / "a.doc", "a.doc", DocumentOptions()).result.error


def test_a_converted_file_never_takes_the_name_of_another():
    names = new_names(["a.doc", "a.rtf", "b.xls", "c.docx"], {"a.docx"}.__contains__)

    assert names == {"a.doc": "a (2).docx", "a.rtf": "a (3).docx", "b.xls": "b.xlsx"}


def test_a_patch_renames_a_converted_file(tmp_path):
    (tmp_path / "a b.rtf").write_bytes(LETTER)

    patch = git_patch({"a b.rtf": LETTER}, {"a b.rtf": b"PK"}, new_names={"a b.rtf": "a b.docx"})
    subprocess.run(["git", "apply"], input=patch, cwd=tmp_path, check=True)

    assert {it.name: it.read_bytes() for it in tmp_path.glob("a*")} == {"a b.docx": b"PK"}
