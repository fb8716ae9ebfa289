"""From a webhook, through a failing status and an approved override, to a passing status, in a running studio."""

import json
import re

import httpx

from tests.support.forges.github import FakeGitHub
from tests.support.samples import CLEAN, NO_ALT, write_folder
from tests.support.servers import wait_for

PASSWORD = "a long enough phrase"
OVERRIDE = {"scope": "trace", "ground": "risk", "reason": "The picture is replaced next week"}


def test_an_approved_override_unblocks_a_pull_request(studio, tmp_path):
    with FakeGitHub() as forge, httpx.Client(base_url=studio.url, follow_redirects=True, timeout=60) as admin:

        def submit(page, action, **fields):
            token = re.search(r'name="csrfmiddlewaretoken" value="(\w+)"', admin.get(page).text)[1]
            return admin.post(page + action, data=fields | {"csrfmiddlewaretoken": token}).raise_for_status()

        studio.environment["A11Y_STUDIO_GIT_ORIGINS"] = forge.origin
        pipeline = studio.pipeline()
        studio.serve()
        if "REDIS_URL" in studio.environment:
            studio.worker()
        submit(studio.setup_link, "", username="ada", password1=PASSWORD, password2=PASSWORD)
        forge.commit("main", {"index.html": CLEAN})
        details = {name: getattr(forge, name) for name in ("service", "api_url", "repository", "token")}
        page = submit("/projects/default/shop/pull-requests/", "connect/", **details).text
        forge.hook_url, forge.secret = (re.search(f'id="{it}"[^>]*>([^<]+)', page)[1] for it in ("hook-url", "secret"))

        pull = forge.open_pull({"shop.html": NO_ALT})
        wait_for(lambda: forge.state_of(pull) not in (None, "pending") and forge.comments_on(pull))
        status = forge.status_of(pull.head)
        assert (status["state"], status["description"]) == ("failure", "Blocked. 1 critical finding.")
        assert "`shop.html`, line 2" in forge.comments_on(pull)[0]
        trace_id = re.search(r"--like (\S+)", forge.comments_on(pull)[0])[1]

        pipeline.request("POST", f"/traces/{trace_id}/runs/1/overrides", json=OVERRIDE)
        assert pipeline.request("GET", f"/traces/{trace_id}/gate")["approved"] is False
        submit("/projects/default/shop/overrides/1/", "approve/")
        wait_for(lambda: forge.state_of(pull) == "success" and "overridden" in forge.comments_on(pull)[0])
        assert len(pull.comments) == 1
        assert "Overridden" in admin.get(forge.status_of(pull.head)["target_url"]).text

    clone = write_folder(tmp_path / "clone", {"index.html": CLEAN, "shop.html": NO_ALT})
    words = ["audit", "--like", trace_id, "--server", studio.url, "--format", "json"]
    alike = studio.run(*words, cwd=clone, A11Y_STUDIO_TOKEN=pipeline.token)
    assert (alike.returncode, json.loads(alike.stdout)["restsOnOverrides"]) == (0, True)
