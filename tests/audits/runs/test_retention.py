from datetime import timedelta

import pytest
from django.core.files.storage import default_storage
from django.utils import timezone

from audits.models import Run, Trace
from audits.releases.declaring import declare_release, hashes_of
from audits.repairs.models import RepairedFile, Review, Verification
from audits.runs.retention import apply_retention
from studio.audit_log.trail import check_trail
from studio.files.models import Blob
from tests.support.overrides import OVERRIDDEN, ask, gate
from tests.support.results import form


@pytest.fixture
def wait(project, django_capture_on_commit_callbacks):
    project.tenant.retention_days = 30
    project.tenant.save()

    def wait_days(days):
        then = timezone.now() - timedelta(days=days)
        Run.objects.update(finished_at=then)
        Verification.objects.update(created_at=then)
        Blob.objects.update(stored_at=then)
        with django_capture_on_commit_callbacks(execute=True):
            apply_retention()
        return sorted(Trace.objects.values_list("trace_id", flat=True))

    return wait_days


def test_old_runs_go_but_releases_current_findings_overrides_and_the_trail_stay(judged, wait, people, project):
    old = judged(form("a.html", "x"), trace_id="old", branch="main")
    ask(people["admin"], old)
    released = judged(form("a.html"), trace_id="released", branch="main")
    release = declare_release(people["admin"], project, "1", "production", hashes_of(released))
    judged(form("b.html"), trace_id="current", branch="main")
    stored_name, entries = old.report.storage_name, check_trail(project.tenant)

    assert wait(29) == ["current", "old", "released"]
    assert wait(31) == ["current", "released"]

    assert not default_storage.exists(stored_name)
    assert release.archive.read().startswith(b"PK")
    assert check_trail(project.tenant) == entries + 1
    assert gate(judged(form("a.html", "x"))) == OVERRIDDEN


def test_a_repaired_variant_stays_for_90_days(judged, wait):
    run = judged(form("a.html", "x"), trace_id="repaired", branch="main")
    judged(form("a.html"), trace_id="current", branch="main")
    verification = Verification.objects.create(review=Review.objects.create(run=run))
    RepairedFile.objects.create(verification=verification, path="a.html", original=run.report, repaired=run.report)

    assert wait(89) == ["current", "repaired"]
    assert wait(91) == ["current"]


def test_a_tenant_with_no_setting_keeps_everything(judged, wait, other_project):
    for name in ("first", "second"):
        judged(form("a.html"), trace_id=name, branch="main", to=other_project)
    assert wait(1000) == ["first", "second"]
