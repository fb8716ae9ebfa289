import time

from studio.accounts.first_admin import LINK_LIFETIME, setup_path
from studio.projects.models import User


def account(username, password="a long test password"):
    return {"username": username, "password1": password, "password2": password}


def test_the_link_makes_one_admin_and_then_stops_working(client, db):
    link = setup_path()

    assert client.post(link, account("first"), follow=True).context["user"].is_superuser
    assert client.post(link, account("second")).status_code == 404
    assert User.objects.count() == 1


def test_a_changed_or_old_link_does_not_work(client, db, monkeypatch):
    link, later = setup_path(), time.time() + LINK_LIFETIME.total_seconds() + 5
    assert client.post(link[:-1] + "x/", account("first")).status_code == 404
    monkeypatch.setattr(time, "time", lambda: later)
    assert client.post(link, account("first")).status_code == 404


def test_a_weak_password_is_refused_and_the_link_stays_good(client, db):
    link = setup_path()

    assert "too common" in client.post(link, account("first", "password")).text
    assert client.get(link).status_code == 200
