"""The reference page, made from the OpenAPI document so that the two cannot differ."""

import json
from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from django.conf import settings
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse

from studio.api.document import Json
from studio.api.errors import ERRORS
from studio.api.idempotency import HEADER
from studio.projects.scopes import PEOPLE_ONLY, Scope

MAX_NESTING = 3
BOUNDS = {
    "minimum": "from {:,.0f}",
    "maximum": "up to {:,.0f}",
    "maxLength": "up to {:,} characters",
    "maxItems": "up to {:,} entries",
}


class Field(NamedTuple):
    name: str
    kind: str
    is_required: bool
    description: str
    choices: list[str]
    default: str


class Route(NamedTuple):
    anchor: str
    method: str
    path: str
    description: str
    scope: str
    is_paged: bool
    query: list[Field]
    body_types: list[str]
    body: list[Field]
    status: int
    answer_kind: str
    answer: list[Field]


def reference_page(request: HttpRequest, document: Json, topic: str) -> HttpResponse:
    root, topics = reverse("api:api-root"), defaultdict(list)
    for path, methods in document["paths"].items():
        for method, operation in methods.items():
            topics[operation["tags"][0]].append((method.upper(), path.removeprefix(root.rstrip("/")), operation))
    if topic and topic not in topics:
        raise Http404
    reader = SchemaReader(document["components"]["schemas"])
    context = {
        "root": request.build_absolute_uri(root),
        "topics": {name: len(topics[name]) for name in sorted(topics)},
        "topic": topic,
        "routes": [_route(reader, *entry) for entry in topics.get(topic, [])],
        "scopes": list(Scope),
        "people_only": PEOPLE_ONLY,
        "errors": ERRORS,
        "reads": settings.API_READS_PER_MINUTE,
        "writes": settings.API_WRITES_PER_MINUTE,
    }
    return render(request, "api/reference.html", context)


class SchemaReader:
    def __init__(self, schemas: Json) -> None:
        self._schemas = schemas

    def forms_of(self, schema: Json) -> list[Json]:
        """The alternatives that a schema allows, with its references followed."""
        if "$ref" in schema:
            return self.forms_of(self._schemas[schema["$ref"].rpartition("/")[2]])
        parts = schema.get("anyOf") or schema.get("oneOf") or schema.get("allOf")
        return [form for part in parts for form in self.forms_of(part)] if parts else [schema]

    def kind_of(self, schema: Json) -> str:
        return " or ".join(dict.fromkeys(self._kind(form) for form in self.forms_of(schema)))

    def field(self, name: str, schema: Json, is_required: bool) -> Field:
        forms = [it for form in self.forms_of(schema) for it in [form, *self.forms_of(form.get("items", {}))]]
        choices = [str(choice) for form in forms for choice in form.get("enum", []) if choice != ""]
        default = schema.get("default")
        shown = json.dumps(default).strip('"') if isinstance(default, str | int) else ""
        return Field(name, self.kind_of(schema), is_required, schema.get("description", ""), choices, shown)

    def fields_of(self, schema: Json, prefix: str = "") -> Iterator[Field]:
        """Those of nested objects follow their parent, as `parent.child`."""
        forms = [it for form in self.forms_of(schema) for it in self.forms_of(form.get("items", form))]
        shape: Json = next((form for form in forms if "properties" in form), {})
        for name, part in shape.get("properties", {}).items():
            yield self.field(prefix + name, part, name in shape.get("required", []))
            if prefix.count(".") < MAX_NESTING:
                yield from self.fields_of(part, f"{prefix}{name}.")

    def _kind(self, form: Json) -> str:
        kind = {"binary": "file"}.get(form.get("format", "")) or form.get("format") or form.get("type", "any")
        if "enum" in form:
            kind = "string"
        if "items" in form:
            kind = f"list of {self.kind_of(form['items'])}"
        bounds = ", ".join(words.format(form[key]) for key, words in BOUNDS.items() if key in form)
        return f"{kind} ({bounds})" if bounds else kind


def _route(reader: SchemaReader, method: str, path: str, operation: Json) -> Route:
    parameters = [it for it in operation["parameters"] if it["in"] != "path" and it["name"] != HEADER]
    bodies = operation.get("requestBody", {}).get("content", {})
    status, success = min(operation["responses"].items(), key=lambda entry: int(entry[0]))
    answers = success.get("content", {})
    answer = answers.get("application/json", {}).get("schema")
    files = ", ".join(answers).replace("*/*", "of the type that its name says")
    return Route(
        anchor=operation["operationId"],
        method=method,
        path=path,
        description=" ".join(operation.get("description", "").split()),
        scope=next((scopes[0] for way in operation.get("security", []) for scopes in way.values() if scopes), ""),
        is_paged="headers" in success,
        query=[reader.field(it["name"], it["schema"], it["required"]) for it in parameters],
        body_types=list(bodies),
        body=list(reader.fields_of(next(iter(bodies.values())).get("schema", {}))) if bodies else [],
        status=status,
        answer_kind=reader.kind_of(answer) if answer else f"a file ({files})" if answers else "no body",
        answer=list(reader.fields_of(answer or {})),
    )
