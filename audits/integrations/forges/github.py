"""GitHub and GitHub Enterprise Server."""

import hmac
import re
from collections.abc import Iterator, Mapping
from typing import IO
from urllib.parse import parse_qs, quote

import msgspec
from msgspec import Struct

from audits.integrations.forges.base import (
    MAX_COMMENT_PAGES,
    MAX_PROPOSAL_PAGES,
    BranchName,
    Comment,
    CommitStatus,
    Entry,
    Forge,
    GitId,
    Identified,
    MergeGroup,
    Notice,
    Number,
    Proposal,
    branch_in,
    shortened,
)
from audits.integrations.forges.errors import TooLarge

ACTIONS = ("opened", "reopened", "synchronize", "edited", "ready_for_review", "closed")
DESCRIPTION_LENGTH = 140
QUEUE = "gh-readonly-queue/"
QUEUE_REF = re.compile(
    rf"refs/heads/{QUEUE}(?P<base>[^\x00-\x1f]{{1,255}})/pr-(?P<number>[1-9]\d{{0,8}})-(?P<parent>[0-9a-f]+)"
)


class _Object(Struct):
    sha: GitId


class _Side(_Object):
    ref: BranchName
    repo: Identified | None


class _Pull(Struct):
    number: Number
    title: str
    html_url: str
    state: str
    head: _Side
    base: _Side

    def as_proposal(self) -> Proposal:
        source = self.head.repo
        return Proposal(
            number=self.number,
            title=self.title,
            url=self.html_url,
            is_open=self.state == "open",
            commit=self.head.sha,
            branch=self.head.ref,
            base=self.base.ref,
            fork=0 if source is None else None if source == self.base.repo else source.id,
        )


class _Repository(Struct):
    full_name: str


class _Group(Struct):
    head_sha: GitId
    head_ref: str
    base_sha: GitId


class _Payload(Struct):
    repository: _Repository
    action: str = ""
    pull_request: _Pull | None = None
    merge_group: _Group | None = None
    ref: str = ""
    after: GitId | None = None
    deleted: bool = False


class _Reference(Struct):
    object: _Object
    ref: str = ""


class _Comparison(Struct):
    merge_base_commit: _Object


class _TreeEntry(_Object):
    path: str
    mode: str
    type: str


class _Tree(Struct):
    tree: list[_TreeEntry]
    truncated: bool


class _Comment(Identified):
    user: Identified | None
    body: str = ""


class GitHub(Forge):
    name, noun, sign, public_api = "GitHub", "pull request", "#", "https://api.github.com"

    @staticmethod
    def is_authentic(headers: Mapping[str, str], body: bytes, secret: str) -> bool:
        expected = f"sha256={hmac.new(secret.encode(), body, 'sha256').hexdigest()}"
        return hmac.compare_digest(expected.encode(), headers.get("X-Hub-Signature-256", "").encode())

    @staticmethod
    def delivery_key(headers: Mapping[str, str]) -> str:
        return headers.get("X-GitHub-Delivery", "")

    @staticmethod
    def read_notice(headers: Mapping[str, str], body: bytes) -> Notice:
        event = headers.get("X-GitHub-Event", "")
        if event not in ("pull_request", "push", "merge_group"):
            return Notice(event=event)
        if body.startswith(b"payload="):  # the content type that a new webhook has
            body = parse_qs(body.decode()).get("payload", [""])[0].encode()
        payload = msgspec.json.decode(body, type=_Payload)
        repository = payload.repository.full_name
        if event == "push":
            # A merge group is pushed too, so a webhook that lacks the other event still answers the queue.
            if payload.after and not payload.deleted and QUEUE_REF.fullmatch(payload.ref):
                return _queue_notice(event, repository, payload.ref, payload.after)
            return Notice(event=event, repository=repository, pushed_branch=branch_in(payload.ref))
        if (group := payload.merge_group) and payload.action == "checks_requested":
            return _queue_notice(event, repository, group.head_ref, group.head_sha, group.base_sha)
        proposal = payload.pull_request.as_proposal() if payload.pull_request and payload.action in ACTIONS else None
        return Notice(event=f"{event} {payload.action}", repository=repository, proposal=proposal)

    @property
    def _repo(self) -> str:
        return f"/repos/{self.repository}"

    def headers(self, token: str) -> dict[str, str]:
        return {"Authorization": f"Bearer {token}", "Accept": "application/vnd.github+json"}

    def try_reading_proposals(self) -> None:
        self.client.ask("GET", f"{self._repo}/pulls", list[object], per_page=1)

    def open_proposals(self) -> Iterator[Proposal]:
        query = {"state": "open", "sort": "updated", "direction": "desc"}
        return (it.as_proposal() for it in self.client.pages(f"{self._repo}/pulls", _Pull, MAX_PROPOSAL_PAGES, **query))

    def waiting_commits(self) -> Iterator[Notice]:
        refs = self.client.ask("GET", f"{self._repo}/git/matching-refs/heads/{QUEUE}", list[_Reference])
        return (_queue_notice("merge_group", self.repository, it.ref, it.object.sha) for it in refs)

    def proposal(self, number: int) -> Proposal:
        return self.client.ask("GET", f"{self._repo}/pulls/{number}", _Pull).as_proposal()

    def head_of(self, branch: str) -> str:
        return self.client.ask("GET", f"{self._repo}/git/ref/heads/{quote(branch)}", _Reference).object.sha

    def merge_base(self, first: str, second: str) -> str:
        path = f"{self._repo}/compare/{first}...{second}"
        return self.client.ask("GET", path, _Comparison, per_page=1).merge_base_commit.sha

    def tree(self, commit: str) -> Iterator[Entry]:
        pending = [("", commit)]
        while pending:
            folder, git_id = pending.pop()
            path = f"{self._repo}/git/trees/{git_id}"
            listing = self.client.ask("GET", path, _Tree, recursive=1)
            if listing.truncated:
                listing = self.client.ask("GET", path, _Tree)
                if listing.truncated:
                    raise TooLarge("GitHub cannot list all the files of one folder.")
                pending += [(f"{folder}{it.path}/", it.sha) for it in listing.tree if it.type == "tree"]
            yield from (Entry(folder + it.path, it.mode, it.sha) for it in listing.tree if it.type != "tree")

    def download_blob(self, git_id: str, into: IO[bytes], limit: int) -> None:
        self.client.download(f"{self._repo}/git/blobs/{git_id}", into, limit, "application/vnd.github.raw+json")

    def download_archive(self, commit: str, into: IO[bytes], limit: int) -> None:
        self.client.download(f"{self._repo}/tarball/{commit}", into, limit)

    def post_status(self, proposal: Proposal, status: CommitStatus) -> None:
        description = "".join(it for it in status.description if ord(it) <= 0xFFFF)  # it refuses emoji
        data = {
            "state": status.state,
            "context": status.name,
            "description": shortened(description, DESCRIPTION_LENGTH),
            "target_url": status.url,
        }
        self.client.ask("POST", f"{self._repo}/statuses/{proposal.commit}", Identified, data)

    def comments(self, number: int) -> Iterator[Comment]:
        listed = self.client.pages(f"{self._repo}/issues/{number}/comments", _Comment, MAX_COMMENT_PAGES)
        return (Comment(it.id, it.user.id, it.body) for it in listed if it.user)

    def add_comment(self, number: int, body: str) -> int:
        return self.client.ask("POST", f"{self._repo}/issues/{number}/comments", Identified, {"body": body}).id

    def edit_comment(self, number: int, comment_id: int, body: str) -> None:
        self.client.ask("PATCH", f"{self._repo}/issues/comments/{comment_id}", Identified, {"body": body})


def _queue_notice(event: str, repository: str, ref: str, commit: str, parent: str = "") -> Notice:
    """Only its branch's name tells which pull request a merge group is for. The name ends with its parent."""
    if (named := QUEUE_REF.fullmatch(ref)) is None:
        return Notice(event=event, repository=repository)
    group = MergeGroup(number=int(named["number"]), commit=commit, parent=parent or named["parent"], base=named["base"])
    return Notice(event=event, repository=repository, merge_group=group, key=f"merge group {commit}")
