"""Declaring a release, and following it until it is approved. An approval is final."""

from collections.abc import Mapping
from typing import Any

from django.core.exceptions import ValidationError
from django.db import transaction
from django.db.models import Exists, Max, OuterRef, Q
from django.utils import timezone

from audits.models import Release, ReleaseState, Run
from audits.releases.deciding import outcome_for
from audits.runs.downloads import artifacts_zip
from audits.runs.inputs import digest_of_files
from studio.audit_log import trail
from studio.files.blobs import store_blobs
from studio.notices.sending import notify
from studio.phrases import counted
from studio.projects.access import Actor, lock_project, people_with, require_role
from studio.projects.models import Project, Role, User
from studio.timeline.events import record_in_project

SETTLED = (ReleaseState.APPROVED, ReleaseState.EXEMPT)
STOPPED = (ReleaseState.BLOCKED, ReleaseState.INCOMPLETE)


@transaction.atomic
def declare_release(
    actor: Actor, project: Project, version: str, environment: str, hashes: Mapping[str, str]
) -> Release:
    """`hashes` gives each file's SHA-256 by path. Declaring the same again gives the same release."""
    require_role(actor, project, Role.DEVELOPER)
    lock_project(project)
    identity = {"version": version, "environment": environment, "files_digest": digest_of_files(hashes)}
    release = project.releases.filter(**identity).order_by("number").last()
    if release and (release.state != ReleaseState.EXEMPT or not project.a11y_required):
        return review_release(release)
    release = project.releases.create(
        number=(project.releases.aggregate(last=Max("number"))["last"] or 0) + 1,
        file_count=len(hashes),
        state=ReleaseState.PENDING if project.a11y_required else ReleaseState.EXEMPT,
        reason="" if project.a11y_required else "This project’s releases need no audit.",
        **identity,
    )
    release.run = outcome_for(release).run
    what = f"{release} was declared, with {counted(len(hashes), 'file')} ({release.files_digest[:12]})."
    _announce(release, actor, "ReleaseIntentDeclared", what, release.reason)
    return review_release(release)


def hashes_of(run: Run) -> dict[str, str]:
    audited = run.inputs.filter(Q(is_target=True) | Q(path__in=run.excluded))
    return {path: digest or "" for path, digest in audited.values_list("path", "blob__sha256")}


@transaction.atomic
def review_release(release: Release) -> Release:
    lock_project(release.project)
    release = Release.objects.select_related("project__tenant").get(pk=release.pk)
    if release.state in SETTLED:
        return release
    outcome = outcome_for(release)
    if outcome == (release.state, release.reason, release.run):
        return release
    has_moved = outcome.state != release.state
    release.state, release.reason, release.run = outcome
    if outcome.run and outcome.state == ReleaseState.APPROVED:
        release.approved_at = timezone.now()
        _announce(release, None, "ReleaseApproved", f"{release} is approved.", release.reason)
        (release.archive,) = store_blobs(release.project.tenant, [artifacts_zip(outcome.run, with_report=True)])
    elif has_moved and outcome.state in STOPPED:
        _announce(release, None, "ReleaseBlocked", f"{release} cannot go.", release.reason)
        if release.project.is_production(release.environment):
            _escalate(release)
    release.save()
    return release


def review_open_releases(project: Project, **_signal: Any) -> None:
    """Receives `gate_changed`. A release that a later one has overtaken is looked at only when someone asks."""
    later = Release.objects.filter(project=project, environment=OuterRef("environment"), pk__gt=OuterRef("pk"))
    overtaken = Exists(later.filter(state=ReleaseState.APPROVED))
    for release in project.releases.exclude(state__in=SETTLED).exclude(overtaken):
        review_release(release)


@transaction.atomic
def sign_off(user: User, release: Release, run_key: int, note: str) -> Release:
    """A person vouches for what one run audited only in part. A later run needs a new sign-off."""
    require_role(user, release.project, Role.PRODUCT_OWNER)
    release = review_release(release)
    if release.state != ReleaseState.UNSIGNED or release.run_id != run_key:
        raise ValidationError("This release has changed since you opened it. Look at it again.")
    release.signed_off_run, release.signed_off_by, release.sign_off_note = release.run, user, note
    release.save()
    _announce(release, user, "ReleaseSignedOff", f"{release} was signed off.", note)
    return review_release(release)


def _escalate(release: Release) -> None:
    release.escalated_at = timezone.now()
    text = f"{release} cannot go. {release.reason}"
    notify(people_with(release.project, Role.PRODUCT_OWNER), release.project, text, release.get_absolute_url())
    _announce(release, None, "ReleaseEscalated", f"{release} was escalated to admins and product owners.")


def _announce(release: Release, actor: Actor | None, name: str, what: str, why: str = "") -> None:
    details = {"release": release.number, "version": release.version, "environment": release.environment}
    if release.run:
        release.run.record(name, what, actor, **details)
    else:
        record_in_project(release.project, name, what, actor, **details)
    trail.append(actor, release.project, name, what, why, release.run.trace.trace_id if release.run else "")
