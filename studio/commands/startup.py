"""What every command that needs the database does first."""

import os
import sys
from typing import NoReturn

import django
from django.core.exceptions import ImproperlyConfigured
from django.db import DatabaseError, connection

from studio import schema
from studio.doctor.keys import signing_key_problem
from studio.locks import Lock, holding


def fail(message: str) -> NoReturn:
    print(f"a11y-studio: {message}", file=sys.stderr)
    raise SystemExit(2)


def set_up_django() -> None:
    # Not setdefault: a shell may have the variable set for the very project that is being audited.
    os.environ["DJANGO_SETTINGS_MODULE"] = "studio.settings"
    try:
        django.setup()
    except ImproperlyConfigured as error:
        fail(str(error))
    except OSError as error:
        fail(f"cannot use the data folder: {error}. Set A11Y_STUDIO_HOME to a folder that you can write.")


def prepare() -> None:
    """Sets Django up, and creates or upgrades the schema."""
    set_up_django()
    try:
        with holding(Lock.MIGRATE):  # a server and its workers often start together
            if unknown := schema.unknown_among(schema.applied_migrations()):
                fail(f"a later release has upgraded this database ({unknown[0]}). Run that one, or restore a backup.")
            schema.upgrade()
    except DatabaseError as error:
        fail(f"cannot use the database: {error}")
    finally:
        connection.close()


def prepare_to_sign() -> None:
    """For a command that adds to the audit trail: one entry under a made-up key would break it for good."""
    prepare()
    if problem := signing_key_problem():
        fail(f"nothing was changed. {problem}")
