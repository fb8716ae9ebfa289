import argparse
import shlex
import sys

from django.conf import settings
from filelock import FileLock

from studio.audit_log.keys import new_signing_key, rotated_signing_key, signing_key_text
from studio.commands.startup import prepare_to_sign, set_up_django
from studio.doctor.keys import keys_problem
from studio.secret_key import KEY_FILES, new_secret_key, write_key


def add_arguments(parser: argparse.ArgumentParser) -> None:
    actions = parser.add_subparsers(required=True, metavar="ACTION")
    for name, action, summary in [
        ("new", _new, "print keys for a new studio, as variables; nothing is stored"),
        ("show", _show, "print this studio's keys, as variables"),
        ("rotate", _rotate, "replace the signing key; the audit trail still checks"),
    ]:
        actions.add_parser(name, help=summary).set_defaults(action=action)


def run(arguments: argparse.Namespace) -> int:
    arguments.action()
    return 0


def _new() -> None:
    _print_keys(new_secret_key(), new_signing_key())


def _show() -> None:
    set_up_django()
    _print_keys(settings.SECRET_KEY, signing_key_text())
    if problem := keys_problem():
        print(f"Warning: these are not the studio's keys. {problem}", file=sys.stderr)


def _print_keys(*keys: str) -> None:
    for variable, key in zip(KEY_FILES, keys, strict=True):
        print(f"{variable}={shlex.quote(key)}")


def _rotate() -> None:
    prepare_to_sign()
    # These import models, which exist only now.
    from studio.audit_log import trail
    from studio.projects.access import Operator
    from studio.projects.models import Tenant

    if settings.SIGNING_KEY:
        print("# Nothing has changed yet. Give every server and worker this value, and restart them.")
        print(f"A11Y_STUDIO_SIGNING_KEY={rotated_signing_key()}")
        return
    with FileLock(settings.DATA_FOLDER / "rotation.lock"):
        write_key(settings.DATA_FOLDER / "signing-key", rotated_signing_key())
    for tenant in Tenant.objects.order_by("pk"):
        trail.append(Operator.AT_CONSOLE, tenant, "SigningKeyRotated", "Replaced the signing key.")
    print("The signing key is replaced. Make a new backup, and hand out /signing-key.pem again.")
