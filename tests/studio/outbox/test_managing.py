"""The pages and the API. tests/access/ has who may use each route."""

import re

import pytest
from django.core.exceptions import PermissionDenied, ValidationError

from studio.audit_log.models import Entry
from studio.outbox import deliveries, webhooks
from studio.outbox.models import Delivery, Webhook
from studio.projects.access import Operator
from tests.support.api import personal
from tests.support.api import send as call

LIST = "/projects/north/shop/settings/webhooks/"
OPERATOR = Operator.AT_CONSOLE


def test_an_admin_adds_a_webhook_tests_it_and_reads_the_log(receiver, signed_in_as, send):
    admin = signed_in_as("admin")
    made = admin.post(
        f"{LIST}new/", {"name": "<b>Chat</b>", "url": f"{receiver.url}/path-key", "events": "FixEscalated"}
    )
    [secret] = re.findall(r"whsec_[^<]+", made.text)
    assert "no-store" in made["Cache-Control"]
    page = Webhook.objects.get().get_absolute_url()

    receiver.status = 500
    delivery = admin.post(f"{page}test/").url
    assert "hx-get" in admin.get(delivery).text
    send()
    assert "The receiver answered 500." in admin.get(page).text
    assert "Retrying" in admin.get(LIST).text
    receiver.status = 200
    admin.post(f"{delivery}redeliver/")
    send()
    shown = admin.get(delivery).text
    assert "Delivered" in shown and "answered 500" in shown and "hx-get" not in shown
    assert receiver.requests[-1].verified(secret)["type"] == "WebhookTested"

    pages = "".join(admin.get(path).text for path in (LIST, page, delivery))
    stored = repr([*Webhook.objects.values(), *Delivery.objects.values(), *Entry.objects.values()])
    assert not any(it in pages + stored for it in (secret, "path-key"))
    assert "<b>Chat" not in pages


def test_the_projects_tabs_lead_to_the_webhooks(project, signed_in_as):
    assert f'href="{LIST}"' in signed_in_as("admin").get(project.settings_url).text


def test_a_refused_form_keeps_what_was_entered(hooked, signed_in_as):
    entered = {"name": "Renamed", "url": "ftp://127.0.0.1/", "events": ["FixEscalated"]}
    page = signed_in_as("admin").post(f"{hooked.webhook.get_absolute_url()}edit/", entered).text
    assert "must begin with http" in page and 'value="Renamed"' in page and 'value="FixEscalated" checked' in page
    assert Webhook.objects.get().name == "Chat"


def test_a_member_who_is_no_admin_is_not_shown_the_webhooks(hooked, receiver, signed_in_as):
    assert receiver.url in signed_in_as("admin").get(LIST).text
    assert receiver.url not in signed_in_as("product_owner").get(LIST).text


def test_without_allowed_origins_the_page_says_what_to_do(signed_in_as, settings):
    settings.WEBHOOK_ORIGINS = []
    assert "A11Y_STUDIO_WEBHOOK_ORIGINS" in signed_in_as("admin").get(LIST).text


def test_a_webhooks_whole_life_through_the_api(project, people, receiver, happen, send):
    api = personal(people["admin"], project)
    made = call(api, "webhooks", {"name": "Chat", "url": receiver.url})
    assert made.status_code == 201
    path = f"webhooks/{made.json()['id']}"
    changed = call(api, path, {"events": ["ReleaseApproved"]}, "patch").json()
    assert (changed["name"], changed["events"], "secret" in changed) == ("Chat", ["ReleaseApproved"], False)
    assert call(api, path, {"events": ["Nothing"]}, "patch").status_code == 400
    assert call(api, f"{path}/pause").json()["paused"]
    assert call(api, f"{path}/test").status_code == 400
    happen()
    assert call(api, f"{path}/redeliver").json() == {"queued": 1}
    secret = call(api, f"{path}/secret").json()["secret"]
    call(api, f"{path}/resume")
    send()

    [delivery] = api.get(f"/api/v1/{path}/deliveries?state=delivered").json()
    assert delivery["payload"] == receiver.requests[0].verified(secret)
    assert delivery["messageId"] == receiver.requests[0].headers["webhook-id"]
    assert [attempt["status"] for attempt in delivery["attempts"]] == [200]
    assert api.get(f"/api/v1/{path}/deliveries?state=failed").json() == []
    assert call(api, f"{path}/deliveries/{delivery['id']}/redeliver").json()["state"] == "pending"
    assert api.delete(f"/api/v1/{path}").status_code == 204
    assert (api.get("/api/v1/webhooks").json(), api.get(f"/api/v1/{path}").status_code) == ([], 404)
    actions = Entry.objects.filter(action__startswith="Webhook").order_by("number").values_list("action", flat=True)
    assert " ".join(actions).replace("Webhook", "") == "Created Changed Paused SecretReplaced Resumed Removed"


def test_only_addresses_at_an_allowed_origin_are_taken(project, settings):
    """Nothing is sent here."""
    settings.WEBHOOK_ORIGINS = ["https://Hooks.example:443/"]
    for url in ("https://hooks.example", " HTTPS://HOOKS.example:443/a?b=c "):
        assert webhooks.create_webhook(OPERATOR, project, "Chat", url)[0].origin == "https://hooks.example"
    for url in (
        "",
        "hooks.example",
        "http://hooks.example",
        "https://hooks.example:8443",
        "https://hooks.example:port",
        "https://hooks.example.other.example",
        "https://hooks.example@other.example",
        "https://hooks.example\\@other.example",
        "https://user:key@hooks.example",
        "https://hooks.example/a\r\nb",
        "https://xn--/",
        "https://[/",
        "https://hooks.example/" + "a" * 2000,
    ):
        with pytest.raises(ValidationError):
            webhooks.create_webhook(OPERATOR, project, "Chat", url)


def test_a_project_has_a_limited_number_of_webhooks(hooked, project, receiver, monkeypatch):
    monkeypatch.setattr(webhooks, "MAX_WEBHOOKS", 1)
    with pytest.raises(ValidationError, match="at most 1"):
        webhooks.create_webhook(OPERATOR, project, "Another", receiver.url)


def test_each_function_checks_the_role_itself(hooked, people, happen):
    owner, delivery = people["product_owner"], happen().deliveries.get()
    for act in (
        lambda: webhooks.create_webhook(owner, hooked.webhook.project, "Mine", hooked.webhook.url),
        lambda: webhooks.change_webhook(owner, hooked.webhook, "Mine"),
        lambda: webhooks.set_paused(owner, hooked.webhook, True),
        lambda: webhooks.replace_secret(owner, hooked.webhook),
        lambda: webhooks.remove_webhook(owner, hooked.webhook),
        lambda: deliveries.queue_test(owner, hooked.webhook),
        lambda: deliveries.redeliver(owner, delivery),
        lambda: deliveries.redeliver_undelivered(owner, hooked.webhook),
    ):
        with pytest.raises(PermissionDenied):
            act()
