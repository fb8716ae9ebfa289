"""Reading comparisons. What an actor may not see answers 404, and what was found in a revoked file is withheld."""

from dataclasses import dataclass
from functools import cached_property

import msgspec
from django.db.models import Prefetch, QuerySet
from django.http import Http404
from django.shortcuts import get_object_or_404

from compare.engine.choices import with_choices
from compare.engine.evidence import Envelope, Record
from compare.engine.manifest import NOT_FOUND
from compare.engine.narrative.records import Narrative
from compare.engine.report import Report, Target, reduce
from compare.exports.artifacts import list_artifacts
from compare.models import Comparison, FileVersion, TargetJob
from compare.runs.errors import NotYet
from compare.runs.messages import Result, Summary
from compare.runs.submit import options_of
from studio.projects.access import Actor, projects_of


class _SourceOnly(Record):
    source: Envelope


@dataclass
class TargetState:
    """A target as it may be shown now."""

    job: TargetJob

    @property
    def is_withheld(self) -> bool:
        return bool(self.job.version.file.revoked_at or self.job.comparison.source.file.revoked_at)

    @cached_property
    def summary(self) -> Summary | None:
        """None while the job is under way."""
        if not self.job.has_ended:
            return None
        if self.job.summary and not self.is_withheld:
            return msgspec.convert(self.job.summary, Summary)
        error = NOT_FOUND if self.is_withheld else self.job.error
        return Summary(status="failed", error=error, headline=error)

    @property
    def status(self) -> str:
        return "cancelled" if self.job.cancelled else self.summary.status if self.summary else self.job.state

    @property
    def outcome(self) -> str:
        """The status, but for a completed target what was found."""
        if self.is_withheld and self.summary:
            return "revoked"
        if self.summary and self.summary.differs:
            return "differs"
        if not self.summary or self.status != "completed":
            return self.status
        if self.summary.contradictions is None:
            return "same"
        if not self.summary.agreements and self.summary.changed is None:  # as an earlier release stored it
            return "partial"
        return "unfinished" if self.summary.unchecked else "consistent"

    @property
    def headline(self) -> str:
        if not self.is_withheld:
            return self.summary.headline if self.summary else ""
        version = self.job.version if self.job.version.file.revoked_at else self.job.comparison.source
        return f"{version} was revoked by {version.file.revoked_by}, so what was found in it is no longer shown."

    @property
    def is_replaced(self) -> bool:
        return is_replaced(self.job.version, self.job.comparison)

    @property
    def has_result(self) -> bool:
        return bool(self.job.result_id) and not self.is_withheld

    def result(self) -> Result:
        """With the claims that people have settled."""
        result = self.checkers_result()
        result.target = with_choices(result.target, self.job.choices)
        return result

    def checkers_result(self) -> Result:
        job, comparison = self.job, self.job.comparison
        if not self.summary:
            raise NotYet(f"{job.version} is still being compared.")
        if job.result and self.has_result:
            result = msgspec.json.decode(job.result.read(), type=Result)
        else:
            target = job.version.entry("target", comparison.project).failed(self.summary.headline)
            result = Result(_unread_source(comparison), Target.of(target))
        _flag(result.source, comparison.source, comparison)
        _flag(result.target, job.version, comparison)
        return result

    def narrative(self, file_id: str) -> Narrative:
        is_source = file_id == self.job.comparison.source.reference
        blob = self.job.source_narrative if is_source else self.job.target_narrative
        if not blob or not self.has_result:
            raise Http404
        return msgspec.json.decode(blob.read(), type=Narrative)


def comparisons_of(actor: Actor) -> QuerySet[Comparison]:
    jobs = TargetJob.objects.filter(is_current=True).select_related("version__blob", "version__file__latest")
    return (
        Comparison.objects.filter(project__in=projects_of(actor))
        .select_related("project__tenant", "source__blob", "source__file__latest")
        .prefetch_related(Prefetch("jobs", jobs))
        .order_by("-pk")
    )


def get_comparison(actor: Actor, tenant: str, project: str, number: int) -> Comparison:
    return get_object_or_404(comparisons_of(actor), project__tenant__slug=tenant, project__slug=project, pk=number)


def targets_of(comparison: Comparison) -> list[TargetState]:
    return [TargetState(job) for job in comparison.jobs.all() if job.is_current]


def get_target(comparison: Comparison, file_id: str) -> TargetState:
    for target in targets_of(comparison):
        if target.job.version.reference == file_id:
            return target
    raise Http404


def source_of(comparison: Comparison) -> Envelope | None:
    """None until a job has read it."""
    for target in targets_of(comparison):
        if target.job.result_id and not comparison.source.file.revoked_at and target.job.result:
            envelope = msgspec.json.decode(target.job.result.read(), type=_SourceOnly).source
            _flag(envelope, comparison.source, comparison)
            return envelope
    return None


def report_of(comparison: Comparison) -> Report:
    targets = [target.result().target for target in targets_of(comparison)]
    report = reduce(source_of(comparison) or _unread_source(comparison), targets, options_of(comparison))
    report.artifacts = list_artifacts(report)
    return report


def is_replaced(version: FileVersion, comparison: Comparison) -> bool:
    """Not where the comparison has the latest version too, since the older one is then the point of it."""
    if not version.newer:
        return False
    return version.newer.pk not in (comparison.source_id, *(it.job.version_id for it in targets_of(comparison)))


def _unread_source(comparison: Comparison) -> Envelope:
    error = NOT_FOUND if comparison.source.file.revoked_at else "The source was not read."
    return comparison.source.entry("source", comparison.project).failed(error)


def _flag(envelope: Envelope, version: FileVersion, comparison: Comparison) -> None:
    if newer := version.newer:
        envelope.superseded_by = newer.digest
    if newer and is_replaced(version, comparison):
        envelope.warnings.insert(
            0, f"The file has changed: this is version {version.number}, and {newer.number} is the latest."
        )
