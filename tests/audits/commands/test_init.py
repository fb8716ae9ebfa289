"""`init`, from a clone to a gate that blocks only what is new."""

import shlex
import subprocess

import pytest
import yaml

from studio.cli import main
from tests.support.samples import write_folder

OLD = '<p>Tickets</p>\n<input name="day">\n'


@pytest.fixture
def git(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def git(*words):
        subprocess.run(["git", "-c", "user.name=a", "-c", "user.email=a@example.org", *words], check=True)

    git("init", "-qb", "main")
    return git


@pytest.mark.parametrize("folder", [".", "web app"])
def test_the_written_workflow_lets_old_findings_pass_and_blocks_a_new_one(git, tmp_path, capfd, folder):
    write_folder(tmp_path / folder, {"a.html": OLD, "b.haml": "%p Hello"})
    git("remote", "add", "origin", "git@github.com:a/b.git")
    git("add", "-A")
    git("commit", "-qm", "a")

    assert main(["init", folder, "--no-cache", "--quick", "--install-from", "https://git.example/a11y"]) == 0
    said = capfd.readouterr().out
    assert "Audited 1 file: 1 HTML" in said
    assert "Not audited: b.haml" in said

    job = yaml.safe_load((tmp_path / ".github/workflows/accessibility.yml").read_text())["jobs"]["accessibility"]
    assert job["env"]["REPOSITORY"] == "https://git.example/a11y"
    gate = [*shlex.split(job["steps"][-1]["run"].replace("$BASE", "main"))[1:], "--no-cache"]
    assert main(gate) == 0  # the pull request that adopts it
    git("add", "-A")
    git("commit", "-qm", "b")
    (tmp_path / folder / "a.html").write_text(f"<p>New words</p>{OLD}")
    assert main(gate) == 0
    (tmp_path / folder / "a.html").write_text(f'{OLD}<img src="a.png">')
    assert main(gate) == 1


def test_nothing_is_overwritten(git, tmp_path, capfd):
    own = {"a11y-studio.yml": "stylesheets: []\n", "a11y-baseline.json": "{}", ".gitlab-ci.yml": "build: {}\n"}
    write_folder(tmp_path, {"a.html": OLD, **own})

    assert main(["init", "--no-cache", "--quick"]) == 0

    assert {name: (tmp_path / name).read_text() for name in own} == own
    assert not (tmp_path / "a11y-studio.yaml").exists()
    assert (
        "--baseline a11y-baseline.json"
        in yaml.safe_load((tmp_path / ".gitlab/accessibility.yml").read_text())["accessibility"]["script"][-1]
    )
    said = capfd.readouterr().out
    assert all(it in said for it in ("Kept your a11y-studio.yml", "add `gateOn: new`", "local: .gitlab/accessibility"))


def test_a_folder_with_nothing_to_audit_gets_no_files(tmp_path, capfd):
    assert main(["init", str(tmp_path)]) == 2
    assert "Nothing was written" in capfd.readouterr().err
    assert not list(tmp_path.iterdir())
