from collections.abc import Iterator
from contextlib import contextmanager

from django.contrib import messages
from django.http import HttpRequest

from audits.models import Run
from audits.repairs.errors import Refused
from audits.repairs.models import Review
from audits.repairs.outcome import get_review
from audits.shared.lookup import get_run, get_trace
from studio.projects.access import signed_in


def run_at(request: HttpRequest, number: int, trace_key: dict[str, str]) -> Run:
    return get_run(get_trace(signed_in(request), **trace_key), number)


def review_at(request: HttpRequest, number: int, trace_key: dict[str, str]) -> Review:
    return get_review(run_at(request, number, trace_key))


@contextmanager
def showing_refusals(request: HttpRequest) -> Iterator[None]:
    """For an action that ends in a redirect: the next page says why it was refused."""
    try:
        yield
    except Refused as refusal:
        messages.error(request, str(refusal))
