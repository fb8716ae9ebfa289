"""What people do with a project's repository. The pages and the API both call these."""

import re
import secrets
from urllib.parse import urlsplit

from django.conf import settings
from django.core.exceptions import ValidationError
from django.db import transaction
from django.shortcuts import get_object_or_404

from audits.integrations.forges import FORGES
from audits.integrations.forges.errors import ForgeError
from audits.integrations.models import SECRET_PURPOSE, TARGET_BRANCH, TOKEN_PURPOSE, Connection, Delivery
from audits.integrations.receiving import queue_delivery
from audits.integrations.waking import request_posting
from studio.audit_log import trail
from studio.projects.access import Actor, lock_project, require_admin, require_role
from studio.projects.models import Project, Role
from studio.sealing import seal_text

API_URL = re.compile(r"https?://(?:[\w.-]+|\[[\w:.]+\])(?::\d{1,5})?(?:/[\w~-][\w.~-]*)*", re.ASCII)
REPOSITORY = re.compile(r"(?:(?!\.\.?/)[\w.-]+/)+(?!\.\.?\Z)[\w.-]+", re.ASCII)
TOKEN = re.compile(r"[!-~]{1,1000}")


def connection_of(project: Project) -> Connection:
    return get_object_or_404(Connection.objects.select_related("project__tenant"), project=project)


def connect(
    actor: Actor, project: Project, *, service: str, api_url: str, repository: str, token: str, studio_url: str
) -> str:
    """Tests the connection, saves it, and has the target branch audited. Returns the webhook's secret."""
    require_admin(actor, project)
    secret = secrets.token_urlsafe(32)
    connection = Connection(
        project=project,
        service=service,
        api_url=_api_url(api_url or FORGES[service].public_api),
        repository=_repository(repository),
        sealed_token=_sealed(token),
        sealed_secret=seal_text(secret, SECRET_PURPOSE),
        studio_url=settings.PUBLIC_URL or studio_url.rstrip("/"),
    )
    try_connection(actor, connection)
    with transaction.atomic():
        lock_project(project)
        if Connection.objects.filter(project=project).exists():
            raise ValidationError("This project has a repository already. Disconnect that one first.")
        connection.save()
        trail.append(actor, project, "RepositoryConnected", f"Connected {connection}, at {connection.api_url}.")
        queue_delivery(connection, TARGET_BRANCH, event="connected")
    return secret


def try_connection(actor: Actor, connection: Connection) -> str:
    """Returns what it found. Whether the token may write shows only when it first does."""
    require_admin(actor, connection.project)
    branch, step = connection.project.target_branch, "sign in"
    try:
        with connection.forge() as forge:
            forge.own_id()
            step = f"read the {forge.noun}s of {connection.repository}"
            forge.try_reading_proposals()
            step = f"read the target branch, {branch}"
            commit = forge.head_of(branch)
    except ForgeError as error:
        raise ValidationError(f"The studio could not {step}. {error}") from error
    return f"The token can read {connection}, where {branch} is at {commit[:7]}."


def replace_token(actor: Actor, connection: Connection, token: str) -> None:
    require_admin(actor, connection.project)
    connection.sealed_token, connection.paused_until = _sealed(token), None
    try_connection(actor, connection)
    with transaction.atomic():
        request_posting(connection)
        connection.save(update_fields=["sealed_token", "paused_until"])
        trail.append(actor, connection.project, "RepositoryTokenReplaced", f"Replaced the token for {connection}.")


@transaction.atomic
def replace_secret(actor: Actor, connection: Connection) -> str:
    require_admin(actor, connection.project)
    lock_project(connection.project)
    secret = secrets.token_urlsafe(32)
    connection.sealed_secret, connection.forged_at = seal_text(secret, SECRET_PURPOSE), None
    connection.save(update_fields=["sealed_secret", "forged_at"])
    trail.append(actor, connection.project, "WebhookSecretReplaced", f"Replaced the webhook secret for {connection}.")
    return secret


@transaction.atomic
def disconnect(actor: Actor, connection: Connection) -> None:
    """Its traces stay, and so do the statuses and comments on the forge."""
    require_admin(actor, connection.project)
    lock_project(connection.project)
    trail.append(actor, connection.project, "RepositoryDisconnected", f"Disconnected {connection}.")
    connection.delete()


@transaction.atomic
def check_now(actor: Actor, connection: Connection, number: int | None) -> Delivery:
    """Fetches and audits a pull request afresh or, with None, the target branch."""
    require_role(actor, connection.project, Role.DEVELOPER)
    return queue_delivery(connection, number or TARGET_BRANCH, event="asked for", is_forced=True)


def _api_url(text: str) -> str:
    url = text.strip().rstrip("/")
    if len(url) > 300 or not API_URL.fullmatch(url):
        raise ValidationError("Write the API address like https://git.example.com/api/v4.")
    return url.replace(urlsplit(url).netloc, urlsplit(url).netloc.lower(), 1)


def _repository(text: str) -> str:
    name = text.strip().strip("/").removesuffix(".git")
    if len(name) > 255 or not REPOSITORY.fullmatch(name):
        raise ValidationError("Write the repository like owner/name, without its address.")
    return name


def _sealed(token: str) -> str:
    if not TOKEN.fullmatch(token.strip()):
        raise ValidationError("An access token has up to 1,000 letters, digits and signs, and no spaces.")
    return seal_text(token.strip(), TOKEN_PURPOSE)
