"""A write with an Idempotency-Key happens once.

The key is stored in the write's own transaction. So a twin that arrives meanwhile waits for it, and a write that
dies leaves neither its work nor its key behind. A refusal is not kept, so the request can be put right and sent again.
"""

import base64
import hashlib
import json
import re
from collections.abc import Callable
from datetime import timedelta

from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.utils import timezone

from studio.api.errors import error_response
from studio.projects.models import KeptAnswer, Token
from studio.sealing import SealBroken, seal_text, unseal_text

HEADER = "Idempotency-Key"
KEY_PATTERN = r"^[!-~]{1,255}$"
KEPT_FOR = timedelta(hours=24)
PURPOSE = "idempotent answers"


def once(request: HttpRequest, token: Token, write: Callable[[], HttpResponse]) -> HttpResponse:
    key = request.headers[HEADER]
    if not re.fullmatch(KEY_PATTERN, key):
        return error_response(400, f"{HEADER}: give 1 to 255 printable ASCII characters, without spaces.")
    digest = _digest(request)
    with transaction.atomic():
        kept, is_new = token.kept_answers.get_or_create(key=key, defaults={"request_digest": digest})
        if not is_new:
            return _replay(kept) if kept.request_digest == digest else error_response(422)
        response = write()
        if response.status_code >= 400:
            kept.delete()
        elif not response.streaming:  # a stream is read after the transaction, so it cannot be kept
            answer = [response.status_code, dict(response.headers), base64.b64encode(response.content).decode()]
            kept.sealed = seal_text(json.dumps(answer), PURPOSE)
            kept.save(update_fields=["sealed"])
        return response


def forget_old_answers() -> None:
    KeptAnswer.objects.filter(created_at__lt=timezone.now() - KEPT_FOR).delete()


def _replay(kept: KeptAnswer) -> HttpResponse:
    try:
        status, headers, content = json.loads(unseal_text(kept.sealed, PURPOSE))
    except SealBroken:
        return error_response(409, "This request was done already, but its answer cannot be given again.")
    return HttpResponse(base64.b64decode(content), status=status, headers=headers | {"Idempotent-Replayed": "true"})


def _digest(request: HttpRequest) -> str:
    parts: list[object] = [request.method, request.get_full_path()]
    if request.content_type == "multipart/form-data":
        # By its parts, since a client chooses a new boundary each time.
        parts.append(sorted(request.POST.lists()))
        for field, uploads in sorted(request.FILES.lists()):
            for upload in uploads:
                content = hashlib.sha256()
                for chunk in upload.chunks():
                    content.update(chunk)
                upload.seek(0)
                parts.append([field, upload.name, content.hexdigest()])
    else:
        parts.append(hashlib.sha256(request.body).hexdigest())
    return hashlib.sha256(json.dumps(parts).encode()).hexdigest()
