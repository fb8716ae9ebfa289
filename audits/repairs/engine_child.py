"""The program that a worker's child process runs for a repair, with Chromium kept warm between requests."""

from pathlib import Path
from typing import Any

import msgspec

from audits.engine.auditor import Auditor
from audits.engine.errors import AuditError, BrowserBroken
from audits.engine.fixes.outcome import Repair, RepairRequest
from audits.engine.fixes.repair import repair
from audits.engine.options import AuditOptions
from audits.engine.workspace import Workspace
from studio.jobs.child import ChildCrashed, ChildRefused, Notify, answer_requests


def main() -> None:
    with Auditor() as auditor:

        def answer(request: dict[str, Any], notify: Notify) -> Repair:
            options = msgspec.convert(request["options"], AuditOptions)
            asked = msgspec.convert(request["repair"], RepairRequest)
            try:
                files = Workspace.of_everything(Path(request["root"]))
                # Progress only tells the worker that the engine is alive.
                return repair(auditor, files, request["paths"], options, asked, lambda _: notify(None))
            except BrowserBroken as error:
                raise ChildCrashed(str(error)) from error
            except AuditError as error:
                raise ChildRefused(str(error)) from error

        answer_requests(answer)


if __name__ == "__main__":
    main()
