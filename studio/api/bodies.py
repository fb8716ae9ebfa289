"""A request's body, as JSON or, when its Content-Type says so, as YAML."""

import json
import re
from typing import Any, TypeVar

import msgspec
import yaml
from django.http import HttpRequest
from ninja.errors import HttpError
from ninja.parser import Parser

Shape = TypeVar("Shape")
YAML_TYPES = ("application/yaml", "application/x-yaml", "text/yaml", "text/x-yaml")
MAX_DEPTH = 32
UNSTORABLE = re.compile("[\x00\ud800-\udfff]")


class BodyParser(Parser):
    def parse_body(self, request: HttpRequest) -> Any:
        return read_body(request)


def read_body(request: HttpRequest) -> Any:
    try:
        data = _from_yaml(request.body) if request.content_type in YAML_TYPES else json.loads(request.body)
        _check(data, 0)
    except RecursionError as error:
        raise HttpError(400, f"The body is nested deeper than {MAX_DEPTH} levels.") from error
    except json.JSONDecodeError as error:
        raise HttpError(400, f"The body is not valid JSON: {error}. For YAML, say so in Content-Type.") from error
    except (ValueError, yaml.YAMLError) as error:
        raise HttpError(400, f"The body is not valid: {' '.join(str(error).split())}") from error
    return data


def body_as(request: HttpRequest, shape: type[Shape]) -> Shape:
    """For a route whose body is a msgspec struct. An empty body is an empty object."""
    try:
        return msgspec.convert(
            read_body(request) if request.body else {}, shape, strict=request.content_type not in YAML_TYPES
        )
    except msgspec.ValidationError as error:
        raise HttpError(400, f"The body is not valid: {error}") from error


class _Loader(yaml.CSafeLoader):
    """All but null stays text: a route knows its types, and YAML would turn the version `1.10` into 1.1."""

    yaml_implicit_resolvers = {
        first: [(tag, pattern) for tag, pattern in resolvers if tag.endswith(":null")]
        for first, resolvers in yaml.CSafeLoader.yaml_implicit_resolvers.items()
    }


def _from_yaml(content: bytes) -> Any:
    # Read as a stream first: building would recurse without limit, and an alias can stand for any amount.
    depth = 0
    for event in yaml.parse(content, _Loader):
        depth += isinstance(event, yaml.CollectionStartEvent) - isinstance(event, yaml.CollectionEndEvent)
        if depth > MAX_DEPTH:
            raise RecursionError
        if isinstance(event, yaml.AliasEvent) or getattr(event, "tag", None):
            raise ValueError("YAML's aliases and tags are not taken. Write each value out.")
    return yaml.load(content, _Loader)


def _check(value: object, depth: int) -> None:
    if depth > MAX_DEPTH:
        raise RecursionError
    if isinstance(value, str) and UNSTORABLE.search(value):
        raise ValueError("its text holds a NUL or half of a surrogate pair.")
    for part in [*value, *value.values()] if isinstance(value, dict) else value if isinstance(value, list) else ():
        _check(part, depth + 1)
