from datetime import timedelta

from django.utils import timezone

from audits.models import Run
from audits.runs.retention import apply_retention
from studio.outbox.deliveries import prune_deliveries
from studio.outbox.models import Delivery, Webhook
from studio.outbox.webhooks import remove_webhook
from studio.projects.access import Operator
from studio.projects.models import Tenant
from tests.support.results import file


def test_an_erased_person_is_not_named_in_what_is_sent_later(hooked, receiver, happen, send, people):
    happen(actor=people["developer"])
    people["developer"].delete()
    send()
    assert receiver.requests[0].verified(hooked.secret)["data"]["actor"] == "an erased person"


def test_deliveries_go_with_the_trace_that_retention_takes(hooked, judged):
    judged(file(), trace_id="old")
    judged(file(), trace_id="current")
    Tenant.objects.update(retention_days=1)
    Run.objects.update(finished_at=timezone.now() - timedelta(days=2))
    apply_retention()
    assert {it.event.data["traceId"] for it in Delivery.objects.all()} == {"current"}


def test_only_deliveries_older_than_thirty_days_are_pruned(hooked, happen):
    old, recent = happen(), happen()
    old.deliveries.update(due_at=timezone.now() - timedelta(days=31))
    recent.deliveries.update(due_at=timezone.now() - timedelta(days=29))
    prune_deliveries()
    assert Delivery.objects.get().event == recent


def test_a_removed_webhook_is_sent_nothing_and_keeps_no_secret(hooked, receiver, happen, send):
    happen()
    remove_webhook(Operator.AT_CONSOLE, hooked.webhook)
    happen()
    send()
    assert (receiver.requests, Delivery.objects.count()) == ([], 1)
    assert Webhook.objects.values_list("sealed_url", "sealed_secret").get() == ("", "")
    Webhook.objects.update(removed_at=timezone.now() - timedelta(hours=2))
    prune_deliveries()
    assert (Webhook.objects.count(), Delivery.objects.count()) == (0, 0)
