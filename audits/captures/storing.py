"""Stores the page captures that the engine made."""

from collections.abc import Iterable, Mapping

import msgspec
from msgspec.structs import replace

from audits.captures.models import StoredView
from audits.engine.findings import FileStatus, PageView
from audits.models import AuditedFile
from studio.files.blobs import store_blobs
from studio.projects.models import Tenant

VIEWS_PER_RUN = 100


def view_rows(tenant: Tenant, files: Iterable[AuditedFile], views: Mapping[str, PageView]) -> list[StoredView]:
    """Stores the bytes. The rows are for the transaction that saves `files`."""
    seen = [file for file in files if file.path in views and file.status != FileStatus.FAILED]
    screenshots = store_blobs(tenant, (views[file.path].screenshot for file in seen))
    layouts = store_blobs(tenant, (msgspec.json.encode(replace(views[file.path], screenshot=b"")) for file in seen))
    return [
        StoredView(file=file, screenshot=screenshot, layout=layout)
        for file, screenshot, layout in zip(seen, screenshots, layouts, strict=True)
    ]
