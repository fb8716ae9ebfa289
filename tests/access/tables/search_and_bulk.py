from audits.repairs.reviewing.start import start_review
from studio.projects.access import Operator
from tests.access.routes import RUN, SIGNED_IN, get, post
from tests.support.results import form

SELECTED = f"{RUN}findings/selected/"

ROUTES = [
    get("/search/?q=a.html", SIGNED_IN),
    get("/rules/label/", SIGNED_IN),
    get(f"{SELECTED}?finding=1", "developer"),
    post(f"{SELECTED}?action=assign", "developer", {"numbers": "1"}),
    post(f"{RUN}cancel/", "developer"),
    post(f"{RUN}review/accept/", "developer"),
]


def prepare(fixture):
    start_review(Operator.AT_CONSOLE, fixture("judged")(form("a.html", "x"), trace_id="pr-1"))
    return {}
