"""ApprovedExceptions.yaml: the overrides that outlast a trace, to keep in a repository or take to another studio."""

from datetime import UTC, date, datetime, time, timedelta
from typing import Any, NamedTuple

import msgspec
import yaml
from django.db import transaction
from django.utils import timezone

from audits.analysis.decisions import Mark, mark_of
from audits.analysis.yaml_nodes import Value
from audits.engine.rules.catalog import RULES
from audits.gate.overrides.requesting import OverrideRequest, file_request
from audits.models import CurrentFinding, FindingKind, Override, Scope
from audits.models.overrides import STANDING_SCOPES
from studio.projects.access import Actor, lock_project, require_role
from studio.projects.models import Project, Role

FILE_NAME = "ApprovedExceptions.yaml"
MAX_EXCEPTIONS = 500
REQUIRED_KEYS = ("ruleId", "moduleId", "justification")
OTHER_KEYS = ("falseAlarm", "linkedIssue", "expires", "folder", "findings", "approvedBy", "approvedAt")
MARK_KEYS = ("path", "fingerprint", "twins", "elementDigest", "fileDigest")


class Imported(NamedTuple):
    overrides: list[Override]
    skipped: int  # expired, or there already


def export_exceptions(project: Project) -> bytes:
    standing = Override.objects.filter(project=project, scope__in=STANDING_SCOPES).in_force().order_by("number")
    document = {"exceptions": [_entry(override) for override in standing.select_related("approved_by")]}
    return yaml.safe_dump(document, sort_keys=False, allow_unicode=True).encode()


@transaction.atomic
def import_exceptions(actor: Actor, project: Project, content: bytes, may_approve: bool = True) -> Imported:
    """Each entry is a request by this actor, whoever the file says approved it. One bad entry imports none."""
    require_role(actor, project, Role.DEVELOPER)
    document = Value.parse(content, FILE_NAME)
    listed = document.fields(["exceptions"]).get("exceptions") or document.refuse("It needs a list, `exceptions`.")
    entries = listed.items()
    if len(entries) > MAX_EXCEPTIONS:
        listed.refuse(f"There are more than {MAX_EXCEPTIONS} exceptions. Import them in parts.")
    lock_project(project)
    last = project.overrides.order_by("number").values_list("number", flat=True).last() or 0
    filed = {it.number: it for entry in entries if (it := _import(actor, project, entry, may_approve))}
    new = [override for number, override in filed.items() if number > last]
    return Imported(new, len(entries) - len(new))


def end_of(day: date) -> datetime:
    """An expiry given as a day lasts through that day."""
    return timezone.make_aware(datetime.combine(day, time.min) + timedelta(days=1) - timedelta(seconds=1))


def _entry(override: Override) -> dict[str, Any]:
    marks = [{key: mark[key] for key in MARK_KEYS if mark[key]} for mark in override.marks]
    entry = {
        "ruleId": override.rule_id,
        "moduleId": override.module_id,
        "justification": override.reason,
        "falseAlarm": override.is_false_alarm,
        "linkedIssue": override.linked_issue,
        "expires": override.expires_at and override.expires_at.astimezone(UTC).isoformat(),
        "approvedBy": str(override.approved_by or ""),
        "approvedAt": override.approved_at and override.approved_at.isoformat(timespec="seconds"),
        "folder": override.folder,
        "findings": marks,
    }
    return {key: value for key, value in entry.items() if value}


def _import(actor: Actor, project: Project, entry: Value, may_approve: bool) -> Override | None:
    fields = {key: it for key, it in entry.fields([*REQUIRED_KEYS, *OTHER_KEYS]).items() if not it.is_empty}
    if missing := [key for key in REQUIRED_KEYS if key not in fields]:
        entry.refuse(f"This exception needs `{missing[0]}`.")
    rule_id, module_id = fields["ruleId"].choice(RULES, "a rule"), _short(fields["moduleId"], 800)
    expires_at = _moment(fields["expires"]) if "expires" in fields else None
    if expires_at and expires_at <= timezone.now():
        return None
    folder = _short(fields["folder"], 255) if "folder" in fields else ""
    if "findings" in fields:
        marks = [_mark(finding, rule_id) for finding in fields["findings"].items()]
    else:
        marks = _current_marks(project, rule_id, module_id, folder)
    if not marks:
        entry.refuse(
            f"No audit has found {rule_id} in {module_id}. An exception covers only what is known: audit it first."
        )
    is_false_alarm = "falseAlarm" in fields and fields["falseAlarm"].choice(["true", "false"]) == "true"
    request = OverrideRequest(
        reason=fields["justification"].text(),
        scope=Scope.FINDING if len(marks) == 1 else Scope.MODULE,
        is_false_alarm=is_false_alarm,
        risk_accepted=not is_false_alarm,
        linked_issue=_short(fields["linkedIssue"], 300) if "linkedIssue" in fields else "",
        expires_at=expires_at,
    )
    open_ones = Override.objects.in_force() | Override.objects.waiting()
    alike = open_ones.filter(project=project, rule_id=rule_id, expires_at=expires_at, folder=folder)
    if any(it.covered == marks for it in alike):
        return None
    return file_request(
        actor, project, request, marks, may_approve, rule_id=rule_id, module_id=module_id, folder=folder
    )


def _mark(finding: Value, rule_id: str) -> Mark:
    given = {key: value.text() for key, value in finding.fields(MARK_KEYS).items()}
    try:
        return msgspec.convert(given | {"ruleId": rule_id}, Mark, strict=False)
    except msgspec.ValidationError as error:
        finding.refuse(f"{error}.")


def _current_marks(project: Project, rule_id: str, module_id: str, folder: str) -> list[Mark]:
    current = CurrentFinding.objects.filter(branch__project=project, rule_id=rule_id, file__module_id=module_id)
    if folder:
        current = current.filter(branch__folder=folder)
    rows = current.exclude(kind=FindingKind.NEEDS_REVIEW).select_related("finding", "file").order_by("finding_id")
    marks = (mark_of(it.file.path, it.file.digest, it.finding.details) for it in rows)
    return list({(mark.fingerprint, mark.twins): mark for mark in marks}.values())


def _moment(value: Value) -> datetime:
    text = value.text()
    try:
        moment = end_of(date.fromisoformat(text)) if len(text) <= 10 else datetime.fromisoformat(text)
        return (moment if moment.tzinfo else timezone.make_aware(moment)).astimezone(UTC)
    except (ValueError, OverflowError):
        value.refuse("`expires` needs a date, such as 2027-03-31.")


def _short(value: Value, limit: int) -> str:
    if len(value.text()) > limit:
        value.refuse(f"{value.name} is longer than {limit} characters.")
    return value.text()
