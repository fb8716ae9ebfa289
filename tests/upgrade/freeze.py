"""Keeps what a release stored and answered, for every later release to open. In a checkout of that release:

1. Run `serve --demo` on an empty A11Y_STUDIO_HOME until it is idle, and stop it.
2. `ARCHIVE=…/tests/upgrade/VERSION-COMMIT.tar.xz python manage.py shell -c "exec(open('…/freeze.py').read(), {})"`

The archive's keys and passwords belong to nothing else.
"""

import hashlib
import json
import os
import tarfile

from django.conf import settings
from django.db import connection
from django.test import Client

from audits.gate.overrides.deciding import approve
from audits.gate.overrides.requesting import OverrideRequest, request_override
from audits.models import Run, Trace
from audits.runs.execute import engines, execute
from audits.runs.request import RunRequest
from audits.runs.submit import retry, submit
from studio.accounts.tokens import create_token
from studio.files.incoming import from_bytes
from studio.jobs.lease import Lease
from studio.projects.access import Operator
from studio.projects.models import Project, Role, User

PASSWORD = "kept from the release"


def answer(token, path):
    response = Client(headers={"Authorization": f"Bearer {token}", "Host": "localhost"}).get(f"/api/v1/{path}")
    assert response.status_code == 200, path
    body = hashlib.sha256(response.getvalue()).hexdigest() if "/downloads/" in path else response.json()
    return {"token": token, "path": path, "body": body}


seats = Trace.objects.get(trace_id="demo-seats")
people = {role: User.objects.create_user(role, password=PASSWORD) for role in (Role.DEVELOPER, Role.ADMIN)}
for role, person in people.items():
    seats.project.memberships.create(user=person, role=role)
request = OverrideRequest(reason="The vendor mends it in May", risk_accepted=True)
finding = seats.latest_run.findings.filter(change="new").first()
approve(people[Role.ADMIN], request_override(people[Role.DEVELOPER], seats.latest_run, request, finding))

page = "<html lang=en><title>Shop</title><main><h1>Shop</h1>{}</main>"
shop = seats.project.tenant.projects.create(slug="shop", name="Shop", policy="validationRules: {gateOn: new}")
for commit, content in (("sound", ""), ("blocked", "<input>")):
    request = RunRequest(trace_id=commit, branch="main", commit=commit)
    sent = submit(Operator.AT_CONSOLE, shop, [from_bytes("index.html", page.format(content).encode())], request)
    execute(Lease.claim(Run, sent.pk))
engines.close()

tokens = {it: create_token(Operator.AT_CONSOLE, it, "ci") for it in Project.objects.all()}
answers = [
    answer(tokens[run.trace.project], f"traces/{run.trace.trace_id}/runs/{run.number}{tail}")
    for run in Run.objects.all()
    for tail in ("/gate", "/downloads/report.json")
]
queued = retry(Operator.AT_CONSOLE, Trace.objects.get(trace_id="demo-documents"))
kept = {
    "password": PASSWORD,
    "answers": answers,
    "blocked": {"token": tokens[shop], "path": "traces/blocked"},
    "queued": {"token": tokens[queued.trace.project], "path": f"traces/demo-documents/runs/{queued.number}"},
}
(settings.DATA_FOLDER / "kept.json").write_text(json.dumps(kept))
connection.cursor().execute("VACUUM")
connection.close()
with tarfile.open(os.environ["ARCHIVE"], "w:xz") as archive:
    for path in settings.DATA_FOLDER.iterdir():
        if path.name not in ("cache", "migrate.lock"):
            archive.add(path, path.name)
