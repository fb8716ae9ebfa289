"""Real processes on loopback: the studio, its workers, PostgreSQL and Redis."""

import hashlib
import os
import random
import re
import shutil
import socket
import subprocess
import sys
import tempfile
import time
from contextlib import suppress
from functools import cache
from pathlib import Path

import httpx
import psycopg
import pytest
from django.db import connections
from filelock import FileLock

from tests.support.samples import zipped

CHECKOUT = Path(__file__).parents[2]
COMMAND = [str(Path(sys.executable).with_name("a11y-studio"))]


def wait_for(condition, seconds=90):
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < deadline, "Timed out"
        time.sleep(0.05)
    return result


def free_port():
    """From this worker's own share, below those that the system hands out, so nothing takes it before it is used."""
    worker = int(os.environ.get("PYTEST_XDIST_WORKER", "gw0").removeprefix("gw"))
    while True:
        port = random.SystemRandom().randrange(20_000 + worker % 16, 32_000, 16)
        with suppress(OSError), socket.create_server(("127.0.0.1", port)):
            return port


class Studio:
    """One installation: a data folder, and the commands that run on it."""

    def __init__(self, folder, command=COMMAND, **environment):
        self.folder, self.command, self.port = folder, command, free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        self.environment = os.environ | {"A11Y_STUDIO_HOME": str(folder / "home"), "A11Y_STUDIO_LEASE_SECONDS": "4"}
        self.environment |= environment
        self.processes = []

    def __enter__(self):
        return self

    def __exit__(self, *_):
        for process in self.processes:
            process.terminate()
        try:
            for process in self.processes:
                process.wait(20)
        finally:
            for process in self.processes:
                process.kill()
            print(self.log)  # shown when the test fails

    @property
    def log(self):
        return "".join(path.read_text() for path in sorted(self.folder.glob("*.log")))

    @property
    def setup_link(self):
        return re.findall(r"http\S+/setup/\S+", self.log)[-1]

    def run(self, *words, cwd=None, **environment):
        return subprocess.run(
            [*self.command, *words],
            cwd=cwd or self.folder,
            env=self.environment | environment,
            capture_output=True,
            text=True,
            timeout=300,
        )

    def serve(self, *words):
        return self._start(["serve", "--port", str(self.port), *words], "is running at")

    def worker(self, *words):
        return self._start(["worker", *words], "is ready")

    def pipeline(self, slug="shop"):
        assert self.run("project", "create", slug).returncode == 0
        return Pipeline(self.url, self.run("token", "create", slug).stdout.strip())

    def _start(self, words, ready):
        log = self.folder / f"{len(self.processes)}.log"
        with log.open("w") as stream:
            process = subprocess.Popen(
                [*self.command, *words], cwd=self.folder, env=self.environment, stdout=stream, stderr=stream
            )
        self.processes.append(process)
        wait_for(lambda: ready in log.read_text() or process.poll() is not None)
        assert process.poll() is None, log.read_text()
        return process


class Pipeline:
    def __init__(self, url, token):
        self.api, self.token = f"{url}/api/v1", token

    def request(self, method, path, **arguments):
        headers = {"Authorization": f"Bearer {self.token}"}
        return (
            httpx.request(method, self.api + path, headers=headers, timeout=60, **arguments).raise_for_status().json()
        )

    def send(self, trace_id, files):
        options = {"options": f'{{"traceId": "{trace_id}"}}'}
        return self.request("POST", "/runs", data=options, files={"archive": ("files.zip", zipped(files))})

    def wait_until(self, trace_id, *states):
        def reached():
            run = self.request("GET", f"/traces/{trace_id}/runs/1")
            return run if run["state"] in states else None

        return wait_for(reached)


@cache
def _empty_database():
    """Creating the schema takes seconds, so it is kept until a migration changes. A first start's tests make it."""
    migrations = sorted(
        it for app in ("studio", "audits", "compare") for it in (CHECKOUT / app).rglob("migrations/*.py")
    )
    digest = hashlib.sha256(b"".join(it.read_bytes() for it in [CHECKOUT / "uv.lock", *migrations])).hexdigest()
    kept = CHECKOUT / ".pytest_cache" / "schemas" / f"{digest[:16]}.sqlite3"
    kept.parent.mkdir(parents=True, exist_ok=True)
    with FileLock(kept.with_suffix(".lock")):
        if not kept.exists():
            folder = Path(tempfile.mkdtemp(dir=os.environ.get("A11Y_STUDIO_HOME")))
            assert Studio(folder).run("manage", "migrate").returncode == 0
            shutil.copy(folder / "home/studio.sqlite3", kept.with_suffix(".part")).replace(kept)
    return kept


@pytest.fixture(scope="session")
def django_db_setup(django_test_environment):
    """In place of pytest-django's, which would migrate again in each process."""
    connection = connections["default"]
    shutil.copy(_empty_database(), connection.settings_dict["TEST"]["NAME"])
    connection.close()
    connection.settings_dict["NAME"] = connection.settings_dict["TEST"]["NAME"]


def installed_studio(folder):
    (folder / "home").mkdir(mode=0o700)
    shutil.copy(_empty_database(), folder / "home/studio.sqlite3")
    return Studio(folder)


@pytest.fixture
def embedded(tmp_path):
    with installed_studio(tmp_path) as studio:
        yield studio


def _new_database(postgresql, template="template1"):
    name = f"studio_{os.urandom(4).hex()}"
    with psycopg.connect(f"{postgresql}/postgres", autocommit=True) as connection:
        connection.execute(f"CREATE DATABASE {name} TEMPLATE {template}")
    return name


@pytest.fixture(scope="session")
def migrated_database(postgresql, tmp_path_factory):
    name = _new_database(postgresql)
    studio = Studio(tmp_path_factory.mktemp("schema"), DATABASE_URL=f"{postgresql}/{name}")
    assert studio.run("manage", "migrate").returncode == 0
    return name


@pytest.fixture
def production(tmp_path, postgresql, migrated_database, redis_url):
    name = _new_database(postgresql, migrated_database)
    with Studio(tmp_path, DATABASE_URL=f"{postgresql}/{name}", REDIS_URL=redis_url) as studio:
        yield studio


@pytest.fixture(params=["embedded", pytest.param("production", marks=pytest.mark.deployment)])
def studio(request):
    """Each way to deploy, not yet started."""
    return request.getfixturevalue(request.param)


@pytest.fixture(scope="session")
def postgresql():
    programs = Path(shutil.which("initdb") or max(Path("/usr/lib/postgresql").glob("*/bin/initdb"))).parent
    user = "postgres" if os.geteuid() == 0 else None  # it refuses to run as root
    port = free_port()
    with tempfile.TemporaryDirectory(prefix="a11y-studio-postgresql-") as folder:
        if user:
            shutil.chown(folder, user)

        def run(program, *words):
            subprocess.run([programs / program, "-D", f"{folder}/data", *words], user=user, cwd=folder, check=True)

        run("initdb", "--username=studio", "--auth=trust", "--encoding=UTF8", "--locale=C", "--no-sync")
        run("pg_ctl", "start", "-l", f"{folder}/log", "-o", f"-h 127.0.0.1 -p {port} -k {folder} -F")
        yield f"postgres://studio@127.0.0.1:{port}"
        run("pg_ctl", "stop", "-m", "immediate")


@pytest.fixture
def redis_url(tmp_path):
    port, log = free_port(), tmp_path / "redis.txt"
    words = ["--bind", "127.0.0.1", "--port", str(port), "--save", "", "--logfile", log]
    with subprocess.Popen(["redis-server", *words], cwd=tmp_path) as server:
        try:
            wait_for(lambda: log.exists() and "Ready to accept" in log.read_text())
            yield f"redis://127.0.0.1:{port}/0"
        finally:
            server.terminate()
