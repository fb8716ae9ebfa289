import pytest

from audits.integrations.fetching.checkout import readers
from tests.support.forges.fixtures import forge, github, gitlab  # noqa: F401


@pytest.fixture(scope="session", autouse=True)
def _close_readers():
    yield
    readers.close()
