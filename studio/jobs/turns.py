"""Which job is next. Tenants take turns, so that one's thousands of files cannot keep another waiting."""

from collections import Counter
from collections.abc import Collection
from itertools import count
from typing import Any, NamedTuple

from django.apps import apps
from django.db.models import Count, IntegerField, QuerySet, Value
from django.db.models.functions import Coalesce

from studio.celery import app
from studio.jobs.child import Children
from studio.jobs.fitness import fit_among
from studio.jobs.models import Job, JobState
from studio.jobs.queues import Queue


class Line(NamedTuple):
    """One tenant's jobs of one kind."""

    tenant: int
    model: type[Job]


_turn_numbers = count(1)
_last_turn: dict[int | Line, int] = {}  # in this process, of each tenant and of each line


def take_turns(queues: Collection[Queue]) -> None:
    """Does the jobs of these queues, one after another, until none is due."""
    while not Children.are_stopping() and (turn := next_turn(fit_among(queues))):
        model, job_id = turn
        app.tasks[model.task_name](job_id)  # if another worker claims it first, this does nothing


def next_turn(queues: Collection[Queue]) -> tuple[type[Job], int] | None:
    """The tenant with the fewest jobs running goes first; of equals, the one that was served longest ago."""
    waiting = {Line(tenant, model) for model in job_models(queues) for tenant in _count_by_tenant(_due(model, queues))}
    running = _running(queues) if len(waiting) > 1 else Counter()

    def place(line: Line) -> tuple[int, int, int, int]:
        return running[line.tenant], _last_turn.get(line.tenant, 0), _last_turn.get(line, 0), line.tenant

    for line in sorted(waiting, key=place):
        jobs = _with_tenant(_due(line.model, queues)).filter(turn_of=line.tenant)
        if job_id := jobs.order_by(*line.model.turn_order).values_list("pk", flat=True).first():
            _last_turn[line.tenant] = _last_turn[line] = next(_turn_numbers)
            return line.model, job_id
    return None


def waiting_by_queue() -> dict[Queue, int]:
    return {queue: sum(_due(model, [queue]).count() for model in job_models([queue])) for queue in Queue}


def job_models(queues: Collection[Queue]) -> list[type[Job]]:
    return [model for model in apps.get_models() if issubclass(model, Job) and set(model.queues()) & set(queues)]


def _due(model: type[Job], queues: Collection[Queue]) -> QuerySet[Job]:
    return model.due().filter(model.in_queues(queues))


def _running(queues: Collection[Queue]) -> Counter[int]:
    running: Counter[int] = Counter()
    for model in job_models(queues):
        # A job that was left to others has no expiry, and holds no worker.
        jobs = model._default_manager.filter(
            model.in_queues(queues), state=JobState.RUNNING, lease_expires_at__isnull=False
        )
        running.update(_count_by_tenant(jobs))
    return running


def _count_by_tenant(jobs: QuerySet[Job]) -> dict[int, int]:
    return dict(_with_tenant(jobs).order_by().values_list("turn_of").annotate(jobs=Count("pk")))


def _with_tenant(jobs: QuerySet[Job]) -> QuerySet[Any]:
    path = jobs.model.tenant_path
    return jobs.annotate(turn_of=Coalesce(path, 0, output_field=IntegerField()) if path else Value(0))
