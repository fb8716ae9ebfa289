"""What the fakes of GitHub and GitLab share: a repository with its pull requests, served on loopback."""

import hashlib
import io
import json
import re
import tarfile
import threading
import uuid
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from itertools import count
from typing import Any, NamedTuple
from urllib.parse import parse_qs, urlencode, urlsplit

import httpx

from tests.support.samples import as_bytes

FILE, LINK, SUBMODULE, FOLDER = "100644", "120000", "160000", "040000"
STUDIO_USER, SOMEONE_ELSE = 7, 8


class Link(NamedTuple):
    to: str


class Submodule(NamedTuple):
    commit: str


class Reply(NamedTuple):
    status: int
    body: Any = None
    headers: dict = {}


class Call(NamedTuple):
    method: str
    path: str
    query: dict
    headers: Any
    data: Any


@dataclass
class Pull:
    number: int
    head: str
    branch: str
    base: str
    title: str
    is_fork: bool
    is_open: bool = True
    comments: dict = field(default_factory=dict)  # id: (author, body)


class FakeForge:
    """Refuses what the service's documentation says it refuses. A subclass gives `routes` and the webhooks."""

    repository = "north/shop"
    token = "forge-token-0123456789"
    page_size = 100  # the most that the service gives; a test lowers it to force paging
    loses_webhooks = False

    def __init__(self):
        self.blobs, self.commits, self.parents, self.branches, self.pulls = {}, {}, {}, {}, {}
        self.statuses, self.calls, self.mishaps, self.ids = [], [], [], count(1000)
        self.merged_heads = {}  # a merge commit's second parent
        self.hook_url = self.secret = ""
        self.send = lambda url, body, headers: httpx.post(url, content=body, headers=headers, timeout=60)
        self._server = ThreadingHTTPServer(("127.0.0.1", 0), _handler_for(self))
        self.origin = f"http://127.0.0.1:{self._server.server_port}"
        self.api_url = self.origin + self.api_path
        self.commit("main", {"README.md": "Shop"})

    def __enter__(self):
        threading.Thread(target=self._server.serve_forever, args=[0.01], daemon=True).start()
        return self

    def __exit__(self, *_):
        self._server.shutdown()
        self._server.server_close()

    def commit(self, branch, files):
        """Changes a branch, and tells nobody. None deletes a file."""
        self.branches[branch] = self._commit_on(self.branches.get(branch) or self.branches.get("main"), files)
        return self.branches[branch]

    def push(self, files, branch="main"):
        self.commit(branch, files)
        return self.deliver(self.push_event(branch))

    def open_pull(self, files, branch="topic", base="main", title="A change", is_fork=False):
        head = self._commit_on(self.branches[base], files)
        pull = self.pulls[len(self.pulls) + 1] = Pull(len(self.pulls) + 1, head, branch, base, title, is_fork)
        self.deliver(self.pull_event(pull, "opened"))
        return pull

    def update_pull(self, pull, files):
        pull.head = self._commit_on(pull.head, files)
        return self.deliver(self.pull_event(pull, "synchronize"))

    def merged(self, pull, onto=None):
        """The commit that merging would make. It is on no branch."""
        onto = onto or self.branches[pull.base]
        before, after = self.commits[self.merge_base(onto, pull.head)], self.commits[pull.head]
        commit = self._commit_on(onto, dict.fromkeys(before.keys() - after.keys()))
        self.commits[commit] |= dict(after.items() - before.items())
        self.merged_heads[commit] = pull.head
        return commit

    def listed_pulls(self, is_open_only):
        return [self._pull(it) for it in self.pulls.values() if it.is_open or not is_open_only]

    def deliver(self, event, key=None, secret=None):
        if self.loses_webhooks:
            return None
        name, payload = event
        body = json.dumps(payload).encode()
        headers = self.hook_headers(name, body, key or str(uuid.uuid4()), secret or self.secret)
        return self.send(self.hook_url, body, headers | {"Content-Type": "application/json"})

    def status_of(self, commit):
        """The latest, as a dict with `state`, `description`, `target_url` and `context`."""
        return next((it for it in reversed(self.statuses) if it["commit"] == commit), None)

    def state_of(self, pull):
        return (self.status_of(pull.head) or {}).get("state")

    def comments_on(self, pull):
        return [body for author, body in pull.comments.values() if author == STUDIO_USER]

    def go_wrong(self, pattern, reply, times=1):
        """The next calls whose "METHOD /path" matches get this reply. It may be a function, giving None to go on."""
        self.mishaps += [(pattern, reply)] * times

    def calls_to(self, pattern):
        return [it for it in self.calls if re.search(pattern, f"{it.method} {it.path}")]

    def answer(self, call):
        self.calls.append(call)
        line = f"{call.method} {call.path}"
        if mishap := next((it for it in self.mishaps if re.search(it[0], line)), None):
            self.mishaps.remove(mishap)
            if reply := mishap[1]() if callable(mishap[1]) else mishap[1]:
                return reply
        if refusal := self.refusal(call):
            return refusal
        for pattern, action in self.routes().items():
            if found := re.fullmatch(pattern.replace(" ", f" {self.api_path}", 1), line):
                try:
                    return action(call, *found.groups())
                except KeyError:
                    break
        return Reply(404, {"message": "Not Found"})

    def merge_base(self, first, second):
        ancestors = set(self._line_of(first))
        return next(it for it in self._line_of(second) if it in ancestors)

    def listing(self, commit):
        """As `git ls-tree -r -t`: (path, mode, type, id)."""
        files = self.commits[commit]
        folders = {path[: slash.start()] for path in files for slash in re.finditer("/", path)}
        entries = [(path, FOLDER, "tree", _hash(f"{commit}:{path}".encode())) for path in folders]
        entries += [(path, mode, "commit" if mode == SUBMODULE else "blob", it) for path, (mode, it) in files.items()]
        return sorted(entries)

    def archive(self, commit):
        """As `git archive`, which leaves out what .gitattributes marks `export-ignore`."""
        files, stream = self.commits[commit], io.BytesIO()
        attributes = self.blobs[files[".gitattributes"][1]].decode() if ".gitattributes" in files else ""
        with tarfile.open(fileobj=stream, mode="w:gz") as archive:
            for path, (mode, git_id) in files.items():
                if mode == FILE and f"{path} export-ignore" not in attributes:
                    member = tarfile.TarInfo(f"shop-{commit}/{path}")
                    member.size = len(self.blobs[git_id])
                    archive.addfile(member, io.BytesIO(self.blobs[git_id]))
        return Reply(200, stream.getvalue())

    def page(self, call, items, default_size):
        size, number = (
            min(int(call.query.get("per_page", default_size)), self.page_size),
            int(call.query.get("page", 1)),
        )
        following = f'<{self.origin}{call.path}?{urlencode(call.query | {"page": number + 1})}>; rel="next"'
        headers = {"Link": following} if len(items) > number * size else {}
        return Reply(200, items[(number - 1) * size : number * size], headers)

    def _line_of(self, commit):
        while commit:
            yield commit
            commit = self.parents[commit]

    def _commit_on(self, parent, changes):
        files = dict(self.commits.get(parent, {}))
        for path, content in changes.items():
            if content is None:
                del files[path]
            elif isinstance(content, Submodule):
                files[path] = (SUBMODULE, content.commit)
            else:
                data = as_bytes(content.to if isinstance(content, Link) else content)
                git_id = _hash(b"blob %d\0%b" % (len(data), data))
                self.blobs[git_id], files[path] = data, (LINK if isinstance(content, Link) else FILE, git_id)
        commit = _hash(f"commit {next(self.ids)}".encode())
        self.commits[commit], self.parents[commit] = files, parent
        return commit


def _hash(data):
    return hashlib.sha1(data, usedforsecurity=False).hexdigest()


def _handler_for(forge):
    class Handler(BaseHTTPRequestHandler):
        def respond(self):
            address, sent = urlsplit(self.path), self.rfile.read(int(self.headers.get("Content-Length", 0)))
            query = {name: it if name.endswith("[]") else it[-1] for name, it in parse_qs(address.query).items()}
            data = json.loads(sent) if sent else None
            reply = forge.answer(Call(self.command, address.path, query, self.headers, data))
            body = reply.body if isinstance(reply.body, bytes) else json.dumps(reply.body).encode()
            self.send_response(reply.status)
            for name, value in (reply.headers | {"Content-Length": len(body)}).items():
                self.send_header(name, str(value))
            self.end_headers()
            self.wfile.write(body)

        do_GET = do_POST = do_PUT = do_PATCH = respond

        def log_message(self, *_):
            pass

    return Handler
