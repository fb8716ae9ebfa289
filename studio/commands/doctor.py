import argparse

from django.utils.module_loading import import_string

from studio.commands.startup import set_up_django
from studio.doctor.checks import Unwell

CHECKS = {
    "database": "studio.doctor.checks.database",
    "broker": "studio.doctor.checks.broker",
    "storage": "studio.doctor.checks.storage",
    "keys": "studio.doctor.checks.both_keys",
    "sign-in": "studio.doctor.checks.sign_in",
    "workers": "studio.doctor.checks.workers",
    "browser": "audits.browser_trial.audit_a_sample",
}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--skip", action="append", default=[], choices=CHECKS, help="leave a check out; only workers need a browser"
    )


def run(arguments: argparse.Namespace) -> int:
    set_up_django()
    status = 0
    for name, check in CHECKS.items():
        if name in arguments.skip:
            continue
        try:
            print(f"ok      {name:9} {import_string(check)()}", flush=True)
        except Unwell as problem:
            print(f"FAILED  {name:9} {problem}", flush=True)
            status = 1
    return status
