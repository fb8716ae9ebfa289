import os
from contextlib import suppress

import redis
from django.conf import settings
from django.contrib.auth.decorators import login_not_required
from django.core.files.storage import default_storage
from django.db import DatabaseError, connection
from django.http import HttpRequest, JsonResponse
from django.utils.module_loading import import_string
from django.views.decorators.cache import never_cache


@login_not_required
@never_cache
def healthz(request: HttpRequest) -> JsonResponse:
    problems = [problem for problem in (_database_problem(), redis_problem(), _storage_problem()) if problem]
    warnings: list[str] = []
    with suppress(DatabaseError):  # which is among the problems already
        warnings = import_string(settings.PAUSED_WORKERS_CHECK)()
    if settings.EMBEDDED_WORKER:  # a separate worker's trouble must not take this server out of service
        problems, warnings = problems + worker_problems() + warnings, []
    answer = {"ok": not problems, "problems": problems} | ({"warnings": warnings} if warnings else {})
    return JsonResponse(answer, status=503 if problems else 200)


def worker_problems() -> list[str]:
    """What would keep a worker on this machine from doing its jobs."""
    return [problem for check in settings.WORKER_HEALTH_CHECKS if (problem := import_string(check)())]


def redis_problem() -> str | None:
    if not settings.REDIS_URL:
        return None
    try:
        with redis.Redis.from_url(settings.REDIS_URL, socket_connect_timeout=2, socket_timeout=2) as client:
            client.ping()
    except (redis.RedisError, ValueError):
        return "Redis does not answer at REDIS_URL."
    return None


def _database_problem() -> str | None:
    try:
        with connection.cursor() as cursor:
            cursor.execute("SELECT 1")
    except DatabaseError:
        return "The database does not answer."
    return None


def _storage_problem() -> str | None:
    if settings.S3_BUCKET:
        try:
            default_storage.listdir("healthz")  # empty, but only a bucket that is there says so
        except OSError:
            return "The bucket does not answer."
    return None if os.access(settings.DATA_FOLDER, os.W_OK) else "The data folder cannot be written."
