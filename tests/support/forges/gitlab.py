"""GitLab's REST API and webhooks, as its documentation describes them. The project is 1, and its fork is 2."""

import re
import uuid
from urllib.parse import quote, unquote

from tests.support.forges.base import STUDIO_USER, FakeForge, Reply


class FakeGitLab(FakeForge):
    service, api_path, failing, erring = "gitlab", "/api/v4", "failed", "failed"
    may_write_to_fork = False

    def __init__(self):
        super().__init__()
        self.pipelines = []  # each with id, sha and ref
        self.fork_pipelines = []

    def hook_headers(self, name, body, key, secret):
        headers = {"X-Gitlab-Event": name, "X-Gitlab-Event-UUID": str(uuid.uuid4()), "Idempotency-Key": key}
        return headers | {"X-Gitlab-Token": secret}

    def push_event(self, branch):
        payload = {"object_kind": "push", "ref": f"refs/heads/{branch}", "after": self.branches[branch]}
        return "Push Hook", payload | {"project": {"id": 1, "path_with_namespace": self.repository}}

    def pull_event(self, pull, action):
        action = {"opened": "open", "reopened": "reopen", "closed": "close"}.get(action, "update")
        attributes = self._common(pull) | {"url": self._url(pull), "last_commit": {"id": pull.head}, "action": action}
        payload = {"object_kind": "merge_request", "object_attributes": attributes}
        return "Merge Request Hook", payload | {"project": {"id": 1, "path_with_namespace": self.repository}}

    def start_pipeline(self, pull, kind):
        """`kind` is "head", "merge" for merged results, or "train", whose commit is squashed."""
        commit = pull.head if kind == "head" else self.merged(pull)
        if kind == "train":
            del self.merged_heads[commit]
        pipeline = {"id": next(self.ids), "sha": commit, "ref": f"refs/merge-requests/{pull.number}/{kind}"}
        self.pipelines.append(pipeline)
        self.deliver(self.pipeline_event(pipeline))
        return pipeline

    def state_in(self, pipeline):
        return next((it["state"] for it in reversed(self.statuses) if it.get("pipeline_id") == pipeline["id"]), None)

    def pipeline_event(self, pipeline, source="merge_request_event"):
        payload = {"object_kind": "pipeline", "object_attributes": pipeline | {"source": source, "ref": "topic"}}
        named = re.fullmatch(r"refs/merge-requests/(\d+)/\w+", pipeline.get("ref", ""))
        payload["merge_request"] = {"iid": int(named[1])} if named else None
        return "Pipeline Hook", payload | {"project": {"id": 1, "path_with_namespace": self.repository}}

    def refusal(self, call):
        is_known = call.headers.get("PRIVATE-TOKEN") == self.token
        return None if is_known else Reply(401, {"message": "401 Unauthorized"})

    def routes(self):
        project = f"/projects/(?:1|{quote(self.repository, safe='')})"
        request = rf"{project}/merge_requests/(\d+)"
        return {
            "GET /user": lambda call: Reply(200, {"id": STUDIO_USER, "username": "studio-bot"}),
            f"GET {project}/merge_requests": lambda it: self.page(
                it, self.listed_pulls(it.query.get("state") == "opened"), 20
            ),
            f"GET {request}": lambda call, number: Reply(200, self._pull(self.pulls[int(number)])),
            f"GET {project}/repository/branches/([^/]+)": self._branch,
            f"GET {project}/repository/merge_base": lambda it: Reply(200, {"id": self.merge_base(*it.query["refs[]"])}),
            f"GET {project}/repository/tree": self._tree,
            rf"GET {project}/repository/blobs/(\w+)/raw": lambda call, git_id: Reply(200, self.blobs[git_id]),
            f"GET {project}/repository/archive.tar.gz": lambda call: self.archive(call.query["sha"]),
            f"GET {project}/pipelines": lambda call: self._pipelines(call, self.pipelines),
            "GET /projects/2/pipelines": lambda call: self._pipelines(call, self.fork_pipelines),
            rf"GET {project}/repository/commits/(\w+)": self._commit,
            rf"POST {project}/statuses/(\w+)": lambda call, commit: self._set_status(call, commit, 1),
            r"POST /projects/2/statuses/(\w+)": lambda call, commit: self._set_status(call, commit, 2),
            f"GET {request}/notes": self._notes,
            f"POST {request}/notes": lambda call, number: self._write_note(call, number, next(self.ids), 201),
            rf"PUT {request}/notes/(\d+)": self._edit_note,
        }

    def _common(self, pull):
        return {
            "id": 5000 + pull.number,
            "iid": pull.number,
            "title": pull.title,
            "state": "opened" if pull.is_open else "closed",
            "source_branch": pull.branch,
            "target_branch": pull.base,
            "source_project_id": 2 if pull.is_fork else 1,
            "target_project_id": 1,
        }

    def _url(self, pull):
        return f"{self.origin}/{self.repository}/-/merge_requests/{pull.number}"

    def _pull(self, pull):
        return self._common(pull) | {"web_url": self._url(pull), "sha": pull.head}

    def _branch(self, call, name):
        return Reply(200, {"commit": {"id": self.branches[unquote(name)]}})

    def _tree(self, call):
        entries = [
            {"id": git_id, "name": path.rpartition("/")[2], "type": kind, "path": path, "mode": mode}
            for path, mode, kind, git_id in self.listing(call.query["ref"])
            if call.query.get("recursive") == "true" or "/" not in path
        ]
        return self.page(call, entries, 20)

    def _commit(self, call, commit):
        parents = [self.parents[commit], self.merged_heads.get(commit)]
        return Reply(200, {"id": commit, "parent_ids": [it for it in parents if it]})

    def _pipelines(self, call, pipelines):
        asked = {name: call.query[name] for name in ("sha", "ref") if name in call.query}
        found = [it for it in pipelines if asked.items() <= it.items()]
        return self.page(call, sorted(found, key=lambda it: -it["id"]), 20)

    def _set_status(self, call, commit, project):
        sent = call.data
        if project == 2 and not self.may_write_to_fork:
            return Reply(403, {"message": "403 Forbidden"})
        if commit not in self.commits or "ref" not in sent:
            return Reply(404, {"message": "404 References for commit Not Found"})
        named = {"id": sent.get("pipeline_id"), "sha": commit, "ref": sent["ref"]}
        if "pipeline_id" in sent and named not in (self.pipelines if project == 1 else self.fork_pipelines):
            return Reply(404, {"message": "404 Pipeline for pipeline_id, sha and ref Not Found"})
        is_too_long = any(len(sent.get(name, "")) > 255 for name in ("description", "target_url", "ref"))
        if is_too_long or sent["state"] not in ("pending", "running", "success", "failed", "canceled", "skipped"):
            return Reply(400, {"error": "A parameter does not have a valid value"})
        place = {"commit": commit, "project": project, "ref": sent["ref"], "context": sent["name"]}
        jobs = (it for it in self.statuses if it.get("pipeline_id") == sent.get("pipeline_id"))
        before = [it["state"] for it in jobs if place.items() <= it.items()]
        if before[-1:] == ["pending"] == [sent["state"]]:
            return Reply(400, {"message": "Cannot transition status via :enqueue from :pending"})
        self.statuses.append(sent | place)
        return Reply(201, {"id": next(self.ids)})

    def _notes(self, call, number):
        notes = reversed(self.pulls[int(number)].comments.items())
        return self.page(call, [{"id": it, "author": {"id": by}, "body": body} for it, (by, body) in notes], 20)

    def _edit_note(self, call, number, key):
        if self.pulls[int(number)].comments[int(key)][0] != STUDIO_USER:
            return Reply(403, {"message": "403 Forbidden"})
        return self._write_note(call, number, int(key), 200)

    def _write_note(self, call, number, key, status):
        if len(call.data["body"]) > 1_000_000:
            return Reply(400, {"message": "Note is too long"})
        self.pulls[int(number)].comments[key] = (STUDIO_USER, call.data["body"])
        return Reply(status, {"id": key})
