from tests.access.routes import PUBLIC, get

ROUTES = [get("/sso/", PUBLIC), get("/sso/callback/", PUBLIC), get("/sso/connect/", PUBLIC)]


def prepare(fixture):
    return {}
