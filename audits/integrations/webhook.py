"""Where a forge sends its webhooks. The secret stands in for a sign-in."""

from uuid import UUID

from django.contrib.auth.decorators import login_not_required
from django.core.exceptions import PermissionDenied, ValidationError
from django.http import HttpRequest, JsonResponse
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_POST

from audits.integrations.models import Connection
from audits.integrations.receiving import receive
from studio.files.limits import MEBIBYTE

MAX_BYTES = 25 * MEBIBYTE  # the most that either forge sends


@csrf_exempt
@login_not_required
@require_POST
def webhook(request: HttpRequest, key: UUID) -> JsonResponse:
    connection = Connection.objects.select_related("project").filter(key=key).first()
    if connection is None:
        return _answer(404, "No repository is connected at this address.")
    if len(body := request.read(MAX_BYTES + 1)) > MAX_BYTES:
        return _answer(413, f"A webhook can hold at most {MAX_BYTES // MEBIBYTE} MiB.")
    try:
        delivery = receive(connection, request.headers, body)
    except PermissionDenied as error:
        return _answer(401, str(error))
    except ValidationError as error:
        return _answer(400, error.messages[0])
    if delivery is None:
        return _answer(200, "This was delivered before.")
    return _answer(200, delivery.outcome) if delivery.has_ended else _answer(202, "It is queued.")


def _answer(status: int, detail: str) -> JsonResponse:
    return JsonResponse({"detail": detail}, status=status)
