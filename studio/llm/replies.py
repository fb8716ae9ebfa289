"""Parses and validates a chat completion, streamed or not, into a `Reply`."""

import re
from collections.abc import Iterable
from typing import Any, NamedTuple

import msgspec

from studio.llm.errors import ModelFailed
from studio.llm.tokens import Tokens

NOT_UNDERSTOOD = "The model’s endpoint sent an answer that is not a chat completion."
BROKE_OFF = "The model’s answer broke off before its end."
END_OF_STREAM = "[DONE]"
REASONING = re.compile(r"\A\s*<think>.*?(?:</think>|\Z)", re.DOTALL)
# Control characters that databases and documents reject, and bidirectional overrides.
UNWANTED = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\x7f\u202d\u202e\ufffe\uffff]")


class Reply(NamedTuple):
    text: str
    tokens: Tokens | None


class _Message(msgspec.Struct):
    content: str | None = None
    refusal: str | None = None


class _Choice(msgspec.Struct):
    message: _Message | None = None
    delta: _Message | None = None
    finish_reason: str | None = None


class _Completion(msgspec.Struct):
    """A whole answer, or one chunk of a stream."""

    choices: list[_Choice] | None = None
    usage: Tokens | None = None
    error: Any = None


def read_whole(body: bytes) -> Reply:
    completion = _decoded(body)
    if not completion.choices and not completion.error:
        raise ModelFailed(NOT_UNDERSTOOD)
    return _joined([completion], has_ended=True)


def read_stream(events: Iterable[str]) -> Reply:
    chunks: list[_Completion] = []
    for data in events:
        if data.strip() == END_OF_STREAM:
            return _joined(chunks, has_ended=True)
        if data.strip():
            chunks.append(_decoded(data))
    return _joined(chunks, has_ended=False)


def _decoded(data: bytes | str) -> _Completion:
    try:
        return msgspec.json.decode(data, type=_Completion)
    except (msgspec.DecodeError, UnicodeDecodeError, RecursionError) as error:
        raise ModelFailed(NOT_UNDERSTOOD) from error


def _joined(parts: list[_Completion], has_ended: bool) -> Reply:
    choices = [part.choices[0] for part in parts if part.choices]
    messages = [message for choice in choices if (message := choice.message or choice.delta)]
    endings = {choice.finish_reason for choice in choices if choice.finish_reason}
    # Some servers report cumulative usage in every chunk.
    tokens = next((part.usage for part in reversed(parts) if part.usage), None)
    text = UNWANTED.sub("", REASONING.sub("", "".join(message.content or "" for message in messages)))

    if any(part.error for part in parts):
        raise ModelFailed("The model’s endpoint reported an error while it answered.", tokens)
    if "content_filter" in endings or any(message.refusal for message in messages):
        raise ModelFailed("The model declined to answer.", tokens)
    if "length" in endings:
        raise ModelFailed("The model reached its limit on length before it finished.", tokens)
    if not has_ended and not endings:
        raise ModelFailed(BROKE_OFF, tokens)
    if not text.strip():
        raise ModelFailed("The model’s answer was empty.", tokens)
    return Reply(text, tokens)
