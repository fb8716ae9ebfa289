"""A fake forge that is connected to the test's project, with the worker's part done on the test's own thread."""

import re
from datetime import timedelta
from unittest.mock import patch
from urllib.parse import urlsplit

import pytest
from django.db.models import F
from django.test import Client
from msgspec.structs import replace

from audits.engine.findings import FileStatus
from audits.integrations import tasks
from audits.integrations.connecting import connect
from audits.integrations.models import Connection, Delivery, Posting
from audits.integrations.polling import request_polls
from audits.models import Run
from studio.projects.access import Operator
from tests.support.forges.github import FakeGitHub
from tests.support.forges.gitlab import FakeGitLab
from tests.support.results import form
from tests.support.runs import finish


def connected(forge, project, settings):
    settings.GIT_ORIGINS = [forge.origin]
    details = {name: getattr(forge, name) for name in ("service", "api_url", "repository", "token")}
    forge.secret = connect(Operator.AT_CONSOLE, project, studio_url="http://testserver", **details)
    forge.hook_url = Connection.objects.get(project=project).hook_url
    forge.send = lambda url, body, headers: Client(enforce_csrf_checks=True).post(
        urlsplit(url).path, body, headers.pop("Content-Type"), headers=headers
    )
    Delivery.objects.all().delete()  # the audit of the target branch, which holds nothing yet
    return forge


@pytest.fixture
def github(project, settings):
    with FakeGitHub() as forge:
        yield connected(forge, project, settings)


@pytest.fixture
def gitlab(project, settings):
    with FakeGitLab() as forge:
        yield connected(forge, project, settings)


@pytest.fixture(params=["github", "gitlab"])
def forge(request):
    return request.getfixturevalue(request.param)


def do_due(model):
    """Each job that is due, once."""
    task = {Delivery: tasks.handle_delivery, Posting: tasks.post}[model]
    for key in list(model.due().order_by("pk").values_list("pk", flat=True)):
        with patch("studio.jobs.perform.close_old_connections"):  # it would end the test's transaction
            task(key)


def skip_the_wait():
    Connection.objects.update(paused_until=None)
    for model in (Delivery, Posting):
        model.objects.update(not_before=None)


def poll():
    """As a minute later."""
    Delivery.objects.update(created_at=F("created_at") - timedelta(minutes=1))
    request_polls()
    settle()


def audit_quickly(run):
    """In place of the browser: each `<input id=…>` is a critical finding."""
    run = Run.objects.get(pk=run.pk)
    targets = run.inputs.filter(is_target=True).order_by("path")
    return finish(run, *(_result(it) for it in targets))


def settle(audit=audit_quickly):
    """Does all that is queued, and all that follows from it, without waiting between tries."""
    for _ in range(30):
        skip_the_wait()
        if not any(model.due().exists() for model in (Delivery, Posting, Run)):
            return
        do_due(Delivery)
        do_due(Posting)
        for run in list(Run.due().order_by("pk")):
            audit(run)
    raise AssertionError("The work never ends.")


def _result(item):
    if item.blob is None:
        return replace(form(item.path), status=FileStatus.FAILED, error=item.error, digest="")
    return replace(
        form(item.path, *re.findall(r"<input id=(\w+)>", item.blob.read().decode())), digest=item.blob.sha256
    )
