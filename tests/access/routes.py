"""How a table says who may use a route.

Each module in tables/ has `ROUTES`, and `prepare(fixture)`, which makes what they need in the `project` fixture and
returns the values for their {placeholders}. `fixture("name")` gives any pytest fixture. Give traces the id "pr-1".
"""

from typing import Any, NamedTuple

PROJECT = "/projects/north/shop/"
TRACE = f"{PROJECT}traces/pr-1/"
RUN = f"{TRACE}runs/1/"

# Beside the four roles:
PUBLIC = "public"
SIGNED_IN = "signed in"  # it lists only what the reader may see
TENANT_ADMIN = "tenant admin"
TOKEN = "token"  # another project's token gets 404
ANY_TOKEN = "any token"  # it names nothing, and acts on the token's own project
OWN_SECRET = "a secret of its own"  # no session or project token opens it; everyone gets the route's refusal
PERSON = "personal token"  # of someone with the route's `role`; a pipeline's token gets 403


class Route(NamedTuple):
    method: str
    path: str
    least: str  # the least role that may use it, or one of the above
    data: Any = None  # a form's fields, or a function of the values that gives them; text is sent as JSON
    refusal: int = 404  # what another tenant's admin gets
    below: int = 403  # what a member without the role gets
    role: str = "admin"  # with PERSON: the least role
    names_nothing: bool = False  # with PERSON: an outsider's token acts on their own project


def get(path, least="viewer", **options):
    return Route("GET", path, least, **options)


def post(path, least, data=None, **options):
    return Route("POST", path, least, data, **options)


def put(path, least, data=None, **options):
    return Route("PUT", path, least, data, **options)


def delete(path, least, **options):
    return Route("DELETE", path, least, **options)
