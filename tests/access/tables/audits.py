import json

from django.core.files.uploadedfile import SimpleUploadedFile

from audits.gate.overrides.requesting import OverrideRequest, request_override
from audits.releases.declaring import declare_release, hashes_of
from studio.projects.access import Operator
from tests.access.routes import ANY_TOKEN, PROJECT, PUBLIC, RUN, SIGNED_IN, TENANT_ADMIN, TOKEN, TRACE, get, post
from tests.support.pdf import sound
from tests.support.results import form
from tests.support.samples import CLEAN, NO_ALT, zipped

FINDING = f"{RUN}findings/1/"
SETTINGS = f"{PROJECT}settings/"
API = "/api/v1/"
ASKING = {"ground": "risk", "reason": "Because"}
NOTE = {"note": "Because"}


def upload(name, content):
    return lambda _values: {name: SimpleUploadedFile("upload", content)}


ROUTES = [
    get("/", SIGNED_IN),
    get("/traces/", SIGNED_IN),
    get("/overrides/?project=north/shop", SIGNED_IN),
    get("/audits/new/", SIGNED_IN),
    get("/badges/{badge_key}.svg", PUBLIC),
    get(TRACE),
    get(f"{TRACE}live/"),
    post(f"{TRACE}retry/", "developer"),
    get(f"{TRACE}remove-files/", "developer"),
    post(f"{TRACE}remove-files/", "developer"),
    post(f"{TRACE}notes/", "developer", {"text": "Look"}),
    post(f"{TRACE}badge/", "developer"),
    get(RUN),
    get(f"{RUN}policy/"),
    get(f"{RUN}downloads/artifacts.zip"),
    get(RUN + "documents/{document}/"),
    get(RUN + "documents/{document}/pages/1.png"),
    get(f"{RUN}override/", "developer"),
    post(f"{RUN}override/", "developer", ASKING | {"scope": "trace"}),
    get(RUN + "files/{document}/override/", "developer"),
    post(RUN + "files/{document}/override/", "developer", ASKING | {"scope": "trace"}),
    get(f"{RUN}lift/", "admin"),
    post(f"{RUN}lift/", "admin", ASKING | {"scope": "gate"}),
    post(f"{RUN}baseline/", "product_owner"),
    post(f"{RUN}release/", "developer", {"version": "2", "environment": "production"}),
    get(FINDING),
    get(f"{FINDING}picture.png"),
    post(f"{FINDING}override/", "developer", ASKING | {"scope": "finding"}),
    post(f"{FINDING}answer/", "developer", NOTE | {"verdict": "pass"}),
    post(f"{FINDING}owner/", "developer"),
    get(f"{PROJECT}overrides/1/"),
    post(f"{PROJECT}overrides/1/approve/", "product_owner", NOTE),
    post(f"{PROJECT}overrides/1/decline/", "product_owner", NOTE),
    post(f"{PROJECT}overrides/1/revoke/", "product_owner", NOTE),
    get(f"{PROJECT}overrides/ApprovedExceptions.yaml"),
    post(f"{PROJECT}overrides/import/", "developer", upload("file", b"exceptions: []")),
    get(f"{PROJECT}releases/"),
    get(f"{PROJECT}releases/1/"),
    get(f"{PROJECT}releases/1/archive.zip"),
    post(f"{PROJECT}releases/1/sign-off/", "product_owner", NOTE | {"run": 1}),
    get(f"{SETTINGS}policy/"),
    post(f"{SETTINGS}policy/", "admin", {"preview": ""}),
    get(f"{SETTINGS}policy/tenant/"),
    post(f"{SETTINGS}policy/tenant/", TENANT_ADMIN, {"save": ""}),
    get(f"{SETTINGS}gate/"),
    post(f"{SETTINGS}gate/project/", "admin"),
    post(f"{SETTINGS}gate/tenant/", TENANT_ADMIN),
    post(f"{SETTINGS}gate/unpin/", "product_owner"),
    get(f"{SETTINGS}gate/accept/", "product_owner"),
    post(f"{SETTINGS}gate/accept/", "product_owner", {"reason": "Because"}),
    get(f"{SETTINGS}folders/"),
    get(SETTINGS + "folders/{folder}/rename/", "product_owner"),
    post(SETTINGS + "folders/{folder}/rename/", "product_owner", {"new_name": "Parks"}),
    get(SETTINGS + "folders/{folder}/remove/", "product_owner"),
    post(SETTINGS + "folders/{folder}/remove/", "product_owner", {"reason": "Because"}),
    get(f"{SETTINGS}badges/"),
    post(f"{SETTINGS}badges/", "developer", {"branch": "next"}),
    post(SETTINGS + "badges/{badge}/remove/", "developer"),
    post(f"{API}runs", ANY_TOKEN, upload("archive", zipped({"a.html": CLEAN}))),
    get(f"{API}traces/pr-1/gate", TOKEN),
    get(f"{API}traces/pr-1/runs/1", TOKEN),
    get(f"{API}traces/pr-1/runs/1/gate", TOKEN),
    get(f"{API}traces/pr-1/runs/1/downloads/report.json", TOKEN),
    post(f"{API}releases", ANY_TOKEN, json.dumps({"version": "2", "files": {"a.html": "0" * 64}})),
    get(f"{API}releases/1", TOKEN),
    get(f"{API}releases/1/archive.zip", TOKEN),
]


def prepare(fixture):
    project = fixture("project")
    run = fixture("audited")({"a.html": NO_ALT, "b.pdf": sound().data()}, trace_id="pr-1")
    request_override(Operator.AT_CONSOLE, run, OverrideRequest("Later", "trace", risk_accepted=True))
    declare_release(Operator.AT_CONSOLE, project, "1", "production", hashes_of(fixture("judged")(form("c.html"))))
    badge = project.badges.create(branch="main")
    folder = project.branches.get(folder=run.folder)
    return {"document": run.files.get(path="b.pdf").pk, "folder": folder.pk, "badge": badge.pk, "badge_key": badge.key}
