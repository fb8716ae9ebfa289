from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

import pytest

from studio.web.turns import VIEWS_AT_ONCE, taking_turns


def test_a_crowd_is_served_in_full_but_never_all_at_once():
    together, inside, crowds = Barrier(VIEWS_AT_ONCE, timeout=60), set(), []

    def view(request):
        inside.add(request)
        together.wait()
        crowds.append(len(inside))
        together.wait()
        inside.remove(request)
        return request

    requests = range(3 * VIEWS_AT_ONCE)
    with ThreadPoolExecutor(len(requests)) as threads:
        assert list(threads.map(taking_turns(view), requests)) == list(requests)
    assert max(crowds) == VIEWS_AT_ONCE


def test_a_view_that_fails_gives_its_turn_back():
    middleware = taking_turns(lambda request: 1 / request)
    for _ in range(VIEWS_AT_ONCE):
        with pytest.raises(ZeroDivisionError):
            middleware(0)
    assert middleware(1) == 1
