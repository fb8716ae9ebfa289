from tests.access.routes import RUN, SIGNED_IN, get
from tests.support.samples import NO_ALT

ROUTES = [
    get("/audits/new/site/", SIGNED_IN),
    get(f"{RUN}pages/{{file}}/"),
    get(f"{RUN}pages/{{file}}/screenshot.webp"),
    get(f"{RUN}criteria/"),
    get(f"{RUN}criteria/draft.docx"),
]


def prepare(fixture):
    run = fixture("audited")({"a.html": NO_ALT}, trace_id="pr-1", quick=True)
    return {"file": run.files.get().pk}
