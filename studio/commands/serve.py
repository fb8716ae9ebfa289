import argparse
import signal
import socket
import sys
from contextlib import ExitStack

import uvicorn
from django.conf import settings
from django.utils.module_loading import import_string

from studio.commands.startup import fail, prepare

EVERY_ADDRESS = ("0.0.0.0", "::")


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--host", default="127.0.0.1", help="the address to listen on (default: %(default)s)")
    parser.add_argument("--port", type=int, default=8000, help="the port; 0 takes a free one (default: %(default)s)")
    parser.add_argument("--demo", action="store_true", help="audit a small sample project")


def run(arguments: argparse.Namespace) -> int:
    prepare()
    # These import models, which exist only now.
    from studio.jobs.sweeper import sweeping
    from studio.jobs.worker import working

    listener = _listen(arguments.host, arguments.port)
    _adopt_address(arguments.host, listener.getsockname()[1])
    config = uvicorn.Config(
        "studio.asgi:application", lifespan="off", log_config=None, access_log=False, timeout_graceful_shutdown=5
    )
    config.load()
    # uvicorn raises the signal again once it has stopped; by default that would skip handing jobs back.
    signal.signal(signal.SIGTERM, lambda *_: sys.exit(0))
    with ExitStack() as background:
        if settings.EMBEDDED_WORKER:
            background.enter_context(working())
        background.enter_context(sweeping())
        _greet(arguments.host)
        if arguments.demo:
            for loader in settings.DEMO_LOADERS:
                import_string(loader)()
        uvicorn.Server(config).run(sockets=[listener])
    return 0


def _listen(host: str, port: int) -> socket.socket:
    try:
        return socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET)
    except (OSError, OverflowError) as error:
        fail(f"cannot listen on {host}, port {port}: {error}. Choose another with --host or --port.")


def _adopt_address(host: str, port: int) -> None:
    name = "localhost" if host in EVERY_ADDRESS else f"[{host}]" if ":" in host else host
    settings.ALLOWED_HOSTS.append(name)
    settings.PUBLIC_URL = settings.PUBLIC_URL or f"http://{name}:{port}"


def _greet(host: str) -> None:
    from studio.accounts.first_admin import needs_first_admin, setup_path
    from studio.web.health import worker_problems

    lines = [f"Accessibility Studio is running at {settings.PUBLIC_URL}/", f"Its data is in {settings.DATA_FOLDER}"]
    if host in EVERY_ADDRESS and settings.PUBLIC_URL.startswith("http://localhost:"):
        lines.append("To reach it from other machines, set A11Y_STUDIO_URL to the address that they will use.")
    if settings.EMBEDDED_WORKER:
        lines += [f"Warning: {problem}" for problem in worker_problems()]
    else:
        lines.append("Audits wait for a worker. Start one with: a11y-studio worker")
    if needs_first_admin():
        lines += ["", "Create the first admin with this one-time link:", f"  {settings.PUBLIC_URL}{setup_path()}"]
    print("\n".join(lines), end="\n\n", flush=True)
