"""What a studio holds, in a form that can be compared between processes and databases."""

import hashlib
import io
import json

from django.apps import apps

from studio.backup.saving import save
from studio.files.models import Blob


def everything():
    def plain(value):
        return bytes(value).hex() if isinstance(value, bytes | memoryview) else str(value)

    held = {
        model._meta.label: list(model._base_manager.order_by("pk").values())
        for model in apps.get_models(include_auto_created=True)
    }
    held["files"] = [hashlib.sha256(blob.read()).hexdigest() for blob in Blob.objects.order_by("pk")]
    return json.loads(json.dumps(held, default=plain))


def backed_up():
    stream = io.BytesIO()
    assert save(stream).faults == []
    return stream
