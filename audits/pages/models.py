import msgspec
from django.db import models

from audits.engine.findings import PageView
from audits.models import AuditedFile, Run
from audits.repairs.models import RepairedFile
from studio.files.models import Blob


class StoredView(models.Model):
    """A page as the browser drew it during a run."""

    file = models.OneToOneField(AuditedFile, models.CASCADE, related_name="view")
    screenshot = models.ForeignKey(Blob, models.PROTECT, related_name="+")
    layout = models.ForeignKey(Blob, models.PROTECT, related_name="+")  # the rest of its PageView, as JSON

    def __str__(self) -> str:
        return self.file.path

    def get_absolute_url(self) -> str:
        return f"{self.file.run.get_absolute_url()}pages/{self.file.pk}/"

    def read(self) -> PageView:
        return msgspec.json.decode(self.layout.read(), type=PageView)


class RepairedTranscript(models.Model):
    file = models.OneToOneField(RepairedFile, models.CASCADE, related_name="transcript")
    before = models.JSONField()  # lines of text
    after = models.JSONField()
    is_cut = models.BooleanField()

    def __str__(self) -> str:
        return self.file.path


class SiteAudit(models.Model):
    """What a run of URLs was asked to visit."""

    run = models.OneToOneField(Run, models.CASCADE, related_name="site")
    sealed_request = models.TextField()  # encrypted, since it holds the credentials

    def __str__(self) -> str:
        return str(self.run)
