import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest


class Site(ThreadingHTTPServer):
    """Serves `routes`: a path's HTML, its (status, headers, body), or a function of the request that gives either."""

    def __init__(self):
        super().__init__(("127.0.0.1", 0), Handler)
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.routes = {}
        self.requests = []


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        self.body = self.rfile.read(int(self.headers.get("content-length", 0))).decode()
        self.server.requests.append(self)
        route = self.server.routes.get(self.path.partition("?")[0], (404, {}, "Not here"))
        route = route(self) if callable(route) else route
        status, headers, body = (200, {}, route) if isinstance(route, str) else route
        self.send_response(status)
        for name, value in ({"content-type": "text/html; charset=utf-8"} | headers).items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(body if isinstance(body, bytes) else body.encode())

    do_POST = do_GET

    def log_message(self, *_arguments):
        pass


def _serving():
    with Site() as site:
        threading.Thread(target=site.serve_forever, args=[0.02], daemon=True).start()
        yield site
        site.shutdown()


site = pytest.fixture(_serving, name="site")
other_site = pytest.fixture(_serving, name="other_site")
