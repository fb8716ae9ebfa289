"""Runs that are split, cancelled or fail. tests/end_to_end/test_outgoing.py follows a plain one to a collector."""

import pytest
from django.db import OperationalError
from django.db.models.signals import post_save
from opentelemetry.sdk.trace import TracerProvider
from opentelemetry.sdk.trace.export import SimpleSpanProcessor
from opentelemetry.sdk.trace.export.in_memory_span_exporter import InMemorySpanExporter

from audits.gate.judging import gather_evidence
from audits.models import Run, RunChunk
from audits.runs import store
from audits.runs.cancel import cancel
from audits.tasks import run_audit, run_chunk
from studio.jobs.child import ChildCrashed, ChildRefused
from studio.jobs.perform import perform
from studio.jobs.queues import ENGINE_QUEUES
from studio.jobs.tracing import remember_origin
from studio.jobs.turns import take_turns
from studio.telemetry import spans
from studio.telemetry.counting import totals
from studio.timeline.events import record_in_project
from tests.audits.runs.test_chunks import DOCUMENTS
from tests.support.results import form

pytestmark = [pytest.mark.django_db(transaction=True), pytest.mark.usefixtures("work")]  # which closes the engines


@pytest.fixture
def ended(settings, monkeypatch):
    """Gives the spans of a name, in the order in which they ended."""
    provider, exporter = TracerProvider(shutdown_on_exit=False), InMemorySpanExporter()
    provider.add_span_processor(SimpleSpanProcessor(exporter))
    monkeypatch.setattr(spans, "_tracer", provider.get_tracer("test"))
    monkeypatch.setattr("studio.celery.app.send_task", lambda *_, **__: None)  # no worker is to be woken
    settings.EXPORTS_SPANS, settings.CHUNK_FILES = True, 2
    post_save.connect(remember_origin, RunChunk)
    yield lambda name: [span for span in exporter.get_finished_spans() if span.name == name]
    post_save.disconnect(remember_origin, RunChunk)


def counted(metric):
    return {label: row.value for (name, _, label), row in totals().items() if name == metric and label != "sum"}


def completed(caplog):
    return [line.fields for line in caplog.records if line.name == "audits.telemetry"]


def raising(error):
    def act(*_, **__):
        raise error

    return act


def test_a_split_run_is_one_trace_and_counts_once(ended, queue, caplog):
    queue(DOCUMENTS, trace_id="pr-1")
    take_turns(ENGINE_QUEUES)

    run, jobs = Run.objects.get(), ended("audits.run_audit") + ended("audits.run_chunk")
    every = jobs + ended("engine audits.runs.engine_child")
    assert (len(jobs), len(every)) == (4, 7)
    assert {(it.context.trace_id, it.attributes["a11y.trace_id"], it.status.is_ok) for it in every} == {
        (jobs[0].context.trace_id, "pr-1", True)
    }
    assert [it.attributes.get("a11y.violations") for it in jobs] == [None, None, None, run.violations]
    assert sum(counted("a11y_violations_total").values()) == run.violations > 0
    assert counted("a11y_runs_total") == {run.status: 1}
    assert sum(counted("a11y_run_duration_seconds").values()) == len(completed(caplog)) == 1


def test_a_chunk_that_crashes_and_then_fails_ends_its_run_once(ended, queue):
    run_audit(queue(DOCUMENTS).pk)
    first, second = RunChunk.objects.all()
    for error in ChildCrashed("It died."), ChildRefused("It cannot."):
        perform(RunChunk, first.pk, raising(error))
    run_chunk(second.pk)

    crashed, failed = (span.attributes for span in ended("audits.run_chunk"))
    assert (crashed["error.type"], "a11y.status" in crashed) == ("JobInterrupted", False)
    assert (failed["error.type"], failed["a11y.status"]) == ("JobFailed", "incomplete")
    assert "a11y.violations" not in failed
    assert counted("a11y_runs_total") == {"incomplete": 1}


def test_a_cancelled_run_is_told_apart_and_is_not_timed(ended, queue, people, caplog):
    run_audit((run := queue(DOCUMENTS)).pk)
    with spans.span("request"):
        cancel(people["developer"], run)

    assert ended("request")[0].attributes["a11y.cancelled"]
    assert [(it["status"], it["cancelled"], it["violations"]) for it in completed(caplog)] == [
        ("incomplete", True, None)
    ]
    assert (counted("a11y_runs_total"), counted("a11y_run_duration_seconds")) == ({"incomplete": 1}, {})


def test_a_span_keeps_its_own_trace_and_shows_no_verdict_that_was_not_stored(ended, queue, project, monkeypatch):
    def work(lease):
        record_in_project(project, "ReleaseApproved", "It waited for this run.", traceId="another")
        store.store_result(lease, gather_evidence(lease.job, [form("a.html")]), {})

    monkeypatch.setattr(store, "_settle_trace", raising(OperationalError()))
    with pytest.raises(OperationalError):
        perform(Run, queue({"a.html": "<p>Hello</p>"}, trace_id="pr-1").pk, work)

    [span] = ended("audits.run_audit")
    assert (span.attributes["a11y.trace_id"], "a11y.status" in span.attributes) == ("pr-1", False)
