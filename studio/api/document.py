"""The OpenAPI document: what ninja reads from the routes, with what happens around all of them."""

from collections.abc import Iterator
from functools import cache
from typing import Any

from ninja import NinjaAPI
from ninja.openapi.schema import OpenAPISchema
from ninja.operation import Operation

from studio.api import idempotency
from studio.api.auth import ProjectToken
from studio.api.describing import DEFINITIONS
from studio.api.errors import ERRORS

Json = dict[str, Any]
ERROR = {
    "type": "object",
    "required": ["detail", "code"],
    "properties": {
        "detail": {"type": "string", "description": "A sentence for a person."},
        "code": {"type": "string", "description": "A fixed word for a program."},
    },
}
KEY = {
    "in": "header",
    "name": idempotency.HEADER,
    "required": False,
    "description": "Sent again with the same key, the request is not done again, and gets the first answer.",
    "schema": {"type": "string", "pattern": idempotency.KEY_PATTERN},
}
PAGE_HEADERS = {
    "X-Total-Count": {"description": "The whole list's length.", "required": True, "schema": {"type": "integer"}},
    "Link": {"description": "The next page, while there is one.", "schema": {"type": "string"}},
}
RETRY_AFTER = {"Retry-After": {"description": "Seconds to wait.", "required": True, "schema": {"type": "integer"}}}


class DescribedApi(NinjaAPI):
    def get_openapi_schema(self, *, path_prefix: str | None = None, path_params: Json | None = None) -> OpenAPISchema:
        return _document(self, self.get_root_path(path_params or {}) if path_prefix is None else path_prefix)


@cache
def _document(api: NinjaAPI, path_prefix: str) -> OpenAPISchema:
    """Made once: it is slow to make, and anyone may ask for it."""
    return Document(api, path_prefix)


class Document(OpenAPISchema):
    def get_components(self) -> Json:
        self.schemas["Error"] = ERROR
        for schema in _objects_in(self.schemas):
            if isinstance(pattern := schema.get("pattern"), str):
                schema["pattern"] = pattern.replace(r"\Z", "$")  # JSON Schema's patterns are JavaScript's
        content = {"application/json": {"schema": {"$ref": "#/components/schemas/Error"}}}
        responses: Json = {code: {"description": meaning, "content": content} for code, meaning in ERRORS.values()}
        responses["rate_limited"]["headers"] = RETRY_AFTER
        return super().get_components() | {"responses": responses}

    def operation_details(self, operation: Operation) -> Json:
        details, method = super().operation_details(operation), operation.methods[0]
        self.add_schema_definitions(details.pop(DEFINITIONS, {}))
        statuses = {400, 404, 409, 413, 500, 503}
        if auth := next((it for it in operation.auth_callbacks if isinstance(it, ProjectToken)), None):
            details["security"] = [{ProjectToken.__name__: [auth.scope_for(method).value]}]
            statuses |= {401, 403, 429}
            if method != "GET":
                details["parameters"].append(KEY)
                statuses.add(422)
            content = details.get("requestBody", {}).get("content", {})
            if "application/json" in content:
                details["requestBody"] = details["requestBody"] | {
                    "content": content | {"application/yaml": content["application/json"]}
                }
        elif method != "GET":
            statuses |= {401, 403}  # it checks a signature instead
        if {"offset", "limit"} <= {it["name"] for it in details["parameters"]}:
            details["responses"][200]["headers"] = PAGE_HEADERS
        for status in sorted(statuses):
            details["responses"].setdefault(status, {"$ref": f"#/components/responses/{ERRORS[status][0]}"})
        return details


def _objects_in(value: object) -> Iterator[Json]:
    if isinstance(value, dict):
        yield value
    for part in value.values() if isinstance(value, dict) else value if isinstance(value, list) else ():
        yield from _objects_in(part)
