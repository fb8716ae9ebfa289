import json

from django.core.files.uploadedfile import SimpleUploadedFile

from studio.projects.access import Operator
from tests.access.routes import ANY_TOKEN, PROJECT, SIGNED_IN, TOKEN, Route, get, post
from tests.compare.comparing import CHANGED, queue, targets, work
from tests.compare.files import SALES

SECTION = f"{PROJECT}comparisons/"
COMPARISON = f"{SECTION}{{number}}/"
TARGET = f"{COMPARISON}targets/{{file}}/"
API = "/api/v1/comparisons/{number}"
TERM = {"term": "takings", "column": "revenue"}


def upload(field):
    return lambda _: {field: SimpleUploadedFile("a.csv", SALES.encode())}


ROUTES = [
    get("/comparisons/", SIGNED_IN),
    get(f"{SECTION}new/", "developer"),
    post(f"{SECTION}new/", "developer", lambda it: {"source": it["source"], "targets": it["file"]}),
    get(f"{SECTION}files/"),
    post(f"{SECTION}files/", "developer", upload("files")),
    post(f"{SECTION}files/{{file}}/versions/", "developer", upload("files")),
    post(f"{SECTION}files/{{file}}/revoke/", "developer"),
    get(f"{SECTION}glossary/"),
    post(f"{SECTION}glossary/", "developer", TERM),
    post(f"{SECTION}glossary/", "developer", {"forget": "takings"}),
    get(COMPARISON),
    get(f"{COMPARISON}live/"),
    post(f"{COMPARISON}cancel/", "developer"),
    post(f"{COMPARISON}save/", "developer", {"name": "Monthly"}),
    get(f"{COMPARISON}again/", "developer"),
    get(f"{COMPARISON}downloads/comparison.json"),
    get(f"{COMPARISON}files/{{file}}/"),
    get(TARGET),
    get(f"{TARGET}live/"),
    post(f"{TARGET}retry/", "developer"),
    post(f"{TARGET}link/", "developer", TERM),
    post(f"{TARGET}choose/", "developer", {"claim": "x", "choice": "none"}),
    get("/api/v1/compare/files", ANY_TOKEN),
    post("/api/v1/compare/files", ANY_TOKEN, upload("file")),
    post("/api/v1/compare/files/{file}/versions", TOKEN, upload("file")),
    Route("DELETE", "/api/v1/compare/files/{file}", TOKEN, ""),
    get("/api/v1/compare/glossary", ANY_TOKEN),
    post("/api/v1/compare/glossary", ANY_TOKEN, json.dumps(TERM)),
    get("/api/v1/comparisons", ANY_TOKEN),
    get(API, TOKEN),
    get(f"{API}/downloads/comparison.json", TOKEN),
    post(f"{API}/cancel", TOKEN, "{}"),
    post(f"{API}/targets/{{file}}/retry", TOKEN, "{}"),
    post(f"{API}/save", TOKEN, '{"name": "Monthly"}'),
    post(f"{API}/again", TOKEN, "{}"),
]


def prepare(fixture):
    comparison = queue(Operator.AT_CONSOLE, fixture("project"), ("a.csv", SALES), ("b.csv", CHANGED))
    work()
    file = targets(comparison)[0].job.version.reference
    return {"number": comparison.pk, "source": comparison.source.reference, "file": file}
