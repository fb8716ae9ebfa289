"""`serve --demo`: an events page sent in implementer mode, so that there is a real review to try."""

from pathlib import Path

from audits.demo import SLUG
from audits.repairs.models import Palette
from audits.repairs.palette import save_palette
from audits.runs.request import RunRequest
from audits.runs.submit import submit
from studio.accounts.creation import ensure_tenant
from studio.files.incoming import from_bytes
from studio.projects.access import Operator

SITE = Path(__file__).with_name("site")
EVENTS = RunRequest(trace_id="demo-events", title="Events pages, with fixes", mode="implementer", fix_mode="auto")


def load_demo() -> None:
    project = ensure_tenant().projects.get(slug=SLUG)
    if not Palette.objects.filter(project=project).exists():
        tokens = Path(__file__).with_name("tokens.json").read_text("utf-8")
        save_palette(Operator.AT_CONSOLE, project, tokens, {"#a3ada9": "text.quiet"})
    if not project.traces.filter(trace_id=EVENTS.trace_id).exists():
        files = filter(Path.is_file, sorted(SITE.rglob("*")))
        sent = [from_bytes(file.relative_to(SITE).as_posix(), file.read_bytes()) for file in files]
        submit(Operator.AT_CONSOLE, project, sent, EVENTS)
