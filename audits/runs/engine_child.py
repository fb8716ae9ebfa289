"""The program that a worker's child process runs: the engine, with Chromium kept warm between runs."""

from functools import partial
from pathlib import Path
from typing import Any

import msgspec

from audits.engine.errors import AuditError
from audits.engine.findings import Audit
from audits.engine.options import AuditOptions, Progress
from audits.engine.sites.request import SiteRequest
from audits.runs.chunks.engine import ChunkAuditor, lost_browser
from audits.runs.chunks.messages import Listing, Outline, Part
from audits.runs.chunks.workspaces import LazyWorkspace
from studio.jobs.child import ChildRefused, Notify, Parent


def main() -> None:
    parent = Parent()
    with ChunkAuditor() as auditor:

        def handle(request: dict[str, Any], notify: Notify) -> Audit | Outline | Part:
            options = msgspec.convert(request["options"], AuditOptions)
            try:
                if "step" in request:
                    return _do_step(auditor, request, options, notify, parent)
                return _audit(auditor, request, options, notify)
            except AuditError as error:
                raise ChildRefused(str(error)) from error

        parent.serve(handle)


def _audit(auditor: ChunkAuditor, request: dict[str, Any], options: AuditOptions, notify: Notify) -> Audit:
    def report(step: Progress) -> None:
        notify((step.done, step.total))

    if "site" in request:
        return auditor.audit_site(msgspec.convert(request["site"], SiteRequest), options, report)
    attempt = partial(auditor.audit, Path(request["root"]), request["paths"], options, report)
    audit = attempt()
    return attempt() if lost_browser(file.error for file in audit.files) else audit


def _do_step(
    auditor: ChunkAuditor, request: dict[str, Any], options: AuditOptions, notify: Notify, parent: Parent
) -> Audit | Outline | Part:
    root, paths, alive = Path(request["root"]), request["paths"], partial(notify, None)
    if request["step"] == "outline":
        return auditor.outline(root, paths, options, alive)
    listing = msgspec.msgpack.decode(request["listing"], type=Listing)
    workspace = LazyWorkspace(root, listing, lambda path: parent.ask({"file": path}))
    if request["step"] == "browser":
        return auditor.examine_markup(workspace, paths, options, alive)
    if request["step"] == "document":
        return auditor.examine_documents(workspace, paths, options, alive, request["readers"])
    parts = (msgspec.msgpack.decode(parent.ask({"part": number}), type=Part) for number in request["parts"])
    return auditor.join(workspace, paths, options, alive, parts)


if __name__ == "__main__":
    main()
