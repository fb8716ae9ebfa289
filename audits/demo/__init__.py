"""`serve --demo`: a small library website, audited for real like any upload."""

from pathlib import Path

from audits.runs.request import RunRequest
from audits.runs.submit import submit
from studio.files.incoming import from_bytes
from studio.projects.access import Operator
from studio.projects.creation import create_project, ensure_tenant

SAMPLES = Path(__file__).parent
SLUG = "demo"
# Each trace's runs, as the sample folders that are laid over one another.
TRACES = [
    (
        RunRequest(trace_id="demo-opening-hours", title="Opening hours page", branch="opening-hours"),
        [["hours"], ["hours", "hours-mended"]],
    ),
    (RunRequest(trace_id="demo-catalogue", title="Catalogue components", branch="catalogue"), [["catalogue"]]),
    (RunRequest(trace_id="demo-join", title="Home page and joining form", branch="join-online"), [["join"]]),
]


def load_demo() -> None:
    """Adds what is missing, so a second start changes nothing."""
    tenant = ensure_tenant()
    project = tenant.projects.filter(slug=SLUG).first()
    project = project or create_project(Operator.AT_CONSOLE, tenant, SLUG, "Demo: town library")
    for request, runs in TRACES:
        if not project.traces.filter(trace_id=request.trace_id).exists():
            for folders in runs:
                files = [from_bytes(path, file.read_bytes()) for path, file in _laid_over(["shared", *folders]).items()]
                submit(Operator.AT_CONSOLE, project, files, request)


def _laid_over(folders: list[str]) -> dict[str, Path]:
    return {
        file.relative_to(SAMPLES / folder).as_posix(): file
        for folder in folders
        for file in sorted((SAMPLES / folder).rglob("*"))
        if file.is_file()
    }
