"""`serve --demo`: a library's monthly report against its figures, compared for real like any upload."""

from pathlib import Path

from compare.engine.options import Options
from compare.runs import library, submit
from studio.accounts.creation import create_project, ensure_tenant
from studio.files.incoming import from_bytes
from studio.projects.access import Operator

SAMPLES = Path(__file__).with_name("files")
SLUG = "demo"


def load_demo() -> None:
    """A second start changes nothing."""
    actor, tenant = Operator.AT_CONSOLE, ensure_tenant()
    project = tenant.projects.filter(slug=SLUG).first() or create_project(actor, tenant, SLUG, "Demo: town library")
    if project.comparisons.exists():
        return
    names = ("branches-january.csv", "branches-corrected.csv", "report-draft.md", "report.md")
    added = library.add_files(actor, project, [from_bytes(name, (SAMPLES / name).read_bytes()) for name in names])
    january, corrected, draft, report = (version.reference for version in added)
    submit.submit(actor, project, draft, [report], Options(), "Report: draft and final")
    submit.submit(actor, project, january, [corrected], Options(group_by=["Area"]), "Branch figures, corrected")
    check = submit.submit(actor, project, report, [january, corrected, draft], Options(), "Does the report match?")
    submit.save_as(actor, check, "Monthly report check")
