"""Each check says what it did, or raises Unwell. None leaves anything behind."""

import asyncio
import os
import secrets
import shutil
import stat
import tempfile
from pathlib import Path
from queue import Empty

import kombu
import redis
from asgiref.sync import async_to_sync
from channels.layers import get_channel_layer
from django.conf import settings
from django.core.files.base import ContentFile
from django.core.files.storage import default_storage
from django.db import DatabaseError, connection, transaction
from django.urls import reverse

from studio import schema
from studio.doctor.keys import keys_problem, newest
from studio.files.limits import MAX_UPLOAD_BYTES, MEBIBYTE
from studio.sso.provider import provider_keys

SECONDS = 10


class Unwell(Exception):
    """What is wrong, and what to do about it."""


def first_line(error: Exception) -> str:
    return (str(error).strip() or type(error).__name__).splitlines()[0].rstrip(".")


def database() -> str:
    try:
        applied = schema.applied_migrations()
        with transaction.atomic(), connection.cursor() as cursor:
            table = f"doctor_{secrets.token_hex(4)}"  # an upgrade needs this right too
            cursor.execute(f"CREATE TABLE {table} (number integer)")
            cursor.execute(f"INSERT INTO {table} VALUES (1)")
            transaction.set_rollback(True)
    except DatabaseError as error:
        raise Unwell(
            f"{first_line(error)}. Check DATABASE_URL, that the server runs, and that this user may create tables."
            if connection.vendor == "postgresql"
            else f"{first_line(error)}. Check that this user can write {connection.settings_dict['NAME']}."
        ) from error
    if unknown := schema.unknown_among(applied):
        raise Unwell(f"A later release has upgraded it ({unknown[0]}). Run that release, or restore a backup.")
    pending = "" if schema.is_current() else " The next start will create or upgrade the tables."
    return f"{connection.display_name} took a write.{pending}"


def broker() -> str:
    name = f"doctor-{secrets.token_hex(8)}"
    try:
        tls = settings.CELERY_BROKER_USE_SSL
        with kombu.Connection(settings.CELERY_BROKER_URL, ssl=tls, connect_timeout=SECONDS) as link:
            link.ensure_connection(max_retries=0)
            with link.SimpleQueue(name, no_ack=True) as queue:
                queue.put("hello")
                queue.get(timeout=SECONDS)
                queue.queue.delete()
        if settings.REDIS_URL:
            async_to_sync(_send_live_update)()
    except (kombu.exceptions.KombuError, redis.RedisError, OSError, ValueError, KeyError, Empty) as error:
        raise Unwell(f"{first_line(error)}. Check REDIS_URL, and that Redis runs and has memory to spare.") from error
    if settings.REDIS_URL:
        return "Redis carried a task's message and a live update."
    return "The queue in memory carried a message. `serve` does the work itself."


async def _send_live_update() -> None:
    layer = get_channel_layer()
    channel = await layer.new_channel()
    await layer.send(channel, {"type": "doctor"})
    await asyncio.wait_for(layer.receive(channel), SECONDS)


def storage() -> str:
    place = f"The bucket {settings.S3_BUCKET}" if settings.S3_BUCKET else str(settings.MEDIA_ROOT)
    advice = (
        "Check the A11Y_STUDIO_S3_… settings, and that the key may list, read, write and delete there."
        if settings.S3_BUCKET
        else "Check that this user can write there, and that the disk has room."
    )
    sample = secrets.token_bytes(1024)
    try:
        name = default_storage.save(f"doctor-{secrets.token_hex(8)}", ContentFile(sample))
        try:
            with default_storage.open(name) as stored:
                if stored.read() != sample:
                    raise OSError("A file came back changed")
        finally:
            default_storage.delete(name)
        blob = newest("files.Blob")
        if blob and not default_storage.exists(blob.storage_name):
            raise Unwell(
                f"{place} lacks the newest file that the database names. "
                "Every server and worker needs the same data folder, or the same bucket and prefix."
            )
    except OSError as error:
        raise Unwell(f"{first_line(error)}. {advice}") from error
    for folder in (settings.DATA_FOLDER, Path(tempfile.gettempdir())):
        if (free := shutil.disk_usage(folder).free) < MAX_UPLOAD_BYTES:
            raise Unwell(f"{folder} has {free // MEBIBYTE} MiB free, which is less than one upload. Make room.")
    is_open = os.name == "posix" and settings.DATA_FOLDER.stat().st_mode & stat.S_IXOTH
    warning = f" Every user of this machine can read the data: chmod o-rwx {settings.DATA_FOLDER}" if is_open else ""
    return f"{place} stored, returned and deleted a file.{warning}"


def both_keys() -> str:
    if problem := keys_problem():
        raise Unwell(problem)
    return "They match the newest entry of the audit trail and the newest session, where there are any."


def workers() -> str:
    from studio.jobs.fitness import paused_queues  # it imports models, which exist only now

    try:
        paused = paused_queues() if schema.is_current() else []
    except DatabaseError:
        return "Not checked, since the database does not answer."
    if paused:
        raise Unwell(f"{' '.join(paused)} It tries again by itself once that is fixed.")
    return "None has stopped taking jobs."


def sign_in() -> str:
    if not settings.OIDC_ISSUER:
        return "By password. No OpenID Connect provider is set."
    from authlib.common.errors import AuthlibBaseError

    try:
        provider_keys()
    except (AuthlibBaseError, OSError, KeyError, ValueError, RuntimeError) as error:
        raise Unwell(f"{first_line(error)}. Check A11Y_STUDIO_OIDC_ISSUER, down to its last slash.") from error
    callback = (settings.PUBLIC_URL or "the studio's address, followed by ") + reverse("sso-callback")
    return f"{settings.OIDC_ISSUER} gave its keys. It must allow {callback}."
