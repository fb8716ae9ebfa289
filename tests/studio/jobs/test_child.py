import pytest

from studio.jobs.child import ChildCrashed, ChildRefused, Children

PROGRAM = """
import os, sys, time
from studio.jobs.child import ChildRefused, answer_requests

def handle(request, notify):
    print("a stray line")
    if request == "refuse": raise ChildRefused("Not this one.")
    if request == "crash": os._exit(1)
    if request == "hang": time.sleep(600)
    if request == "read": return sys.stdin.read()
    notify("halfway")
    return [os.getpid(), "django" in sys.modules, os.environ.get("DATABASE_URL")]

answer_requests(handle)
"""


@pytest.fixture
def children(tmp_path, monkeypatch):
    (tmp_path / "sample_child.py").write_text(PROGRAM)
    monkeypatch.setenv("PYTHONPATH", str(tmp_path))
    monkeypatch.setenv("DATABASE_URL", "secret")
    pool = Children("sample_child")
    yield pool
    pool.close()


def test_a_child_is_kept_warm_and_has_neither_django_nor_secrets(children):
    progress = []
    first, second = (children.call("work", progress.append, 30) for _ in range(2))

    assert first == second == [first[0], False, None]
    assert progress == ["halfway", "halfway"]


def test_standard_input_is_not_the_pipe_that_a_thread_waits_on(children):
    assert children.call("read", print, 30) == ""


@pytest.mark.parametrize(
    ("request_", "limit", "error", "message"),
    [
        ("refuse", 30, ChildRefused, "Not this one"),
        ("crash", 30, ChildCrashed, "stopped unexpectedly"),
        ("hang", 0.5, ChildCrashed, "did not answer"),
    ],
)
def test_after_a_failure_the_next_call_works(children, request_, limit, error, message):
    with pytest.raises(error, match=message):
        children.call(request_, print, limit)
    assert children.call("work", print, 30)
