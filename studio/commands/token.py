import argparse

from django.core.exceptions import ValidationError

from studio.commands.startup import fail, prepare_to_sign


def add_arguments(parser: argparse.ArgumentParser) -> None:
    actions = parser.add_subparsers(required=True, metavar="ACTION")
    create = actions.add_parser("create", help="print a new project token, and only that")
    create.add_argument("slug", metavar="SLUG", help="the project's short name")
    create.add_argument("--name", default="pipeline", help="what the timeline calls it (default: %(default)s)")
    create.add_argument("--tenant", help="needed only when several organisations have a project of that name")
    create.add_argument(
        "--scope",
        action="append",
        help="read, audit, repair, release, compare or triage; repeat it for several (default: all of these)",
    )


def run(arguments: argparse.Namespace) -> int:
    prepare_to_sign()
    # These import models, which exist only now.
    from studio.accounts.tokens import create_token
    from studio.projects.access import Operator, projects_of
    from studio.projects.scopes import PIPELINE_SCOPES

    projects = projects_of(Operator.AT_CONSOLE).filter(slug=arguments.slug)
    if arguments.tenant:
        projects = projects.filter(tenant__slug=arguments.tenant)
    if not projects:
        fail(f"there is no project “{arguments.slug}”. Create it with: a11y-studio project create {arguments.slug}")
    if len(projects) > 1:
        fail(f"choose one with --tenant: {', '.join(project.key for project in projects)}")
    try:
        print(create_token(Operator.AT_CONSOLE, projects[0], arguments.name, arguments.scope or PIPELINE_SCOPES))
    except ValidationError as error:
        fail(" ".join(error.messages))
    return 0
