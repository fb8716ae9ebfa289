from django.test import Client

from studio.accounts.tokens import create_personal_token
from studio.projects.scopes import Scope


def bearing(secret):
    return Client(headers={"Authorization": f"Bearer {secret}"})


def personal(person, project, scopes=tuple(Scope)):
    return bearing(create_personal_token(person, project, "laptop", scopes))


def send(client, path, body=None, method="post", **headers):
    """JSON to a route under /api/v1/."""
    return getattr(client, method)(f"/api/v1/{path}", body or {}, content_type="application/json", headers=headers)
