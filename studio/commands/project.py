import argparse

from django.core.exceptions import ValidationError
from django.db import transaction

from studio.commands.startup import fail, prepare_to_sign


def add_arguments(parser: argparse.ArgumentParser) -> None:
    create = parser.add_subparsers(required=True, metavar="ACTION").add_parser("create", help="create a project")
    create.add_argument("slug", metavar="SLUG", help="its short name: letters, digits, hyphens and underscores")
    create.add_argument("--name", help="the name that pages show (default: the slug)")
    create.add_argument("--tenant", default="default", help="its organisation, created if new (default: %(default)s)")


def run(arguments: argparse.Namespace) -> int:
    prepare_to_sign()
    # These import models, which exist only now.
    from studio.accounts.creation import create_project, ensure_tenant
    from studio.projects.access import Operator

    try:
        with transaction.atomic():
            tenant = ensure_tenant(arguments.tenant)
            project = create_project(Operator.AT_CONSOLE, tenant, arguments.slug, arguments.name or arguments.slug)
    except ValidationError as error:
        fail(" ".join(error.messages))
    print(f"Created the project {project.key}.")
    return 0
