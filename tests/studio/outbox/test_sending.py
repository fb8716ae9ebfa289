import threading
from datetime import timedelta

import pytest
from django.db import transaction
from django.utils import timezone
from standardwebhooks import WebhookVerificationError

from studio.outbox import deliveries, webhooks
from studio.outbox.models import Delivery, Webhook
from studio.outbox.sender import send_due, take_turn
from studio.projects.access import Operator
from tests.support.receivers import Receiver
from tests.support.servers import wait_for

OPERATOR = Operator.AT_CONSOLE


def last_error():
    return Delivery.objects.get().attempts[-1]["error"]


def test_an_event_arrives_once_and_signed(hooked, receiver, happen, send, people):
    event = happen(actor=people["admin"])
    send()
    send()
    [request] = receiver.requests
    assert request.path == "/hook/path-key?k=query-key"
    assert request.verified(hooked.secret) == {
        "type": "ReleaseApproved",
        "timestamp": event.created_at.isoformat(),
        "data": dict.fromkeys(["traceId", "moduleId", "environment", "uiType", "mode"])
        | {"tenantId": "north", "project": "shop", "message": "It happened.", "actor": "admin"},
    }
    assert Delivery.objects.get().state == "delivered"


def test_an_event_that_is_rolled_back_is_not_queued(hooked, happen):
    with transaction.atomic():
        happen()
        assert Delivery.objects.count() == 1
        transaction.set_rollback(True)
    assert Delivery.objects.count() == 0


def test_a_webhook_gets_only_its_projects_chosen_events(project, other_project, receiver, happen, send):
    webhooks.create_webhook(OPERATOR, project, "Chosen", f"{receiver.url}/ours", ["ReleaseBlocked"])
    webhooks.create_webhook(OPERATOR, other_project, "Rival", f"{receiver.url}/theirs")
    happen("ReleaseApproved")
    happen("ReleaseBlocked")
    send()
    assert ([it.path for it in receiver.requests], receiver.types) == (["/ours"], ["ReleaseBlocked"])


def test_retries_back_off_over_a_day_and_then_wait_for_a_person(hooked, receiver, happen, send, caplog):
    receiver.status, waits = 503, []
    happen()
    for _ in range(11):
        Delivery.objects.update(due_at=timezone.now())
        send()
        send()  # too early
        waits.append(Delivery.objects.get().due_at - timezone.now())
    assert len(receiver.requests) == 11
    assert waits[:-1] == sorted(waits[:-1])
    assert timedelta(hours=23) < sum(waits, timedelta()) < timedelta(hours=25)
    assert (Delivery.objects.get().state, last_error()) == ("failed", "The receiver answered 503.")
    assert "Gave up" in caplog.text and "-key" not in caplog.text

    receiver.status = 204
    assert deliveries.redeliver_undelivered(OPERATOR, hooked.webhook) == 1
    send()
    assert (Delivery.objects.get().state, len(Delivery.objects.get().attempts)) == ("delivered", 12)
    assert len({request.headers["webhook-id"] for request in receiver.requests}) == 1


def test_an_event_that_is_refused_does_not_hold_up_later_ones(hooked, receiver, happen, send):
    receiver.status = 400
    happen("ReleaseBlocked")
    send()
    receiver.status = 200
    happen("ReleaseApproved")
    send()
    assert list(Delivery.objects.order_by("pk").values_list("state", flat=True)) == ["pending", "delivered"]


def test_a_paused_webhooks_events_wait_in_order(hooked, receiver, happen, send):
    webhooks.set_paused(OPERATOR, hooked.webhook, True)
    happen("ReleaseBlocked")
    happen("ReleaseApproved")
    send()
    assert receiver.types == []
    webhooks.set_paused(OPERATOR, hooked.webhook, False)
    send()
    assert receiver.types == ["ReleaseBlocked", "ReleaseApproved"]


def test_the_origin_is_checked_again_when_sending(hooked, receiver, happen, send, settings):
    happen()
    settings.WEBHOOK_ORIGINS = [receiver.url.replace("http:", "https:")]
    send()
    assert (receiver.requests, "is not among the origins" in last_error()) == ([], True)


def test_a_fault_of_the_studios_own_is_a_failed_attempt(hooked, receiver, happen, send, monkeypatch):
    monkeypatch.setenv("all_proxy", receiver.url.replace("http:", "ftp:"))  # which httpx refuses before it connects
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    happen()
    send()
    assert last_error() == "The studio could not make the request (ValueError). Tell its operator."
    assert Delivery.objects.get().due_at > timezone.now()


def test_a_redirect_is_not_followed(hooked, receiver, happen, send):
    receiver.answer = lambda out: out.write(b"HTTP/1.0 307 Go\r\nLocation: /elsewhere\r\n\r\n")
    happen()
    send()
    assert (len(receiver.requests), last_error()) == (1, "The receiver answered 307. Redirects are not followed.")


@pytest.mark.parametrize(
    ("start", "seconds", "error"),
    [
        (b"HTTP/1.0 200 OK\r\nX-Slow: ", 0.3, "No answer came within 0.3 s."),
        (b"HTTP/1.0 200 OK\r\n\r\n", 60, None),
        (b"Not HTTP\r\n\r\n", 60, "The connection broke, or the answer was not valid HTTP."),
    ],
)
def test_an_answer_without_end_is_cut_short(hooked, receiver, happen, send, settings, start, seconds, error):
    def trickle(out):
        out.write(start)
        while not receiver.closing.wait(0.02):
            out.write(b"a")

    receiver.answer, settings.WEBHOOK_TIMEOUT_SECONDS = trickle, seconds
    happen()
    send()
    assert last_error() == error


def test_a_replaced_secret_signs_for_one_more_day(hooked, receiver, happen, send):
    new = webhooks.replace_secret(OPERATOR, hooked.webhook)
    happen()
    send()
    Webhook.objects.update(secret_replaced_at=timezone.now() - timedelta(hours=25))
    happen()
    send()
    during, after = receiver.requests
    assert during.verified(hooked.secret) and during.verified(new) and after.verified(new)
    with pytest.raises(WebhookVerificationError):
        after.verified(hooked.secret)


def test_a_webhook_can_be_mended_after_the_studios_key_has_changed(hooked, receiver, happen, send, settings):
    settings.SECRET_KEY = "another"
    happen()
    send()
    assert "secret key has changed" in last_error()
    webhooks.change_webhook(OPERATOR, hooked.webhook, url=receiver.url)
    secret = webhooks.replace_secret(OPERATOR, hooked.webhook)
    deliveries.redeliver(OPERATOR, Delivery.objects.get())
    send()
    assert receiver.requests[0].verified(secret)


def test_a_dead_senders_work_is_taken_over_when_its_lease_ends(hooked, receiver, happen, send):
    happen()
    seen_before = Webhook.objects.get()
    Webhook.objects.update(leased_until=timezone.now() + timedelta(minutes=1))
    take_turn(seen_before)
    send()
    assert receiver.requests == []
    Webhook.objects.update(leased_until=timezone.now())
    send()
    assert len(receiver.requests) == 1


@pytest.mark.django_db(transaction=True)
def test_a_silent_receiver_holds_up_no_other(project, receiver, happen, settings):
    may_answer = threading.Event()
    with Receiver() as silent:
        silent.answer = lambda _out: may_answer.wait(90)
        settings.WEBHOOK_ORIGINS, settings.WEBHOOK_TIMEOUT_SECONDS = [silent.url, receiver.url], 90
        for server in silent, receiver:
            webhooks.create_webhook(OPERATOR, project, "Chat", server.url)
        happen()
        happen()
        threads = send_due() + send_due()
        wait_for(lambda: Delivery.objects.filter(state="delivered").count() == 2 and silent.requests)
        assert (len(silent.requests), len(receiver.requests)) == (1, 2)
        may_answer.set()
        for thread in threads:
            thread.join()
