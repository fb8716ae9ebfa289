"""The program that a worker's child process runs: the engine, with Chromium kept warm between runs."""

from pathlib import Path
from typing import Any

import msgspec

from audits.engine.auditor import Auditor
from audits.engine.chunks.lazy_workspace import LazyWorkspace
from audits.engine.chunks.messages import Listing, Outline, Part
from audits.engine.chunks.steps import Steps
from audits.engine.errors import AuditError, BrowserBroken
from audits.engine.findings import Audit
from audits.engine.options import AuditOptions, Progress
from audits.engine.sites.request import SiteRequest
from audits.engine.workspace import Workspace
from studio.jobs.child import ChildCrashed, ChildRefused, Notify, Parent


def main() -> None:
    parent = Parent()
    with Auditor() as auditor:

        def handle(request: dict[str, Any], notify: Notify) -> Audit | Outline | Part:
            options = msgspec.convert(request["options"], AuditOptions)
            try:
                if "step" in request:
                    return _do_step(Steps(auditor, options, lambda: notify(None)), request, parent)
                return _audit(auditor, request, options, notify)
            except BrowserBroken as error:
                raise ChildCrashed(str(error)) from error
            except AuditError as error:
                raise ChildRefused(str(error)) from error

        parent.serve(handle)


def _audit(auditor: Auditor, request: dict[str, Any], options: AuditOptions, notify: Notify) -> Audit:
    def report(step: Progress) -> None:
        notify((step.done, step.total))

    if "site" in request:
        return auditor.audit_site(msgspec.convert(request["site"], SiteRequest), options, report)
    return auditor.audit(Workspace.of_everything(Path(request["root"])), request["paths"], options, report)


def _do_step(steps: Steps, request: dict[str, Any], parent: Parent) -> Audit | Outline | Part:
    root, paths = Path(request["root"]), request["paths"]
    if request["step"] == "outline":
        return steps.outline(root, paths)
    listing = msgspec.msgpack.decode(request["listing"], type=Listing)
    workspace = LazyWorkspace(root, listing, lambda path: parent.ask({"file": path}))
    if request["step"] == "browser":
        return steps.examine_markup(workspace, paths)
    if request["step"] == "document":
        return steps.examine_documents(workspace, paths, request["processes"])
    parts = (msgspec.msgpack.decode(parent.ask({"part": number}), type=Part) for number in request["parts"])
    return steps.join(workspace, paths, parts)


if __name__ == "__main__":
    main()
