import argparse
import signal
import sys
import threading

from django.conf import settings

from studio.commands.startup import fail, prepare


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.epilog = "It needs the same DATABASE_URL, REDIS_URL and A11Y_STUDIO_HOME as the server."


def run(arguments: argparse.Namespace) -> int:
    prepare()
    # These import models, which exist only now.
    from studio.jobs.sweeper import sweeping
    from studio.jobs.worker import working
    from studio.web.health import redis_problem, worker_problems

    if settings.EMBEDDED_WORKER:
        fail("a separate worker needs DATABASE_URL and REDIS_URL. Without them, `serve` does the work itself.")
    if problems := [problem for problem in (redis_problem(), *worker_problems()) if problem]:
        fail(" ".join(problems))
    signal.signal(signal.SIGTERM, lambda *_: sys.exit(0))
    broke_down = threading.Event()
    with working(on_exit=broke_down), sweeping():
        print(f"The worker is ready for {settings.CELERY_WORKER_CONCURRENCY} jobs at a time.", flush=True)
        broke_down.wait()
    return 1
