"""A chat endpoint on loopback, after the API's reference: whole answers, and chunks as server-sent events."""

import json
import threading
from contextlib import contextmanager, suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from unittest.mock import patch

import pytest
from django.apps import apps
from django.utils.module_loading import import_string

KEY = "sk-for-tests"
NAME = "small-model"
TASKS = {
    "drafts.Description": "audits.ai_drafts.tasks.draft_description",
    "drafts.Rewrite": "audits.ai_drafts.tasks.propose_rewrite",
    "answers.Answer": "compare.ai_answers.tasks.answer",
}
USAGE = {"prompt_tokens": 120, "completion_tokens": 30, "total_tokens": 150}


def whole(text, ending="stop", usage=USAGE):
    choice = {"index": 0, "message": {"role": "assistant", "content": text, "refusal": None}, "finish_reason": ending}
    completion = {"id": "chatcmpl-1", "object": "chat.completion", "model": NAME, "choices": [choice], "usage": usage}
    return json.dumps(completion, ensure_ascii=False).encode()


def chunks(text, ending="stop", usage=USAGE, size=3):
    deltas = [
        {"role": "assistant", "content": ""},
        *({"content": text[at : at + size]} for at in range(0, len(text), size)),
    ]
    choices = [{"index": 0, "delta": it, "finish_reason": None} for it in deltas]
    choices.append({"index": 0, "delta": {}, "finish_reason": ending})
    parts = [{"choices": [it], "usage": None} for it in choices] + ([{"choices": [], "usage": usage}] if usage else [])
    events = [
        json.dumps({"id": "chatcmpl-1", "object": "chat.completion.chunk"} | it, ensure_ascii=False) for it in parts
    ]
    return [f"data: {it}\n\n".encode() for it in (*events, "[DONE]")]


class Endpoint(ThreadingHTTPServer):
    """Answers with `says`: text, or a function of the prompt. `raw` gives (status, type, pieces of a body) instead."""

    def __init__(self):
        super().__init__(("127.0.0.1", 0), Handler)
        self.url = f"http://127.0.0.1:{self.server_port}/v1"
        self.says, self.ending, self.usage, self.raw = "Fine.", "stop", USAGE, None
        self.requests = []
        self.closing = threading.Event()

    @property
    def prompt(self):
        content = self.requests[-1]["messages"][-1]["content"]
        return content if isinstance(content, str) else content[-1]["text"]

    def answer(self, request):
        self.requests.append(request)
        if self.raw:
            return self.raw
        text = self.says(self.prompt) if callable(self.says) else self.says
        if not request.get("stream"):
            return 200, "application/json", [whole(text, self.ending, self.usage)]
        usage = self.usage if request.get("stream_options", {}).get("include_usage") else None
        return 200, "text/event-stream; charset=utf-8", chunks(text, self.ending, usage)


class Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        request = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        if self.headers["Authorization"] != f"Bearer {KEY}":
            answer = _error(401, f"Incorrect API key provided: {self.headers['Authorization']}")
        elif self.path != "/v1/chat/completions" or request["model"] != NAME:
            answer = _error(404, "No such model")
        else:
            answer = self.server.answer(request)
        status, kind, pieces = answer
        with suppress(ConnectionError):
            self.send_response(status)
            self.send_header("Content-Type", kind)
            self.send_header("Location", self.path)
            self.end_headers()
            for piece in pieces:
                self.wfile.write(piece)

    def log_message(self, *_):
        pass


def _error(status, message):
    return (
        status,
        "application/json",
        [json.dumps({"error": {"message": message, "type": "invalid_request_error"}}).encode()],
    )


@contextmanager
def serving():
    with Endpoint() as endpoint:
        threading.Thread(target=endpoint.serve_forever, args=[0.01], daemon=True).start()
        try:
            yield endpoint
        finally:
            endpoint.closing.set()
            endpoint.shutdown()


@pytest.fixture
def model(settings):
    with serving() as endpoint:
        settings.MODEL_URL, settings.MODEL_NAME, settings.MODEL_KEY = endpoint.url, NAME, KEY
        yield endpoint


def let_model_work():
    """Runs the queued requests' tasks, on the test's own thread and transaction."""
    with patch("studio.jobs.perform.close_old_connections"):
        for kind, task in TASKS.items():
            for job in apps.get_model(kind).objects.filter(state="queued"):
                import_string(task)(job.pk)
