"""Backups through the real commands: to PostgreSQL and a bucket, back again, and across an upgrade."""

import json
import sqlite3
import subprocess
from contextlib import closing
from pathlib import Path

import httpx
import pytest

from studio.accounts.tokens import create_token
from studio.audit_log.keys import public_key_pem
from studio.projects.access import Operator
from studio.projects.models import User
from studio.sealing import seal_text
from tests.support.backups import backed_up, everything
from tests.support.bucket import serving_bucket
from tests.support.results import file, finding
from tests.support.samples import SITE
from tests.support.servers import Pipeline, installed_studio

CHECKOUT = str(Path(__file__).parents[2])
INSPECT = """
import json, os
from studio.audit_log.trail import Tenant, User, check_trail
from studio.sealing import unseal_text
from tests.support.backups import everything
print(json.dumps({
    "held": everything(),
    "entries": check_trail(Tenant.objects.get(slug="north")),
    "secret": unseal_text(os.environ["SEALED"], "test"),
    "password": User.objects.get(username="ada").check_password("her password"),
}))
"""
FIRST_RELEASE = """
from pathlib import Path
from django.db import connection
from django.db.migrations.executor import MigrationExecutor
from studio.backup.saving import save
then = MigrationExecutor(connection).migrate([("projects", "0001_initial"), ("files", "0001_initial")]).apps
tenant = then.get_model("projects.Tenant").objects.create(slug="north", name="North")
then.get_model("projects.Project").objects.create(tenant=tenant, slug="shop", name="Shop")
with Path("old.tar.gz").open("wb") as archive:
    save(archive)
"""


def succeed(studio, *words, **environment):
    done = studio.run(*words, **environment)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def shell(studio, code, **environment):
    return succeed(studio, "manage", "shell", "--verbosity=0", "-c", code, PYTHONPATH=CHECKOUT, **environment)


def rows_in(studio, query):
    with closing(sqlite3.connect(studio.folder / "home/studio.sqlite3")) as database:
        return database.execute(query).fetchall()


@pytest.mark.deployment
@pytest.mark.django_db(transaction=True)
def test_a_studio_moves_to_postgresql_and_a_bucket_and_works_with_no_shared_disk(
    production, tmp_path, project, people, judged, settings, monkeypatch
):
    settings.PASSWORD_HASHERS = ["django.contrib.auth.hashers.ScryptPasswordHasher"]
    monkeypatch.setattr("audits.runs.submit.dispatch", lambda run: None)
    judged(file(finding()), trace_id="before")
    User.objects.create_user("ada", password="her password")
    token, sealed = create_token(Operator.AT_CONSOLE, project, "ci"), seal_text("a secret", "test")
    (tmp_path / "studio.tar.gz").write_bytes(backed_up().getvalue())

    with serving_bucket(tmp_path / "s3") as bucket:
        production.environment |= bucket | {"A11Y_STUDIO_TIME_ZONE": "Asia/Tokyo"}
        succeed(production, "restore", "studio.tar.gz")
        found = json.loads(shell(production, INSPECT, SEALED=sealed))
        assert found == {"held": everything(), "entries": 1, "secret": "a secret", "password": True}

        production.serve()
        keys = {"A11Y_STUDIO_SECRET_KEY": "secret-key", "A11Y_STUDIO_SIGNING_KEY": "signing-key"}
        production.environment |= {name: (tmp_path / "home" / it).read_text() for name, it in keys.items()}
        production.environment["A11Y_STUDIO_HOME"] = str(tmp_path / "another machine")
        production.worker()
        pipeline = Pipeline(production.url, token)
        pipeline.send("after", SITE)

        assert pipeline.wait_until("after", "finished", "failed")["status"] == "blocked"
        assert pipeline.request("GET", "/traces/before/runs/1/downloads/report.json")["status"] == "blocked"
        assert httpx.get(f"{production.url}/signing-key.pem", timeout=60).content == public_key_pem()
        assert not any((tmp_path / "another machine").iterdir()) and not (tmp_path / "home/files").exists()
        assert "FAILED" not in succeed(production, "doctor", "--skip", "browser")
        succeed(production, "backup", "running.tar.gz")
        assert "Stop its servers" in production.run("restore", "running.tar.gz").stderr
        production.__exit__()

    (tmp_path / "back").mkdir()
    with installed_studio(tmp_path / "back") as embedded:
        succeed(embedded, "restore", "../running.tar.gz")
    assert rows_in(embedded, "SELECT trace_id FROM audits_trace ORDER BY id") == [("before",), ("after",)]


def test_a_backup_with_an_older_schema_is_restored_and_upgraded(embedded, tmp_path):
    shell(embedded, FIRST_RELEASE, A11Y_STUDIO_HOME=str(tmp_path / "old"))
    whole = (tmp_path / "old.tar.gz").read_bytes()

    def restore(archive, **environment):
        words, variables = [*embedded.command, "restore", "-"], embedded.environment | environment
        return subprocess.run(words, input=archive, env=variables, capture_output=True, timeout=180)

    before = {path: path.read_bytes() for path in (tmp_path / "home").iterdir()}
    assert b"cut short" in restore(whole[:-200]).stderr
    assert b"not the backup's key" in restore(whole, A11Y_STUDIO_SECRET_KEY="another").stderr
    assert {path: path.read_bytes() for path in (tmp_path / "home").iterdir()} == before

    assert restore(whole).returncode == 0
    assert rows_in(embedded, "SELECT slug, target_branch FROM projects_project") == [("shop", "main")]
