"""An override ends by the clock. Whatever reads a stored copy of the gate's answer calls one of these first."""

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
