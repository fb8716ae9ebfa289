"""A list is a JSON array. `X-Total-Count` gives its whole length, and `Link` the next page while there is one."""

from collections.abc import Sequence
from typing import Any, TypeVar

from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from ninja import Field, Schema

Item = TypeVar("Item")
PAGE_SIZE = 200
MAX_PAGE_SIZE = 1000


class Window(Schema):
    offset: int = Field(0, ge=0, lt=2**31, description="How many to skip.")
    limit: int = Field(PAGE_SIZE, ge=1, le=MAX_PAGE_SIZE, description="How many to give.")


class OptionalWindow(Schema):
    """For a list that callers have always had whole."""

    offset: int = Field(0, ge=0, lt=2**31, description="How many to skip.")
    limit: int | None = Field(None, ge=1, le=MAX_PAGE_SIZE, description="How many to give. Without it, all.")


def paged(
    request: HttpRequest,
    response: HttpResponse,
    items: "QuerySet[Any, Item] | Sequence[Item]",
    window: Window | OptionalWindow,
) -> list[Item]:
    """One page of `items`, which must have a total order. ninja gives `response` to a route that asks for it."""
    total = items.count() if isinstance(items, QuerySet) else len(items)
    end = window.offset + (window.limit or total)
    response["X-Total-Count"] = total
    if end < total:
        query = request.GET.copy()
        query["offset"] = str(end)
        response["Link"] = f'<{request.build_absolute_uri(f"?{query.urlencode()}")}>; rel="next"'
    return list(items[window.offset : end])
