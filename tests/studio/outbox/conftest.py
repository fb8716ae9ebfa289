from types import SimpleNamespace

import pytest

from studio.outbox.models import Webhook
from studio.outbox.sender import take_turn
from studio.outbox.webhooks import create_webhook
from studio.projects.access import Operator
from studio.timeline.events import record_in_project
from tests.support.receivers import Receiver


@pytest.fixture
def receiver(settings):
    with Receiver() as server:
        settings.WEBHOOK_ORIGINS = [server.url]
        yield server


@pytest.fixture
def hooked(project, receiver):
    webhook, secret = create_webhook(Operator.AT_CONSOLE, project, "Chat", f"{receiver.url}/hook/path-key?k=query-key")
    return SimpleNamespace(webhook=webhook, secret=secret)


@pytest.fixture
def happen(project):
    return lambda name="ReleaseApproved", actor=None: record_in_project(project, name, "It happened.", actor)


@pytest.fixture
def send():
    """Gives each webhook its turn, on the test's own thread and transaction."""

    def take_turns():
        for webhook in Webhook.objects.all():
            take_turn(webhook)

    return take_turns
