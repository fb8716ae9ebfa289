"""Every route, as nobody, as another tenant's admin and as each role. A route that no table has fails the suite."""

import re
from copy import deepcopy
from importlib import import_module
from pathlib import Path

import pytest
from asgiref.sync import async_to_sync
from asgiref.testing import ApplicationCommunicator
from django.db import transaction
from django.test import Client
from django.urls import URLResolver, get_resolver, resolve

from studio.asgi import application
from studio.projects.models import Role, User
from studio.timeline import sockets
from studio.timeline.models import Timeline
from tests.access.routes import ANY_TOKEN, OWN_SECRET, PERSON, PUBLIC, SIGNED_IN, TENANT_ADMIN, TOKEN
from tests.support.api import personal

TABLES = {
    file.stem: import_module(f"tests.access.tables.{file.stem}")
    for file in sorted(Path(__file__).with_name("tables").glob("*.py"))
}
LADDER = [*Role.values, TENANT_ADMIN]
SOCKETS = {"ws/timelines/<int:timeline_id>/", ""}  # the last turns everyone away


def every_route(patterns, prefix=""):
    for pattern in patterns:
        route = prefix + str(pattern.pattern).removeprefix("^")
        yield from every_route(pattern.url_patterns, route) if isinstance(pattern, URLResolver) else [route]


def test_every_route_has_an_entry():
    listed = {
        resolve(re.sub(r"\{\w+\}", "1", route.path).partition("?")[0]).route
        for table in TABLES.values()
        for route in table.ROUTES
    }
    routes = {route for route in every_route(get_resolver().url_patterns) if not route.startswith("admin/")}
    assert sorted(routes - listed - {"api/v1/"}) == []  # the API's root is ninja's own 404


@pytest.fixture
def visitors(people, project, other_project, signed_in_as, api_for):
    people[TENANT_ADMIN] = User.objects.create_user("tenant-admin")
    project.tenant.admins.add(people[TENANT_ADMIN])
    clients = {name: signed_in_as(name) for name in people}
    return clients | {"nobody": Client(), "own token": api_for(project), "other token": api_for(other_project)}


@pytest.fixture
def personal_tokens(visitors, people, project, other_project):
    """Each has every scope, so only the person's role can hold it back."""
    tokens = {name: personal(who, other_project if name == "outsider" else project) for name, who in people.items()}
    return visitors | tokens


def expected_of_a_token(route, visitor):
    if visitor in ("nobody", "own token", "other token"):
        return 401 if visitor == "nobody" else 403
    if visitor == "outsider":
        return "allowed" if route.names_nothing else route.refusal
    return "allowed" if LADDER.index(visitor) >= LADDER.index(route.role) else route.below


def expected(route, visitor):
    if route.least == PERSON:
        return expected_of_a_token(route, visitor)
    if route.least == OWN_SECRET:
        return route.refusal
    if route.least == PUBLIC:
        return "allowed"
    if route.least in (TOKEN, ANY_TOKEN):
        return {"own token": "allowed", "other token": 404 if route.least == TOKEN else "allowed"}.get(visitor, 401)
    if visitor in ("nobody", "own token", "other token"):
        return "sign in"
    if route.least == SIGNED_IN:
        return "allowed"
    if visitor == "outsider":
        return route.refusal
    return "allowed" if LADDER.index(visitor) >= LADDER.index(route.least) else route.below


def visit(client, route, values):
    """Whatever it changes is undone, so each visitor meets the same studio."""
    data = route.data(values) if callable(route.data) else route.data
    options = {"content_type": "application/json"} if isinstance(data, str) else {}
    cookies = deepcopy(client.cookies)
    with transaction.atomic():
        response = getattr(client, route.method.lower())(route.path.format(**values), data, **options)
        transaction.set_rollback(True)
    client.cookies = cookies
    return response


def outcome(response):
    if response.status_code == 302 and response.url.startswith("/sign-in/?next="):
        return "sign in"
    return "allowed" if response.status_code < 400 else response.status_code


@pytest.mark.parametrize("name", TABLES)
def test_each_visitor_gets_what_the_table_says(name, request, visitors, personal_tokens):
    values = TABLES[name].prepare(request.getfixturevalue)
    wrong = []
    for route in TABLES[name].ROUTES:
        for visitor, client in (personal_tokens if route.least == PERSON else visitors).items():
            response = visit(client, route, values)
            if outcome(response) != expected(route, visitor):
                wrong.append((route.method, route.path, visitor, response.status_code, expected(route, visitor)))
            elif visitor == "outsider" and not response.streaming and re.search(rb"/north/|>Shop<", response.content):
                wrong.append((route.method, route.path, visitor, "was shown another tenant's project"))
        if route.least in (TOKEN, ANY_TOKEN):
            # A viewer's token reads and never writes, and a developer's does all that a pipeline's does.
            for role, allowed in (("viewer", route.method == "GET"), ("developer", True)):
                if (got := outcome(visit(personal_tokens[role], route, values))) != ("allowed" if allowed else 403):
                    wrong.append((route.method, route.path, f"a {role}'s token", got))
    assert wrong == []


def test_django_admin_is_for_operators_only(visitors):
    routes = [route for route in every_route(get_resolver().url_patterns) if route.startswith("admin/")]
    paths = {"/" + re.sub(r"\(\?P<app_label>[^)]*\)", "projects", route) for route in routes} - {"/admin/login/"}
    for path in paths:
        address = re.sub(r"\(\?P<\w+>[^)]*\)|<[\w:]+>", "1", path).removesuffix("$")
        for visitor in ("nobody", "outsider", *LADDER):
            response = visitors[visitor].get(address)
            assert (response.status_code, response.url.startswith(("/sign-in/", "/admin/"))) == (302, True), address


@pytest.mark.django_db(transaction=True)
def test_every_socket(visitors, project):
    assert {str(route.pattern) for route in sockets.ROUTES} == SOCKETS
    path = Timeline.objects.create(project=project).socket_path

    @async_to_sync
    async def is_let_in(client, path):
        headers = {"host": "testserver", "origin": "http://testserver"}
        headers["cookie"] = client.cookies.output([], header="", sep=";")
        scope = {"type": "websocket", "path": path, "headers": [(k.encode(), v.encode()) for k, v in headers.items()]}
        connection = ApplicationCommunicator(application, scope)
        await connection.send_input({"type": "websocket.connect"})
        return (await connection.receive_output(10))["type"] == "websocket.accept"

    assert {name for name, client in visitors.items() if is_let_in(client, path)} == set(LADDER)
    assert not is_let_in(visitors["admin"], "/ws/other/")
