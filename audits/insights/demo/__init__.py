"""`serve --demo`: a council's site and records, audited for real at five stages that are dated back by weeks."""

import threading
import time
from collections.abc import Iterator
from contextlib import closing

from django.db import connection, transaction
from django.utils import timezone

from audits.insights.demo.records import records_at
from audits.insights.demo.site import site_at
from audits.insights.weeks import WEEK
from audits.models import Run
from audits.runs.request import RunRequest
from audits.runs.submit import submit
from studio.accounts.creation import create_project, ensure_tenant
from studio.files.incoming import from_bytes
from studio.projects.access import Operator
from studio.projects.models import Project

SLUG = "demo-council"
POLL_SECONDS = 1
# Each stage's title, and how many weeks ago it was.
STAGES = [
    ("First audit of the site and records", 5),
    ("More services, and autumn’s minutes", 4),
    ("Label the forms", 2),
    ("Title the minutes, and name the logo", 1),
    ("New header", 0),
]


def load_demo() -> None:
    tenant = ensure_tenant()
    project = tenant.projects.filter(slug=SLUG).first()
    project = project or create_project(Operator.AT_CONSOLE, tenant, SLUG, "Demo: council site and records")
    threading.Thread(target=_send_in_turn, args=[project], name="insights-demo", daemon=True).start()


def stages(project: Project) -> Iterator[Run]:
    """Sends each stage that is missing when it is asked for, so a second start changes nothing."""
    for stage, (title, weeks_ago) in enumerate(STAGES):
        request = RunRequest(
            trace_id=f"demo-council-{stage + 1}", title=title, branch=project.target_branch, quick=True
        )
        run = Run.objects.filter(trace__project=project, trace__trace_id=request.trace_id).first()
        if run is None:
            files = [from_bytes(path, data) for path, data in (site_at(stage) | records_at(stage)).items()]
            with transaction.atomic():
                run, then = submit(Operator.AT_CONSOLE, project, files, request), timezone.now() - WEEK * weeks_ago
                Run.objects.filter(pk=run.pk).update(created_at=then, sent_at=then)
        yield run


def _send_in_turn(project: Project) -> None:
    """Each stage is the next one's baseline, so it has to end first."""
    with closing(connection):
        for run in stages(project):
            while not run.has_ended:
                time.sleep(POLL_SECONDS)
                run.refresh_from_db()
