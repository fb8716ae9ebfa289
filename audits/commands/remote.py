"""`audit --server`: sends the files to a studio, waits, and returns its report."""

import io
import os
import shutil
import sys
import time
import zipfile
from collections.abc import Callable, Sequence
from pathlib import Path
from tempfile import TemporaryFile
from typing import IO, Any, TypeVar, cast

import httpx
import msgspec

from audits.analysis.report import Context, Report
from audits.commands.outcome import Outcome
from audits.commands.sending import files_to_send, open_to_send
from audits.engine.errors import AuditError
from audits.engine.findings import FileStatus, Record
from audits.engine.options import AuditOptions, Progress
from studio.files import limits

T = TypeVar("T")

POLL_SECONDS = 0.25
TIMEOUT = httpx.Timeout(300, connect=10)
# How long to retry an unreachable studio, as in a restart, and how long to wait for a run that makes no progress.
OUTAGE_SECONDS = 120
STALL_SECONDS = 30 * 60
SILENT_SECONDS = 30  # of no progress, before the command says what it waits for


class _RunState(Record):
    trace_id: str
    run: int
    state: str
    files_done: int
    files_total: int
    error: str | None
    studio_view: str
    notices: list[str] = []


class _Gate(Record):
    approved: bool


class _Unreachable(AuditError):
    pass


def audit_on_server(
    server: str,
    token: str,
    root: Path,
    paths: Sequence[str],
    *,
    folders: Sequence[str],
    trace_id: str | None,
    context: Context,
    options: AuditOptions,
    wants_artifacts: bool,
    on_progress: Callable[[Progress], None],
) -> Outcome:
    with studio_client(server, token) as client, TemporaryFile() as archive:
        unreadable = _pack(archive, root, paths)
        request = {
            "traceId": trace_id,
            "paths": list(paths),
            "folders": list(folders),
            "folder": "".join(filter(str.isprintable, root.resolve().name))[:200],
            "unreadable": unreadable,
            "profile": context.profile,
            "dialect": options.dialect or "",
            "quick": options.quick,
            "environment": context.environment or "",
            "branch": context.branch or "",
            "commit": context.commit or "",
        }
        upload = {"data": {"options": msgspec.json.encode(request)}, "files": {"archive": ("files.zip", archive)}}
        run = ask(client, "POST", "runs", _RunState, **upload)
        address = f"traces/{run.trace_id}/runs/{run.run}"
        run = _wait(client, address, run, on_progress)
        report = _ask_patiently(client, f"{address}/downloads/report.json", Report)
        gate = _ask_patiently(client, f"{address}/gate", _Gate)
        return Outcome(report, gate.approved, run.notices, _artifacts(client, address) if wants_artifacts else None)


def _artifacts(client: httpx.Client, address: str) -> dict[str, bytes]:
    try:
        with zipfile.ZipFile(io.BytesIO(_ask_patiently(client, f"{address}/downloads/artifacts.zip", bytes))) as zipped:
            return {name: zipped.read(name) for name in zipped.namelist()}
    except zipfile.BadZipFile as error:
        raise AuditError("The reports that the studio sent are damaged.") from error


def studio_client(server: str, token: str) -> httpx.Client:
    token = token.strip()
    if not (token and token.isascii() and token.isprintable()):
        raise AuditError("A11Y_STUDIO_TOKEN must hold a project token. `a11y-studio token create` prints one.")
    try:
        base = httpx.URL(f"{server.rstrip('/')}/api/v1/")
    except httpx.InvalidURL:
        base = httpx.URL()
    if base.scheme not in ("http", "https") or not base.host:
        raise AuditError(f"--server must be an address such as https://studio.example.com, not {server!r}.")
    return httpx.Client(base_url=base, headers={"Authorization": f"Bearer {token}"}, timeout=TIMEOUT)


def _pack(archive: IO[bytes], root: Path, paths: Sequence[str]) -> dict[str, str]:
    """Zips the files, and returns the error for each unreadable one to audit. Only that file fails, as locally."""
    everything = files_to_send(root, paths)
    if len(everything) > limits.MAX_FILES:
        raise AuditError(limits.TOO_MANY_FILES)
    left_out, size = {}, 0
    with zipfile.ZipFile(archive, "w", zipfile.ZIP_DEFLATED) as zipped:
        for path in everything:
            try:
                stream = open_to_send(root, path)
            except AuditError as error:
                left_out[path] = str(error)
                continue
            with stream, zipped.open(path, "w", force_zip64=True) as member:
                size += os.fstat(stream.fileno()).st_size
                if size > limits.MAX_UPLOAD_BYTES:
                    raise AuditError(limits.UPLOAD_TOO_LARGE)
                shutil.copyfileobj(stream, member)
    archive.seek(0)
    return {path: left_out[path] for path in paths if path in left_out}


def _wait(client: httpx.Client, address: str, run: _RunState, on_progress: Callable[[Progress], None]) -> _RunState:
    changed_at = said_at = time.monotonic()
    while run.state != "finished":
        if run.state == "failed":
            raise AuditError(f"The studio could not finish the audit. {run.error}")
        if time.monotonic() - changed_at > STALL_SECONDS:
            raise AuditError(f"The run is still {run.state}. Is a worker running? Follow it at {run.studio_view}")
        if time.monotonic() - max(changed_at, said_at) > SILENT_SECONDS:
            said_at = time.monotonic()
            doing = "waits for a worker" if run.state == "queued" else "is still under way"
            print(f"a11y-studio: The run {doing}. Follow it at {run.studio_view}", file=sys.stderr)
        time.sleep(POLL_SECONDS)
        before, run = run, _ask_patiently(client, address, _RunState)
        if run != before:
            changed_at = time.monotonic()
            # The studio counts the files that are done, but does not name them.
            on_progress(Progress("", FileStatus.AUDITED, run.files_done, run.files_total))
    return run


def _ask_patiently(client: httpx.Client, address: str, schema: type[T]) -> T:
    give_up_at, is_said = time.monotonic() + OUTAGE_SECONDS, False
    while True:
        try:
            return ask(client, "GET", address, schema)
        except _Unreachable as error:
            if time.monotonic() > give_up_at:
                raise
            if not is_said:
                print(
                    f"a11y-studio: {str(error).rstrip('.')}. Trying again for {OUTAGE_SECONDS} seconds.",
                    file=sys.stderr,
                )
                is_said = True
            time.sleep(1)


def ask(client: httpx.Client, method: str, address: str, schema: type[T], **arguments: Any) -> T:
    studio = str(client.base_url).removesuffix("/api/v1/")
    try:
        response = _within_rate_limit(client, method, address, **arguments)
    except httpx.HTTPError as error:
        raise _Unreachable(f"Cannot reach the studio at {studio}: {error or type(error).__name__}") from error
    if response.is_server_error:
        raise _Unreachable(f"The studio at {studio} answered {response.status_code} {response.reason_phrase}.")
    if response.is_redirect:
        raise AuditError(f"{studio} redirects to {response.headers.get('location')}. Give --server the new address.")
    try:
        if response.is_error:
            raise AuditError(f"The studio refused: {response.json()['detail']}")
        return cast(T, response.content) if schema is bytes else msgspec.json.decode(response.content, type=schema)
    except (ValueError, KeyError, TypeError, msgspec.DecodeError) as error:
        raise AuditError(f"{studio} did not answer as a studio does (HTTP {response.status_code}).") from error


def _within_rate_limit(client: httpx.Client, method: str, address: str, **arguments: Any) -> httpx.Response:
    """Retries after HTTP 429. A rate-limited request had no effect, so a write is safe to repeat."""
    give_up_at = time.monotonic() + OUTAGE_SECONDS
    while True:
        response = client.request(method, address, **arguments)
        pause = response.headers.get("Retry-After", "")
        is_limited = response.status_code == httpx.codes.TOO_MANY_REQUESTS and pause.isdecimal()
        if not is_limited or time.monotonic() + float(pause) > give_up_at:
            return response
        time.sleep(max(float(pause), POLL_SECONDS))
