import pytest
from bs4 import BeautifulSoup
from django.utils import timezone

from audits.insights.weeks import WEEK
from audits.models import Run
from audits.runs.judging import gather_evidence
from audits.runs.store import store_result
from studio.jobs.lease import Lease


@pytest.fixture
def ran(queue, django_capture_on_commit_callbacks):
    """Stores results made by hand as a worker stores the engine's."""

    def run_with(*results, weeks_ago=0, beside=None, branch="main", **request):
        files = {it.path: f"<p>{it.path}</p>" for it in results} | (beside or {})
        run = queue(files, branch=branch, **request)
        then = timezone.now() - WEEK * weeks_ago
        Run.objects.filter(pk=run.pk).update(created_at=then, sent_at=then)
        lease = Lease.claim(Run, run.pk)
        with django_capture_on_commit_callbacks(execute=True):
            store_result(lease, gather_evidence(lease.job, list(results)), {})
        return Run.objects.get(pk=run.pk)

    return run_with


@pytest.fixture
def insights(api_for, project):
    client = api_for(project)
    return lambda **query: client.get("/api/v1/insights", query).json()


@pytest.fixture
def visit(signed_in_as):
    def page_at(address, name="viewer"):
        response = signed_in_as(name).get(address)
        assert response.status_code == 200
        return BeautifulSoup(response.content, "html.parser")

    return page_at
