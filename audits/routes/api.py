from ninja import Router

from audits.routes import badges, events, findings, gate, overrides, policy, requests, runs, search, traces, triage

router = Router()
for part in (requests, events, traces, runs, findings, triage, overrides, policy, gate, badges, search):
    router.add_router("", part.router)
