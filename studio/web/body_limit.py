import json
from collections.abc import Awaitable, Callable
from typing import Any

from studio.files.limits import MAX_REQUEST_BYTES, UPLOAD_TOO_LARGE

Message = dict[str, Any]
Receive = Callable[[], Awaitable[Message]]
Send = Callable[[Message], Awaitable[None]]


class BodyLimit:
    """Refuses an oversized request as it arrives. Django would spool all of it to disk before any view ran."""

    def __init__(self, application: Callable[..., Awaitable[None]], limit: int = MAX_REQUEST_BYTES) -> None:
        self.application = application
        self.limit = limit

    async def __call__(self, scope: Message, receive: Receive, send: Send) -> None:
        if int(dict(scope["headers"]).get(b"content-length", 0)) > self.limit:
            await _refuse(send)
            return
        received = 0

        async def counting_receive() -> Message:
            nonlocal received
            message = await receive()
            received += len(message.get("body", b""))
            if received > self.limit:
                await _refuse(send)
                return {"type": "http.disconnect"}
            return message

        await self.application(scope, counting_receive, send)


async def _refuse(send: Send) -> None:
    body = json.dumps({"detail": UPLOAD_TOO_LARGE, "code": "too_large"}).encode()
    await send({"type": "http.response.start", "status": 413, "headers": [(b"content-type", b"application/json")]})
    await send({"type": "http.response.body", "body": body})
