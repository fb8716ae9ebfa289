import gc

import pytest

from studio.cli import ALLOCATIONS_BETWEEN_COLLECTIONS

pytest_plugins = [
    "tests.support.people",
    "tests.support.runs",
    "tests.support.servers",
    "tests.support.browser",
    "tests.support.model",
]
# What --fast leaves out: the tests that start a browser, a server or a command, or make very many requests.
SLOW_FIXTURES = {"auditor", "work", "studio_page", "live_server", "embedded", "redis_url", "postgresql", "capfd"}
SLOW_PLACES = {"end_to_end", "upgrade", "access", "commands", "doctor", "integrations", "backup", "outbox"}
SLOW_PLACES |= {"views", "insights", "test_fuzzing.py", "test_state_machine.py"}


def pytest_addoption(parser):
    parser.addoption(
        "--fast", action="store_true", help="leave out the tests that start a browser, a server or a command"
    )
    parser.addoption(
        "--deployments",
        action="store_true",
        help="also run the tests that start PostgreSQL and Redis, or build and install the wheel",
    )


def pytest_configure(config):
    gc.set_threshold(ALLOCATIONS_BETWEEN_COLLECTIONS)
    config.addinivalue_line("markers", "deployment: needs PostgreSQL, Redis or a package index; see --deployments")


def pytest_collection_modifyitems(config, items):
    # The slowest go first, so that no core waits for them at the end.
    items.sort(key=lambda item: "end_to_end" not in item.nodeid)
    if config.getoption("--fast"):
        slow = set(filter(is_slow, items))
        items[:] = [it for it in items if it not in slow]
        config.hook.pytest_deselected(items=list(slow))
    if not config.getoption("--deployments"):
        for item in items:
            if item.get_closest_marker("deployment"):
                item.add_marker(pytest.mark.skip(reason="needs --deployments"))


def is_slow(item):
    places = item.nodeid.partition("::")[0].split("/")
    return SLOW_FIXTURES.intersection(item.fixturenames) or SLOW_PLACES.intersection(places)
