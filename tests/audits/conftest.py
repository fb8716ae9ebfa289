import pytest


@pytest.fixture
def api(api_for, project):
    return api_for(project)


@pytest.fixture
def gate(api):
    return lambda trace_id="pr-1": api.get(f"/api/v1/traces/{trace_id}/gate").json()["a11yStatus"]
