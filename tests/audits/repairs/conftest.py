import pytest

from audits.repairs.reviewing.engine import repairers
from tests.audits.repairs.working import settle_review


@pytest.fixture(scope="session")
def settle():
    yield settle_review
    repairers.close()


@pytest.fixture
def reviewed(audited, settle):
    def run_and_review(files, fix_mode="suggest-only", **request):
        return settle(audited(files, mode="implementer", fix_mode=fix_mode, quick=True, **request))

    return run_and_review


@pytest.fixture
def developer(people):
    return people["developer"]
