import random

import pytest
from django.db import transaction
from prometheus_client import parser
from prometheus_client.openmetrics import parser as openmetrics

from audits.models import Run
from audits.telemetry import RUN_TIME, SCORE, VIOLATIONS
from studio.jobs.lease import Lease, LeaseLost
from studio.telemetry import counting
from studio.telemetry.models import Sample
from tests.support.results import form
from tests.support.runs import finish

HEADERS = {"Authorization": "Bearer for-prometheus"}
SHOP = (("project", "shop"), ("tenant", "north"))


@pytest.fixture
def scrape(client, settings, db):
    settings.METRICS_TOKEN = "for-prometheus"

    def samples():
        response = client.get("/metrics", headers=HEADERS | {"Accept": "application/openmetrics-text; version=1.0.0"})
        return {
            (it.name, *(value for name, value in it.labels.items() if (name, value) not in SHOP)): it
            for family in openmetrics.text_string_to_metric_families(response.text)
            for it in family.samples
        }

    return samples


def values(samples):
    return {key: sample.value for key, sample in samples.items()}


def test_only_the_operators_token_opens_it(client, settings, api_for, project):
    settings.METRICS_TOKEN = ""
    for headers in {}, {"Authorization": "Bearer "}, HEADERS:
        assert client.get("/metrics", headers=headers).status_code == 404
    settings.METRICS_TOKEN = "for-prometheus"
    for wrong in "", "Bearer", "Bearer é", "Basic for-prometheus":
        assert client.get("/metrics", headers={"Authorization": wrong}).status_code == 401
    assert api_for(project).get("/metrics").status_code == 401
    families = parser.text_string_to_metric_families(client.get("/metrics", headers=HEADERS).text)
    assert {sample.name for family in families for sample in family.samples} >= {
        "a11y_violations_total",
        "a11y_auto_fixes_total",
        "a11y_blocked_traces_total",
        "a11y_retry_count",
        "a11y_fix_plan_issued_total",
    }


def test_runs_are_counted_and_trace_ids_are_only_in_exemplars(scrape, judged, queue):
    assert ("a11y_score_gauge",) not in scrape()
    longest = "t" * 100
    judged(form("a.html", "port", "boat"), trace_id=longest)
    judged(form("a.html", "port"), trace_id=longest)
    judged(form("b.html", "port", severity="moderate"), trace_id="pr-2")
    queue({"a.html": "<p>Waiting</p>"})
    samples = scrape()
    assert (
        values(samples).items()
        >= {
            ("a11y_violations_total", "critical"): 3,
            ("a11y_violations_total", "moderate"): 1,
            ("a11y_violations_total", "low"): 0,
            ("a11y_blocked_traces_total",): 1,
            ("a11y_retry_count",): 1,
            ("a11y_score_gauge",): 97,
            ("a11y_runs_total", "blocked"): 2,
            ("a11y_runs_total", "warned"): 1,
            ("a11y_run_duration_seconds_count",): 3,
            ("a11y_queue_depth", "browser"): 1,
        }.items()
    )
    assert samples["a11y_run_duration_seconds_sum",].value > 0
    assert samples["a11y_blocked_traces_total",].exemplar.labels == {"a11y_trace_id": longest}
    assert not any(longest in key or "pr-2" in key for key in samples)


def test_a_run_counts_once_however_often_it_was_started(scrape, queue):
    run = queue({"a.html": "<p>Hello</p>"})
    with transaction.atomic():  # a worker that died before its commit
        finish(run, form("a.html", "port"))
        transaction.set_rollback(True)
    stale = Lease.claim(Run, run.pk)
    stale.requeue_or_fail("The worker stopped.")
    finish(run, form("a.html", "port"))
    with pytest.raises(LeaseLost):
        stale.fail("It woke up late.")
    counted = values(scrape())
    assert (counted["a11y_violations_total", "critical"], counted["a11y_run_duration_seconds_count",]) == (1, 1)


def test_a_run_that_fails_is_counted_and_leaves_the_score(scrape, judged, queue):
    judged(form("a.html"))
    Lease.claim(Run, queue({"a.html": "<p>Hello</p>"}).pk).fail("No browser.")
    counted = values(scrape())
    assert (counted["a11y_runs_total", "incomplete"], counted["a11y_score_gauge",]) == (1, 100)


def test_folding_never_changes_a_figure(scrape, project, other_project, monkeypatch):
    chance = random.Random(1)
    for _ in range(5):
        for number in range(20):
            owner, value = chance.choice([project, other_project]), chance.randrange(100)
            counting.count(
                VIOLATIONS.step(owner, f"pr-{number}", value, chance.choice(VIOLATIONS.values)),
                SCORE.step(owner, f"pr-{number}", value),
                *RUN_TIME.steps(f"pr-{number}", value / 4),
            )
        before = scrape()
        monkeypatch.setattr(counting, "BATCH_SIZE", chance.randrange(10, 120))
        counting.fold_samples()
        assert scrape() == before
    assert Sample.objects.count() == len(counting.totals())
