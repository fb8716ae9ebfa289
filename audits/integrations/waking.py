"""Asks for a repository's statuses and comments to be brought up to date. Call these inside a transaction."""

from typing import Any

from audits.integrations.models import Connection
from studio.jobs.dispatch import dispatch
from studio.jobs.models import JobState
from studio.projects.access import lock_project
from studio.projects.models import Project


def on_gate_changed(project: Project, **_: Any) -> None:
    if connection := Connection.objects.filter(project=project, pull_requests__isnull=False).first():
        request_posting(connection)


def request_posting(connection: Connection) -> None:
    """A posting that is under way sees the flag as it ends, and starts the next."""
    lock_project(connection.project)
    if not Connection.objects.filter(pk=connection.pk).update(needs_posting=True):
        return
    connection.postings.filter(state=JobState.QUEUED).update(not_before=None)
    posting = connection.postings.filter(state__in=[JobState.QUEUED, JobState.RUNNING]).first()
    dispatch(posting or connection.postings.create())
