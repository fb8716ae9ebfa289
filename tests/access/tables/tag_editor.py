from audits.tag_editor import drafts
from audits.tag_editor.tasks import taggers
from tests.access.routes import RUN, get, post
from tests.audits.tag_editor.working import do_jobs, opened, untagged_report

TAGS = RUN + "documents/{file}/tags/"
SEEN = {"revision": "0"}

ROUTES = [
    get(TAGS),
    post(f"{TAGS}start/", "developer"),
    post(f"{TAGS}correct/", "developer", SEEN | {"action": "afresh"}),
    get(f"{TAGS}finish/"),
    post(f"{TAGS}finish/correct/", "developer", SEEN | {"action": "properties", "title": "Loans"}),
    post(f"{TAGS}write/", "developer", SEEN | {"action": "confirm"}),
    get(f"{TAGS}tagged.pdf"),
    post(f"{TAGS}send/", "developer", SEEN),
]


def prepare(fixture):
    developer = fixture("people")["developer"]
    file = opened(developer, fixture("audited")({"report.pdf": untagged_report()}, trace_id="pr-1"))
    drafts.write(developer, file, SEEN)
    do_jobs()
    taggers.close()
    return {"file": file.pk}
