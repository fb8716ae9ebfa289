from django.db import models

from studio.projects.models import User


class Identity(models.Model):
    """Who a provider says someone is. It outlives an erased account, which keeps that person out."""

    issuer = models.CharField(max_length=500)
    subject = models.CharField(max_length=64)  # hashed: some providers put a name or an address there
    user = models.ForeignKey(User, models.SET_NULL, null=True, related_name="identities")
    created_at = models.DateTimeField(auto_now_add=True)
    refused_at = models.DateTimeField("last refused", null=True)  # by which an operator finds an erased person's row

    class Meta:
        verbose_name_plural = "identities"
        constraints = [
            models.UniqueConstraint(fields=["issuer", "subject"], name="identity_unique_at_issuer"),
            models.UniqueConstraint(fields=["issuer", "user"], name="one_identity_per_issuer"),
        ]

    def __str__(self) -> str:
        return f"Identity {self.pk}"
