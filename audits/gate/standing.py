"""May this merge? The answer for a run, a trace and a pull request's commit, as it is at this moment."""

from typing import NamedTuple

from django.utils.text import capfirst

from audits.analysis.gate import COVERED_BY_OVERRIDE
from audits.gate.in_force import lift_of
from audits.gate.ruling import Ruling, ruling_of
from audits.models import Override, Run, Status, Trace
from audits.models.overrides import findings_and_files
from audits.signals import standing_requested
from studio.phrases import plain_word

HELD = "held"
MERGEABLE = (Status.PASSED, Status.WARNED, Status.OVERRIDE)
STOPPED = (Status.BLOCKED, Status.INCOMPLETE)


class Standing(NamedTuple):
    ruling: Ruling
    lift: Override | None = None
    held_because: str = ""
    run: Run | None = None  # the one that decides

    @property
    def approved(self) -> bool:
        return self.status in MERGEABLE and not self.held_because

    @property
    def is_lifted(self) -> bool:
        return self.lift is not None and self.ruling.status in STOPPED

    @property
    def status(self) -> str:
        """The status in the API, which reports a hold in a separate field."""
        return Status.OVERRIDE if self.is_lifted else self.ruling.status

    @property
    def word(self) -> str:
        """The status on pages, where a hold replaces the verdict."""
        return HELD if self.held_because and self.status != Status.PENDING else self.status

    @property
    def heading(self) -> str:
        return {"override": "Overridden", "pending": "Auditing"}.get(self.word, plain_word(self.word).capitalize())

    @property
    def violations(self) -> int:
        return sum(self.ruling.counts.values())

    @property
    def summary(self) -> str:
        return ", ".join(ground.reason.rstrip(".") for ground in self.ruling.grounds)

    @property
    def beyond_overrides(self) -> str:
        """The part of `summary` that `reason` does not give when overrides open the gate."""
        return ", ".join(it.reason for it in self.ruling.grounds if not it.reason.endswith(COVERED_BY_OVERRIDE))

    @property
    def reason(self) -> str:
        """Why `word` is what it is, in full sentences."""
        if self.word == HELD:
            return self.held_because
        if self.is_lifted:
            return f"An admin bypassed the gate, in spite of this: {self.summary}."
        if self.status == Status.OVERRIDE:
            unread = sum(file.override is not None for file in self.ruling.files.values())
            return f"Overrides cover {findings_and_files(len(self.ruling.overrides), unread)}."
        return f"{capfirst(self.summary)}." if self.summary else "The studio is auditing the files."


def standing_of(run: Run) -> Standing:
    return Standing(ruling_of(run), lift_of(run), run.trace.held_because, run)


def gate_of(trace: Trace, commit: str | None = None) -> Standing:
    """The latest run speaks for a trace. Given a commit, only the latest run of that very commit does.

    A pull request's trace answers as the commit's status does, since its newest commit may have no run.
    """
    for _, standing in standing_requested.send(Trace, trace=trace, commit=commit):
        if isinstance(standing, Standing):
            return standing
    runs = trace.runs.order_by("-number")
    if commit is not None:
        # An empty commit is a pipeline's unset variable. It must not match the runs that have none.
        runs = runs.exclude(commit="").filter(commit__iexact=commit)
    run = runs.first()
    return standing_of(run) if run else Standing(Ruling.without_report(Status.PENDING, "No run has audited it."))
