"""The compare app is reached as a program, since the two apps never import each other."""

import asyncio
import json
import os
import sys
from collections.abc import Sequence
from subprocess import DEVNULL, PIPE, Popen
from tempfile import TemporaryDirectory
from typing import Any

from mcp.server.mcpserver.exceptions import ToolError

COMMAND = (sys.executable, "-P", "-c", "import sys, studio.cli; sys.exit(studio.cli.main())", "compare")
LIMIT_MINUTES = 10


async def run_comparison(arguments: Sequence[str]) -> dict[str, Any]:
    """The program is killed at the limit, or when the call is cancelled. Its scratch files go with it."""
    with TemporaryDirectory(prefix="a11y-studio-", ignore_cleanup_errors=True) as scratch:
        command, environment = [*COMMAND, "--format=json", *arguments], os.environ | {"TMPDIR": scratch}
        # Not asyncio's: the SDK cancels every await of a cancelled call, so that one could not be waited for.
        process = Popen(command, stdin=DEVNULL, stdout=PIPE, stderr=PIPE, env=environment)
        try:
            output, errors = await asyncio.wait_for(asyncio.to_thread(process.communicate), LIMIT_MINUTES * 60)
        except TimeoutError:
            raise ToolError(f"The comparison took longer than the limit of {LIMIT_MINUTES} minutes.") from None
        finally:
            process.kill()
            process.wait()
    try:
        return json.loads(output)
    except ValueError:
        raise ToolError(errors.decode(errors="replace").strip() or "The comparison stopped unexpectedly.") from None
