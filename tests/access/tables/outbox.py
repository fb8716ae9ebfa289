import json

from studio.outbox.deliveries import queue_test
from studio.outbox.webhooks import create_webhook
from studio.projects.access import Operator
from tests.access.routes import ANY_TOKEN, PERSON, PROJECT, Route, delete, get, post

ORIGIN = "http://127.0.0.1:1"  # nothing is sent: no sender runs
NEW = {"name": "Chat", "url": f"{ORIGIN}/hook"}
WEBHOOKS = f"{PROJECT}settings/webhooks/"
PAGE = WEBHOOKS + "{webhook}/"
API = "/api/v1/webhooks/{webhook}"
ACTIONS = ("pause", "resume", "secret", "test", "redeliver", "deliveries/{delivery}/redeliver")
ROUTES = [
    get(WEBHOOKS),
    get(f"{WEBHOOKS}new/", "admin"),
    post(f"{WEBHOOKS}new/", "admin", NEW),
    get(PAGE, "admin"),
    get(f"{PAGE}edit/", "admin"),
    post(f"{PAGE}edit/", "admin", NEW),
    post(f"{PAGE}remove/", "admin"),
    get(PAGE + "deliveries/{delivery}/", "admin"),
    *(post(f"{PAGE}{action}/", "admin") for action in ACTIONS),
    get("/api/v1/webhook-events", ANY_TOKEN),
    get("/api/v1/webhooks", PERSON, names_nothing=True),
    post("/api/v1/webhooks", PERSON, json.dumps(NEW), names_nothing=True),
    get(API, PERSON),
    Route("PATCH", API, PERSON, json.dumps(NEW)),
    delete(API, PERSON),
    get(f"{API}/deliveries", PERSON),
    get(API + "/deliveries/{delivery}", PERSON),
    *(post(f"{API}/{action}", PERSON) for action in ACTIONS),
]


def prepare(fixture):
    fixture("settings").WEBHOOK_ORIGINS = [ORIGIN]
    webhook, _secret = create_webhook(Operator.AT_CONSOLE, fixture("project"), **NEW)
    return {"webhook": webhook.pk, "delivery": queue_test(Operator.AT_CONSOLE, webhook).pk}
