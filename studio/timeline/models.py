from typing import Any

from django.db import models

from studio.projects.models import Project, User


class Timeline(models.Model):
    """The history of one thing in a project, such as a trace."""

    project = models.ForeignKey(Project, models.PROTECT, related_name="+")
    is_of_project = models.BooleanField(default=False)  # holds what happens on no trace, such as some releases

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["project"], condition=models.Q(is_of_project=True), name="one_timeline_of_project"
            )
        ]

    def __str__(self) -> str:
        return f"Timeline {self.pk}"

    @property
    def socket_path(self) -> str:
        return f"/ws/timelines/{self.pk}/"


class Event(models.Model):
    timeline = models.ForeignKey(Timeline, models.PROTECT, related_name="events")
    name = models.CharField(max_length=60)
    message = models.TextField()
    data = models.JSONField(default=dict)
    user = models.ForeignKey(User, models.SET_NULL, null=True, related_name="+")
    actor_name = models.CharField(max_length=200, blank=True)  # outlives the account or token; empty for the studio
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return self.name

    def save(self, **kwargs: Any) -> None:
        if not self._state.adding:
            raise TypeError("An event never changes.")
        super().save(**kwargs)
