from studio.accounts.first_admin import setup_path
from studio.notices.models import Notice
from tests.access.routes import PROJECT, PUBLIC, SIGNED_IN, TENANT_ADMIN, get, post

SETTINGS = f"{PROJECT}settings/"
ROUTES = [
    get("/healthz", PUBLIC),
    get("/signing-key.pem", PUBLIC),
    get("/api/v1/openapi.json", PUBLIC),
    get("/setup/{setup}/", PUBLIC),
    get("/sign-in/", PUBLIC),
    post("/sign-out/", SIGNED_IN),
    get("/invitations/1/1/", PUBLIC),
    get("/account/forgot/", PUBLIC),
    get("/account/password/", SIGNED_IN),
    get("/account/email/", SIGNED_IN),
    get("/projects/new/", TENANT_ADMIN, refusal="allowed"),  # in their own tenant
    post("/notices/{notice}/dismiss/", TENANT_ADMIN, below=404),  # it is theirs
    get(SETTINGS),
    post(f"{SETTINGS}members/", "admin", {"username": "new", "role": "viewer"}),
    post(SETTINGS + "members/{member}/role/", "admin", {"role": "viewer"}),
    post(SETTINGS + "members/{member}/remove/", "admin"),
    post(SETTINGS + "members/{member}/password/", "admin"),
    post(f"{SETTINGS}tokens/", "admin", {"name": "new"}),
    post(SETTINGS + "tokens/{token}/revoke/", "admin"),
    get(f"{PROJECT}trail/"),
    post(f"{PROJECT}trail/check/", TENANT_ADMIN),
    get(f"{PROJECT}trail/export.json", TENANT_ADMIN),
]


def prepare(fixture):
    project = fixture("project")
    notice = Notice.objects.create(user=fixture("people")[TENANT_ADMIN], project=project, text="Look", path="/")
    return {
        "setup": setup_path().split("/")[2],
        "notice": notice.pk,
        "member": project.memberships.get(role="viewer").pk,
        "token": project.tokens.first().pk,
    }
