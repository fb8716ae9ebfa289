"""What a worker does with a target that it has claimed."""

import msgspec

from compare.engine.manifest import NOT_FOUND
from compare.environment import cross_format_enabled
from compare.models import ProjectFile, TargetJob
from compare.runs import engines
from compare.runs.messages import CompareRequest, Outcome
from compare.runs.submit import options_of
from studio.files.blobs import store_blobs
from studio.jobs.child import ChildRefused
from studio.jobs.lease import Lease
from studio.projects.access import has_role
from studio.projects.models import Role
from studio.timeline.events import announce_change

LIMIT_MINUTES = 30


def execute(lease: Lease[TargetJob]) -> None:
    job, comparison = lease.job, lease.job.comparison
    _check_access(job)
    outcome = _compare(lease)
    contents = {"result": outcome.result} | {f"{role}_narrative": it for role, it in outcome.narratives.items()}
    blobs = dict(zip(contents, store_blobs(comparison.project.tenant, contents.values()), strict=True))
    with lease.finishing(summary=msgspec.to_builtins(outcome.summary), stage="", **blobs):
        _check_access(job)  # inside the transaction, so that a refusal publishes nothing
        for version in (comparison.source, job.version):
            if ProjectFile.objects.filter(pk=version.file_id, latest__created_at__gt=comparison.created_at).exists():
                message = f"{version} has changed since this was asked for. Version {version.number} was compared."
                comparison.record("ComparisonFileChanged", message)
        if outcome.summary.status == "failed":
            job.on_failed()
        else:
            comparison.record("ComparisonTargetFinished", f"{job.label} was compared.")


def _check_access(job: TargetJob) -> None:
    """Reads everything afresh. A revoked file, and one that the requester may no longer use, are simply not found."""
    job = TargetJob.objects.select_related("user", "token", "version__file", "comparison__source__file").get(pk=job.pk)
    revoked = job.version.file.revoked_at or job.comparison.source.file.revoked_at
    if revoked or not job.requester or not has_role(job.requester, job.comparison.project, Role.DEVELOPER):
        raise ChildRefused(NOT_FOUND)


def _compare(lease: Lease[TargetJob]) -> Outcome:
    job, comparison = lease.job, lease.job.comparison

    def on_stage(stage: str) -> None:
        is_new = stage != job.stage
        with lease.writing(stage=stage):  # raises once the job is cancelled
            if is_new:
                announce_change(comparison.timeline_id)

    with engines.laid_out(comparison.source, job.version) as (source_path, target_path):
        request = CompareRequest(
            source=comparison.source.entry("source", comparison.project),
            source_path=source_path,
            target=job.version.entry("target", comparison.project),
            target_path=target_path,
            options=options_of(job),
            cross_format=cross_format_enabled(),
            choices=job.choices,
            scratch=engines.scratch_folder(),
        )
        return msgspec.convert(engines.call(request, LIMIT_MINUTES, on_stage), Outcome)
