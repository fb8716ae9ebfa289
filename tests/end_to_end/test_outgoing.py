"""What a real studio sends out: webhooks, spans, metrics and log lines. It is killed and started again meanwhile."""

import json
from types import SimpleNamespace

import httpx
import pytest
from opentelemetry.proto.collector.trace.v1.trace_service_pb2 import ExportTraceServiceRequest

from tests.support.receivers import Receiver
from tests.support.samples import NO_ALT, zipped
from tests.support.servers import Pipeline, installed_studio, wait_for

TRACE, CALLER = "0af7651916cd43dd8448eb211c80319c", "b7ad6b7169203331"
SET_UP = """
import sys, studio.asgi, studio.urls, audits.tasks
from studio.projects.models import Project, Tenant, User
from studio.accounts.tokens import create_personal_token
project = Project.objects.create(tenant=Tenant.objects.create(slug="north", name="North"), slug="shop", name="Shop")
print(create_personal_token(User.objects.create_superuser("admin"), project, "test", ["read", "audit", "admin"]))
print(*sys.modules)
"""


@pytest.fixture(scope="module")
def story(tmp_path_factory):
    """A run ends while the receiver is down. The studio is killed; then it and the receiver are started."""
    receiver = Receiver()
    with Receiver() as collector, installed_studio(tmp_path_factory.mktemp("studio")) as studio:
        token, *loaded = studio.run("manage", "shell", "-v0", "-c", SET_UP).stdout.split()
        studio.environment |= {
            "A11Y_STUDIO_WEBHOOK_ORIGINS": receiver.url,
            "A11Y_STUDIO_WEBHOOK_RETRY_SECONDS": "1," * 300,
            "A11Y_STUDIO_WEBHOOK_TIMEOUT_SECONDS": "3",
            "A11Y_STUDIO_METRICS_TOKEN": "for-prometheus",
            "A11Y_STUDIO_LOG_FORMAT": "json",
            "OTEL_EXPORTER_OTLP_ENDPOINT": collector.url,
            "OTEL_EXPORTER_OTLP_HEADERS": "x-key=for-the-collector",
            "OTEL_BSP_SCHEDULE_DELAY": "50",
        }
        api = Pipeline(studio.url, token)
        first = studio.serve()
        webhook = api.request("POST", "/webhooks", json={"name": "Chat", "url": f"{receiver.url}/path-key"})
        httpx.post(
            f"{api.api}/runs",
            headers={"Authorization": f"Bearer {api.token}", "traceparent": f"00-{TRACE}-{CALLER}-01"},
            data={"options": json.dumps({"traceId": "pr-1", "quick": True})},
            files={"archive": ("files.zip", zipped({"a.html": NO_ALT}))},
            timeout=60,
        ).raise_for_status()

        def deliveries(query=""):
            return api.request("GET", f"/webhooks/{webhook['id']}/deliveries{query}")

        wait_for(lambda: "audits.run_audit" in spans_in(collector))
        wait_for(lambda: any(delivery["attempts"] for delivery in deliveries()))
        with pytest.raises(httpx.ConnectError):  # a mistake that uvicorn logs
            httpx.get(studio.url.replace("http:", "https:"), timeout=60)
        before = deliveries()
        first.kill()
        first.wait()

        studio.serve()
        with receiver:
            wait_for(lambda: not deliveries("?state=pending"))
        yield SimpleNamespace(
            studio=studio,
            first=first,
            api=api,
            webhook=webhook,
            before=before,
            receiver=receiver,
            collector=collector,
            loaded_while_off=set(loaded),
        )


def spans_in(collector):
    batches = [ExportTraceServiceRequest.FromString(request.body) for request in collector.requests]
    scopes = [scope for batch in batches for resource in batch.resource_spans for scope in resource.scope_spans]
    return {span.name: span for scope in scopes for span in scope.spans if span.trace_id.hex() == TRACE}


def attributes_of(span):
    return {it.key: getattr(it.value, it.value.WhichOneof("value")) for it in span.attributes}


def test_what_is_off_is_not_even_imported(story):
    assert "studio.urls" in story.loaded_while_off
    # Not all of opentelemetry: the Redis client loads its metrics package wherever that is installed.
    assert not story.loaded_while_off & {"opentelemetry.sdk.trace", "opentelemetry.exporter"}
    assert not story.loaded_while_off & {"prometheus_client", "pythonjsonlogger", "standardwebhooks"}


def test_with_the_receiver_down_and_the_studio_restarted_no_event_is_lost(story):
    assert {delivery["state"] for delivery in story.before} == {"pending"}
    received = {it.headers["webhook-id"]: it.verified(story.webhook["secret"]) for it in story.receiver.requests}
    assert received == {delivery["messageId"]: delivery["payload"] for delivery in story.before}
    logged = [line["event"] for line in log_lines(story) if line["logger"] == "studio.timeline.events"]
    assert sorted(payload["type"] for payload in received.values()) == sorted(logged)
    assert {"ManualValidationRequested", "A11yLintResultsGenerated", "AccessibilityCheckFailed"} <= set(logged)


def test_one_trace_runs_from_the_caller_through_the_task_to_the_engine(story):
    spans = spans_in(story.collector)
    request, task = spans["POST /api/v1/runs"], spans["audits.run_audit"]
    engine = spans["engine audits.runs.engine_child"]
    assert [it.parent_span_id for it in (request, task, engine)] == [
        bytes.fromhex(CALLER),
        request.span_id,
        task.span_id,
    ]
    assert attributes_of(request).items() >= {"a11y.trace_id": "pr-1", "http.route": "/api/v1/runs"}.items()
    wanted = {"trace_id": "pr-1", "module_id": "a", "status": "blocked", "score": 90, "violations": 1}
    assert {name: attributes_of(task)[f"a11y.{name}"] for name in wanted} == wanted
    assert attributes_of(task)["a11y.fix_mode"] == "none"
    assert attributes_of(engine)["process.pid"] != story.first.pid
    assert story.collector.requests[0].headers["x-key"] == "for-the-collector"


def test_the_counts_outlive_the_process_that_made_them(story):
    headers = {"Authorization": "Bearer for-prometheus", "Accept": "application/openmetrics-text; version=1.0.0"}
    lines = httpx.get(f"{story.studio.url}/metrics", headers=headers, timeout=60).text.splitlines()
    [blocked] = [line for line in lines if line.startswith("a11y_blocked_traces_total")]
    assert f'{{project="shop",tenant="north"}} 1.0 # {{a11y_trace_id="pr-1",trace_id="{TRACE}"}}' in blocked


def log_lines(story):
    return [json.loads(line) for line in story.studio.log.splitlines() if line.startswith("{")]


def test_the_log_is_json_with_one_line_for_the_run_and_no_secret(story):
    [completed] = [line for line in log_lines(story) if line.get("event") == "AccessibilityCheckCompleted"]
    wanted = {"traceId": "pr-1", "moduleId": "a", "status": "blocked", "score": 90, "trace_id": TRACE}
    assert {name: completed[name] for name in wanted} == wanted
    assert "uvicorn.error" in {line["logger"] for line in log_lines(story)}
    sent_out = story.studio.log + repr([request.body for request in story.collector.requests])
    for secret in story.api.token, story.webhook["secret"], "path-key", "for-prometheus", "for-the-collector":
        assert secret not in sent_out
