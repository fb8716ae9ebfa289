from concurrent.futures import ThreadPoolExecutor

import psutil
import pytest

from tests.support.samples import NO_ALT, SLOW
from tests.support.servers import wait_for


def is_gone(process):
    try:
        return process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


def browser_and_engine(process):
    children = psutil.Process(process.pid).children(recursive=True)
    return children if len(children) > 2 else None


def test_after_kill_9_in_mid_run_and_a_restart_the_run_finishes_once(studio):
    pipeline = studio.pipeline()
    start = studio.serve
    if "REDIS_URL" in studio.environment:
        studio.serve()
        start = studio.worker
    victim = start()
    pipeline.send("pr-1", {"slow.html": SLOW})
    orphans = wait_for(lambda: browser_and_engine(victim))
    assert pipeline.wait_until("pr-1", "running", "finished")["state"] == "running"
    victim.kill()
    victim.wait()

    start()

    assert pipeline.wait_until("pr-1", "finished", "failed")["status"] == "blocked"
    assert pipeline.request("GET", "/traces/pr-1/gate")["violations"] == 1
    wait_for(lambda: "AccessibilityCheckFailed" in studio.log)
    assert [studio.log.count(name) for name in ("AuditInterrupted", "A11yLintResultsGenerated")] == [1, 1]
    wait_for(lambda: all(map(is_gone, orphans)), seconds=20)


def test_a_server_that_is_asked_to_stop_hands_its_run_back(embedded):
    pipeline = embedded.pipeline()
    server = embedded.serve()
    pipeline.send("pr-1", {"slow.html": SLOW})
    wait_for(lambda: browser_and_engine(server))

    server.terminate()

    assert server.wait(20) == 0
    assert "AuditInterrupted" in embedded.log
    embedded.serve()
    assert pipeline.wait_until("pr-1", "finished", "failed")["status"] == "blocked"


def test_a_missing_browser_is_one_clear_message_and_never_a_pass(embedded):
    embedded.environment["A11Y_STUDIO_BROWSER"] = str(embedded.folder / "no-such-browser")
    pipeline = embedded.pipeline()
    embedded.serve()
    pipeline.send("pr-1", {"a.html": NO_ALT})

    run = pipeline.wait_until("pr-1", "finished", "failed")

    assert (run["state"], run["status"]) == ("failed", "incomplete")
    assert "A11Y_STUDIO_BROWSER" in run["error"]
    assert pipeline.request("GET", "/traces/pr-1/gate")["approved"] is False
    assert "Traceback" not in embedded.log


@pytest.mark.deployment
def test_runs_sent_at_once_to_one_trace_are_numbered_and_each_done_once(production):
    pipeline = production.pipeline()
    production.serve()
    with ThreadPoolExecutor(4) as senders:
        runs = list(senders.map(lambda _: pipeline.send("pr-1", {"a.html": NO_ALT}), range(4)))
    assert sorted(run["run"] for run in runs) == [1, 2, 3, 4]

    production.worker()  # which also dispatches every queued run a second time

    wait_for(lambda: production.log.count("AccessibilityCheckFailed") == 4)
    assert production.log.count("AuditStarted") == 4
