from django.core.exceptions import ValidationError
from django.db import transaction

from audits.models import Note, Trace
from studio.projects.access import Actor, require_role
from studio.projects.models import Role, User


@transaction.atomic
def leave_note(user: Actor, trace: Trace, text: str, module_id: str = "") -> Note:
    require_role(user, trace.project, Role.DEVELOPER)
    if module_id and not trace.runs.filter(files__module_id=module_id).exists():
        raise ValidationError(f"This trace has no module “{module_id}”.")
    by = {"author": user} if isinstance(user, User) else {"written_through": str(user)}
    note = trace.notes.create(text=text, module_id=module_id, **by)
    message = f"Left a note on {module_id or 'the trace'}."
    trace.runs.latest("number").record("StudioFeedbackAnnotated", message, user, moduleId=module_id or None)
    return note
