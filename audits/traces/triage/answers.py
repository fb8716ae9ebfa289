"""A person's answers to the findings that need review."""

import msgspec
from django.core.exceptions import PermissionDenied, ValidationError
from django.db import transaction
from django.db.models import Q

from audits.analysis.baseline import PATH_DIGITS
from audits.analysis.decisions import Mark, mark_of
from audits.gate.origins import Origins
from audits.gate.reconsidering import reconsider
from audits.models import Answer, FindingKind, StoredFinding
from audits.signals import finding_failed
from studio.audit_log import trail
from studio.projects.access import has_role, lock_project, require_role
from studio.projects.models import Role, User


def answer_to(finding: StoredFinding) -> Answer | None:
    """The latest answer to this finding, unless its element has changed since."""
    return _latest(finding, Q(fingerprint=finding.fingerprint))


@transaction.atomic
def settle(user: User, finding: StoredFinding, passes: bool, note: str) -> None:
    reconsider(finding.run.trace.project, [record_answer(user, finding, passes, note)])


def record_answer(user: User, finding: StoredFinding, passes: bool, note: str) -> Mark:
    """Saves the answer. The caller passes the result to `reconsider` in the same transaction."""
    run, project = finding.run, finding.run.trace.project
    require_role(user, project, Role.DEVELOPER)
    lock_project(project)
    # The gate takes a file with the same bytes for a rename, so an answer given on a copy counts here too.
    in_a_copy = Q(fingerprint__endswith=finding.fingerprint[PATH_DIGITS.stop :], mark__fileDigest=finding.file.digest)
    earlier = _latest(finding, Q(fingerprint=finding.fingerprint) | in_a_copy)
    if finding.kind != FindingKind.NEEDS_REVIEW and earlier is None:
        raise ValidationError("Only what needs review can be resolved. Ask for an override instead.")
    if passes and earlier and not earlier.passes:  # that opens the gate, as an override does
        if not has_role(user, project, Role.PRODUCT_OWNER):
            raise PermissionDenied("Only a product owner or an admin can turn a fail into a pass.")
        if project.tenant.is_regulated and earlier.author == user:
            raise PermissionDenied("In a regulated organisation, a second person must turn a fail into a pass.")
    mark = mark_of(finding.file.path, finding.file.digest, finding.details)
    project.answers.create(
        fingerprint=finding.fingerprint,
        mark=msgspec.to_builtins(mark),
        folder=run.folder,
        passes=passes,
        note=note,
        author=user,
    )
    what = f"Resolved {finding} as a {'pass' if passes else 'fail'}."
    run.record("ReviewItemSettled", what, user, moduleId=finding.file.module_id)
    trail.append(user, project, "ReviewItemSettled", what, note, run.trace.trace_id)
    if not passes:
        finding_failed.send(StoredFinding, finding=finding)
    return mark


def _latest(finding: StoredFinding, among: Q) -> Answer | None:
    answers = finding.run.trace.project.answers.filter(among).order_by("-pk")
    now = (finding.details.element_digest, finding.details.twins)
    origins = Origins(finding.run)
    for answer in answers:
        mark = msgspec.convert(answer.mark, Mark)
        is_same_file = mark.file_digest == finding.file.digest or not origins.foreign(answer.folder, [mark.path])
        if is_same_file and (mark.element_digest, mark.twins) == now:
            return answer
    return None
