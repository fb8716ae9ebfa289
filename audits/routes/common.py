from collections.abc import Iterator
from contextlib import contextmanager

from django.conf import settings
from ninja.errors import HttpError

from audits.analysis.yaml_nodes import SettingError
from audits.api import trace_of
from audits.models import Override, Run, StoredFinding, Trace
from audits.runs.lookup import get_run
from studio.accounts.tokens import TokenRequest
from studio.api.errors import ApiError
from studio.jobs.models import JobState

TRACE = "/traces/{trace_id}"
RUN = TRACE + "/runs/{int:number}"


def run_of(request: TokenRequest, trace_id: str, number: int) -> Run:
    return get_run(trace_of(request, trace_id), number)


def finished_run_of(request: TokenRequest, trace_id: str, number: int) -> Run:
    """An empty list from a run that has no results would read as a clean one."""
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
