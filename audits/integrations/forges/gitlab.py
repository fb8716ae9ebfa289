"""GitLab, hosted or self-managed."""

import hmac
import re
from collections.abc import Iterator, Mapping
from typing import IO, Any
from urllib.parse import quote

import msgspec
from msgspec import Struct

from audits.integrations.forges.base import (
    MAX_COMMENT_PAGES,
    MAX_PROPOSAL_PAGES,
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
REQUEST_REF = re.compile(r"refs/merge-requests/([1-9]\d{0,8})/(?:head|merge|train)")
MERGED_RESULTS_ASKED = 5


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
    ref: str = ""

    def as_notice(self, repository: str, number: int | None) -> Notice:
        notice = Notice(event="Pipeline Hook", repository=repository, key=f"pipeline {self.id}")
        if self.source != "external":  # a status itself makes those
            notice.restarted_commit, notice.restarted_number = self.sha, number
        return notice


class _Numbered(Struct):
    iid: Number


class _Commit(Struct):
    parent_ids: list[str]


class _PipelinePayload(Struct):
    project: _Project
    object_attributes: _Pipeline
    merge_request: _Numbered | None = None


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
            number = sent.merge_request.iid if sent.merge_request else None
            return sent.object_attributes.as_notice(sent.project.path_with_namespace, number)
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

    def open_proposals(self) -> Iterator[Proposal]:
        path, query = f"{self._project}/merge_requests", {"state": "opened", "order_by": "updated_at"}
        listed = self.client.pages(path, _AskedRequest, MAX_PROPOSAL_PAGES, **query)
        return (it.as_proposal(it.web_url, it.sha) for it in listed if it.sha)

    def waiting_commits(self) -> Iterator[Notice]:
        for pipeline in self.client.ask("GET", f"{self._project}/pipelines", list[_Pipeline], per_page=100):
            named = REQUEST_REF.fullmatch(pipeline.ref)
            yield pipeline.as_notice(self.repository, int(named[1]) if named else None)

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
        # With a pipeline of the merge request, a second one of only our job would hide a failure of theirs.
        is_posted = self._post_to_pipelines(self._project, proposal, status)
        if proposal.fork is None:
            if not is_posted:
                self._post_job(self._project, proposal.commit, status, ref=proposal.branch)
            return
        fork = f"/projects/{proposal.fork}"
        try:
            if not (self._post_to_pipelines(fork, proposal, status) or is_posted):
                self._post_job(fork, proposal.commit, status, ref=proposal.branch)
        except Refused as refusal:
            if refusal.status not in (403, 404):
                raise
            if not is_posted:  # never under the fork's branch name, which may be the name of one of ours
                self._post_job(self._project, proposal.commit, status, ref=_ref(proposal, "head"))

    def _post_to_pipelines(self, project: str, proposal: Proposal, status: CommitStatus) -> bool:
        """False if the project has no merge request pipeline for this commit."""
        pipelines = sorted(self._pipelines_of(project, proposal), key=lambda it: -it.id)
        for pipeline in pipelines:
            try:
                self._post_job(project, pipeline.sha, status, ref=pipeline.ref, pipeline_id=pipeline.id)
            except Refused:
                if pipeline is pipelines[0]:  # an older one decides nothing, and may be archived
                    raise
        return bool(pipelines)

    def _pipelines_of(self, project: str, proposal: Proposal) -> Iterator[_Pipeline]:
        """A merged-results pipeline and a merge train's run on a commit that GitLab makes."""
        path = f"{project}/pipelines"
        yield from self.client.pages(path, _Pipeline, 10, sha=proposal.commit, ref=_ref(proposal, "head"))
        merged = self.client.ask(
            "GET", path, list[_Pipeline], ref=_ref(proposal, "merge"), per_page=MERGED_RESULTS_ASKED
        )
        yield from (it for it in merged if proposal.commit in self._parents(project, it.sha))
        # A train's commit may be squashed or rebased. A push takes a merge request off the train, so the newest
        # is this commit's if this commit is still the head.
        train = self.client.ask("GET", path, list[_Pipeline], ref=_ref(proposal, "train"), per_page=1)
        if train and self.proposal(proposal.number).commit == proposal.commit:
            yield from (it for it in train if all(it.id > other.id for other in merged))

    def _parents(self, project: str, commit: str) -> list[str]:
        try:
            return self.client.ask("GET", f"{project}/repository/commits/{commit}", _Commit).parent_ids
        except Refused as refusal:
            if refusal.status != 404:  # GitLab prunes the commits of old pipelines
                raise
            return []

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


def _ref(proposal: Proposal, kind: str) -> str:
    return f"refs/merge-requests/{proposal.number}/{kind}"
