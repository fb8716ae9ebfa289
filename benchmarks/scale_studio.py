"""A real studio on PostgreSQL and Redis, and a folder of distinct files to send to it."""

import io
import time
import zipfile
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, redirect_stdout, suppress
from pathlib import Path
from typing import Any, NamedTuple

import httpx
import psutil

from benchmarks.database import throwaway_postgresql
from benchmarks.office_samples import write_files
from tests.support.samples import zipped
from tests.support.servers import Pipeline, Studio, redis_url

DIFFERENT_DOCUMENTS = 30
POLL_SECONDS = 0.5


class Timing(NamedTuple):
    upload_seconds: float
    audit_seconds: float  # from the end of the upload to the verdict
    cpu_seconds: float  # of the studio's processes and their children
    report: Any

    @property
    def seconds(self) -> float:
        return self.upload_seconds + self.audit_seconds


@contextmanager
def running_studio(folder: Path, **environment: str) -> Iterator[tuple[Studio, Pipeline]]:
    """With a server, but no worker yet."""
    folder.mkdir()
    with throwaway_postgresql() as server, contextmanager(redis_url.__wrapped__)(folder) as redis:
        studio = Studio(folder, DATABASE_URL=f"{server}/postgres", REDIS_URL=redis, **environment)
        del studio.environment["A11Y_STUDIO_LEASE_SECONDS"]  # the tests shorten it
        try:
            studio.serve()
            yield studio, studio.pipeline()
        finally:
            with redirect_stdout(None):  # it prints its whole log
                studio.__exit__()


def timed_audit(studio: Studio, pipeline: Pipeline, trace_id: str, files: Mapping[str, bytes]) -> Timing:
    upload = {"data": {"options": f'{{"traceId": "{trace_id}"}}'}, "files": {"archive": ("files.zip", zipped(files))}}
    headers = {"Authorization": f"Bearer {pipeline.token}"}
    with httpx.Client(base_url=pipeline.api, headers=headers, timeout=600) as client:
        cpu, started = _cpu_seconds(studio), time.perf_counter()
        run = client.post("/runs", **upload).raise_for_status().json()
        uploaded = time.perf_counter()
        while run["state"] in ("queued", "running"):
            time.sleep(POLL_SECONDS)
            run = client.get(f"/traces/{trace_id}/runs/1").raise_for_status().json()
        ended, cpu = time.perf_counter(), _cpu_seconds(studio) - cpu
        report = client.get(f"/traces/{trace_id}/runs/1/downloads/report.json").raise_for_status().json()
    return Timing(uploaded - started, ended - uploaded, cpu, report)


def processes_of(studio: Studio) -> list[psutil.Process]:
    parents = [psutil.Process(it.pid) for it in studio.processes if it.poll() is None]
    return [process for parent in parents for process in (parent, *parent.children(recursive=True))]


def office_files(scratch: Path, count: int, label: str) -> dict[str, bytes]:
    """A ZIP comment makes each copy a file of its own, which the studio must store and audit."""
    folder = scratch / "office"
    if not folder.exists():
        folder.mkdir()
        write_files(folder, DIFFERENT_DOCUMENTS)
    sources, files = sorted(folder.iterdir()), {}
    for number in range(count):
        source = sources[number % len(sources)]
        copy = io.BytesIO(source.read_bytes())
        with zipfile.ZipFile(copy, "a") as archive:
            archive.comment = f"{label} {number}".encode()
        files[f"office-{number // 100}/{number}{source.suffix}"] = copy.getvalue()
    return files


def faulty_in(report: Any) -> set[str]:
    return {file["path"] for file in report["files"] if file["status"] == "audited" and file["violations"]}


def _cpu_seconds(studio: Studio) -> float:
    seconds = 0.0
    for process in processes_of(studio):
        with suppress(psutil.Error):
            seconds += sum(process.cpu_times()[:4])
    return seconds
