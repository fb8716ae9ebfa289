from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

import pytest

from studio.web.turns import VIEWS_AT_ONCE, Line, taking_turns
from tests.support.servers import wait_for


def test_a_crowd_is_served_in_full_but_never_all_at_once(rf):
    together, inside, crowds = Barrier(VIEWS_AT_ONCE, timeout=60), set(), []

    def view(request):
        inside.add(request)
        together.wait()
        crowds.append(len(inside))
        together.wait()
        inside.remove(request)
        return request

    requests = [rf.get("/") for _ in range(3 * VIEWS_AT_ONCE)]
    with ThreadPoolExecutor(len(requests)) as threads:
        assert list(threads.map(taking_turns(view), requests)) == requests
    assert max(crowds) == VIEWS_AT_ONCE


def test_health_checks_and_live_updates_take_no_turn_from_readers(rf):
    requests = [rf.get(path) for path in ["/"] * VIEWS_AT_ONCE + ["/healthz", "/projects/a/b/traces/c/live/"]]
    together = Barrier(len(requests), timeout=20)

    with ThreadPoolExecutor(len(requests)) as threads:
        assert len(set(threads.map(taking_turns(lambda _: together.wait()), requests))) == len(requests)


def test_a_view_that_fails_gives_its_turn_back(rf):
    middleware = taking_turns(lambda request: 1 / int(request.GET["by"]))
    for _ in range(VIEWS_AT_ONCE):
        with pytest.raises(ZeroDivisionError):
            middleware(rf.get("/?by=0"))
    assert middleware(rf.get("/?by=1")) == 1


def test_one_who_comes_back_at_once_does_not_pass_those_who_wait():
    line, served = Line(1), []

    def visit(name):
        with line:
            served.append(name)

    with ThreadPoolExecutor(2) as threads:
        with line:
            for place in (1, 2):
                threads.submit(visit, place)
                wait_for(lambda place=place: len(line.waiting) == place)
        visit("again")
    assert served == [1, 2, "again"]
