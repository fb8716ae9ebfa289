import runpy
from itertools import repeat

import pytest
from django.core.exceptions import ImproperlyConfigured
from hypothesis import HealthCheck, given
from hypothesis import settings as trying
from hypothesis import strategies as st

from studio.jobs.child import Children, ShuttingDown
from studio.llm.client import complete
from studio.llm.errors import ModelFailed
from studio.llm.prompts import Prompt
from studio.llm.tokens import Tokens
from tests.support.model import KEY, chunks, whole

PROMPT = Prompt("Answer.", "Hello")
STREAM = "text/event-stream"
JSON = "application/json"


def outcome():
    try:
        return complete(PROMPT)
    except ModelFailed as failure:
        return str(failure), failure.tokens


def test_a_request_asks_for_its_count_of_tokens(model):
    assert complete(PROMPT) == ("Fine.", Tokens(120, 30))
    assert model.requests[0]["max_completion_tokens"] == model.requests[0]["max_tokens"] == 8000
    assert [it["role"] for it in model.requests[0]["messages"]] == ["system", "user"]


@pytest.mark.parametrize(
    ("said", "kept"),
    [
        (
            "Setting 'max_tokens' and 'max_completion_tokens' is not supported.",
            "max_completion_tokens",
        ),
        ("Extra inputs are not permitted: max_completion_tokens", "max_tokens"),
    ],
)
def test_an_endpoint_that_refuses_one_name_for_the_limit_gets_the_other(model, said, kept):
    def answer(request, usual=model.answer):
        is_refused = {"max_tokens", "max_completion_tokens"} <= request.keys()
        return (400, "application/json", [said.encode()]) if is_refused else usual(request)

    model.answer = answer

    assert complete(PROMPT).text == "Fine."
    assert {name: it for name, it in model.requests[0].items() if name.startswith("max_")} == {kept: 8000}


@trying(max_examples=20, derandomize=True, deadline=None, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(
    st.lists(
        st.sampled_from(["a", " ", "\n", "\r\n", "\u2028", "\x85", "é😀", "data: [DONE]", "\0", "<think>", "</think>"])
    ),
    st.sampled_from(["stop", "stop", "length", "content_filter"]),
)
def test_streamed_and_whole_answers_agree(model, settings, parts, ending):
    model.says, model.ending = "".join(parts), ending
    settings.MODEL_STREAMS = True
    streamed = outcome()
    settings.MODEL_STREAMS = False
    assert outcome() == streamed
    assert [it.get("stream") for it in model.requests[-2:]] == [True, None]


def test_a_stream_may_have_comments_other_line_ends_and_no_last_mark(model):
    body = b": waiting\r\n\r\n" + b"".join(chunks("Café\u2028😀")[:-1]).replace(b"\n", b"\r\n")
    model.raw = 200, STREAM, [body[at : at + 7] for at in range(0, len(body), 7)]
    assert complete(PROMPT) == ("Café\u2028😀", Tokens(120, 30))


def test_an_endpoint_may_answer_whole_and_without_a_count_when_asked_to_stream(model):
    model.raw = 200, JSON, [whole("<think>Hm.</think>Yes\0.", usage=None)]
    assert complete(PROMPT) == ("Yes.", None)


@pytest.mark.parametrize(
    ("raw", "message"),
    [
        ((200, STREAM, chunks("Half an answer")[:3]), "broke off"),
        ((200, STREAM, [*chunks("Half")[:2], b'data: {"error": {"message": "No memory"}}\n\n']), "reported an error"),
        ((200, STREAM, chunks("Half", "length")), "limit on length"),
        ((200, JSON, [whole(None)]), "empty"),
        ((200, JSON, [b'{"choices": [{"message": {"refusal": "No."}}]}']), "declined"),
        ((200, "text/html", [b"<h1>Sign in</h1>"]), "not a chat completion"),
        ((200, JSON, [b"{}"]), "not a chat completion"),
        ((200, JSON, [b'{"error": ' + b"[" * 100_000]), "not a chat completion"),
        ((200, JSON, [whole("x" * 200_000)]), "too large"),
        ((200, STREAM, repeat(b"x" * 2**20)), "too large"),
        ((307, JSON, []), r"refused the request \(HTTP 307"),
        ((429, JSON, []), "busy"),
        ((503, "text/html", [b"\xff"]), r"failed \(HTTP 503"),
    ],
)
def test_a_bad_answer_fails_in_plain_words_and_is_not_asked_for_again(model, raw, message):
    model.raw = raw
    with pytest.raises(ModelFailed, match=message):
        complete(PROMPT)
    assert len(model.requests) == 1


def trickle(model):
    while not model.closing.wait(0.02):
        yield b": still thinking\n\n"


def test_an_endpoint_that_trickles_for_ever_is_left_at_the_deadline(model, settings):
    settings.MODEL_SECONDS, model.raw = 0.3, (200, STREAM, trickle(model))
    with pytest.raises(ModelFailed, match=r"within 0\.3 seconds"):
        complete(PROMPT)


def test_a_worker_that_stops_does_not_wait_for_the_model(model, monkeypatch):
    model.raw = 200, STREAM, trickle(model)
    monkeypatch.setattr(Children, "are_stopping", lambda: bool(model.requests))
    with pytest.raises(ShuttingDown):
        complete(PROMPT)


def test_an_endpoint_that_has_closed_cannot_be_reached(model):
    model.shutdown()
    model.server_close()
    with pytest.raises(ModelFailed, match="cannot be reached"):
        complete(PROMPT)


def test_a_key_that_the_endpoint_repeats_is_neither_shown_nor_logged(model, settings, caplog):
    settings.MODEL_KEY = f"{KEY}-old"
    with pytest.raises(ModelFailed, match="did not accept the studio’s key") as failure:
        complete(PROMPT)
    assert "Incorrect API key" in caplog.text
    assert KEY not in caplog.text + str(failure.value)


@pytest.mark.parametrize(
    "wrong", [{"URL": "localhost:8080"}, {"URL": "http://me:secret@localhost/v1"}, {"NAME": ""}, {"KEY": "two\nlines"}]
)
def test_a_wrong_setting_stops_the_studio_by_name(monkeypatch, wrong):
    for name, value in ({"URL": "http://localhost:8080/v1/", "NAME": "small"} | wrong).items():
        monkeypatch.setenv(f"A11Y_STUDIO_MODEL_{name}", value)
    with pytest.raises(ImproperlyConfigured, match=f"^A11Y_STUDIO_MODEL_{next(iter(wrong))}"):
        runpy.run_path("studio/settings/model.py")
