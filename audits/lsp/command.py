"""a11y-studio lsp"""

import argparse
from contextlib import closing
from pathlib import Path

from audits.commands.inputs import add_engine_arguments, engine_options
from audits.commands.judging import BASELINE_NAME
from audits.lsp.project import Project
from audits.lsp.server import Server


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--root", type=Path, metavar="DIR", help="default: the folder that the editor has open")
    parser.add_argument(
        "--baseline", type=Path, metavar="FILE", help=f"relative to the root (default: {BASELINE_NAME}, if it is there)"
    )
    parser.add_argument("--stdio", action="store_true", help="the only transport; some editors always pass this")
    add_engine_arguments(parser)


def run(arguments: argparse.Namespace) -> int:
    with closing(Project(engine_options(arguments), arguments.baseline)) as project:
        Server(project, arguments.root).start_io()
    return 0
