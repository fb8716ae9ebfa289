"""The API's routes for what the pages do. `prepare` also gives the fuzzer its data."""

import json

from django.core.files.uploadedfile import SimpleUploadedFile

from audits.releases.declaring import declare_release, hashes_of
from audits.repairs.library.variants import save_variant
from audits.repairs.planning.retries import count_attempt
from studio.accounts.tokens import create_token, find_token
from studio.projects.access import Operator
from tests.access.routes import ANY_TOKEN, PERSON, PUBLIC, TENANT_ADMIN, TOKEN, Route, delete, get, post, put
from tests.audits.repairs.samples import MOUSE_ONLY, NO_ALT, UNFIXABLE
from tests.audits.repairs.working import settle_review
from tests.support.overrides import ask
from tests.support.results import form

API = "/api/v1"
TRACE = f"{API}/traces/pr-1"
RUN = f"{TRACE}/runs/1"
AUDIT = json.dumps({"traceId": "new", "template": {"path": "a.html", "content": "<p>Hello</p>"}})
NOTE = '{"note": "Because"}'
OWN = {"names_nothing": True}


def body(**fields):
    return json.dumps(fields)


ROUTES = [
    get(f"{API}/docs", PUBLIC),
    *(
        get(f"{API}/{path}", ANY_TOKEN)
        for path in (
            *("traces", "search?q=a", "overrides", "overrides/ApprovedExceptions.yaml", "policy", "baseline"),
            *("branches", "badges", "releases", "insights/findings", "starters", "starters/dialog/file"),
            *("design-tokens", "project", "members", "token", "trail"),
        )
    ),
    *(get(f"{TRACE}{path}", TOKEN) for path in ("", "/timeline", "/runs", "/notes", "/plans/1")),
    *(
        get(f"{RUN}/{path}", TOKEN)
        for path in (
            *("files", "artifacts", "artifacts/pr-1/accessibility/a/a11y-score.json", "pages/a.html"),
            *("screenshots/a.html", "criteria", "criteria/draft.docx", "findings", "findings/1", "fixed", "policy"),
            *("findings/1/picture.png", "previous-violations", "review/images", "review/fixes/1/history"),
            "review/fixes/1/after.png",
        )
    ),
    post(f"{API}/audits", ANY_TOKEN, AUDIT),
    *(post(f"{API}/events/{it}", ANY_TOKEN, AUDIT) for it in ("PullRequestCreated", "ComponentGenerated")),
    post(f"{API}/events/ComponentUpdated", ANY_TOKEN, AUDIT),
    post(f"{API}/events/ManualValidationRequested", TOKEN, body(traceId="pr-1")),
    post(f"{API}/events/FixPlanAccepted", TOKEN, body(traceId="pr-1")),
    post(f"{API}/events/ReleaseIntentDeclared", ANY_TOKEN, body(version="2", files={"a.html": "0" * 64})),
    post(f"{TRACE}/retry", TOKEN),
    post(f"{TRACE}/remove-files", TOKEN, body(paths=["b.html"], reason="Retired")),
    post(f"{API}/traces/queued/runs/1/cancel", TOKEN),
    post(f"{TRACE}/notes", TOKEN, body(text="Look")),
    post(f"{RUN}/owners", TOKEN, body(findings=[1], owner="developer")),
    post(f"{API}/traces/asks/runs/1/answers", PERSON, body(findings=[1], passes=True, note="Read"), role="developer"),
    post(f"{RUN}/overrides", TOKEN, body(scope="trace", ground="risk", reason="Because")),
    get(f"{API}/overrides/1", TOKEN),
    *(post(f"{API}/overrides/1/{it}", PERSON, NOTE, role="product_owner") for it in ("approve", "reject", "revoke")),
    post(f"{API}/overrides/import", ANY_TOKEN, lambda _: {"file": SimpleUploadedFile("a.yaml", b"exceptions: []")}),
    put(f"{API}/policy", PERSON, body(text=""), **OWN),
    put(f"{API}/policy?level=tenant", PERSON, body(text=""), role=TENANT_ADMIN, **OWN),
    post(f"{API}/policy/trial", PERSON, body(text=""), **OWN),
    put(f"{API}/baseline", PERSON, body(traceId="pr-1", run=1), role="product_owner"),
    post(f"{API}/baseline/accept", PERSON, body(reason="Later"), role="product_owner", **OWN),
    delete(f"{API}/baseline", PERSON, role="product_owner", **OWN),
    post(f"{API}/badges", TOKEN, body(traceId="pr-1")),
    delete(API + "/badges/{badge_id}", TOKEN),
    post(f"{RUN}/release", TOKEN, body(version="2")),
    post(f"{API}/releases/1/sign-off", PERSON, body(traceId="partly", run=1, note="Read"), role="product_owner"),
    post(f"{RUN}/review/accept", TOKEN),
    post(f"{RUN}/review/images/2", TOKEN, body(action="decorative")),
    post(RUN + "/variants/{variant_id}/use", TOKEN, body(path="a.html")),
    post(f"{API}/traces/held/unlock", PERSON, NOTE, role="product_owner"),
    put(f"{API}/design-tokens", PERSON, body(designTokens='{"ink": "#000"}'), **OWN),
    delete(f"{API}/compare/glossary?term=takings", ANY_TOKEN),
    Route("PATCH", f"{API}/project", PERSON, body(targetBranch="next"), **OWN),
    get(f"{API}/tenant", PERSON, role=TENANT_ADMIN, **OWN),
    Route("PATCH", f"{API}/tenant", PERSON, body(regulated=True), role=TENANT_ADMIN, **OWN),
    put(f"{API}/members/new", PERSON, body(role="admin"), **OWN),
    delete(f"{API}/members/viewer", PERSON),
    get(f"{API}/tokens", PERSON, role="viewer", **OWN),
    post(f"{API}/tokens", PERSON, body(name="new", scopes=["read"]), **OWN),
    delete(API + "/tokens/{token_id}", PERSON),
    get(f"{API}/trail/check", PERSON, role=TENANT_ADMIN, **OWN),
    get(f"{API}/trail/export.json", PERSON, role=TENANT_ADMIN, **OWN),
]


def prepare(fixture):
    project, judged, operator = fixture("project"), fixture("judged"), Operator.AT_CONSOLE
    files = {"a.html": MOUSE_ONLY, "b.html": NO_ALT, "weeks.html": UNFIXABLE}
    review = settle_review(fixture("audited")(files, trace_id="pr-1", mode="implementer"))
    ask(operator, review.run)
    fixture("queue")({"a.html": NO_ALT}, trace_id="queued")
    judged(form("c.html", "port", kind="needs_review"), trace_id="asks")
    partly = judged(form("d.html", status="partial"), trace_id="partly")
    declare_release(operator, project, "1", "production", hashes_of(partly))
    count_attempt(judged(form("e.html", "port"), trace_id="held"))
    for field in ("pier", "port"):
        judged(form("e.html", field), trace_id="held")
    return {
        "variant_id": save_variant(operator, review, "a.html").pk,
        "badge_id": project.badges.create(branch="main").pk,
        "token_id": find_token(create_token(operator, project, "spare")).pk,
    }
