import pytest

from tests.compare.studio import helpers


@pytest.fixture
def developer(people):
    return people["developer"]


@pytest.fixture
def queued(developer, project):
    return lambda *files, **options: helpers.queue(developer, project, *files, **options)


@pytest.fixture
def finished(queued):
    def finish(*files, **options):
        comparison = queued(*files, **options)
        helpers.work()
        return comparison

    return finish
