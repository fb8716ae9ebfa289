"""`serve --demo`: a small library website, audited for real like any upload."""

from pathlib import Path

from audits.runs.request import RunRequest
from audits.runs.submit import submit
from studio.files.incoming import Incoming, from_bytes
from studio.projects.access import Operator
from studio.projects.creation import create_project, ensure_tenant

SAMPLES = Path(__file__).parent
SLUG = "demo"

HOURS = RunRequest(trace_id="demo-opening-hours", title="Opening hours page", branch="opening-hours")
JOIN = RunRequest(trace_id="demo-join", title="Home page and joining form", branch="join-online")
CATALOGUE = RunRequest(trace_id="demo-catalogue", title="Catalogue components", branch="catalogue")
# Each run sends one sample folder, together with shared/.
RUNS = [(HOURS, "hours"), (JOIN, "join"), (CATALOGUE, "catalogue"), (HOURS, "hours-mended")]


def load_demo() -> None:
    """Adds the traces that are missing, so a second start changes nothing."""
    tenant = ensure_tenant()
    project = tenant.projects.filter(slug=SLUG).first()
    project = project or create_project(Operator.AT_CONSOLE, tenant, SLUG, "Demo: town library")
    present = set(project.traces.values_list("trace_id", flat=True))
    for request, folder in RUNS:
        if request.trace_id not in present:
            submit(Operator.AT_CONSOLE, project, _files_in(SAMPLES / "shared") + _files_in(SAMPLES / folder), request)


def _files_in(folder: Path) -> list[Incoming]:
    files = filter(Path.is_file, sorted(folder.rglob("*")))
    return [from_bytes(file.relative_to(folder).as_posix(), file.read_bytes()) for file in files]
