import logging
from datetime import UTC, datetime
from typing import Any

from pythonjsonlogger.json import JsonFormatter

from studio.telemetry.spans import current_ids


class JsonLines(JsonFormatter):
    """Of a record's extras, only `fields` is written: libraries put whole requests and arguments in the others."""

    def add_fields(self, log_data: dict[str, Any], record: logging.LogRecord, message_dict: dict[str, Any]) -> None:
        log_data.update(
            time=datetime.fromtimestamp(record.created, UTC).isoformat(timespec="milliseconds"),
            level=record.levelname,
            logger=record.name,
            message=record.message,
        )
        for name, value in (getattr(record, "fields", {}) | message_dict | current_ids()).items():
            log_data.setdefault(name, value)
