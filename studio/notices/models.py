from django.db import models

from studio.projects.models import Project, User


class Notice(models.Model):
    """Stays on a person's home page until they dismiss it."""

    user = models.ForeignKey(User, models.CASCADE, related_name="notices")
    project = models.ForeignKey(Project, models.CASCADE, related_name="+")
    text = models.TextField()
    path = models.TextField()
    created_at = models.DateTimeField(auto_now_add=True)

    def __str__(self) -> str:
        return self.text
