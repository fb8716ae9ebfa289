import logging
import os

from django.core.exceptions import ImproperlyConfigured

METRICS_TOKEN = os.environ.get("A11Y_STUDIO_METRICS_TOKEN", "").strip()
METRICS = "audits.telemetry.METRICS"

EXPORTS_SPANS = (
    bool(os.environ.get("OTEL_EXPORTER_OTLP_TRACES_ENDPOINT") or os.environ.get("OTEL_EXPORTER_OTLP_ENDPOINT"))
    and os.environ.get("OTEL_SDK_DISABLED", "").lower() != "true"
    and os.environ.get("OTEL_TRACES_EXPORTER", "").lower() != "none"
)
_protocol = os.environ.get("OTEL_EXPORTER_OTLP_TRACES_PROTOCOL") or os.environ.get("OTEL_EXPORTER_OTLP_PROTOCOL")
if EXPORTS_SPANS and _protocol and _protocol != "http/protobuf":
    raise ImproperlyConfigured(
        f"Spans are sent as http/protobuf, not {_protocol}. Set OTEL_EXPORTER_OTLP_PROTOCOL to that, "
        "with the collector's HTTP address, or set OTEL_SDK_DISABLED=true."
    )

_formatters = {
    "plain": {"format": "{asctime} {levelname} {message}", "style": "{"},
    "json": {"class": "studio.telemetry.logs.JsonLines"},
}
_format = os.environ.get("A11Y_STUDIO_LOG_FORMAT") or "plain"
if _format not in _formatters:
    raise ImproperlyConfigured(f"A11Y_STUDIO_LOG_FORMAT must be plain or json, not {_format!r}.")
if _format == "json":
    logging.captureWarnings(True)
LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {_format: _formatters[_format]},
    "filters": {"links": {"()": "studio.telemetry.redaction.HideLinkSecrets"}},
    "handlers": {"stderr": {"class": "logging.StreamHandler", "formatter": _format}},
    "root": {"handlers": ["stderr"], "level": "WARNING"},
    "loggers": {
        "django": {"handlers": [], "level": "ERROR"},
        "django.request": {"filters": ["links"]},
        "studio": {"level": "INFO"},
        "audits": {"level": "INFO"},
    },
}
