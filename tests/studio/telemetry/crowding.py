"""Run inside a studio on PostgreSQL: many connections count, fold, read and send at once."""

import json
from concurrent.futures import ThreadPoolExecutor

from django.conf import settings
from django.db import transaction

from audits.telemetry import FIX_PLANS
from studio.outbox.models import Delivery, Webhook
from studio.outbox.sender import take_turn
from studio.outbox.webhooks import create_webhook
from studio.projects.access import Operator
from studio.projects.models import Project, Tenant
from studio.telemetry.counting import fold_samples, totals
from studio.timeline.events import record_in_project

THREADS, ROUNDS = 6, 12


def crowd():
    project = Project.objects.create(tenant=Tenant.objects.create(slug="north", name="North"), slug="shop", name="Shop")
    create_webhook(Operator.AT_CONSOLE, project, "Chat", settings.WEBHOOK_ORIGINS[0])

    def total():
        return totals()[FIX_PLANS.name, project.pk, ""].value

    def work(_number):
        readings = []
        for _ in range(ROUNDS):
            for is_undone in False, True:
                with transaction.atomic():
                    record_in_project(project, "FixPlanIssued", "A plan.", traceId="pr-1")
                    transaction.set_rollback(is_undone)
            fold_samples()
            readings.append(total())
            take_turn(Webhook.objects.get())
        return readings

    with ThreadPoolExecutor(THREADS) as pool:
        readings = list(pool.map(work, range(THREADS)))
    take_turn(Webhook.objects.get())
    print(json.dumps([total(), readings, Delivery.objects.filter(state="delivered").count()]))
