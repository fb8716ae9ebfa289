"""Runs an engine in a long-lived child process, free of Django.

Playwright's event loop and the ORM cannot share a thread, and only a process can be stopped at a deadline.
The two sides exchange length-prefixed MessagePack over the child's standard input and output.
"""

import os
import queue
import subprocess
import sys
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import suppress
from typing import IO, Any

import msgspec

from studio.jobs.slowdown import slowdown
from studio.telemetry.spans import span

SECRET_VARIABLES = {"DATABASE_URL", "REDIS_URL", "A11Y_STUDIO_SMTP_URL", "AWS_ACCESS_KEY_ID"}
SECRET_ENDINGS = ("_KEY", "_SECRET", "_TOKEN", "_PASSWORD", "_HEADERS")
LENGTH_BYTES = 8
GRACE_SECONDS = 3
CHECK_SECONDS = 1

Notify = Callable[[Any], None]


class ChildRefused(Exception):
    """The engine cannot do this request, and trying again would not help. The message is for the user."""


class ChildCrashed(Exception):
    """The engine died, went silent or found a part of itself broken. A new one may do better."""


class ShuttingDown(Exception):
    pass


class Children:
    """The children that run one module. Each serves one call at a time and is kept warm for the next."""

    _pools: list["Children"] = []
    _stopping = False

    def __init__(self, module: str) -> None:
        self._module = module
        self._idle: list[_Child] = []
        self._all: set[_Child] = set()
        self._lock = threading.Lock()
        Children._pools.append(self)

    def call(
        self,
        request: Any,
        on_progress: Notify,
        silence_limit: float,
        check: Callable[[], None] = lambda: None,
        answer: Callable[[Any], Any] = lambda _question: None,
    ) -> Any:
        """`check` is called every second, and stops the child by raising. `answer` serves `Parent.ask`."""
        child = self._take()
        try:
            with span(f"engine {self._module}", {"process.pid": child.process.pid}, "CLIENT"):
                result = child.call(request, on_progress, silence_limit, check, answer)
        except BaseException:
            # It may be midway through the request, so it is of no use to the next one.
            with self._lock:
                self._all.discard(child)
            child.stop()
            if Children._stopping:
                raise ShuttingDown from None
            raise
        with self._lock:
            self._idle.append(child)
        return result

    @property
    def count(self) -> int:
        return len(self._all)

    def close(self) -> None:
        with self._lock:
            children, self._all, self._idle = self._all, set(), []
        for child in children:
            child.stop()

    @classmethod
    def shut_down(cls) -> None:
        """Stops every child of this process. Calls in flight, and later ones, raise ShuttingDown."""
        cls._stopping = True
        for pool in cls._pools:
            pool.close()

    @classmethod
    def are_stopping(cls) -> bool:
        return cls._stopping

    def _take(self) -> "_Child":
        with self._lock:
            if Children._stopping:
                raise ShuttingDown
            while self._idle:
                child = self._idle.pop()
                if child.process.poll() is None:
                    return child
                self._all.discard(child)
            child = _Child(self._module)
            self._all.add(child)
            return child


class _Child:
    def __init__(self, module: str) -> None:
        self.process = subprocess.Popen(
            [sys.executable, "-P", "-m", module],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            env={name: value for name, value in os.environ.items() if not _is_secret(name)},
            start_new_session=True,  # Ctrl+C is for the parent, which stops its children in order
        )
        assert self.process.stdin and self.process.stdout
        self._requests = self.process.stdin
        self._replies: queue.SimpleQueue[tuple[str, Any]] = queue.SimpleQueue()
        threading.Thread(target=self._read_replies, args=[self.process.stdout], daemon=True).start()

    def call(
        self,
        request: Any,
        on_progress: Notify,
        silence_limit: float,
        check: Callable[[], None],
        answer: Callable[[Any], Any],
    ) -> Any:
        self._send(request)
        for kind, body in self._listen(silence_limit, check):
            match kind:
                case "progress":
                    on_progress(body)
                case "question":
                    self._send(answer(body))
                case "result":
                    return body
                case "refused":
                    raise ChildRefused(body)
                case "broken":
                    raise ChildCrashed(body)
                case _:
                    raise ChildCrashed("The engine stopped unexpectedly.")
        raise ChildCrashed(f"The engine did not answer for {silence_limit:g} seconds.")

    def stop(self) -> None:
        with suppress(OSError):
            self._requests.close()
        try:
            self.process.wait(GRACE_SECONDS)
        except subprocess.TimeoutExpired:
            self.process.kill()
            self.process.wait()

    def _send(self, message: Any) -> None:
        with suppress(OSError, ValueError):  # if it is gone already, its replies say so
            _write(self._requests, message)

    def _listen(self, silence_limit: float, check: Callable[[], None]) -> Iterator[tuple[str, Any]]:
        """Its replies, until it has been silent for too long."""
        heard = checked = time.monotonic()
        factor = 0.0  # measured only once it is late
        while True:
            silence = time.monotonic() - heard
            if silence >= silence_limit and not factor:
                factor = slowdown()
            if (patience := silence_limit * (factor or 1) - silence) <= 0:
                return
            if time.monotonic() - checked >= CHECK_SECONDS:
                check()
                checked = time.monotonic()
            try:
                reply = self._replies.get(timeout=min(patience, CHECK_SECONDS))
            except queue.Empty:
                continue
            yield reply
            heard, factor = time.monotonic(), 0.0

    def _read_replies(self, stream: IO[bytes]) -> None:
        with stream:
            for reply in _read(stream):
                self._replies.put(reply)
        self._replies.put(("gone", None))


class Parent:
    """The child's side of the pipes."""

    def __init__(self) -> None:
        self._replies = os.fdopen(os.dup(sys.stdout.fileno()), "wb")
        os.dup2(sys.stderr.fileno(), sys.stdout.fileno())  # a stray print must not corrupt the replies
        self._messages: queue.SimpleQueue[Any] = queue.SimpleQueue()
        self._speaking = threading.RLock()
        requests = os.fdopen(os.dup(sys.stdin.fileno()), "rb")
        # On Windows, a library that looks at standard input as it loads, as numpy does, would wait for our read.
        with open(os.devnull, "rb") as nothing:  # noqa: PTH123
            os.dup2(nothing.fileno(), sys.stdin.fileno())
        threading.Thread(target=self._read_messages, args=[requests], daemon=True).start()

    def serve(self, handle: Callable[[Any, Notify], Any]) -> None:
        while True:
            try:
                self._say("result", handle(self._messages.get(), lambda progress: self._say("progress", progress)))
            except ChildRefused as refusal:
                self._say("refused", str(refusal))
            except ChildCrashed as fault:
                self._say("broken", str(fault))

    def ask(self, question: Any) -> Any:
        """For use while a request is handled, from any thread."""
        with self._speaking:
            self._say("question", question)
            return self._messages.get()

    def _say(self, kind: str, body: Any) -> None:
        with self._speaking:
            _write(self._replies, (kind, body))

    def _read_messages(self, stream: IO[bytes]) -> None:
        with stream:
            for message in _read(stream):
                self._messages.put(message)
        # The parent is gone, perhaps killed, and nobody waits for the work. A browser exits when its pipe closes.
        os._exit(0)


def answer_requests(handle: Callable[[Any, Notify], Any]) -> None:
    """The child's side. `handle` takes a request and a function to report progress with, or raises ChildRefused."""
    Parent().serve(handle)


def _is_secret(variable: str) -> bool:
    return variable in SECRET_VARIABLES or variable.endswith(SECRET_ENDINGS)


def _write(stream: IO[bytes], message: Any) -> None:
    data = msgspec.msgpack.encode(message)
    stream.write(len(data).to_bytes(LENGTH_BYTES) + data)
    stream.flush()


def _read(stream: IO[bytes]) -> Iterator[Any]:
    while size := int.from_bytes(stream.read(LENGTH_BYTES)):
        data = stream.read(size)
        if len(data) < size:
            return
        yield msgspec.msgpack.decode(data)
