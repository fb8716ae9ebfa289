"""Expires overrides that are due. Call one of these before reading a stored verdict, or it may be out of date."""

from django.db.models import QuerySet

from audits.gate.overrides.deciding import expire_overrides
from audits.models import Trace
from audits.shared.lookup import traces_of
from studio.projects.access import Actor, projects_of


def catch_up(actor: Actor) -> None:
    expire_overrides(projects_of(actor))


def listed_traces(actor: Actor) -> QuerySet[Trace]:
    catch_up(actor)
    return traces_of(actor)
