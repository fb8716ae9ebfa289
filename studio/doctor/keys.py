"""Whether this process has the keys that the data was made with. Without its variables, it makes up others."""

from contextlib import suppress
from typing import Any

from django.apps import apps
from django.core import signing
from django.db import DatabaseError
from django.utils import timezone

from studio.audit_log.chain import is_signed, public_keys
from studio.audit_log.keys import retired_keys, signing_key

ADVICE = "Use the A11Y_STUDIO_HOME, A11Y_STUDIO_SECRET_KEY and A11Y_STUDIO_SIGNING_KEY that the server has."


def keys_problem() -> str | None:
    return signing_key_problem() or _secret_key_problem()


def signing_key_problem() -> str | None:
    entry = newest("record.Entry")
    if entry and not is_signed(entry.as_link(), [signing_key().public_key(), *public_keys(retired_keys())]):
        return f"Another key signed the newest entry of the audit trail. {ADVICE}"
    return None


def _secret_key_problem() -> str | None:
    session = newest("sessions.Session", by="expire_date")
    if session and session.expire_date > timezone.now():
        store = session.get_session_store_class()()
        try:
            signing.loads(session.session_data, salt=store.key_salt, serializer=store.serializer)
        except signing.BadSignature:
            return f"Another secret key signed the newest session. {ADVICE} If you replaced that key, sign in once."
    return None


def newest(model: str, by: str = "pk") -> Any:
    """None also where the database is away or has no tables yet, which its own check tells."""
    with suppress(DatabaseError):
        return apps.get_model(model).objects.order_by(by).last()
    return None
