import pytest
from bs4 import BeautifulSoup
from django.utils import timezone

from audits.insights.weeks import WEEK
from audits.models import Run
from tests.support.runs import finish


@pytest.fixture
def ran(queue, django_capture_on_commit_callbacks):
    """Like `judged`, on main unless told, and at any time in the past."""

    def run_with(*results, weeks_ago=0, beside=None, branch="main", **request):
        files = {it.path: f"<p>{it.path}</p>" for it in results} | (beside or {})
        run = queue(files, branch=branch, **request)
        then = timezone.now() - WEEK * weeks_ago
        Run.objects.filter(pk=run.pk).update(created_at=then, sent_at=then)
        with django_capture_on_commit_callbacks(execute=True):
            return finish(run, *results)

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
