"""Everything that happens to an override goes into the audit trail and onto its trace's timeline."""

from django.conf import settings

from audits.models import Override, OverrideState
from studio.audit_log import trail
from studio.notices.sending import notify, send_mail
from studio.projects.access import Actor
from studio.timeline.events import record_in_project


def announce(override: Override, actor: Actor | None, name: str, verb: str, why: str = "") -> None:
    project, trace = override.project, override.trace
    what = f"{override} was {verb}, for {override.subject}."
    if trace and trace.latest_run:
        trace.latest_run.record(name, what, actor, override=override.number, moduleId=override.module_id or None)
    else:
        record_in_project(project, name, what, actor, override=override.number, moduleId=override.module_id or None)
    terms = _terms(override) if override.state in (OverrideState.REQUESTED, OverrideState.APPROVED) else []
    trail.append(actor, project, name, " ".join([what, *terms]), why, trace.trace_id if trace else "")
    if involved := [it for it in (override.requested_by, override.first_approved_by) if it and it != actor]:
        notify(involved, project, what, override.get_absolute_url())
    if project.tenant.is_regulated:
        lines = [what, *_terms(override), "", f"By: {actor or 'the studio'}", f"Reason: {override.reason}"]
        lines += [f"Note: {override.note}"] * bool(override.note)
        body = "\n".join([*lines, "", settings.PUBLIC_URL + override.get_absolute_url(), ""])
        send_mail(project.tenant.compliance_contacts.split(), f"{project}: {what}", body)


def _terms(override: Override) -> list[str]:
    terms = [
        "It is judged to be a false alarm." if override.is_false_alarm else "The risk is accepted.",
        override.expires_at and f"It ends at {override.expires_at:%Y-%m-%d %H:%M %Z}.",
        override.linked_issue and f"Linked issue: {override.linked_issue}",
    ]
    return [term for term in terms if term]
