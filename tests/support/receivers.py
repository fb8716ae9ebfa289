"""A service on loopback that is sent things: a webhook's receiver, or a collector of spans."""

import json
import threading
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import NamedTuple

from standardwebhooks import Webhook


class Received(NamedTuple):
    path: str
    headers: dict[str, str]
    body: bytes

    def verified(self, secret):
        return Webhook(secret).verify(self.body, self.headers)


class Receiver(ThreadingHTTPServer):
    """It answers with `status`, unless `answer` is given a function that writes to the connection."""

    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler, bind_and_activate=False)
        self.server_bind()  # until it is entered, it holds its port and refuses connections
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.requests, self.status, self.answer = [], 200, None
        self.closing = threading.Event()

    def __enter__(self):
        self.server_activate()
        threading.Thread(target=self.serve_forever, args=[0.01], daemon=True).start()
        return self

    def __exit__(self, *_):
        self.closing.set()
        self.shutdown()
        self.server_close()

    @property
    def types(self):
        return [json.loads(request.body)["type"] for request in self.requests]


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        body = self.rfile.read(int(self.headers["Content-Length"]))
        self.server.requests.append(Received(self.path, {k.lower(): v for k, v in self.headers.items()}, body))
        with suppress(ConnectionError):
            if self.server.answer:
                self.server.answer(self.wfile)
            else:
                self.wfile.write(b"HTTP/1.0 %d Status\r\nContent-Length: 0\r\n\r\n" % self.server.status)

    def log_message(self, *_):
        pass
