"""The same cast everywhere: a project with one member in each role, and an admin of another tenant."""

from types import SimpleNamespace

import pytest
from django.test import Client

from studio.accounts.tokens import create_token
from studio.projects.access import Operator
from studio.projects.models import Project, Role, Tenant, User


@pytest.fixture
def project(db):
    return Project.objects.create(tenant=Tenant.objects.create(slug="north", name="North"), slug="shop", name="Shop")


@pytest.fixture
def other_project(db):
    return Project.objects.create(tenant=Tenant.objects.create(slug="south", name="South"), slug="shop", name="Rival")


@pytest.fixture
def people(project, other_project):
    cast = {name: User.objects.create_user(name) for name in [*Role.values, "outsider"]}
    for role in Role.values:
        project.memberships.create(user=cast[role], role=role)
    other_project.tenant.admins.add(cast["outsider"])
    return cast


@pytest.fixture
def signed_in_as(people):
    def client_for(name):
        client = Client()
        client.force_login(people[name])
        return client

    return client_for


@pytest.fixture
def api_for(db):
    return lambda project: Client(
        headers={"Authorization": f"Bearer {create_token(Operator.AT_CONSOLE, project, 'ci')}"}
    )


@pytest.fixture
def mail(settings, mailoutbox, monkeypatch):
    """E-mail is set up, and sent at once: a test's transaction never commits."""
    settings.SENDS_EMAIL = True
    monkeypatch.setattr("studio.notices.sending.transaction", SimpleNamespace(on_commit=lambda send: send()))
    return mailoutbox
