import json
from pathlib import Path

import pytest

from tests.studio.telemetry.crowding import ROUNDS, THREADS
from tests.support.receivers import Receiver


@pytest.mark.deployment
def test_with_many_workers_each_event_is_counted_once_and_sent_once(production):
    code = "from tests.studio.telemetry.crowding import crowd; crowd()"
    with Receiver() as receiver:
        environment = {"A11Y_STUDIO_WEBHOOK_ORIGINS": receiver.url, "PYTHONPATH": str(Path(__file__).parents[3])}
        result = production.run("manage", "shell", "-v0", "-c", code, **environment)
    assert result.returncode == 0, result.stderr
    total, readings, delivered = json.loads(result.stdout)
    assert total == delivered == len(receiver.requests) == THREADS * ROUNDS
    assert all(seen == sorted(set(seen)) for seen in readings), "a count fell, or missed the reader's own step"
