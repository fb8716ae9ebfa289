import stat
import subprocess
import sys
from pathlib import Path

import httpx
import pytest
from django.core.management import call_command
from django.utils import timezone

from studio.backup.archive import Header, writing
from studio.secret_key import KEY_FILES
from tests.support.servers import Studio

MANAGE = Path(__file__).parents[3] / "manage.py"


def test_the_first_start_makes_a_private_data_folder_is_healthy_and_is_not_restored_over(tmp_path):
    with Studio(tmp_path) as studio:
        studio.serve()

        assert stat.S_IMODE((tmp_path / "home/secret-key").stat().st_mode) == 0o600
        assert httpx.get(f"{studio.url}/healthz", timeout=30).json() == {"ok": True, "problems": []}
        second = studio.run("serve", "--port", str(studio.port))
        assert (second.returncode, "cannot listen" in second.stderr) == (2, True)

        header = Header(release="0", made_at=timezone.now(), migrations=[], keys=dict.fromkeys(KEY_FILES, "11" * 32))
        with (tmp_path / "studio.tar.gz").open("wb") as stream, writing(stream, header):
            pass
        restore = studio.run("restore", "studio.tar.gz")
        assert (restore.returncode, "is running" in restore.stderr) == (2, True)


def test_token_create_prints_only_a_token_and_stores_only_its_hash(embedded):
    assert "project create shop" in embedded.run("token", "create", "shop").stderr
    embedded.run("project", "create", "shop")

    [token] = embedded.run("token", "create", "shop").stdout.splitlines()

    stored = b"".join(path.read_bytes() for path in (embedded.folder / "home").glob("studio.sqlite3*"))
    assert token[:9].encode() in stored
    assert token.encode() not in stored


@pytest.mark.parametrize(
    ("words", "environment", "message"),
    [
        (["project", "create", "not a slug"], {}, "valid “slug”"),
        (["worker"], {}, "needs DATABASE_URL and REDIS_URL"),
        (["serve"], {"A11Y_STUDIO_URL": "studio"}, "A11Y_STUDIO_URL must look like"),
    ],
)
def test_wrong_usage_is_one_line_and_exit_2(embedded, words, environment, message):
    result = embedded.run(*words, **environment)

    [line] = result.stderr.splitlines()
    assert (result.returncode, message in line) == (2, True)


def test_manage_py_has_our_commands_and_djangos():
    def output(*words):
        return subprocess.run([sys.executable, MANAGE, *words], capture_output=True, text=True, check=True).stdout

    assert "--demo" in output("serve", "--help")
    assert "no issues" in output("check")


def test_the_migrations_match_the_models(db):
    call_command("makemigrations", check=True, dry_run=True)
