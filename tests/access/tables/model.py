import json

from audits.ai_drafts.describing import ask_for_description
from audits.ai_drafts.rewriting.requests import ask_for_rewrite
from compare.ai_answers.answering import ask_about
from tests.access.routes import ANY_TOKEN, PERSON, PROJECT, RUN, TOKEN, TRACE, get, post
from tests.audits.repairs.samples import NO_ALT, PIER
from tests.audits.repairs.working import settle_review
from tests.compare.comparing import CHANGED, fresh, queue, work
from tests.compare.files import SALES
from tests.support.model import let_model_work

DRAFT = f"{RUN}review/images/1/draft/"
REWRITE = f"{TRACE}rewrites/1/"
ANSWERS = f"{PROJECT}comparisons/{{number}}/answers/"
API_TRACE = "/api/v1/traces/pr-1"
API_COMPARISON = "/api/v1/comparisons/{number}"
ASKED = {"path": "a.html", "instruction": "Mend it"}

ROUTES = [
    get(DRAFT),
    post(DRAFT, "developer"),
    get(f"{RUN}rewrites/"),
    post(f"{RUN}rewrites/", "developer", ASKED),
    get(REWRITE),
    get(f"{REWRITE}patch/"),
    post(f"{REWRITE}accept/", "developer", {"read": "on"}),
    post(f"{REWRITE}reject/", "developer"),
    get(ANSWERS),
    post(ANSWERS, "developer", {"question": "Why?"}),
    get(ANSWERS + "{answer}/live/"),
    get("/api/v1/model", ANY_TOKEN),
    get(f"{API_TRACE}/runs/1/model", TOKEN),
    post(f"{API_TRACE}/runs/1/review/fixes/1/draft", TOKEN),
    get(f"{API_TRACE}/drafts", TOKEN),
    get(API_TRACE + "/drafts/{draft}", TOKEN),
    post(f"{API_TRACE}/runs/1/rewrites", TOKEN, json.dumps(ASKED)),
    get(f"{API_TRACE}/rewrites", TOKEN),
    get(f"{API_TRACE}/rewrites/1", TOKEN),
    get(f"{API_TRACE}/rewrites/1/patch", TOKEN),
    post(f"{API_TRACE}/rewrites/1/accept", PERSON, '{"cautionsRead": true}', role="developer"),
    post(f"{API_TRACE}/rewrites/1/reject", PERSON, role="developer"),
    get(f"{API_COMPARISON}/model", TOKEN),
    get(f"{API_COMPARISON}/answers", TOKEN),
    post(f"{API_COMPARISON}/answers", TOKEN, "{}"),
    get(API_COMPARISON + "/answers/{answer}", TOKEN),
]


def prepare(fixture):
    fixture("model").says = '<p>Pier</p>\n<img src="pier.svg" alt="The pier">'
    developer = fixture("people")["developer"]
    run = fixture("audited")({"a.html": NO_ALT, "pier.svg": PIER}, trace_id="pr-1", mode="implementer", quick=True)
    draft = ask_for_description(developer, settle_review(run), 1)
    ask_for_rewrite(developer, run, **ASKED)
    comparison = queue(developer, fixture("project"), ("a.csv", SALES), ("b.csv", CHANGED))
    work()
    answer = ask_about(developer, fresh(comparison))
    let_model_work()
    return {"draft": draft.pk, "number": comparison.pk, "answer": answer.pk}
