import hashlib
import resource
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from urllib.parse import urlsplit

import httpx
import psutil
import pytest
from celery import Celery

from audits.engine.browser.locate import find_browser
from tests.support.faults import Deployment, Traffic, is_gone, kill_all, sound_pdf
from tests.support.kills import RandomKills
from tests.support.relay import Relay
from tests.support.samples import CLEAN, NO_ALT, SLOW
from tests.support.servers import wait_for


def browser_and_engine(process):
    children = psutil.Process(process.pid).children(recursive=True)
    return children if len(children) > 2 else None


def test_after_kill_9_in_mid_run_and_a_restart_the_run_finishes_once(embedded):
    pipeline = embedded.pipeline()
    victim = embedded.serve()
    pipeline.send("pr-1", {"slow.html": SLOW})
    orphans = wait_for(lambda: browser_and_engine(victim))
    assert pipeline.wait_until("pr-1", "running", "finished")["state"] == "running"
    victim.kill()
    victim.wait()

    embedded.serve()

    assert pipeline.wait_until("pr-1", "finished", "failed")["status"] == "blocked"
    assert pipeline.request("GET", "/traces/pr-1/gate")["violations"] == 1
    wait_for(lambda: "AccessibilityCheckFailed" in embedded.log)
    assert [embedded.log.count(name) for name in ("AuditInterrupted", "A11yLintResultsGenerated")] == [1, 1]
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


def test_a_worker_whose_browser_is_broken_pauses_and_says_so_until_it_is_mended(embedded):
    browser = embedded.folder / "browser"
    browser.symlink_to("/bin/false")
    embedded.environment["A11Y_STUDIO_BROWSER"] = str(browser)
    pipeline = embedded.pipeline()
    embedded.serve()
    pipeline.send("pr-1", {"a.html": NO_ALT})

    def problems():
        return httpx.get(f"{embedded.url}/healthz", timeout=60).json()["problems"]

    [problem] = wait_for(problems, seconds=240)
    assert "stopped taking browser jobs" in problem
    assert f"FAILED  workers   {problem}" in embedded.run("doctor", "--skip", "browser").stdout
    pipeline.send("pr-2", {"a.pdf": sound_pdf("Welcome.")})
    assert pipeline.wait_until("pr-2", "finished", "failed")["status"] == "passed"
    assert pipeline.request("GET", "/traces/pr-1/runs/1")["state"] == "queued"

    browser.with_name("mended").symlink_to(find_browser())
    browser.with_name("mended").replace(browser)

    assert pipeline.wait_until("pr-1", "finished", "failed")["status"] == "blocked"
    assert problems() == []


def test_under_random_kills_each_run_ends_with_its_right_verdict(studio):
    trial = RandomKills(studio, seed=1)
    while trial.kills.total() < 4:
        trial.round()

    assert trial.runs.wrong == []


@pytest.mark.deployment
def test_a_worker_goes_on_after_redis_missed_its_acknowledgement(production, redis_url):
    pipeline = production.pipeline()
    production.serve()
    with Relay(urlsplit(redis_url).port) as relay:
        production.environment |= {"REDIS_URL": relay.url.replace("http", "redis"), "A11Y_STUDIO_CONCURRENCY": "1"}
        production.worker("--queues", "document")
        relay.cuts_at = b"\r\nZREM\r\n"
        pipeline.send("pr-1", {"a.pdf": sound_pdf("Welcome.")})
        wait_for(lambda: "Couldn't ack" in production.log and "AnalysisCompleted" in production.log)

        for trace in ("pr-2", "pr-3"):  # the first may be found by the task that did pr-1
            pipeline.send(trace, {"a.pdf": sound_pdf("Welcome back.")})
            assert pipeline.wait_until(trace, "finished")["status"] == "passed"


def kill_the_browser(deployment, traffic):
    run = traffic.send({"a.html": CLEAN, "slow.html": SLOW.replace("2000", "4000")}, "blocked")
    wait_for(lambda: deployment.state_of(run).files_done)  # so the slow page is open, or about to be
    family = psutil.Process(deployment.page_worker.pid).children(recursive=True)
    kill_all(it for it in family if not is_gone(it) and "chrom" in it.name())

    ended = deployment.ended(run)
    assert (ended.status, ended.attempts) == ("blocked", 1)  # the browser was replaced, and the run went on


def deliver_tasks_twice(deployment, traffic):
    """Messages that name a run are what earlier versions sent."""
    with traffic.held() as run, Celery(broker=deployment.redis_url, set_as_current=False) as broker:
        finished = deployment.rows("SELECT id FROM audits_run WHERE state = 'finished' LIMIT 3")
        for row in [deployment.state_of(run), *finished] * 2:
            broker.send_task("audits.run_audit", args=[row.id], queue="a11y-studio")
            broker.send_task("studio.take_turns", queue="a11y-studio.document")
        wait_for(lambda: not deployment.redis.llen("a11y-studio"))
        assert deployment.state_of(run).state == "running"

    assert deployment.ended(run).attempts == 1


def fill_the_disk(deployment, traffic):
    """The kernel cuts the worker's writes short, then refuses them. The run's files fit, and its report does not."""
    worker = psutil.Process(deployment.document_worker.pid)
    limits = worker.rlimit(resource.RLIMIT_FSIZE)
    with traffic.held() as run:
        worker.rlimit(resource.RLIMIT_FSIZE, (traffic.held_size, limits[1]))
    ended = deployment.ended(run)
    worker.rlimit(resource.RLIMIT_FSIZE, limits)

    assert (ended.status, ended.error) == ("incomplete", DISK_FULL)
    assert any(file.stat().st_size == traffic.held_size for file in deployment.files_without_a_row())


def kill_redis(deployment, traffic):
    with traffic.held(in_chunks=True) as run:
        deployment.kill_redis()
    assert deployment.ended(run).state == "finished"  # with no broker to wake anyone for the join
    left_queued = traffic.send({"a.html": NO_ALT}, "blocked")
    deployment.start_redis()  # with nothing in it

    assert deployment.ended(left_queued).status == "blocked"


def kill_postgresql(deployment, traffic):
    with traffic.held(in_chunks=True) as run:
        deployment.kill_postgresql()
    deployment.start_postgresql()

    deployment.ended(run)
    assert "AuditInterrupted" in deployment.events(run)


def kill_a_worker(deployment, traffic):
    with traffic.held(in_chunks=True) as run:
        orphans = psutil.Process(deployment.document_worker.pid).children(recursive=True)
        deployment.document_worker.kill()
        deployment.document_worker.wait()
    deployment.worker()  # which takes every queue

    deployment.ended(run)
    assert "AuditInterrupted" in deployment.events(run)
    assert orphans
    wait_for(lambda: all(map(is_gone, orphans)))


FAULTS = [kill_the_browser, deliver_tasks_twice, fill_the_disk, kill_redis, kill_postgresql, kill_a_worker]
DISK_FULL = "A file could not be read or written: File too large. Gave up after 3 attempts."
RUNS = 200


@pytest.fixture
def deployment(tmp_path, postgresql, migrated_database):
    with Deployment(tmp_path, postgresql, migrated_database) as deployment:
        yield deployment


@pytest.mark.deployment
def test_over_200_runs_and_six_faults_none_is_lost_stuck_doubled_or_wrongly_passed(deployment):
    deployment.start()
    traffic = Traffic(deployment)
    with ThreadPoolExecutor(4) as senders:
        numbers = senders.map(lambda _: traffic.send({"a.html": NO_ALT}, "blocked", "pr-1")[1], range(4))
        assert sorted(numbers) == [1, 2, 3, 4]
        for fault in FAULTS:
            flow = senders.submit(traffic.flow, RUNS // (len(FAULTS) + 1))
            fault(deployment, traffic)
            flow.result()
    traffic.flow(RUNS - len(traffic.verdicts))
    wait_for(lambda: not deployment.rows("SELECT 1 FROM audits_run WHERE finished_at IS NULL"), seconds=240)

    runs = {(row.trace, row.number): row for row in deployment.runs()}
    assert len(runs) == RUNS
    assert runs.keys() == traffic.verdicts.keys()
    given_up = {name for name, run in runs.items() if run.error == DISK_FULL}
    assert len(given_up) < 10
    for name, run in runs.items():
        verdict, files, findings = ("incomplete", 0, 0) if name in given_up else traffic.verdicts[name]
        assert (run.status, run.files, run.findings) == (verdict, files, findings), (name, run.error)
        assert traffic.is_approved(name) == (verdict == "passed"), name
        events = Counter(deployment.events(name))
        assert events["AccessibilityCheckPassed"] + events["AccessibilityCheckFailed"] == 1, name
    wait_for(lambda: not deployment.rows("SELECT 1 FROM audits_runchunk"))
    for blob in deployment.rows("SELECT sha256, storage_name FROM files_blob"):
        assert hashlib.sha256((deployment.files / blob.storage_name).read_bytes()).hexdigest() == blob.sha256
