"""A page that stopped a trace stays in it until a run visits it again, or someone removes it."""

from collections.abc import Sequence

from msgspec.structs import replace

from audits.engine.findings import FileResult, FileStatus
from audits.engine.sites.request import SiteRequest, normal_url
from audits.gate.ruling import ruling_of
from audits.models import Run, Status, Trace
from studio.files.errors import UploadRefused

NOT_VISITED = (
    "This run did not visit the page, and an earlier run did not pass it. "
    "Send its URL again, at the same screen size, or remove it from the trace."
)


def pages_left_out(run: Run, visited: Sequence[FileResult]) -> list[FileResult]:
    """Each as a page that failed. Visiting them unasked would give them the steps and credentials of other URLs."""
    previous = run.last_reported()
    if previous is None or not previous.is_of_urls:
        return []
    settled = {file.path for file in visited}
    for removed in run.trace.runs.filter(number__range=(previous.number + 1, run.number)).values_list("removed"):
        settled.update(*removed)
    verdicts = ruling_of(previous).files
    return [
        FileResult(path=path, module_id=module_id, ui_type="url", status=FileStatus.FAILED, error=NOT_VISITED)
        for path, module_id in previous.files.order_by("path").values_list("path", "module_id")
        if path not in settled and verdicts[path].status not in (Status.PASSED, Status.WARNED)
    ]


def pages_of(trace: Trace | None) -> list[str]:
    run = trace.runs.exclude(report=None).order_by("number").last() if trace else None
    return sorted(run.files.values_list("path", flat=True)) if run and run.is_of_urls else []


def pages_to_remove(trace: Trace | None, names: Sequence[str]) -> list[str]:
    """The named pages, at every screen size."""
    pages, urls = pages_of(trace) if names else [], set(map(_url_of, names))
    if unknown := urls - set(map(_url_of, pages)):
        raise UploadRefused(f"“{min(unknown)}” is to be removed, but the version before has no such page.")
    return [page for page in pages if _url_of(page) in urls]


def without_pages(site: SiteRequest, names: Sequence[str]) -> SiteRequest:
    removed = set(map(_url_of, names))
    if not (urls := [url for url in site.urls if normal_url(url) not in removed]):
        raise UploadRefused("That would leave no URL to audit.")
    return replace(site, urls=urls)


def _url_of(page: str) -> str:
    return page.removesuffix(" (mobile)")
