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


def pytest_addoption(parser):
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
    if config.getoption("--deployments"):
        # A flow that runs on PostgreSQL and Redis is not repeated embedded. Recovery differs between the two.
        repeats = [it for it in items if it.name.endswith("[embedded]") and "test_recovery" not in it.nodeid]
        items[:] = [it for it in items if it not in repeats]
        config.hook.pytest_deselected(items=repeats)
    else:
        for item in items:
            if item.get_closest_marker("deployment"):
                item.add_marker(pytest.mark.skip(reason="needs --deployments"))
