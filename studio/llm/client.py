"""One request to an OpenAI-compatible `/chat/completions`, bounded in time and size."""

import asyncio
import logging
from typing import Any

import httpx
from django.conf import settings
from httpx_sse import EventSource

from studio.jobs.child import Children, ShuttingDown
from studio.llm.errors import ModelFailed
from studio.llm.prompts import Prompt
from studio.llm.replies import BROKE_OFF, Reply, read_stream, read_whole

logger = logging.getLogger(__name__)

MAX_BODY_BYTES = 16 * 2**20  # a stream wraps each token in some 250 bytes
MAX_CHARACTERS_PER_TOKEN = 16  # for an endpoint that ignores the limit on tokens
LOOK_UP_SECONDS = 0.2
LOGGED_CHARACTERS = 300
# Ollama reads only the first. OpenAI refuses the two together, and its newer models take only the second.
LIMIT_FIELDS = ("max_tokens", "max_completion_tokens")
CAUSES = {
    401: "did not accept the studio’s key",
    403: "did not accept the studio’s key",
    404: "does not know this address or this model",
    413: "found the request too large",
    429: "is busy, or its quota is used up",
}


def complete(prompt: Prompt) -> Reply:
    request: dict[str, Any] = {
        "model": settings.MODEL_NAME,
        "messages": prompt.messages(),
        **dict.fromkeys(LIMIT_FIELDS, settings.MODEL_OUTPUT_TOKENS),
    }
    if settings.MODEL_STREAMS:
        request |= {"stream": True, "stream_options": {"include_usage": True}}
    response = asyncio.run(_in_time(request))
    if response.status_code in (400, 422) and (refused := next((it for it in LIMIT_FIELDS if it in response.text), "")):
        del request[refused]
        response = asyncio.run(_in_time(request))
    if not response.is_success:
        raise _refusal(response)
    if response.headers["Content-Type"].startswith("text/event-stream"):
        reply = read_stream(event.data for event in EventSource(response).iter_sse())
    else:
        reply = read_whole(response.content)
    if len(reply.text) > settings.MODEL_OUTPUT_TOKENS * MAX_CHARACTERS_PER_TOKEN:
        raise ModelFailed("The model’s answer was too large.", reply.tokens)
    return reply


async def _in_time(request: dict[str, Any]) -> httpx.Response:
    """Enforces a total timeout. httpx's applies to each read, so a slow stream would never time out."""
    exchange = asyncio.create_task(_exchange(request))
    try:
        async with asyncio.timeout(settings.MODEL_SECONDS):
            while not exchange.done():
                if Children.are_stopping():
                    raise ShuttingDown
                await asyncio.wait([exchange], timeout=LOOK_UP_SECONDS)
        return exchange.result()
    except TimeoutError:
        raise ModelFailed(f"The model did not finish within {settings.MODEL_SECONDS:g} seconds.") from None
    except httpx.HTTPError as error:
        logger.warning("The request to the model failed: %r", error)
        is_away = isinstance(error, httpx.ConnectError | httpx.ProxyError)
        raise ModelFailed("The model’s endpoint cannot be reached." if is_away else BROKE_OFF) from error


async def _exchange(request: dict[str, Any]) -> httpx.Response:
    headers = {"Accept-Encoding": "identity"}
    if settings.MODEL_KEY:
        headers["Authorization"] = f"Bearer {settings.MODEL_KEY}"
    body = bytearray()
    async with (
        httpx.AsyncClient(timeout=None, headers=headers) as client,
        client.stream("POST", f"{settings.MODEL_URL}/chat/completions", json=request) as response,
    ):
        async for piece in response.aiter_raw():
            body += piece
            if len(body) > MAX_BODY_BYTES:
                raise ModelFailed("The model’s answer was too large.")
    kind = response.headers.get("Content-Type", "").partition(";")[0].lower()
    return httpx.Response(response.status_code, content=bytes(body), headers={"Content-Type": kind})


def _refusal(response: httpx.Response) -> ModelFailed:
    """Logs the endpoint's error text and hides it from the user, since it may name accounts, hosts or the key."""
    said = response.text.replace(settings.MODEL_KEY, "[key]") if settings.MODEL_KEY else response.text
    logger.warning("The model’s endpoint answered %s: %r", response.status_code, said[:LOGGED_CHARACTERS])
    cause = CAUSES.get(response.status_code, "failed" if response.is_server_error else "refused the request")
    return ModelFailed(f"The model’s endpoint {cause} (HTTP {response.status_code}).")
