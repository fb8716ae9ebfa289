import pytest

from tests.compare import comparing


@pytest.fixture
def developer(people):
    return people["developer"]


@pytest.fixture
def queued(developer, project):
    return lambda *files, **options: comparing.queue(developer, project, *files, **options)


@pytest.fixture
def finished(queued):
    def finish(*files, **options):
        comparison = queued(*files, **options)
        comparing.work()
        return comparison

    return finish
