import argparse
import signal
import sys
import threading

from django.conf import settings

from studio.commands.startup import fail, prepare, set_up_django
from studio.jobs.queues import ENGINE_QUEUES, Queue


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.epilog = "It needs the same settings as the server, and the same data folder or bucket."
    parser.add_argument(
        "--queues",
        type=_queues,
        default=list(Queue),
        help=f"the work to take, with commas between (default: {','.join(Queue)})",
    )


def run(arguments: argparse.Namespace) -> int:
    set_up_django()
    if settings.EMBEDDED_WORKER:
        fail("a separate worker needs DATABASE_URL and REDIS_URL. Without them, `serve` does the work itself.")
    prepare()
    # These import models, which exist only now.
    from studio.jobs.sweeper import sweeping
    from studio.jobs.worker import working
    from studio.web.health import redis_problem, worker_problems

    queues = getattr(arguments, "queues", list(Queue))
    browser_problems = worker_problems() if Queue.BROWSER in queues else []
    if problems := [problem for problem in (redis_problem(), *browser_problems) if problem]:
        fail(" ".join(problems))
    signal.signal(signal.SIGTERM, lambda *_: sys.exit(0))
    broke_down = threading.Event()
    with working(on_exit=broke_down, queues=queues), sweeping():
        slots = f" Slots: {settings.CELERY_WORKER_CONCURRENCY}." if set(queues) & set(ENGINE_QUEUES) else ""
        print(f"The worker is ready.{slots} Queues: {', '.join(queues)}.", flush=True)
        broke_down.wait()
    return 1


def _queues(text: str) -> list[Queue]:
    try:
        return [Queue(name) for name in dict.fromkeys(map(str.strip, text.split(",")))]
    except ValueError:
        raise argparse.ArgumentTypeError(f"choose from {', '.join(Queue)}, not {text!r}") from None
