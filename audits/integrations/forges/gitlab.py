"""GitLab, hosted or self-managed."""

import hmac
from collections.abc import Iterator, Mapping
from typing import IO, Any
from urllib.parse import quote

import msgspec
from msgspec import Struct

from audits.integrations.forges.base import (
    MAX_COMMENT_PAGES,
    MAX_TREE_ENTRIES,
    BranchName,
    Comment,
    CommitStatus,
    Entry,
    Forge,
    GitId,
    Identified,
    Key,
    Notice,
    Number,
    Proposal,
    branch_in,
    shortened,
)
from audits.integrations.forges.errors import Refused

DESCRIPTION_LENGTH = 255
STATES = {"pending": "pending", "success": "success", "failure": "failed", "error": "failed"}


class _Object(Struct):
    id: GitId


class _Request(Struct):
    iid: Number
    title: str
    state: str
    source_branch: BranchName
    target_branch: BranchName
    source_project_id: Key | None
    target_project_id: Key

    def as_proposal(self, url: str, commit: str) -> Proposal:
        return Proposal(
            number=self.iid,
            title=self.title,
            url=url,
            is_open=self.state in ("opened", "locked"),  # it is locked while a merge is tried
            commit=commit,
            branch=self.source_branch,
            base=self.target_branch,
            fork=None if self.source_project_id == self.target_project_id else self.source_project_id or 0,
        )


class _AskedRequest(_Request):
    web_url: str
    sha: GitId | None


class _SentRequest(_Request):
    url: str
    last_commit: _Object | None = None


class _Project(Struct):
    path_with_namespace: str


class _Payload(Struct):
    project: _Project
    object_attributes: _SentRequest | None = None
    ref: str = ""


class _Pipeline(Identified):
    sha: GitId
    source: str = ""


class _PipelinePayload(Struct):
    project: _Project
    object_attributes: _Pipeline


class _Branch(Struct):
    commit: _Object


class _TreeEntry(_Object):
    path: str
    mode: str
    type: str


class _Note(Identified):
    author: Identified
    body: str


class GitLab(Forge):
    name, noun, sign, public_api = "GitLab", "merge request", "!", "https://gitlab.com/api/v4"

    @staticmethod
    def is_authentic(headers: Mapping[str, str], body: bytes, secret: str) -> bool:
        return hmac.compare_digest(secret.encode(), headers.get("X-Gitlab-Token", "").encode())

    @staticmethod
    def delivery_key(headers: Mapping[str, str]) -> str:
        # Since GitLab 17.4. X-Gitlab-Event-UUID will not do: events that one webhook sets off share it.
        return headers.get("Idempotency-Key", "")

    @staticmethod
    def read_notice(headers: Mapping[str, str], body: bytes) -> Notice:
        event = headers.get("X-Gitlab-Event", "")
        if event == "Pipeline Hook":
            sent = msgspec.json.decode(body, type=_PipelinePayload)
            pipeline = sent.object_attributes
            return Notice(
                event=event,
                repository=sent.project.path_with_namespace,
                restarted_commit="" if pipeline.source == "external" else pipeline.sha,  # a status itself makes those
                key=f"pipeline {pipeline.id}",
            )
        if event not in ("Merge Request Hook", "Push Hook"):
            return Notice(event=event)
        payload = msgspec.json.decode(body, type=_Payload)
        repository, request = payload.project.path_with_namespace, payload.object_attributes
        if event == "Push Hook":
            return Notice(event=event, repository=repository, pushed_branch=branch_in(payload.ref))
        proposal = request.as_proposal(request.url, request.last_commit.id) if request and request.last_commit else None
        return Notice(event=event, repository=repository, proposal=proposal)

    @property
    def _project(self) -> str:
        return f"/projects/{quote(self.repository, safe='')}"

    def headers(self, token: str) -> dict[str, str]:
        return {"PRIVATE-TOKEN": token}

    def try_reading_proposals(self) -> None:
        self.client.ask("GET", f"{self._project}/merge_requests", list[object], per_page=1)

    def proposal(self, number: int) -> Proposal:
        request = self.client.ask("GET", f"{self._project}/merge_requests/{number}", _AskedRequest)
        if request.sha is None:
            raise Refused("The merge request has no commit yet.", 404)
        return request.as_proposal(request.web_url, request.sha)

    def head_of(self, branch: str) -> str:
        path = f"{self._project}/repository/branches/{quote(branch, safe='')}"
        return self.client.ask("GET", path, _Branch).commit.id

    def merge_base(self, first: str, second: str) -> str:
        refs = {"refs[]": [first, second]}
        return self.client.ask("GET", f"{self._project}/repository/merge_base", _Object, **refs).id

    def tree(self, commit: str) -> Iterator[Entry]:
        path, pages = f"{self._project}/repository/tree", MAX_TREE_ENTRIES // 100
        listed = self.client.pages(path, _TreeEntry, pages, ref=commit, recursive="true", pagination="keyset")
        return (Entry(it.path, it.mode, it.id) for it in listed if it.type != "tree")

    def download_blob(self, git_id: str, into: IO[bytes], limit: int) -> None:
        self.client.download(f"{self._project}/repository/blobs/{git_id}/raw", into, limit)

    def download_archive(self, commit: str, into: IO[bytes], limit: int) -> None:
        path = f"{self._project}/repository/archive.tar.gz"
        self.client.download(path, into, limit, sha=commit, include_lfs_blobs="false")

    def post_status(self, proposal: Proposal, status: CommitStatus) -> None:
        """A status is a job in a pipeline, and only the pipeline that decides the merge matters."""
        own_ref = f"refs/merge-requests/{proposal.number}/head"
        listed = self.client.pages(f"{self._project}/pipelines", Identified, 10, sha=proposal.commit, ref=own_ref)
        for age, pipeline in enumerate(pipelines := list(listed)):  # the newest first
            try:
                self._post_job(self._project, proposal.commit, status, ref=own_ref, pipeline_id=pipeline.id)
            except Refused:
                if not age:  # an older one decides nothing, and may be archived
                    raise
        if pipelines:  # a second pipeline of only our job would take their place, and hide a failure of theirs
            return
        source = self._project if proposal.fork is None else f"/projects/{proposal.fork}"
        try:
            self._post_job(source, proposal.commit, status, ref=proposal.branch)
        except Refused as refusal:
            if proposal.fork is None or refusal.status not in (403, 404):
                raise
            # Never under the fork's branch name, which may be the name of one of ours.
            self._post_job(self._project, proposal.commit, status, ref=own_ref)

    def _post_job(self, project: str, commit: str, status: CommitStatus, **place: Any) -> None:
        data = {
            "state": STATES[status.state],
            "name": status.name,
            "description": shortened(status.description, DESCRIPTION_LENGTH),
            "target_url": status.url,
        }
        try:
            self.client.ask("POST", f"{project}/statuses/{commit}", Identified, data | place)
        except Refused as refusal:
            # It refuses to make pending what is pending already.
            if not (status.state == "pending" and "Cannot transition status" in str(refusal)):
                raise

    def comments(self, number: int) -> Iterator[Comment]:
        listed = self.client.pages(f"{self._project}/merge_requests/{number}/notes", _Note, MAX_COMMENT_PAGES)
        return (Comment(it.id, it.author.id, it.body) for it in listed)

    def add_comment(self, number: int, body: str) -> int:
        return self.client.ask("POST", f"{self._project}/merge_requests/{number}/notes", Identified, {"body": body}).id

    def edit_comment(self, number: int, comment_id: int, body: str) -> None:
        path = f"{self._project}/merge_requests/{number}/notes/{comment_id}"
        self.client.ask("PUT", path, Identified, {"body": body})
