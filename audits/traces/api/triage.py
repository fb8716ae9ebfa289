from datetime import date, datetime
from typing import Any

from django.http import HttpResponse
from ninja import Query, Schema, Status
from ninja.errors import HttpError

from audits import models
from audits.shared.api import RUN, TRACE, FindingNumbers, finished_run_of, trace_of
from audits.traces.api.findings import FindingOut, findings_out
from audits.traces.triage import bulk
from audits.traces.triage.notes import leave_note
from studio.accounts.tokens import TokenRequest
from studio.api.auth import needs, person_of
from studio.api.paging import Window, paged
from studio.api.routing import Routes
from studio.api.schemas import Input, Note
from studio.projects.access import possible_owners
from studio.projects.scopes import Scope

router = Routes("audits_routes_triage", tags=["triage"])


class NoteIn(Input):
    text: Note
    moduleId: str = ""
    """Without it, the note is about the whole trace."""


class NoteOut(Schema):
    id: int
    text: str
    moduleId: str | None
    author: str | None
    at: datetime


class OwnerIn(Input):
    findings: FindingNumbers
    """Their numbers in this run."""
    owner: str | None
    """A username, or null for nobody."""
    due: date | None = None


class ReviewAnswerIn(Input):
    findings: FindingNumbers
    """Their numbers in this run."""
    passes: bool
    note: Note
    """How you checked."""


@router.get(f"{TRACE}/notes", response=list[NoteOut])
def list_notes(request: TokenRequest, response: HttpResponse, trace_id: str, window: Query[Window]) -> list[NoteOut]:
    """A trace's notes, the earliest first."""
    notes = trace_of(request, trace_id).notes.select_related("author")
    return [_note_out(it) for it in paged(request, response, notes, window)]


@router.post(f"{TRACE}/notes", response={201: NoteOut}, auth=needs(Scope.TRIAGE))
def add_note(request: TokenRequest, trace_id: str, given: NoteIn) -> Status[NoteOut]:
    """Leave a note for those who review the trace. It never changes the gate."""
    note = leave_note(request.auth.actor, trace_of(request, trace_id), given.text, given.moduleId)
    return Status(201, _note_out(note))


@router.post(f"{RUN}/owners", response=list[FindingOut], auth=needs(Scope.TRIAGE))
def assign_findings(request: TokenRequest, trace_id: str, number: int, given: OwnerIn) -> list[dict[str, Any]]:
    """Give findings an owner, which follows them from run to run. It is done for all of them or for none."""
    run, owner = finished_run_of(request, trace_id, number), None
    if given.owner is not None:
        owner = possible_owners(request.auth.project).filter(username=given.owner).first()
        if owner is None:
            raise HttpError(400, "owner: no developer of this project has that username.")
    bulk.assign_all(request.auth.actor, run, given.findings, owner, given.due)
    return _chosen(run, given.findings)


@router.post(f"{RUN}/answers", response=list[FindingOut], auth=needs(Scope.APPROVE))
def answer_questions(request: TokenRequest, trace_id: str, number: int, given: ReviewAnswerIn) -> list[dict[str, Any]]:
    """Settle findings that need review as a pass or a fail. It is done for all of them or for none."""
    run = finished_run_of(request, trace_id, number)
    bulk.settle_all(person_of(request), run, given.findings, given.passes, given.note)
    return _chosen(run, given.findings)


def _chosen(run: models.Run, numbers: list[int]) -> list[dict[str, Any]]:
    return findings_out(run, list(run.findings.filter(number__in=numbers).select_related("file").order_by("number")))


def _note_out(note: models.Note) -> NoteOut:
    author = note.author.username if note.author else note.written_through or None
    return NoteOut(id=note.pk, text=note.text, moduleId=note.module_id or None, author=author, at=note.created_at)
