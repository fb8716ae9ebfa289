"""The program that a worker's child process runs: the engine, with Chromium kept warm between runs."""

from contextlib import ExitStack
from pathlib import Path
from typing import Any

import msgspec

from audits.engine.auditor import Auditor
from audits.engine.errors import AuditError
from audits.engine.findings import Audit
from audits.engine.options import AuditOptions, Progress
from audits.engine.sites.request import SiteRequest
from studio.jobs.child import ChildRefused, Notify, answer_requests


def main() -> None:
    with ExitStack() as stack:
        auditor: Auditor | None = None

        def audit(request: dict[str, Any], notify: Notify) -> Audit:
            nonlocal auditor
            options = msgspec.convert(request["options"], AuditOptions)

            def report(step: Progress) -> None:
                notify((step.done, step.total))

            try:
                # Started here, so that a missing browser is the answer to a request and not a crash.
                auditor = auditor or stack.enter_context(Auditor())
                if "site" in request:
                    return auditor.audit_site(msgspec.convert(request["site"], SiteRequest), options, report)
                return auditor.audit(Path(request["root"]), request["paths"], options, report)
            except AuditError as error:
                raise ChildRefused(str(error)) from error

        answer_requests(audit)


if __name__ == "__main__":
    main()
