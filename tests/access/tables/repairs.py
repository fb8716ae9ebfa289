import json

from django.core.files.uploadedfile import SimpleUploadedFile

from audits.repairs.library.variants import save_variant
from audits.reports.question_workbook import write_questions
from studio.projects.access import Operator
from tests.access.routes import ANY_TOKEN, PROJECT, RUN, TOKEN, TRACE, get, post
from tests.audits.repairs.samples import MENDED, MOUSE_ONLY, NO_ALT, UNFIXABLE
from tests.audits.repairs.working import settle_review

REVIEW = f"{RUN}review/"
PLAN = f"{TRACE}plans/1/"
VARIANT = f"{PROJECT}library/{{variant}}/"
API_TRACE = "/api/v1/traces/pr-1"
API_REVIEW = f"{API_TRACE}/runs/1/review"
NOTE = {"note": "Because"}


def component(_values):
    return {"component": SimpleUploadedFile("weeks.html", MENDED.encode())}


def workbook(_values):
    return {"workbook": SimpleUploadedFile("questions.xlsx", write_questions([]))}


ROUTES = [
    get(REVIEW),
    post(f"{REVIEW}start/", "developer"),
    get(f"{REVIEW}live/"),
    post(f"{REVIEW}rule/", "developer", {"action": "reject", "rule": "image-alt"}),
    post(f"{REVIEW}fixes/1/", "developer", {"action": "reject"}),
    get(f"{REVIEW}fixes/1/after.png"),
    get(f"{REVIEW}images/"),
    get(f"{REVIEW}fixes/2/preview"),
    get(f"{REVIEW}questions/"),
    get(f"{REVIEW}questions/answered/"),
    post(f"{REVIEW}questions/2/", "developer", {"action": "decorative"}),
    post(f"{REVIEW}questions/2/typed/", "developer", {"answer": "A pier"}),
    post(f"{REVIEW}questions/apply/", "developer"),
    post(f"{REVIEW}questions/upload/", "developer", workbook),
    get(f"{REVIEW}files/"),
    get(f"{REVIEW}files/a.html"),
    post(f"{REVIEW}save/a.html", "developer", {"name": "Other"}),
    get(f"{REVIEW}downloads/fixes.patch"),
    post(f"{REVIEW}send/", "developer"),
    get(f"{REVIEW}plans/"),
    get(RUN + "variants/{variant}/for/a.html"),
    post(RUN + "variants/{variant}/use/a.html", "developer"),
    get(PLAN),
    get(f"{PLAN}FixPlan.yaml"),
    post(f"{PLAN}accept/", "developer"),
    post(f"{PLAN}reject/", "developer", NOTE),
    post(f"{PLAN}component/", "developer", component),
    post(f"{TRACE}unlock/", "product_owner", NOTE),
    get(f"{PROJECT}library/"),
    get(VARIANT),
    get(f"{VARIANT}download/"),
    post(f"{VARIANT}deprecate/", "developer", {"reason": "Old"}),
    get(f"{PROJECT}library/starters/dialog/"),
    get(f"{PROJECT}library/starters/dialog/download/"),
    get(f"{PROJECT}settings/design-tokens/"),
    post(f"{PROJECT}settings/design-tokens/save/", "admin"),
    get(API_REVIEW, TOKEN),
    post(API_REVIEW, TOKEN),
    get(f"{API_REVIEW}/fixes", TOKEN),
    post(f"{API_REVIEW}/fixes/1", TOKEN, '{"action": "reject"}'),
    post(f"{API_REVIEW}/rule", TOKEN, '{"action": "reject", "ruleId": "image-alt"}'),
    get(f"{API_REVIEW}/fixes/2/preview", TOKEN),
    post(f"{API_REVIEW}/answers", TOKEN, workbook),
    post(f"{API_REVIEW}/send", TOKEN),
    get(f"{API_REVIEW}/downloads/repaired.zip", TOKEN),
    get(f"{API_REVIEW}/files/a.html", TOKEN),
    post(f"{API_REVIEW}/variants", TOKEN, '{"path": "a.html", "name": "Other"}'),
    get(f"{API_TRACE}/runs/1/variants", TOKEN),
    get(f"{API_TRACE}/plans", TOKEN),
    get(f"{API_TRACE}/plans/1/FixPlan.yaml", TOKEN),
    post(f"{API_TRACE}/plans/1/answer", TOKEN, json.dumps({"accept": True})),
    post(f"{API_TRACE}/plans/1/component", TOKEN, component),
    get(f"{API_TRACE}/retries", TOKEN),
    get("/api/v1/variants", ANY_TOKEN),
    get("/api/v1/variants/{variant}/file", TOKEN),
    post("/api/v1/variants/{variant}/deprecate", TOKEN, '{"reason": "Old"}'),
]


def prepare(fixture):
    files = {"a.html": MOUSE_ONLY, "b.html": NO_ALT, "weeks.html": UNFIXABLE}
    review = settle_review(fixture("audited")(files, trace_id="pr-1", mode="implementer", quick=True))
    return {"variant": save_variant(Operator.AT_CONSOLE, review, "a.html").pk}
