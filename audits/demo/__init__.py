"""`serve --demo`: a small library website and a ferry company's, audited for real like any upload."""

from pathlib import Path

from audits.demo import gate
from audits.models import Run
from audits.runs.request import RunRequest
from audits.runs.submit import submit
from studio.accounts.creation import create_project, ensure_tenant
from studio.files.incoming import Incoming, from_bytes
from studio.projects.access import Operator
from studio.projects.models import Project

SAMPLES = Path(__file__).parent
SLUG = "demo"
FERRIES_SLUG = "demo-ferries"

HOURS = RunRequest(trace_id="demo-opening-hours", title="Opening hours page", branch="opening-hours")
JOIN = RunRequest(trace_id="demo-join", title="Home page and joining form", branch="join-online")
CATALOGUE = RunRequest(trace_id="demo-catalogue", title="Catalogue components", branch="catalogue")
DOCUMENTS = RunRequest(trace_id="demo-documents", title="Reports and forms", branch="documents")
# Each run sends one sample folder, together with shared/.
RUNS = [(HOURS, "hours"), (JOIN, "join"), (CATALOGUE, "catalogue"), (DOCUMENTS, "documents"), (HOURS, "hours-mended")]


def load_demo() -> None:
    """Adds the traces that are missing, so a second start changes nothing."""
    library, ferries = _project(SLUG, "Demo: town library"), _project(FERRIES_SLUG, "Demo: harbour ferries")
    present = {name for project in (library, ferries) for name in project.traces.values_list("trace_id", flat=True)}
    # The ferries' main branch goes first and their change last, so that the change has its baseline.
    if gate.MAIN.trace_id not in present:
        gate.adopt_policy(ferries)
        gate.declare_first_release(_send(ferries, gate.MAIN, "ferries-main"))
    for request, folder in RUNS:
        if request.trace_id not in present:
            _send(library, request, "shared", folder)
    if gate.SEATS.trace_id not in present:
        _send(ferries, gate.SEATS, "ferries-seats")


def _project(slug: str, name: str) -> Project:
    tenant = ensure_tenant()
    return tenant.projects.filter(slug=slug).first() or create_project(Operator.AT_CONSOLE, tenant, slug, name)


def _send(project: Project, request: RunRequest, *folders: str) -> Run:
    return submit(Operator.AT_CONSOLE, project, [it for name in folders for it in _files_in(SAMPLES / name)], request)


def _files_in(folder: Path) -> list[Incoming]:
    files = filter(Path.is_file, sorted(folder.rglob("*")))
    return [from_bytes(file.relative_to(folder).as_posix(), file.read_bytes()) for file in files]
