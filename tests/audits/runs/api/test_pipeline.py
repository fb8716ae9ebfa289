import io
import json
import zipfile

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from audits.models import Run
from tests.support.samples import CLEAN, NO_ALT, zipped


def post(api, files, **options):
    archive = SimpleUploadedFile("files.zip", zipped(files))
    return api.post("/api/v1/runs", {"archive": archive, "options": json.dumps(options)})


def gate(api, query=""):
    answer = api.get(f"/api/v1/traces/pr-1/gate{query}").json()
    return answer["a11yStatus"], answer["violations"], answer["approved"]


def test_the_gate_follows_the_latest_run(api, work):
    assert post(api, {"a.html": NO_ALT}, traceId="pr-1").status_code == 202
    assert gate(api) == ("pending", 0, False)
    first = Run.objects.get()
    post(api, {"a.html": CLEAN}, traceId="pr-1")
    work(Run.objects.get(number=2))
    work(first)  # a late result for an earlier run

    assert gate(api) == ("passed", 0, True)
    post(api, {"a.html": CLEAN}, traceId="pr-1")
    assert gate(api) == ("pending", 0, False)


def test_with_a_commit_only_a_run_of_that_commit_approves(api, audited):
    audited({"a.html": NO_ALT}, trace_id="pr-1", commit="aaa111")
    audited({"a.html": CLEAN}, trace_id="pr-1", commit="bbb222")
    audited({"a.html": CLEAN}, trace_id="pr-1")

    assert gate(api, "?commit=aaa111") == ("blocked", 1, False)
    assert gate(api, "?commit=bbb222") == ("passed", 0, True)
    assert {gate(api, f"?commit={commit}") for commit in ("ccc333", "bbb", "")} == {("pending", 0, False)}


def test_a_bad_file_fails_alone_and_the_run_does_not_pass(api, audited):
    run = audited({"good.html": CLEAN, "empty.html": "", "binary.html": bytes(range(256))}, trace_id="pr-1")

    assert dict(run.files.values_list("path", "score")) == {"good.html": 100, "empty.html": None, "binary.html": None}
    assert gate(api) == ("incomplete", 0, False)


def test_artifacts_download_once_the_run_is_finished(api, queue, work):
    run, address = queue({"a.html": NO_ALT}, trace_id="pr-1"), "/api/v1/traces/pr-1/runs/1/downloads/artifacts.zip"
    assert api.get(address).status_code == 404
    work(run)

    archive = zipfile.ZipFile(io.BytesIO(api.get(address).content))

    assert json.loads(archive.read("pr-1/accessibility/a11y-score.json"))["score"] == 90


@pytest.mark.parametrize("route", ["gate", "runs/1", "runs/1/downloads/report.json"])
def test_another_projects_trace_answers_as_a_missing_one(api_for, other_project, audited, client, route):
    audited({"a.html": CLEAN}, trace_id="pr-1")
    rival = api_for(other_project)

    theirs, missing = (rival.get(f"/api/v1/traces/{trace}/{route}") for trace in ("pr-1", "pr-2"))

    assert (theirs.status_code, theirs.content) == (404, missing.content)
    assert client.get(f"/api/v1/traces/pr-1/{route}").status_code == 401


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"traceId": "../up"}, "$.traceId"),
        ({"traceId": "pr-1\n"}, "$.traceId"),
        ({"branch": "a\0b"}, "$.branch"),
        ({"profile": "lax"}, "$.profile"),
        ({"dialect": "cobol"}, "dialect must be one of"),
        ({"paths": ["b.html"]}, "not among the files"),
        ({"paths": ["../a.html"]}, "outside the upload"),
        ({"paths": []}, "nothing to audit"),
    ],
)
def test_a_bad_request_is_explained_and_stores_nothing(api, options, message):
    response = post(api, {"a.html": CLEAN}, **options)

    assert (response.status_code, message in response.json()["detail"]) == (400, True)
    assert not Run.objects.exists()
