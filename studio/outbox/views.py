import json
from datetime import datetime
from typing import Any

from django.conf import settings
from django.contrib import messages
from django.core.paginator import Paginator
from django.db.models import Count, Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils import timezone
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from studio.outbox import deliveries, webhooks
from studio.outbox.addresses import is_allowed
from studio.outbox.catalogue import EVENTS_BY_TOPIC
from studio.outbox.forms import WebhookForm
from studio.outbox.message import payload_of
from studio.outbox.models import DeliveryState, Webhook
from studio.phrases import counted
from studio.projects.access import administers, get_project, require_admin, signed_in
from studio.projects.models import Project
from studio.web.forms import posted, refusals_as_messages, refusals_on

PAGE_SIZE = 50


@require_safe
def listing(request: HttpRequest, tenant: str, slug: str) -> HttpResponse:
    user = signed_in(request)
    project = get_project(user, tenant, slug)
    context: dict[str, Any] = {"project": project, "is_admin": administers(user, project)}
    if context["is_admin"]:
        context["may_add"] = bool(settings.WEBHOOK_ORIGINS)
        context["rows"] = [_standing(webhook) for webhook in webhooks.webhooks_of(user, project)]
    return render(request, "outbox/webhooks.html", context)


@require_http_methods(["GET", "POST"])
@never_cache
def create(request: HttpRequest, tenant: str, slug: str) -> HttpResponse:
    project = get_project(signed_in(request), tenant, slug)
    require_admin(signed_in(request), project)
    form = WebhookForm(posted(request), origins=settings.WEBHOOK_ORIGINS)
    if form.is_valid():
        with refusals_on(form):
            # Shown in this response, not after a redirect, so that the secret is never put in the session.
            return _page(request, *webhooks.create_webhook(signed_in(request), project, **form.cleaned_data))
    return _form_page(request, project, form)


@require_http_methods(["GET", "POST"])
@never_cache
def change(request: HttpRequest, **address: Any) -> HttpResponse:
    webhook = _webhook(request, **address)
    saved = {"name": webhook.name, "url": webhook.url, "events": webhook.events}
    form = WebhookForm(posted(request), initial=saved, origins=settings.WEBHOOK_ORIGINS)
    if form.is_valid():
        webhooks.change_webhook(signed_in(request), webhook, **form.cleaned_data)
        return _done(request, webhook, "The webhook is saved.")
    return _form_page(request, webhook.project, form, webhook)


@require_safe
def show(request: HttpRequest, **address: Any) -> HttpResponse:
    return _page(request, _webhook(request, **address))


@require_POST
def set_paused(request: HttpRequest, is_paused: bool, **address: Any) -> HttpResponse:
    webhook = _webhook(request, **address)
    webhooks.set_paused(signed_in(request), webhook, is_paused)
    return _done(request, webhook, "The webhook is paused." if is_paused else "The webhook is sending again.")


@require_POST
@never_cache
def replace_secret(request: HttpRequest, **address: Any) -> HttpResponse:
    webhook = _webhook(request, **address)
    return _page(request, webhook, webhooks.replace_secret(signed_in(request), webhook))


@require_POST
def remove(request: HttpRequest, **address: Any) -> HttpResponse:
    webhook = _webhook(request, **address)
    webhooks.remove_webhook(signed_in(request), webhook)
    messages.success(request, f"The webhook “{webhook}” is removed.")
    return redirect("webhooks", address["tenant"], address["slug"])


@require_POST
def send_test(request: HttpRequest, **address: Any) -> HttpResponse:
    webhook = _webhook(request, **address)
    with refusals_as_messages(request):
        return redirect(deliveries.queue_test(signed_in(request), webhook))
    return redirect(webhook)


@require_POST
def redeliver_undelivered(request: HttpRequest, **address: Any) -> HttpResponse:
    webhook = _webhook(request, **address)
    count = deliveries.redeliver_undelivered(signed_in(request), webhook)
    return _done(request, webhook, f"Queued {counted(count, 'delivery', 'deliveries')} again.")


@require_safe
def show_delivery(request: HttpRequest, delivery_id: int, **address: Any) -> HttpResponse:
    webhook = _webhook(request, **address)
    delivery = get_object_or_404(webhook.deliveries, pk=delivery_id)
    context = {
        "project": webhook.project,
        "webhook": webhook,
        "delivery": delivery,
        "attempts": [it | {"at": datetime.fromisoformat(it["at"])} for it in reversed(delivery.attempts)],
        "payload": json.dumps(payload_of(delivery.event), indent=2, ensure_ascii=False),
        "is_sending": _is_sending(webhook, pk=delivery.pk),
    }
    return render(request, "outbox/delivery.html", context)


@require_POST
def redeliver(request: HttpRequest, delivery_id: int, **address: Any) -> HttpResponse:
    delivery = get_object_or_404(_webhook(request, **address).deliveries, pk=delivery_id)
    deliveries.redeliver(signed_in(request), delivery)
    messages.success(request, "The delivery is queued again.")
    return redirect(delivery)


def _webhook(request: HttpRequest, tenant: str, slug: str, webhook_id: int) -> Webhook:
    user = signed_in(request)
    return get_object_or_404(webhooks.webhooks_of(user, get_project(user, tenant, slug)), pk=webhook_id)


def _done(request: HttpRequest, webhook: Webhook, message: str) -> HttpResponse:
    messages.success(request, message)
    return redirect(webhook)


def _standing(webhook: Webhook) -> dict[str, Any]:
    counts = webhook.deliveries.aggregate(
        **{state: Count("pk", filter=Q(state=state)) for state in DeliveryState.values},
        retrying=Count("pk", filter=Q(state=DeliveryState.PENDING, failures__gt=0)),
    )
    return {"webhook": webhook, "counts": counts, "is_allowed": is_allowed(webhook.origin)}


def _is_sending(webhook: Webhook, **which: int) -> bool:
    """Whether an outcome is about to come, for which the page should look again."""
    due = webhook.deliveries.filter(state=DeliveryState.PENDING, due_at__lte=timezone.now(), **which)
    return not webhook.is_paused and is_allowed(webhook.origin) and due.exists()


def _page(request: HttpRequest, webhook: Webhook, secret: str = "") -> HttpResponse:
    state = request.GET.get("state") if request.GET.get("state") in DeliveryState.values else None
    standing = _standing(webhook)
    context = {
        "project": webhook.project,
        "secret": secret,
        "state": state,
        "tabs": [(value, label, standing["counts"][value]) for value, label in DeliveryState.choices],
        "page": Paginator(deliveries.deliveries_of(webhook, state), PAGE_SIZE).get_page(request.GET.get("page")),
        "query": request.GET,
        "is_sending": _is_sending(webhook),
    }
    return render(request, "outbox/webhook.html", standing | context)


def _form_page(
    request: HttpRequest, project: Project, form: WebhookForm, webhook: Webhook | None = None
) -> HttpResponse:
    context = {"project": project, "form": form, "webhook": webhook, "topics": EVENTS_BY_TOPIC}
    return render(request, "outbox/form.html", context)
