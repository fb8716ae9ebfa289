"""OpenTelemetry spans. Until `start_exporting` is called, these functions do nothing and import nothing.

Engines' processes load this module too, so it is free of Django.
"""

import os
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from opentelemetry.trace import Tracer

Attributes = Mapping[str, Any]
SUBJECT = ("a11y.trace_id", "a11y.tenant_id")

_tracer: "Tracer | None" = None


def start_exporting() -> None:
    """The SDK reads its own OTEL_* variables. It exports from a thread, so a slow collector delays no work."""
    from opentelemetry.exporter.otlp.proto.http.trace_exporter import OTLPSpanExporter
    from opentelemetry.sdk.resources import Resource
    from opentelemetry.sdk.trace import TracerProvider
    from opentelemetry.sdk.trace.export import BatchSpanProcessor

    global _tracer
    os.environ.setdefault("OTEL_SERVICE_NAME", "a11y-studio")
    provider = TracerProvider(resource=Resource.create())
    provider.add_span_processor(BatchSpanProcessor(OTLPSpanExporter()))
    _tracer = provider.get_tracer("a11y-studio")


@contextmanager
def span(
    name: str, attributes: Attributes | None = None, kind: str = "INTERNAL", parent: Mapping[str, str] | None = None
) -> Iterator[None]:
    """`parent` holds the W3C headers of a span in another process. Without it, the parent is the current span."""
    if _tracer is None:
        yield
        return
    from opentelemetry.propagate import extract
    from opentelemetry.trace import SpanKind

    context = None if parent is None else extract(parent)
    attributes = {**_subject(), **(attributes or {})}
    # An exception's text may quote a secret, so only its type is kept.
    with _tracer.start_as_current_span(
        name, context, SpanKind[kind], attributes, record_exception=False, set_status_on_exception=False
    ):
        try:
            yield
        except Exception as error:
            mark_failed(type(error).__name__)
            raise


def annotate(attributes: Attributes, name: str | None = None) -> None:
    """Adds to the current span all that is not None."""
    if _tracer:
        from opentelemetry.trace import get_current_span

        get_current_span().set_attributes(_known(attributes))
        if name:
            get_current_span().update_name(name)


def name_subject(trace_id: str, tenant: str | None) -> None:
    """Passes to the spans inside this one. The first stays: one trace's work can add events to another."""
    if _tracer and not _subject():
        annotate(dict(zip(SUBJECT, (trace_id, tenant), strict=True)))


def mark_failed(error_type: str) -> None:
    if _tracer:
        from opentelemetry.trace import StatusCode, get_current_span

        get_current_span().set_status(StatusCode.ERROR)
        get_current_span().set_attribute("error.type", error_type)


def current_headers() -> dict[str, str]:
    """What another process needs to continue the current span. Empty outside one."""
    headers: dict[str, str] = {}
    if _tracer:
        from opentelemetry.trace.propagation.tracecontext import TraceContextTextMapPropagator

        TraceContextTextMapPropagator().inject(headers)
    return headers


def current_ids() -> dict[str, str]:
    """What leads from a log line or an exemplar to the current span. Empty outside one."""
    if traceparent := current_headers().get("traceparent"):
        _version, trace_id, span_id, _flags = traceparent.split("-")
        return {"trace_id": trace_id, "span_id": span_id}
    return {}


def _subject() -> Attributes:
    from opentelemetry.trace import get_current_span

    attributes = getattr(get_current_span(), "attributes", {})  # a span that is not sampled has none
    return _known({name: attributes.get(name) for name in SUBJECT})


def _known(attributes: Attributes) -> Attributes:
    return {name: value for name, value in attributes.items() if value is not None}
