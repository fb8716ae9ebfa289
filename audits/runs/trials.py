"""What a worker's engine must manage after a crash, before the worker takes another job."""

import msgspec

from audits.engine.findings import Audit
from audits.engine.options import AuditOptions
from audits.runs.execute import ask_engine
from studio.files.incoming import Incoming, from_bytes
from studio.files.workspace import workspace
from studio.jobs.child import ChildCrashed


def audit_a_page() -> None:
    [file] = _audit([from_bytes("sample.html", b"<p>Sample</p>")]).files
    if file.error:
        raise ChildCrashed(file.error)


def start_the_engine() -> None:
    _audit([])


def _audit(files: list[Incoming]) -> Audit:
    with workspace(files) as root:
        request = {"root": str(root), "paths": [it.path for it in files], "options": AuditOptions(quick=True)}
        return msgspec.convert(ask_engine(request, check=lambda: None), Audit)
