from django.core.exceptions import ValidationError
from django.db import transaction

from audits.models import Trace
from studio.projects.access import require_role
from studio.projects.models import Role, User


@transaction.atomic
def leave_note(user: User, trace: Trace, text: str, module_id: str = "") -> None:
    require_role(user, trace.project, Role.DEVELOPER)
    if module_id and not trace.runs.filter(files__module_id=module_id).exists():
        raise ValidationError(f"This trace has no module “{module_id}”.")
    trace.notes.create(author=user, text=text, module_id=module_id)
    message = f"Left a note on {module_id or 'the trace'}."
    trace.runs.latest("number").record("StudioFeedbackAnnotated", message, user, moduleId=module_id or None)
