from typing import Any

from django import template

from audits.models import Run
from audits.tag_editor.worklist import confirmed_files, unconfirmed_files

register = template.Library()

FILES_SHOWN = 5


@register.inclusion_tag("tag_editor/worklist.html")
def tag_worklist(run: Run) -> dict[str, Any]:
    confirmed = confirmed_files(run.trace)
    waiting = [it for it in unconfirmed_files(run) if it.path not in confirmed]
    return {
        "waiting": waiting[:FILES_SHOWN],
        "more": waiting[FILES_SHOWN:],
        "waiting_count": len(waiting),
        "confirmed_count": len(confirmed),
        "first_confirmed": run.files.filter(path=min(confirmed)).first() if confirmed else None,
    }
