from collections import Counter
from typing import Any, NamedTuple

from django.db.models import Count, Q, QuerySet, Sum

from studio.jobs.models import JobState


class Usage(NamedTuple):
    requests: int = 0
    prompt: int = 0
    completion: int = 0
    uncounted: int = 0  # requests with no reported usage; if there are any, the sums are a lower bound

    @property
    def total(self) -> int:
        return self.prompt + self.completion


def usage_of(*job_sets: QuerySet[Any]) -> Usage:
    """Sums the token usage of finished and failed requests."""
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
