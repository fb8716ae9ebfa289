import argparse

from django.core.management import execute_from_command_line

from studio.commands.startup import set_up_django


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("words", nargs=argparse.REMAINDER, metavar="COMMAND ...", help="`help` lists them")


def run(arguments: argparse.Namespace) -> int:
    set_up_django()
    execute_from_command_line(["a11y-studio manage", *arguments.words])
    return 0
