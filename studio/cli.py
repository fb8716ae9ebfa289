"""The `a11y-studio` command. Only the chosen command's module is imported, so `audit` never loads Django."""

import argparse
import atexit
import gc
import sys
from collections.abc import Sequence
from importlib import import_module

# Each module offers add_arguments(parser) and run(arguments) -> exit status.
COMMANDS = {
    "init": ("audits.commands.init", "Set a repository up with a gate that blocks only new findings."),
    "audit": ("audits.commands.audit", "Audit pages, templates and documents, and give a merge verdict."),
    "fix": ("audits.commands.fix", "Repair what can be repaired, and print the diff."),
    "compare": ("compare.command", "Compare one table or document with others."),
    "verify": ("audits.commands.verify", "Check a signed report against a studio's public key."),
    "mcp": ("audits.mcp.command", "Offer the studio's tools to a coding agent, over standard input and output."),
    "lsp": ("audits.lsp.command", "Show findings in an editor as you type, over standard input and output."),
    "serve": ("studio.commands.serve", "Run the studio: web, worker and sweeper in one process."),
    "worker": ("studio.commands.worker", "Run a production worker."),
    "project": ("studio.commands.project", "Create a project."),
    "token": ("studio.commands.token", "Create a project token for a pipeline."),
    "backup": ("studio.commands.backup", "Write the database, the files and the keys to one archive."),
    "restore": ("studio.commands.restore", "Fill an empty studio from a backup."),
    "doctor": ("studio.commands.doctor", "Try the database, broker, storage and browser, and say what to fix."),
    "keys": ("studio.commands.keys", "Print a studio's keys, or replace its signing key."),
    "manage": ("studio.commands.manage", "Run one of Django's commands, such as changepassword."),
}
INTERRUPTED = 130
# At the default of 700, imports and large reports set off many collections that find nothing.
ALLOCATIONS_BETWEEN_COLLECTIONS = 50_000


class _ShowVersion(argparse.Action):
    def __call__(self, parser: argparse.ArgumentParser, *_given: object, **_named: object) -> None:
        from importlib import metadata  # slow to import

        print(parser.prog, metadata.version("a11y-studio"))
        parser.exit()


def main(argv: Sequence[str] | None = None) -> int:
    gc.set_threshold(ALLOCATIONS_BETWEEN_COLLECTIONS)
    atexit.register(gc.freeze)  # or Python's last collections take a sixth of a short command's time
    words = list(sys.argv[1:] if argv is None else argv)
    parser = argparse.ArgumentParser(prog="a11y-studio", description="Accessibility Studio")
    parser.add_argument("--version", action=_ShowVersion, nargs=0, help="show the version number and exit")
    commands = parser.add_subparsers(title="commands", required=True, metavar="COMMAND")
    for name, (module_name, summary) in COMMANDS.items():
        command = commands.add_parser(name, help=summary, description=summary)
        if words[:1] == [name]:
            module = import_module(module_name)
            module.add_arguments(command)
            command.set_defaults(run=module.run)
    arguments = parser.parse_args(words)
    try:
        return arguments.run(arguments)
    except KeyboardInterrupt:
        return INTERRUPTED
