"""Uploads past their limits, sent to a real studio."""

import io
import os
import socket
import subprocess
import tempfile
import zipfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import NamedTuple

import httpx

from benchmarks.limits.case import MEBIBYTE
from benchmarks.measure import STUDIO


class Upload(NamedTuple):
    name: str
    make: Callable[[], bytes]
    says: str


def _zipped(files: dict[str, bytes]) -> bytes:
    with zipfile.ZipFile(stream := io.BytesIO(), "w", zipfile.ZIP_DEFLATED, compresslevel=2) as archive:
        for name, data in files.items():
            archive.writestr(name, data)
    return stream.getvalue()


UPLOADS = [
    Upload("files in an upload", lambda: _zipped({f"{n}.html": b"" for n in range(200_000)}), "20,000"),
    Upload("size of an upload", lambda: bytes(600 * MEBIBYTE), "MiB"),
    Upload(
        "an upload, unpacked",
        lambda: _zipped(dict.fromkeys((f"{n}.pdf" for n in range(100)), bytes(20 * MEBIBYTE))),
        "200 MiB",
    ),
    Upload("size of an uploaded file", lambda: _zipped({"a.pdf": bytes(150 * MEBIBYTE)}), "25 MiB"),
    Upload("nested folders in an upload", lambda: _zipped({"a/" * 300 + "a.html": b"<p>"}), "40"),
    Upload("length of an uploaded name", lambda: _zipped({"a" * 60_000 + ".html": b"<p>"}), "long"),
]


@contextmanager
def studio() -> Iterator[tuple[subprocess.Popen[str], Callable[[bytes], str]]]:
    """Its process, and a function that sends it an archive and gives the answer."""
    with socket.create_server(("127.0.0.1", 0)) as listener:
        port = listener.getsockname()[1]
    with tempfile.TemporaryDirectory() as home:
        environment = os.environ | {"A11Y_STUDIO_HOME": home, "DATABASE_URL": "", "REDIS_URL": ""}
        subprocess.check_output([*STUDIO, "project", "create", "shop"], env=environment)
        token = subprocess.check_output([*STUDIO, "token", "create", "shop"], env=environment, text=True).strip()

        def send(archive: bytes) -> str:
            address, headers = f"http://127.0.0.1:{port}/api/v1/runs", {"Authorization": f"Bearer {token}"}
            files = {"archive": ("a.zip", io.BytesIO(archive))}
            return httpx.post(address, headers=headers, files=files, timeout=90).text

        command = [*STUDIO, "serve", "--port", str(port)]
        with subprocess.Popen(command, env=environment, stdout=subprocess.PIPE, text=True) as server:
            try:
                next(line for line in server.stdout if "is running at" in line)
                yield server, send
            finally:
                server.terminate()
