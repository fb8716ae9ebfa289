"""Run inside a studio's `manage shell`: two people decide each of several overrides at the same moment."""

import json
from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

from django.core.exceptions import ValidationError
from django.db import connection

from audits.gate.overrides.deciding import approve, decline, revoke
from audits.runs.request import RunRequest
from audits.runs.submit import submit
from studio.accounts.creation import create_project, ensure_tenant
from studio.files.incoming import from_bytes
from studio.projects.access import Operator
from studio.projects.models import User
from tests.support.overrides import ask, gate
from tests.support.results import form
from tests.support.runs import finish

ROUNDS = 4
PAIRS = [(approve, revoke), (approve, decline), (approve, approve)]


def race():
    project = create_project(Operator.AT_CONSOLE, ensure_tenant(), "shop", "Shop")
    people = [User.objects.create_superuser(name) for name in ("ada", "grace")]
    results = []
    for number, actions in enumerate(PAIRS * ROUNDS):
        run = submit(Operator.AT_CONSOLE, project, [from_bytes("a.html", b"<input>")], RunRequest())
        run = finish(run, form("a.html", f"field {number}"))
        override = ask(Operator.AT_CONSOLE, run)
        with ThreadPoolExecutor() as pool:
            start = Barrier(2)
            list(pool.map(act, actions, people, [override] * 2, [start] * 2))
        override.refresh_from_db()
        entries = project.tenant.chain.entries.filter(trace=run.trace.trace_id).order_by("number")
        results.append([override.state, gate(run)[0], *(it.action.removeprefix("Override") for it in entries[1:])])
    print(json.dumps(results))


def act(action, person, override, start):
    connection.ensure_connection()
    start.wait()
    try:
        action(person, override, "Because")
    except ValidationError as refusal:
        assert "is already" in refusal.messages[0]
    finally:
        connection.close()
