from django.db import models

from audits.models.traces import Run
from studio.files.models import Blob
from studio.jobs.lease import Lease
from studio.jobs.models import JobState, RoutedJob

JOIN = 0  # the number of the chunk that puts the others together


class RunChunk(RoutedJob):
    """A share of a large run's files. It exists only until the run ends."""

    task_name = "audits.run_chunk"
    tenant_path = "run__trace__project__tenant"
    turn_order = ("number", "pk")  # so that a run of three chunks passes one of three hundred

    run = models.ForeignKey(Run, models.CASCADE, related_name="chunks")
    number = models.PositiveIntegerField()
    paths = models.JSONField(default=list)
    listing = models.ForeignKey(Blob, models.PROTECT, related_name="+")  # the names of all the run's files
    views = models.PositiveIntegerField(default=0)  # its share of the run's page views
    result = models.BinaryField(null=True)
    pictures = models.ManyToManyField(Blob, related_name="+")  # keeps them from being deleted as unused

    class Meta:
        constraints = [models.UniqueConstraint(fields=["run", "number"], name="chunk_number_unique_in_run")]

    def __str__(self) -> str:
        return f"Chunk {self.number} of run {self.run_id}"

    def on_requeued(self) -> None:
        if run := self.locked_run():
            run.record("AuditInterrupted", f"A part of run {run.number} was interrupted, and will start again.")

    def on_failed(self) -> None:
        if run := self.locked_run():
            Lease(run).fail(self.error)

    def locked_run(self) -> Run | None:
        """None once it has ended."""
        return Run.objects.select_for_update(no_key=True).filter(pk=self.run_id, state=JobState.RUNNING).first()
