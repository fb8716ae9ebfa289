"""schemathesis on every route, against real data. FUZZ_EXAMPLES asks for a longer run."""

import os
import socket
from collections import Counter

import pytest
import schemathesis
from django.core import signals
from django.core.wsgi import get_wsgi_application
from django.db import close_old_connections, transaction
from hypothesis import HealthCheck, Phase, given, seed, settings
from hypothesis import strategies as st
from schemathesis.checks import not_a_server_error
from schemathesis.errors import FailureGroup
from schemathesis.specs.openapi import checks

from studio.accounts.tokens import create_personal_token
from studio.projects.scopes import Scope
from tests.access.tables import api as api_table
from tests.access.tables import compare as compare_table

EXAMPLES = int(os.environ.get("FUZZ_EXAMPLES", "3"))
CHECKS = [
    not_a_server_error,
    checks.status_code_conformance,
    checks.content_type_conformance,
    checks.response_headers_conformance,
    checks.response_schema_conformance,
]


@pytest.fixture
def sealed_off(settings, monkeypatch):
    """Every allow-list is empty and no worker runs. Should a route try to connect even so, it cannot."""
    settings.ALLOWED_ORIGINS = settings.WEBHOOK_ORIGINS = settings.GIT_ORIGINS = []
    settings.MODEL_URL = ""
    settings.API_WRITES_PER_MINUTE = settings.API_READS_PER_MINUTE = 10**9

    def refuse(*address, **_):
        raise AssertionError(f"A route tried to reach {address}")

    monkeypatch.setattr(socket, "getaddrinfo", refuse)
    monkeypatch.setattr(socket.socket, "connect", refuse)


@pytest.fixture
def real_values(request):
    """For each parameter and key that names something, a value that exists."""
    values, compared = api_table.prepare(request.getfixturevalue), compare_table.prepare(request.getfixturevalue)
    values |= dict.fromkeys(["number", "run", "finding_number", "fix_number", "plan_number"], 1)
    values |= {"trace_id": "pr-1", "traceId": "pr-1", "tenantId": "north", "path": "a.html", "findings": [1]}
    values |= {"slug": "dialog", "username": "viewer", "owner": "developer", "ruleId": "image-alt"}
    values |= {"file_id": compared["file"], "source": compared["source"], "targets": [compared["file"]]}
    return values, compared["number"]


@pytest.fixture
def application():
    # As Django's test client does, or each request would close the test's connection.
    for signal in (signals.request_started, signals.request_finished):
        signal.disconnect(close_old_connections)
    yield get_wsgi_application()
    for signal in (signals.request_started, signals.request_finished):
        signal.connect(close_old_connections)


def test_no_request_causes_a_server_error_or_an_undocumented_answer(
    people, project, real_values, sealed_off, application
):
    project.tenant.admins.add(people["admin"])
    headers = {"Authorization": f"Bearer {create_personal_token(people['admin'], project, 'fuzzer', Scope)}"}
    schema = schemathesis.openapi.from_wsgi("/api/v1/openapi.json", application)
    values, comparison = real_values
    statuses, failures = Counter(), {}

    def exercise(operation):
        known = values | ({"number": comparison} if "/comparisons/" in operation.path else {})
        modes = list(schemathesis.GenerationMode) if _takes_input(operation) else [schemathesis.GenerationMode.POSITIVE]

        @seed(1)
        @settings(
            max_examples=EXAMPLES if _takes_input(operation) else 1 + EXAMPLES // 8,
            deadline=None,
            database=None,
            phases=[Phase.generate],
            suppress_health_check=list(HealthCheck),
        )
        @given(st.one_of(*(operation.as_strategy(mode) for mode in modes)), st.integers(0, 3))
        def send(case, chance):
            if chance < 3:  # a made-up id gets no further than 404
                for part in (case.path_parameters, case.body):
                    if isinstance(part, dict):
                        part.update({name: known[name] for name in part if name in known})
            with transaction.atomic():  # so that each request meets the same studio
                response = case.call(headers=headers)
                transaction.set_rollback(True)
            statuses[response.status_code] += 1
            case.validate_response(response, checks=CHECKS)

        send()

    operations = [result.ok() for result in schema.get_all_operations()]
    for operation in operations:
        try:
            exercise(operation)
        except (Exception, FailureGroup) as failure:
            failures[operation.label] = f"{failure!r}\n{failure}"
        print(operation.label, failures.get(operation.label, "passed"))

    print(len(operations), "operations:", sorted(statuses.items()))
    assert not failures, "\n\n".join(f"{label}: {text[:1500]}" for label, text in failures.items())
    assert sum(count for status, count in statuses.items() if status < 300) > len(operations) / 2


def _takes_input(operation):
    return bool(list(operation.body) or list(operation.query))
