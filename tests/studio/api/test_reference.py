import re
from collections import defaultdict
from html import unescape

import pytest
from django.urls import resolve
from pydantic import BaseModel

from studio.api.root import api


@pytest.fixture(scope="module")
def operations():
    paths = api.get_openapi_schema()["paths"]
    return [(method.upper(), path, it) for path, methods in paths.items() for method, it in methods.items()]


def test_every_operation_is_described_and_can_be_reached(operations, client, db):
    for method, path, operation in operations:
        success = min(operation["responses"])
        assert operation.get("description"), (method, path)
        assert success == 204 or "content" in operation["responses"][success], (method, path)
        # Two routers that share an address would hide each other's methods.
        assert client.generic(method, re.sub(r"\{\w+\}", "1", path)).status_code != 405, (method, path)


def test_no_two_schemas_share_a_name_in_the_document():
    resolve("/api/v1/traces")
    schemas, waiting = defaultdict(set), [BaseModel]
    while waiting:
        waiting += (schema := waiting.pop()).__subclasses__()
        if schema.__module__.startswith(("studio.", "audits.", "compare.")) and ".mcp." not in schema.__module__:
            schemas[schema.__name__].add(schema.__module__)

    assert {name: modules for name, modules in schemas.items() if len(modules) > 1} == {}


def test_the_reference_shows_every_operation_to_anyone(operations, client):
    topics = re.findall(r'href="(\?topic=[^"]+)"', client.get("/api/v1/docs").text)
    pages = unescape("".join(client.get(f"/api/v1/docs{topic}").text for topic in topics))

    assert [it for it in operations if f"{it[0]}</span> <code>{it[1].removeprefix('/api/v1')}<" not in pages] == []
    assert "<code>options.useSharedTokens</code>" in pages
    assert client.get("/api/v1/docs?topic=none").status_code == 404
