"""One try at a delivery. Of the answer, only the status is read."""

import asyncio
import json
import ssl
import time
from functools import cache
from typing import Any

import httpx
from django.conf import settings
from django.core.exceptions import ValidationError
from django.utils import timezone

from studio.outbox.addresses import allowed_origin_of
from studio.outbox.message import payload_of, signed_headers
from studio.outbox.models import SEAL_PURPOSE, Delivery
from studio.sealing import SealBroken, unseal_text


def attempt(delivery: Delivery) -> dict[str, Any]:
    """Returns the entry for the delivery's log. Its `error` is None if the receiver took the event."""
    at, began = timezone.now(), time.monotonic()
    status, error = _outcome(delivery)
    return {
        "at": at.isoformat(),
        "status": status,
        "error": error,
        "milliseconds": round((time.monotonic() - began) * 1000),
    }


def _outcome(delivery: Delivery) -> tuple[int | None, str | None]:
    """The words are our own, since a library's may quote the address or the answer."""
    body = json.dumps(payload_of(delivery.event), separators=(",", ":")).encode()
    try:
        url = unseal_text(delivery.webhook.sealed_url, SEAL_PURPOSE)
        allowed_origin_of(url)
        status = asyncio.run(_post(url, signed_headers(delivery, body), body))
    except SealBroken:
        return None, "The studio’s secret key has changed. Enter the address again, and replace the secret."
    except ValidationError as refusal:
        return None, refusal.messages[0]
    except TimeoutError:
        return None, f"No answer came within {settings.WEBHOOK_TIMEOUT_SECONDS:g} s."
    except (httpx.ConnectError, httpx.ProxyError) as error:
        is_untrusted = "CERTIFICATE_VERIFY_FAILED" in str(error)
        return None, "The receiver’s certificate is not trusted." if is_untrusted else "Could not connect."
    except (httpx.HTTPError, httpx.InvalidURL, OSError):
        return None, "The connection broke, or the answer was not valid HTTP."
    except Exception as error:
        # Left unrecorded, the delivery would stay first in line, and be tried every second for ever.
        return None, f"The studio could not make the request ({type(error).__name__}). Tell its operator."
    if 200 <= status < 300:
        return status, None
    return status, f"The receiver answered {status}." + " Redirects are not followed." * (300 <= status < 400)


async def _post(url: str, headers: dict[str, str], body: bytes) -> int:
    # One deadline for all of it: httpx's own begins anew with each byte, so a trickle would never meet it.
    async with (
        asyncio.timeout(settings.WEBHOOK_TIMEOUT_SECONDS),
        httpx.AsyncClient(verify=_trusted_authorities(), timeout=None, follow_redirects=False) as client,
        client.stream("POST", url, headers=headers, content=body) as response,
    ):
        return response.status_code


@cache
def _trusted_authorities() -> ssl.SSLContext:
    return httpx.create_ssl_context()
