import json

import httpx
import pytest

from audits.analysis.report import Context
from audits.commands import remote
from audits.commands.inputs import progress_bar
from audits.commands.remote import audit_on_server
from audits.demo import SAMPLES
from audits.engine.errors import AuditError
from audits.engine.options import AuditOptions, Progress
from tests.support.samples import CLEAN, SITE, write_folder
from tests.support.servers import free_port, installed_studio
from tests.support.styled_apps import AUDITED, FILES


@pytest.fixture(scope="module")
def served(tmp_path_factory):
    with installed_studio(tmp_path_factory.mktemp("studio")) as studio:
        pipeline = studio.pipeline()
        studio.serve()
        yield studio, pipeline


def send(url, token, root, paths):
    usual = {"folders": [], "trace_id": None, "context": Context(), "options": AuditOptions(), "wants_artifacts": False}
    return audit_on_server(url, token, root, paths, on_progress=lambda _: None, **usual).report


def test_the_studio_reports_what_a_local_audit_does_and_its_gate_agrees(served, tmp_path):
    studio, pipeline = served
    write_folder(tmp_path, SITE | {"empty.html": ""})
    words = ["audit", ".", "--format", "json", "--trace-id", "pr-7", "--commit", "9fceb02"]

    local = studio.run(*words, cwd=tmp_path)
    sent = studio.run(*words, "--server", studio.url, cwd=tmp_path, A11Y_STUDIO_TOKEN=pipeline.token)

    assert (local.returncode, sent.returncode) == (1, 1), sent.stderr
    report = json.loads(sent.stdout)
    assert report["files"] == json.loads(local.stdout)["files"]
    assert report["metadata"]["studioView"] == f"{studio.url}/projects/default/shop/traces/pr-7/"
    gate = pipeline.request("GET", "/traces/pr-7/gate?commit=9fceb02")
    assert gate == {"traceId": "pr-7", "a11yStatus": "blocked", "violations": 1, "approved": False}


def test_components_are_sent_with_all_that_their_styles_are_built_from(served, tmp_path):
    studio, _ = served
    write_folder(tmp_path, FILES)
    words = ["audit", *sorted(AUDITED), "--quick", "--format", "json"]

    local = studio.run(*words, cwd=tmp_path)
    sent = studio.run(*words, "--server", studio.url, cwd=tmp_path, A11Y_STUDIO_TOKEN=studio.pipeline("apps").token)

    assert (local.returncode, sent.returncode) == (1, 1), sent.stderr
    assert json.loads(sent.stdout)["files"] == json.loads(local.stdout)["files"]


def test_a_document_s_scan_config_counts_once_on_the_target_branch_and_artifacts_come_signed(served, tmp_path):
    studio, _ = served
    report = (SAMPLES / "documents/summer-reading.pdf").read_bytes()
    write_folder(tmp_path, {"docs/a.pdf": report, "docs/.a11y-pdf-config.json": '{"severityFilter": ["tip"]}'})
    token = studio.pipeline("library").token

    def audit(branch):
        words = ["audit", "docs", "--server", studio.url, "--branch", branch, "--trace-id", branch, "--out", "out"]
        return studio.run(*words, cwd=tmp_path, A11Y_STUDIO_TOKEN=token)

    change, merged = audit("topic"), audit("main")

    assert (change.returncode, merged.returncode) == (1, 0), change.stderr
    assert "counts once it is on main" in change.stderr
    assert json.loads((tmp_path / "out/main/accessibility/a11y-score.json").read_bytes())["signature"]


def test_a_file_that_cannot_be_sent_fails_alone(served, tmp_path):
    studio, pipeline = served
    root = write_folder(tmp_path / "site", {"good.html": CLEAN})
    (root / "broken.html").symlink_to("nowhere.html")
    (root / "outside.html").symlink_to(write_folder(tmp_path, {"private.html": CLEAN}) / "private.html")

    report = send(studio.url, pipeline.token, root, ["broken.html", "good.html", "outside.html"])

    assert report.status == "incomplete"
    assert [file.error for file in report.files] == [
        "The file cannot be read: No such file or directory.",
        None,
        "The file is a link to somewhere outside the root.",
    ]


@pytest.mark.parametrize(
    ("url", "token", "message"),
    [
        ("{studio}", "wrong", "missing, wrong or revoked"),
        ("{studio}", "", "A11Y_STUDIO_TOKEN"),
        ("{studio}/elsewhere", "any", "did not answer as a studio"),
        ("http://127.0.0.1:{unused}", "any", "Cannot reach the studio"),
        ("studio", "any", "--server must be an address"),
    ],
)
def test_a_failure_is_explained(served, tmp_path, url, token, message):
    with pytest.raises(AuditError, match=message):
        url = url.format(studio=served[0].url, unused=free_port())
        send(url, token, write_folder(tmp_path, {"a.html": CLEAN}), ["a.html"])


def test_a_wait_for_a_studio_that_is_down_is_said_once_and_ends(monkeypatch, capsys):
    monkeypatch.setattr(remote, "OUTAGE_SECONDS", 2)
    studio = f"http://127.0.0.1:{free_port()}"

    with httpx.Client(base_url=f"{studio}/api/v1/") as client, pytest.raises(AuditError, match="Cannot reach"):
        remote._ask_patiently(client, "traces", bytes)

    [said] = capsys.readouterr().err.splitlines()
    assert said.startswith(f"a11y-studio: Cannot reach the studio at {studio}")
    assert said.endswith("Trying again for 2 seconds.")


def test_a_log_shows_progress_that_comes_in_leaps(capsys):
    with progress_bar("Auditing") as on_progress:
        for done in (0, 3, 57, 58, 142):
            on_progress(Progress("", "audited", done, 142))

    assert capsys.readouterr().err.splitlines() == ["Auditing: 57 of 142", "Auditing: 142 of 142"]


def test_a_long_wait_says_where_to_follow_the_run(served, tmp_path, monkeypatch, capsys):
    studio, pipeline = served
    monkeypatch.setattr(remote, "SILENT_SECONDS", 0)

    report = send(studio.url, pipeline.token, write_folder(tmp_path, {"a.html": CLEAN}), ["a.html"])

    assert f"Follow it at {report.metadata.studio_view}" in capsys.readouterr().err
