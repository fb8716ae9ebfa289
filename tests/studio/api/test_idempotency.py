from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta
from threading import Barrier

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import connection
from django.test.client import encode_multipart
from django.utils import timezone

from audits.models import Run
from studio.accounts.tokens import create_token
from studio.api.idempotency import forget_old_answers
from studio.projects.access import Operator
from studio.projects.models import KeptAnswer
from tests.support.api import bearing, personal, send
from tests.support.samples import CLEAN, NO_ALT, zipped

KEY = {"Idempotency-Key": "first"}
AUDIT = {"template": {"path": "a.html", "content": CLEAN}}


def test_a_repeat_gets_the_first_answer_until_the_key_is_forgotten(api_for, project):
    api = api_for(project)
    first, again = send(api, "audits", AUDIT, **KEY), send(api, "audits", AUDIT, **KEY)

    assert (again.status_code, again.json(), again["Idempotent-Replayed"]) == (202, first.json(), "true")
    assert send(api, "audits", AUDIT | {"quick": True}, **KEY).json()["code"] == "idempotency_key_reused"
    assert send(api, "events/ComponentGenerated", AUDIT, **KEY).status_code == 422
    assert Run.objects.count() == 1

    forget_old_answers()
    assert KeptAnswer.objects.update(created_at=timezone.now() - timedelta(hours=25)) == 1
    forget_old_answers()
    assert send(api, "audits", AUDIT, **KEY).json()["traceId"] != first.json()["traceId"]


def test_each_token_has_keys_of_its_own(api_for, project, other_project):
    answers = [send(api_for(it), "audits", AUDIT, **KEY).json() for it in (project, project, other_project)]

    assert len({it["studioView"] for it in answers}) == 3


def test_an_upload_is_known_by_its_content_whatever_its_boundary(api_for, project):
    api, clean = api_for(project), zipped({"a.html": CLEAN})

    def upload(archive, boundary):
        body = encode_multipart(boundary, {"archive": SimpleUploadedFile("a.zip", archive)})
        return api.generic("POST", "/api/v1/runs", body, f"multipart/form-data; boundary={boundary}", headers=KEY)

    assert upload(clean, "one").json()["traceId"] == upload(clean, "two").json()["traceId"]
    assert upload(zipped({"a.html": NO_ALT}), "one").status_code == 422


def test_a_refusal_or_a_crash_leaves_nothing_and_the_key_can_be_used_again(api_for, project, monkeypatch):
    api = api_for(project)
    api.raise_request_exception = False
    assert send(api, "audits", {"template": []}, **KEY).status_code == 400
    with monkeypatch.context() as patch:
        patch.setattr("audits.runs.api.requests.run_out", lambda run: 1 / 0)
        assert send(api, "audits", AUDIT, **KEY).status_code == 500

    assert not Run.objects.exists()
    assert send(api, "audits", AUDIT, **KEY).status_code == 202


def test_a_kept_secret_is_sealed(people, project):
    admin, asked = personal(people["admin"], project), {"name": "ci", "scopes": ["read"]}
    secret = send(admin, "tokens", asked, **KEY).json()["secret"]

    assert send(admin, "tokens", asked, **KEY).json()["secret"] == secret
    assert KeptAnswer.objects.get().sealed.startswith("gAAAA")  # as Fernet's text does


@pytest.mark.django_db(transaction=True)
def test_twins_that_arrive_together_are_done_once(project, queue, monkeypatch):
    monkeypatch.setattr("audits.runs.submit.dispatch", lambda run: None)
    trace = queue({"a.html": CLEAN}, trace_id="pr-1").trace
    secret, start = create_token(Operator.AT_CONSOLE, project, "ci"), Barrier(6)

    def note(_):
        start.wait()
        try:
            response = send(bearing(secret), "traces/pr-1/notes", {"text": "Look"}, **KEY)
            return response.status_code, response.json()["id"]
        finally:
            connection.close()

    with ThreadPoolExecutor(6) as pool:
        answers = set(pool.map(note, range(6)))

    assert answers == {(201, trace.notes.get().pk)}
