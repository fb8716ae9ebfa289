"""A proxy on loopback between a client and a server, whose connections a test can break."""

import select
import socket
import socketserver
import threading
from contextlib import suppress

GOING_AWAY = b"\x88\x02\x03\xe9"  # a WebSocket close frame, with status 1001


class Relay(socketserver.ThreadingTCPServer):
    daemon_threads = True
    request_queue_size = 64

    def __init__(self, port):
        super().__init__(("127.0.0.1", 0), None)
        self.port, self.url = port, f"http://127.0.0.1:{self.server_address[1]}"
        self.is_down, self.clients, self.sockets = False, set(), set()
        self.cuts_at = None  # bytes whose next sender loses its connection in place of being heard

    def __enter__(self):
        threading.Thread(target=self.serve_forever, args=[0.05], daemon=True).start()
        return self

    def __exit__(self, *_):
        self.go_down()
        self.shutdown()
        self.server_close()

    def finish_request(self, client, address):
        self.clients.add(client)
        with suppress(OSError, ValueError), socket.create_connection(("127.0.0.1", self.port)) as server:
            while not self.is_down:
                source = select.select([client, server], [], [])[0][0]
                if not (data := source.recv(65536)):
                    break
                if self.cuts_at and self.cuts_at in data:
                    self.cuts_at = None
                    break
                if data.startswith(b"GET /ws/"):
                    self.sockets.add(client)
                (server if source is client else client).sendall(data)
        self.clients.discard(client)
        self.sockets.discard(client)

    def go_down(self):
        self.is_down = True
        for client in list(self.clients):
            with suppress(OSError):
                client.shutdown(socket.SHUT_RDWR)

    def come_back(self):
        self.is_down = False

    def close_sockets_politely(self):
        for client in list(self.sockets):
            client.sendall(GOING_AWAY)
