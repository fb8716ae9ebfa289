from tests.access.routes import OWN_SECRET, get

ROUTES = [get("/metrics", OWN_SECRET, refusal=401)]


def prepare(fixture):
    fixture("settings").METRICS_TOKEN = "for-prometheus"
    return {}
