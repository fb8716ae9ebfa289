"""GitHub's REST API and webhooks, as its documentation describes them, at an Enterprise Server's path."""

import base64
import hmac
from urllib.parse import unquote

from tests.support.forges.base import STUDIO_USER, FakeForge, Reply

INVALID = Reply(422, {"message": "Validation Failed"})


class FakeGitHub(FakeForge):
    service, api_path, failing, erring = "github", "/api/v3", "failure", "error"
    tree_limit = 100_000

    def hook_headers(self, name, body, key, secret):
        signature = hmac.new(secret.encode(), body, "sha256").hexdigest()
        return {"X-GitHub-Event": name, "X-GitHub-Delivery": key, "X-Hub-Signature-256": f"sha256={signature}"}

    def push_event(self, branch):
        payload = {"ref": f"refs/heads/{branch}", "after": self.branches[branch], "deleted": False}
        return "push", payload | {"repository": {"id": 1, "full_name": self.repository}}

    def pull_event(self, pull, action):
        payload = {"action": action, "number": pull.number, "pull_request": self._pull(pull)}
        return "pull_request", payload | {"repository": {"id": 1, "full_name": self.repository}}

    def enqueue(self, pull, behind=None):
        """Makes a merge group, and tells nobody. Returns its branch."""
        parent = self.branches[behind or pull.base]
        branch = f"gh-readonly-queue/{pull.base}/pr-{pull.number}-{parent}"
        self.branches[branch] = self.merged(pull, parent)
        return branch

    def group_event(self, branch, action="checks_requested"):
        commit, base = self.branches[branch], branch.partition("/")[2].rpartition("/")[0]
        group = {"head_sha": commit, "head_ref": f"refs/heads/{branch}"}
        group |= {"base_sha": self.parents[commit], "base_ref": f"refs/heads/{base}"}
        payload = {"action": action, "merge_group": group}
        return "merge_group", payload | {"repository": {"id": 1, "full_name": self.repository}}

    def refusal(self, call):
        if not call.headers.get("User-Agent"):
            return Reply(403, {"message": "A User-Agent header is required"})
        if "/codeload/" not in call.path and call.headers.get("Authorization") != f"Bearer {self.token}":
            return Reply(401, {"message": "Bad credentials"})
        return None

    def routes(self):
        repo = f"/repos/{self.repository}"
        return {
            "GET /user": lambda call: Reply(200, {"id": STUDIO_USER, "login": "studio-bot"}),
            f"GET {repo}/pulls": lambda call: self.page(call, self.listed_pulls(call.query.get("state") != "all"), 30),
            f"GET {repo}/git/matching-refs/heads/(.*)": self._matching_references,
            rf"GET {repo}/pulls/(\d+)": lambda call, number: Reply(200, self._pull(self.pulls[int(number)])),
            f"GET {repo}/git/ref/heads/(.+)": self._reference,
            rf"GET {repo}/compare/(\w+)\.\.\.(\w+)": self._compare,
            rf"GET {repo}/git/trees/(\w+)": self._tree,
            rf"GET {repo}/git/blobs/(\w+)": self._blob,
            rf"GET {repo}/tarball/(\w+)": lambda call, it: Reply(
                302, b"", {"Location": f"{self.api_url}/codeload/{it}"}
            ),
            r"GET /codeload/(\w+)": lambda call, commit: self.archive(commit),
            rf"POST {repo}/statuses/(\w+)": self._set_status,
            rf"GET {repo}/issues/(\d+)/comments": self._comments,
            rf"POST {repo}/issues/(\d+)/comments": self._add_comment,
            rf"PATCH {repo}/issues/comments/(\d+)": self._edit_comment,
        }

    def _pull(self, pull):
        return {
            "number": pull.number,
            "state": "open" if pull.is_open else "closed",
            "title": pull.title,
            "html_url": f"{self.origin}/{self.repository}/pull/{pull.number}",
            "head": {"ref": pull.branch, "sha": pull.head, "repo": {"id": 2 if pull.is_fork else 1}},
            "base": {"ref": pull.base, "sha": self.branches[pull.base], "repo": {"id": 1}},
        }

    def _reference(self, call, name):
        return Reply(200, {"object": {"type": "commit", "sha": self.branches[unquote(name)]}})

    def _matching_references(self, call, start):
        refs = {f"refs/heads/{name}": commit for name, commit in self.branches.items() if name.startswith(start)}
        return Reply(200, [{"ref": ref, "object": {"type": "commit", "sha": it}} for ref, it in refs.items()])

    def _compare(self, call, base, head):
        return Reply(200, {"merge_base_commit": {"sha": self.merge_base(base, head)}, "files": []})

    def _tree(self, call, name):
        folders = {it: (commit, f"{path}/") for commit in self.commits for path, _, _, it in self.listing(commit)}
        commit, prefix = (name, "") if name in self.commits else folders[name]
        entries = [
            {"path": path.removeprefix(prefix), "mode": mode, "type": kind, "sha": git_id}
            | ({"size": len(self.blobs[git_id])} if kind == "blob" else {})
            for path, mode, kind, git_id in self.listing(commit)
            if path.startswith(prefix)
        ]
        if "recursive" not in call.query:  # any value, even "false", turns it on
            return Reply(200, {"tree": [it for it in entries if "/" not in it["path"]], "truncated": False})
        return Reply(200, {"tree": entries[: self.tree_limit], "truncated": len(entries) > self.tree_limit})

    def _blob(self, call, git_id):
        if call.headers["Accept"] == "application/vnd.github.raw+json":
            return Reply(200, self.blobs[git_id])
        return Reply(200, {"content": base64.b64encode(self.blobs[git_id]).decode(), "encoding": "base64"})

    def _set_status(self, call, commit):
        description = call.data.get("description", "")
        is_valid = call.data["state"] in ("error", "failure", "pending", "success") and commit in self.commits
        if not is_valid or len(description) > 140 or any(ord(it) > 0xFFFF for it in description):
            return INVALID
        self.statuses.append(call.data | {"commit": commit})
        return Reply(201, {"id": next(self.ids)})

    def _comments(self, call, number):
        comments = self.pulls[int(number)].comments.items()
        return self.page(call, [{"id": it, "user": {"id": by}, "body": body} for it, (by, body) in comments], 30)

    def _add_comment(self, call, number):
        if len(call.data["body"]) > 65_536:
            return INVALID
        self.pulls[int(number)].comments[key := next(self.ids)] = (STUDIO_USER, call.data["body"])
        return Reply(201, {"id": key})

    def _edit_comment(self, call, key):
        pull = {it: pull for pull in self.pulls.values() for it in pull.comments}[int(key)]
        if len(call.data["body"]) > 65_536:
            return INVALID
        pull.comments[int(key)] = (pull.comments[int(key)][0], call.data["body"])
        return Reply(200, {"id": int(key)})
