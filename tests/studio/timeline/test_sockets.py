import asyncio

import pytest
from asgiref.sync import async_to_sync, sync_to_async
from asgiref.testing import ApplicationCommunicator

from studio.asgi import application
from studio.timeline.events import record
from studio.timeline.models import Timeline

pytestmark = pytest.mark.django_db(transaction=True)
HERE = "http://localhost:8000"


@pytest.fixture
def timeline(project):
    return Timeline.objects.create(project=project)


def socket(timeline, client, origin):
    headers = {"host": "localhost:8000", "origin": origin, "cookie": client.cookies.output([], header="", sep=";")}
    encoded = [(name.encode(), value.encode()) for name, value in headers.items() if value]
    return ApplicationCommunicator(application, {"type": "websocket", "path": timeline.socket_path, "headers": encoded})


def test_a_member_hears_of_each_event(timeline, signed_in_as):
    @async_to_sync
    async def listen(client):
        connection = socket(timeline, client, HERE)
        await connection.send_input({"type": "websocket.connect"})
        assert (await connection.receive_output(10))["type"] == "websocket.accept"
        await connection.receive_output(10)
        assert await connection.receive_nothing()
        await sync_to_async(record)(timeline, "Noted", "Something happened.", {})
        return await connection.receive_output(10)

    assert listen(signed_in_as("viewer"))["text"] == "changed"


@pytest.mark.parametrize(
    ("who", "origin"), [(None, HERE), ("outsider", HERE), ("viewer", "http://localhost:9000"), ("viewer", None)]
)
def test_strangers_and_other_origins_are_turned_away(timeline, signed_in_as, client, who, origin):
    @async_to_sync
    async def connect(client):
        connection = socket(timeline, client, origin)
        await connection.send_input({"type": "websocket.connect"})
        return await connection.receive_output(10)

    assert connect(signed_in_as(who) if who else client)["type"] == "websocket.close"


@pytest.mark.deployment
def test_more_pages_than_redis_has_connections_can_come_and_go_at_once(timeline, signed_in_as, settings, redis_url):
    settings.CHANNEL_LAYERS = {
        "default": {
            "BACKEND": "studio.timeline.redis_layer.CancellableRedisChannelLayer",
            "CONFIG": {"hosts": [{"address": redis_url, "socket_timeout": 60, "max_connections": 25}]},
        }
    }

    @async_to_sync
    async def crowd(client):
        pages = [socket(timeline, client, HERE) for _ in range(40)]
        await asyncio.gather(*(it.send_input({"type": "websocket.connect"}) for it in pages))
        answers = [(await it.receive_output(60))["type"] for it in pages]
        await asyncio.gather(*(it.send_input({"type": "websocket.disconnect", "code": 1001}) for it in pages))
        ended, stuck = await asyncio.wait([it.future for it in pages], timeout=30)
        assert (len(stuck), {it.exception() for it in ended}) == (0, {None})
        return answers

    assert set(crowd(signed_in_as("viewer"))) == {"websocket.accept"}
