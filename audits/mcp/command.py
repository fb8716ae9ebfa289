"""a11y-studio mcp"""

import argparse
import sys
from contextlib import closing
from pathlib import Path

from mcp.server import MCPServer

from audits.mcp.engine import Engine
from audits.mcp.file_tools import add_file_tools
from audits.mcp.prompts import add_prompts
from audits.mcp.studio_tools import add_studio_tools


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--root", type=Path, default=Path(), metavar="DIR", help="nothing outside it is read")
    parser.add_argument("--server", metavar="URL", help="a studio, with its token in A11Y_STUDIO_TOKEN")


def run(arguments: argparse.Namespace) -> int:
    if not arguments.root.is_dir():
        print(f"a11y-studio: The root, {arguments.root}, is not a folder.", file=sys.stderr)
        return 2
    server = MCPServer("a11y-studio", instructions="Paths are relative to the project's root.", log_level="WARNING")
    with closing(Engine(arguments.root)) as engine:
        add_file_tools(server, engine)
        add_prompts(server)
        if arguments.server:
            add_studio_tools(server, arguments.server)
        server.run()
    return 0
