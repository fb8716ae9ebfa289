from ninja import Router

from audits.routes import (
    badges,
    events,
    findings,
    gate,
    overrides,
    pages,
    policy,
    requests,
    runs,
    search,
    traces,
    triage,
)

router = Router()
for part in (requests, events, traces, runs, pages, findings, triage, overrides, policy, gate, badges, search):
    router.add_router("", part.router)
