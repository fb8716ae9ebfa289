from django.db import models

from audits.models import Run


class SiteAudit(models.Model):
    """What a run of URLs was asked to visit."""

    run = models.OneToOneField(Run, models.CASCADE, related_name="site")
    sealed_request = models.TextField()  # encrypted, since it holds the credentials

    class Meta:
        app_label = "pages"  # its migrations are in audits.captures

    def __str__(self) -> str:
        return str(self.run)
