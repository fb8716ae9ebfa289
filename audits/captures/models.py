import msgspec
from django.db import models

from audits.engine.findings import PageView
from audits.models import AuditedFile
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
