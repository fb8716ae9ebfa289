"""What the API routes of all features have in common."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Annotated

from django.conf import settings
from django.http import Http404
from ninja import Field
from ninja.errors import HttpError

from audits.analysis.report import TRACE_ID_PATTERN
from audits.analysis.yaml_nodes import SettingError
from audits.models import Override, Run, StoredFinding, Trace
from audits.shared.lookup import MAX_SELECTED, get_run, get_trace
from studio.accounts.tokens import TokenRequest
from studio.api.errors import ApiError
from studio.jobs.models import JobState

TRACE = "/traces/{trace_id}"
RUN = TRACE + "/runs/{int:number}"
FindingNumbers = Annotated[list[Annotated[int, Field(ge=1, lt=2**31)]], Field(max_length=MAX_SELECTED)]


def trace_of(request: TokenRequest, trace_id: str) -> Trace:
    if not re.fullmatch(TRACE_ID_PATTERN, trace_id):
        raise Http404
    project = request.auth.project
    return get_trace(request.auth, project.tenant.slug, project.slug, trace_id)


def run_of(request: TokenRequest, trace_id: str, number: int) -> Run:
    return get_run(trace_of(request, trace_id), number)


def finished_run_of(request: TokenRequest, trace_id: str, number: int) -> Run:
    """Refuses a run without results, whose empty list of findings would look like a pass."""
    run = run_of(request, trace_id, number)
    if run.state != JobState.FINISHED:
        raise ApiError(409, f"Run {run.number} has no results: its state is {run.state}.", "no_results")
    return run


def page_of(thing: Trace | Override | StoredFinding) -> str:
    return settings.PUBLIC_URL + thing.get_absolute_url()


@contextmanager
def answering_bad_settings() -> Iterator[None]:
    try:
        yield
    except SettingError as error:
        raise HttpError(400, str(error)) from error
