import pytest

from tests.support.policies import rules


@pytest.fixture
def policy(project):
    def set_policy(text):
        project.policy = rules(text)
        project.save()

    return set_policy
