"""What each release stored opens whole in this one. freeze.py makes the archives."""

import hashlib
import json
import shutil
import sqlite3
import tarfile
from contextlib import closing
from pathlib import Path

import httpx
import pytest

from tests.support.servers import Studio, wait_for

RELEASES = sorted(Path(__file__).parent.glob("*.tar.xz"))


def rows_lost(before, after):
    """By table, over the columns that the release had."""
    with closing(sqlite3.connect(after)) as database:
        database.execute("ATTACH ? AS released", [str(before)])
        tables = database.execute("SELECT name FROM released.sqlite_master WHERE type = 'table'").fetchall()
        lost = {}
        for table in {name for (name,) in tables} - {"sqlite_sequence"}:
            columns = ", ".join(f'"{it[1]}"' for it in database.execute(f"PRAGMA released.table_info({table})"))
            query = f"SELECT {columns} FROM released.{table} EXCEPT SELECT {columns} FROM main.{table}"
            lost[table] = len(database.execute(query).fetchall())
        return lost


@pytest.mark.parametrize("release", RELEASES, ids=lambda it: it.name)
def test_a_released_data_folder_opens_whole(tmp_path, release):
    home = tmp_path / "home"
    with tarfile.open(release) as archive:
        archive.extraction_filter = getattr(tarfile, "data_filter", None)  # since Python 3.11.4
        archive.extractall(home)
    kept = json.loads((home / "kept.json").read_text())
    shutil.copy(home / "studio.sqlite3", tmp_path / "released.sqlite3")

    with Studio(tmp_path) as studio, httpx.Client(base_url=studio.url, timeout=60) as client:

        def ask(token, path):
            return client.get(f"/api/v1/{path}", headers={"Authorization": f"Bearer {token}"}).raise_for_status()

        assert studio.run("manage", "migrate").returncode == 0
        lost = rows_lost(tmp_path / "released.sqlite3", home / "studio.sqlite3")
        assert "audits_storedfinding" in lost
        assert {table: count for table, count in lost.items() if count} == {}

        studio.serve()
        for answer in kept["answers"]:
            response = ask(answer["token"], answer["path"])
            if isinstance(answer["body"], str):
                assert hashlib.sha256(response.content).hexdigest() == answer["body"], answer["path"]
            else:
                assert response.json().items() >= answer["body"].items()
        wait_for(lambda: ask(**kept["queued"]).json()["state"] == "finished")
        if blocked := kept.get("blocked"):  # on the target branch, under `gateOn: new`
            token, trace = blocked["token"], blocked["path"]
            client.post(f"/api/v1/{trace}/retry", headers={"Authorization": f"Bearer {token}"}).raise_for_status()
            wait_for(lambda: ask(token, f"{trace}/runs/2").json()["state"] == "finished")
            listed = [(it["status"], bool(it["coverage"])) for it in ask(token, "traces").json()]
            assert listed == [("blocked", True), ("passed", True)]

        client.get("/sign-in/")
        form = {"username": "admin", "password": kept["password"]}
        client.post("/sign-in/", data=form | {"csrfmiddlewaretoken": client.cookies["a11y_studio_csrf"]})
        assert "Choose a seat" in client.get("/projects/default/demo-ferries/traces/demo-seats/").text
