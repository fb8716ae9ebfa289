"""Runs an engine in a long-lived child process, free of Django.

Playwright's event loop and the ORM cannot share a thread, and only a process can be stopped at a deadline.
The two sides exchange length-prefixed MessagePack over the child's standard input and output.
"""

import os
import queue
import subprocess
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import suppress
from typing import IO, Any

import msgspec

SECRET_VARIABLES = {"DATABASE_URL", "REDIS_URL", "A11Y_STUDIO_SECRET_KEY", "A11Y_STUDIO_TOKEN"}
LENGTH_BYTES = 8
GRACE_SECONDS = 3

Notify = Callable[[Any], None]


class ChildRefused(Exception):
    """The engine cannot do this request, and trying again would not help. The message is for the user."""


class ChildCrashed(Exception):
    """The engine died or went silent. A new one may do better."""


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

    def call(self, request: Any, on_progress: Notify, silence_limit: float) -> Any:
        child = self._take()
        try:
            result = child.call(request, on_progress, silence_limit)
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
            env={name: value for name, value in os.environ.items() if name not in SECRET_VARIABLES},
            start_new_session=True,  # Ctrl+C is for the parent, which stops its children in order
        )
        assert self.process.stdin and self.process.stdout
        self._requests = self.process.stdin
        self._replies: queue.SimpleQueue[tuple[str, Any]] = queue.SimpleQueue()
        threading.Thread(target=self._read_replies, args=[self.process.stdout], daemon=True).start()

    def call(self, request: Any, on_progress: Notify, silence_limit: float) -> Any:
        with suppress(OSError, ValueError):  # if it is gone already, its replies say so
            _write(self._requests, request)
        while True:
            try:
                kind, body = self._replies.get(timeout=silence_limit)
            except queue.Empty:
                raise ChildCrashed(f"The engine did not answer for {silence_limit:g} seconds.") from None
            match kind:
                case "progress":
                    on_progress(body)
                case "result":
                    return body
                case "refused":
                    raise ChildRefused(body)
                case _:
                    raise ChildCrashed("The engine stopped unexpectedly.")

    def stop(self) -> None:
        with suppress(OSError):
            self._requests.close()
        try:
            self.process.wait(GRACE_SECONDS)
        except subprocess.TimeoutExpired:
            self.process.kill()
            self.process.wait()

    def _read_replies(self, stream: IO[bytes]) -> None:
        with stream:
            for reply in _read(stream):
                self._replies.put(reply)
        self._replies.put(("gone", None))


def answer_requests(handle: Callable[[Any, Notify], Any]) -> None:
    """The child's side. `handle` takes a request and a function to report progress with, or raises ChildRefused."""
    replies = os.fdopen(os.dup(sys.stdout.fileno()), "wb")
    os.dup2(sys.stderr.fileno(), sys.stdout.fileno())  # a stray print must not corrupt the replies
    requests: queue.SimpleQueue[Any] = queue.SimpleQueue()

    def read_requests() -> None:
        with os.fdopen(os.dup(sys.stdin.fileno()), "rb") as stream:
            for request in _read(stream):
                requests.put(request)
        # The parent is gone, perhaps killed, and nobody waits for the work. A browser exits when its pipe closes.
        os._exit(0)

    threading.Thread(target=read_requests, daemon=True).start()
    while True:
        try:
            reply = ("result", handle(requests.get(), lambda progress: _write(replies, ("progress", progress))))
        except ChildRefused as refusal:
            reply = ("refused", str(refusal))
        _write(replies, reply)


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
