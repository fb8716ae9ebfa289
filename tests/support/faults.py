"""A deployment whose parts can be killed, and runs with known verdicts to send through it."""

import hashlib
import json
import os
import subprocess
import time
from contextlib import contextmanager, suppress
from itertools import count, cycle
from pathlib import Path

import httpx
import psutil
import psycopg
import redis
from psycopg.rows import namedtuple_row

from tests.support import pdf
from tests.support.samples import CLEAN, NO_ALT, zipped
from tests.support.servers import Studio, _new_database, free_port, wait_for

CHUNK_FILES = 2
LONG_NAME = "/".join(["long" * 60] * 3)
RUNS = """
    SELECT trace.trace_id AS trace, run.*,
        (SELECT count(*) FROM audits_auditedfile WHERE run_id = run.id) AS files,
        (SELECT count(*) FROM audits_storedfinding WHERE run_id = run.id AND blocks) AS findings
    FROM audits_run run JOIN audits_trace trace ON trace.id = run.trace_id
"""


def is_gone(process):
    try:
        return process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


def kill_all(processes):
    processes = list(processes)
    assert processes
    for process in processes:
        with suppress(psutil.NoSuchProcess):
            process.kill()
    wait_for(lambda: all(map(is_gone, processes)))


class Deployment(Studio):
    """A server, a worker for pages and one for documents. A run is named by its trace id and its number."""

    def __init__(self, folder, postgresql, migrated_database):
        self._database_url = f"{postgresql}/{_new_database(postgresql, migrated_database)}"
        self._redis_port = free_port()
        self.redis_url = f"redis://127.0.0.1:{self._redis_port}/0"
        self.redis = redis.Redis.from_url(self.redis_url)
        self.files = folder / "home/files"
        self._connection = self._restart_postgresql = None
        super().__init__(folder, DATABASE_URL=self._database_url, REDIS_URL=self.redis_url)
        self.environment["A11Y_STUDIO_CHUNK_FILES"] = str(CHUNK_FILES)

    def __enter__(self):
        self.start_redis()
        return self

    def __exit__(self, *_):
        try:
            self.start_postgresql()  # other tests share it
            super().__exit__()
        finally:
            self.kill_redis()
            self._disconnect()

    def start(self):
        self.client = self.pipeline()
        self.serve()
        self.document_worker = self.worker("--queues", "document")
        self.environment["A11Y_STUDIO_CONCURRENCY"] = "1"  # each slot starts a browser
        self.page_worker = self.worker("--queues", "browser")

    def start_redis(self):
        log = self.folder / "redis.txt"
        log.write_text("")
        words = ["--bind", "127.0.0.1", "--port", str(self._redis_port), "--save", "", "--logfile", log]
        self._redis_server = subprocess.Popen(["redis-server", *words], cwd=self.folder)
        wait_for(lambda: "Ready to accept" in log.read_text())

    def kill_redis(self):
        self._redis_server.kill()
        self._redis_server.wait()

    def kill_postgresql(self):
        data = Path(self.rows("SHOW data_directory")[0].data_directory)
        self._disconnect()
        server = psutil.Process(int((data / "postmaster.pid").read_text().split()[0]))
        pg_ctl = Path(server.cmdline()[0]).with_name("pg_ctl")
        self._restart_postgresql = [pg_ctl, "restart", "-D", data, "-l", data.parent / "log"], data
        server.suspend()  # so that it starts no more processes
        kill_all([*server.children(), server])
        # Where nothing reaps the dead server, its locks would seem to be held still.
        for lock in [data / "postmaster.pid", *data.parent.glob(".s.PGSQL.*")]:
            lock.unlink()

    def start_postgresql(self):
        if self._restart_postgresql:
            (command, data), self._restart_postgresql = self._restart_postgresql, None
            user = data.owner() if os.geteuid() == 0 else None
            subprocess.run(command, user=user, cwd=data, check=True)

    def rows(self, query, *values):
        self._connection = self._connection or psycopg.connect(
            self._database_url, autocommit=True, row_factory=namedtuple_row
        )
        return self._connection.execute(query, values).fetchall()

    def runs(self):
        return self.rows(RUNS)

    def state_of(self, run):
        return self.rows(f"{RUNS} WHERE trace.trace_id = %s AND run.number = %s", *run)[0]

    def ended(self, run):
        wait_for(lambda: self.state_of(run).finished_at, seconds=240)
        return self.state_of(run)

    def events(self, run):
        query = "SELECT name FROM timeline_event WHERE data->>'traceId' = %s AND (data->>'run')::int = %s"
        return [row.name for row in self.rows(query, *run)]

    def files_without_a_row(self):
        named = {self.files / row.storage_name for row in self.rows("SELECT storage_name FROM files_blob")}
        return [path for path in self.files.rglob("*") if path.is_file() and path not in named]

    def _disconnect(self):
        if self._connection:
            self._connection.close()
        self._connection = None


def sound_pdf(words):
    sample = pdf.sound()
    sample.tag("P", words)
    return sample.data()


def faulty_pdf():
    sample = pdf.sound()
    sample.figure()
    return sample.data()


class Traffic:
    """A pipeline that sends runs, and notes what each must come to: its status, files and blocking findings."""

    def __init__(self, deployment):
        self.deployment, self.verdicts, self._numbers = deployment, {}, count()
        headers = {"Authorization": f"Bearer {deployment.client.token}"}
        self._http = httpx.Client(base_url=deployment.client.api, headers=headers, timeout=120)
        self._sound, faulty = sound_pdf("Welcome."), faulty_pdf()
        documents = [({"a.pdf": self._sound}, "passed"), ({"a.pdf": faulty}, "blocked")]
        pages = [({"a.html": CLEAN}, "passed"), ({"a.html": NO_ALT}, "blocked")]
        in_chunks = [({"a.pdf": self._sound, "b.pdf": self._sound, "c.html": NO_ALT}, "blocked")]
        self._kinds = cycle(documents * 3 + pages + documents * 3 + in_chunks)

        self._gate = sound_pdf("Please wait.")
        self.held_size = max(len(self._gate), len(self._sound))
        deployment.ended(self.send({"gate.pdf": self._gate}, "passed"))
        [self._gate_file] = deployment.files.rglob(hashlib.sha256(self._gate).hexdigest())

    def flow(self, runs):
        for _ in range(runs):
            self.send(*next(self._kinds))

    def send(self, files, status, trace_id=None):
        """Like a pipeline, it tries again while the studio is in trouble, unless the run did arrive."""
        trace_id = trace_id or f"run-{next(self._numbers)}"
        form = {"data": {"options": json.dumps({"traceId": trace_id, "quick": True})}}
        deadline = time.monotonic() + 120
        response = self._http.post("/runs", files={"archive": ("files.zip", zipped(files))}, **form)
        while not response.is_success:
            assert time.monotonic() < deadline, response.text
            time.sleep(0.3)
            response = self._http.get(f"/traces/{trace_id}/runs/1")
            if response.status_code == 404:
                response = self._http.post("/runs", files={"archive": ("files.zip", zipped(files))}, **form)
        run = trace_id, response.json()["run"]
        self.verdicts[run] = (status, len(files), int(status == "blocked"))
        return run

    def is_approved(self, run):
        return self._http.get("/traces/{}/runs/{}/gate".format(*run)).raise_for_status().json()["approved"]

    @contextmanager
    def held(self, in_chunks=False):
        """A run that a worker has begun, and cannot go on with until this ends: one of its stored files is a pipe."""
        kept = self._gate_file.rename(self._gate_file.with_name("kept"))
        os.mkfifo(self._gate_file)
        # Long names make its report larger than any of its files.
        others = {f"{LONG_NAME}{n}.pdf": self._sound for n in range(CHUNK_FILES * 2 if in_chunks else 1)}
        run = self.send(others | {"gate.pdf": self._gate}, "passed")
        pipe = wait_for(self._open_once_read, seconds=240)
        kept.replace(self._gate_file)  # for later attempts
        try:
            assert self.deployment.state_of(run).state == "running"
            yield run
        finally:
            with suppress(BrokenPipeError):  # its reader was killed
                os.write(pipe, self._gate)
            os.close(pipe)

    def _open_once_read(self):
        with suppress(OSError):
            return os.open(self._gate_file, os.O_WRONLY | os.O_NONBLOCK)
        return None
