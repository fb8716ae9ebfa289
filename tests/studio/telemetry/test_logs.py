import json
import logging
import os
import subprocess
import sys

import pytest

from studio.accounts.views.accounts import AcceptInvitation
from studio.telemetry.logs import JsonLines
from studio.timeline.events import record_in_project


def test_a_json_line_has_the_traceback_but_not_a_librarys_extras(caplog):
    caplog.handler.setFormatter(JsonLines())
    try:
        raise ValueError("Bad")
    except ValueError:
        logging.getLogger("django.request").exception("It %s.", "broke", extra={"request": "GET /?key=secret"})
    line = json.loads(caplog.text)
    assert (line["level"], line["logger"], line["message"]) == ("ERROR", "django.request", "It broke.")
    assert "ValueError: Bad" in line["exc_info"] and "secret" not in caplog.text


def test_a_note_stays_on_one_plain_line(project, caplog, django_capture_on_commit_callbacks):
    with django_capture_on_commit_callbacks(execute=True):
        record_in_project(project, "StudioFeedbackAnnotated", "One\r\nERROR two")
    assert caplog.messages[0].endswith("StudioFeedbackAnnotated: One ERROR two")


def test_a_failed_request_is_logged_without_its_links_secret(db, client, caplog, monkeypatch):
    monkeypatch.setattr(AcceptInvitation, "get_user", lambda *_: 1 / 0)
    client.raise_request_exception = False
    assert client.get("/invitations/MQ/the-secret/").status_code == 500
    assert caplog.messages == ["Internal Server Error: /invitations/MQ/…/"]


def python(code, **environment):
    environment = os.environ | {"DJANGO_SETTINGS_MODULE": "studio.settings"} | environment
    return subprocess.run([sys.executable, "-c", code], env=environment, capture_output=True, text=True)


@pytest.mark.parametrize(
    ("name", "value"), [("A11Y_STUDIO_LOG_FORMAT", "xml"), ("OTEL_EXPORTER_OTLP_PROTOCOL", "grpc")]
)
def test_a_setting_that_cannot_work_is_named(name, value):
    result = python("import studio.settings", OTEL_EXPORTER_OTLP_ENDPOINT="http://127.0.0.1:1", **{name: value})
    assert result.returncode and name in result.stderr.splitlines()[-1]
