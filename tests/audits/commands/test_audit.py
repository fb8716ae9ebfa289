"""The audit command, as a process."""

import json
import os
import subprocess
import sys

import pytest


@pytest.fixture
def command(tmp_path):
    folder = tmp_path / "project"
    folder.mkdir()
    for name, text in {"good.html": "<p>Words</p>", "bad.html": "<p>Words</p>\n<input>", "empty.html": ""}.items():
        (folder / name).write_text(text)

    def command(*words, cwd=folder, program=("-c", "import sys, studio.cli; sys.exit(studio.cli.main())"), **settings):
        environment = os.environ | {"A11Y_STUDIO_CACHE": str(tmp_path / "cache")} | settings
        return subprocess.run(
            [sys.executable, *program, "audit", *map(str, words)],
            cwd=cwd,
            env=environment,
            capture_output=True,
            text=True,
        )

    command.folder = folder
    return command


def test_a_critical_finding_blocks_and_leaves_artifacts_only_where_told(command, tmp_path):
    git = ["git", "-c", "user.name=Test", "-c", "user.email=test@example.com", "-C", command.folder]
    subprocess.run([*git, "init", "-q", "-b", "topic"], check=True)
    subprocess.run([*git, "commit", "-q", "--allow-empty", "-m", "Start"], check=True)

    done = command(".", "--format", "json", "--trace-id", "pr-7", "--out", tmp_path / "out")
    report = json.loads(done.stdout)

    assert (done.returncode, report["status"], report["traceId"]) == (1, "blocked", "pr-7")
    assert [(it["path"], it["score"]) for it in report["files"]] == [
        ("bad.html", 90),
        ("empty.html", None),
        ("good.html", 100),
    ]
    assert (report["metadata"]["branch"], len(report["metadata"]["commit"])) == ("topic", 40)
    assert (tmp_path / "out/pr-7/accessibility/bad/a11y-score.json").is_file()
    assert sorted(it.name for it in command.folder.iterdir()) == [".git", "bad.html", "empty.html", "good.html"]


def test_a_clean_file_elsewhere_passes_without_loading_django(command, tmp_path):
    (tmp_path / "elsewhere").mkdir()
    script = "import sys, studio.cli; status = studio.cli.main(); sys.exit(status or 'django' in sys.modules)"
    done = command(command.folder / "good.html", cwd=tmp_path / "elsewhere", program=("-c", script))
    assert (done.returncode, done.stdout.splitlines()[-1]) == (0, "PASSED: no automated failures")


def test_a_failed_file_is_never_a_pass(command):
    done = command("good.html", "empty.html")
    assert done.returncode == 2
    assert "empty.html: not audited: The file is empty." in done.stdout


@pytest.mark.parametrize(
    ("words", "settings", "message"),
    [
        (["good.html"], {"A11Y_STUDIO_BROWSER": "/no/such/browser"}, "No browser was found"),
        (["good.html"], {"A11Y_STUDIO_BROWSER": "false"}, "did not start"),
        (["gone.html"], {}, "gone.html does not exist"),
        (["good.html", "--server", "http://127.0.0.1"], {"A11Y_STUDIO_TOKEN": ""}, "needs a project token"),
    ],
)
def test_what_stops_an_audit_is_one_line(command, words, settings, message):
    done = command(*words, **settings)
    assert (done.returncode, done.stdout, len(done.stderr.splitlines())) == (2, "", 1)
    assert message in done.stderr


def test_a_folder_with_nothing_to_audit_is_no_pass(command):
    (command.folder / "docs").mkdir()
    done = command("docs", "--format", "json")
    assert (done.returncode, json.loads(done.stdout)["status"]) == (2, "incomplete")
    assert "nothing to audit" in done.stderr
