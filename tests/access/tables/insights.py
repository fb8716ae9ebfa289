from tests.access.routes import PROJECT, SIGNED_IN, TOKEN, get
from tests.support.samples import NO_ALT

ROUTES = [
    get("/insights/", SIGNED_IN),
    get("/insights/tenants/north/findings/"),
    get(f"{PROJECT}insights/"),
    get(f"{PROJECT}insights/findings/"),
    get(f"{PROJECT}insights/exports/scorecard.csv"),
    get("/api/v1/insights", TOKEN),
    get("/api/v1/insights/exports/scorecard.csv", TOKEN),
]


def prepare(fixture):
    fixture("audited")({"a.html": NO_ALT}, trace_id="pr-1", quick=True)
    return {}
