from collections import Counter
from typing import Any, NamedTuple

from django.db.models import Count, Q, QuerySet, Sum

from studio.jobs.models import JobState


class Usage(NamedTuple):
    requests: int = 0
    prompt: int = 0
    completion: int = 0
    uncounted: int = 0  # requests for which the endpoint gave no count, so that the sums are a floor

    @property
    def total(self) -> int:
        return self.prompt + self.completion


def usage_of(*job_sets: QuerySet[Any]) -> Usage:
    """Of the requests that have ended."""
    sums: Counter[str] = Counter()
    for jobs in job_sets:
        sums.update(
            jobs.filter(state__in=[JobState.FINISHED, JobState.FAILED]).aggregate(
                requests=Count("pk"),
                prompt=Sum("prompt_tokens", default=0),
                completion=Sum("completion_tokens", default=0),
                uncounted=Count("pk", filter=Q(is_counted=False)),
            )
        )
    return Usage(**sums)
