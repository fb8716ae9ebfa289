"""Runs the vendored compilers in the Node.js that Playwright brings, where they can read no file but their own."""

import subprocess
import threading
from collections.abc import Callable, Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any

import msgspec

from audits.engine.limits import MAX_BUILD_MEBIBYTES, MAX_BUILD_SECONDS
from studio.jobs.slowdown import slowdown

FOLDER = Path(__file__).resolve().parent


class BuildFailed(Exception):
    def __init__(self, message: str, path: str | None = None, line: int | None = None) -> None:
        super().__init__(message)
        self.path, self.line = path, line


class CompilerStopped(BuildFailed):
    """It passed a limit. The cause may be a busy machine."""


class Compiler:
    """One process, started when it is first needed. It ends when this one does, as its input closes."""

    def __init__(self) -> None:
        self._process: subprocess.Popen[bytes] | None = None
        self._turn = threading.Lock()

    def run(self, request: Mapping[str, object], answers: Mapping[str, Callable[..., object]]) -> Any:
        """`answers` are the functions by which the compiler asks for files."""
        with suppress(CompilerStopped):  # it may have been killed, or the machine may be busy
            return self._run(request, answers, MAX_BUILD_SECONDS)
        return self._run(request, answers, MAX_BUILD_SECONDS * slowdown())

    def _run(self, request: Mapping[str, object], answers: Mapping[str, Callable[..., object]], seconds: float) -> Any:
        with self._turn:
            if self._process is None or self._process.poll() is not None:
                self._process = _start()
            process = self._process
            deadline = threading.Timer(seconds, process.kill)
            deadline.start()
            try:
                reply = _exchange(process, request)
                while "question" in reply:
                    reply = _exchange(process, answers[reply["question"]](*reply["details"]))
            except BaseException:
                self._process = None
                with suppress(OSError), process:
                    process.kill()
                raise
            finally:
                deadline.cancel()
        if "failure" in reply:
            raise BuildFailed(**reply["failure"])
        return reply["result"]


def _start() -> subprocess.Popen[bytes]:
    from playwright._impl._driver import compute_driver_executable

    limits = ["--permission", f"--allow-fs-read={FOLDER}", f"--max-old-space-size={MAX_BUILD_MEBIBYTES}"]
    command = [compute_driver_executable()[0], *limits, "scripts/main.js"]
    pipe = subprocess.PIPE
    return subprocess.Popen(command, cwd=FOLDER, env={}, stdin=pipe, stdout=pipe, stderr=subprocess.DEVNULL)


def _exchange(process: subprocess.Popen[bytes], message: object) -> dict[str, Any]:
    assert process.stdin and process.stdout
    try:
        process.stdin.write(msgspec.json.encode(message) + b"\n")
        process.stdin.flush()
        return msgspec.json.decode(process.stdout.readline())
    except (OSError, msgspec.DecodeError):
        limits = f"{MAX_BUILD_SECONDS} seconds or {MAX_BUILD_MEBIBYTES:,} MiB of memory"
        raise CompilerStopped(f"It needs more than {limits}.") from None


COMPILER = Compiler()
