import json

from django.core.files.uploadedfile import SimpleUploadedFile

from audits.models import Run
from tests.audits.repairs.samples import MENDED, MOUSE_ONLY, NO_ALT, UNFIXABLE
from tests.support.samples import zipped

TRACE = "/api/v1/traces/pr-1"
REVIEW = f"{TRACE}/runs/1/review"


def post(api, address, **body):
    return api.post(address, body, content_type="application/json")


def test_an_agent_takes_a_trace_from_blocked_to_passed(api_for, project, work, settle):
    api = api_for(project)
    archive = zipped({"a.html": MOUSE_ONLY, "b.html": NO_ALT, "weeks.html": UNFIXABLE})
    options = json.dumps({"traceId": "pr-1", "mode": "implementer", "fixMode": "suggest-only", "quick": True})
    api.post("/api/v1/runs", {"archive": SimpleUploadedFile("a.zip", archive), "options": options})
    assert api.post(REVIEW).status_code == 409
    assert api.get(f"{TRACE}/retries").status_code == 404
    run = work(Run.objects.get())
    assert api.get(REVIEW).json()["state"] == "verifying"
    settle(run)

    [image] = api.get(f"{REVIEW}/fixes", {"offset": 1, "limit": 1}).json()
    assert (image["ruleId"], image["grade"], image["mayBeBlank"]) == ("image-alt", "input", True)
    address = f"{REVIEW}/fixes/{image['number']}"
    assert post(api, address, action="accept", text="\ud800").status_code in (400, 409)
    assert post(api, address, action="accept", text="The pier").json()["state"] == "verifying"
    assert post(api, address, action="reject").status_code == 409
    assert post(api, f"{REVIEW}/rule", ruleId="click-without-keyboard", action="accept").json() == {"decided": 1}
    assert api.get(f"{REVIEW}/downloads/fixes.patch").status_code == 409
    settle(run)

    assert api.get(REVIEW).json()["outcome"]["files"] == ["a.html", "b.html"]
    assert b'alt="The pier"' in api.get(f"{REVIEW}/files/b.html").content
    variant = post(api, f"{REVIEW}/variants", path="b.html", name="Pier").json()
    assert b'alt="The pier"' in api.get(f"/api/v1/variants/{variant['id']}/file").content
    post(api, f"/api/v1/variants/{variant['id']}/deprecate", reason="Rebuilt")
    assert [it["deprecatedBecause"] for it in api.get("/api/v1/variants").json()] == ["Rebuilt"]

    assert api.post(f"{REVIEW}/send").json()["run"] == 2
    settle(work(Run.objects.get(number=2)))
    assert post(api, f"{TRACE}/plans/1/answer", accept=True).json()["feAgentAction"] == "regenerate"
    api.post(f"{TRACE}/plans/1/component", {"component": SimpleUploadedFile("new.html", MENDED.encode())})
    work(Run.objects.get(number=3))
    assert [plan["state"] for plan in api.get(f"{TRACE}/plans").json()] == ["resolved"]
    assert api.get(f"{TRACE}/gate").json()["a11yStatus"] == "passed"
    assert api.get(f"{TRACE}/retries").json().items() >= {"retryCount": 2, "nextAction": "merge"}.items()
