import runpy
import ssl
from pathlib import Path

import pytest
from celery import Celery
from django.core.exceptions import ImproperlyConfigured

from tests.support.servers import Studio

CHECKOUT = Path(__file__).parents[3]
HTTPS = {"A11Y_STUDIO_URL": "https://studio.example.com"}
ENFORCED = HTTPS | {"A11Y_STUDIO_ENFORCE_HTTPS": "1"}


@pytest.fixture
def read(monkeypatch, tmp_path):
    def module_under(module, variables):
        for name, value in (variables | {"A11Y_STUDIO_HOME": str(tmp_path)}).items():
            monkeypatch.setenv(name, value)
        return runpy.run_path(f"{CHECKOUT}/studio/{module}.py")

    return module_under


@pytest.fixture
def ask(read, settings, client, db):
    def under(variables, path, **headers):
        for name, value in read("settings/addresses", variables).items():
            if name.isupper():
                setattr(settings, name, value)
        return client.get(path, headers={"Host": "studio.example.com"} | headers)

    return under


def test_check_deploy_is_clean_with_nothing_silenced(tmp_path):
    done = Studio(tmp_path).run("manage", "check", "--deploy", "--fail-level=WARNING", **ENFORCED)

    assert (done.returncode, done.stdout.strip()) == (0, "System check identified no issues (0 silenced).")


def test_enforced_https_redirects_all_but_health_and_sends_hsts(ask):
    assert ask(ENFORCED, "/sign-in/?a=1").url == "https://studio.example.com/sign-in/?a=1"
    assert ask(ENFORCED, "/healthz", Host="127.0.0.1:8000").status_code == 200
    page = ask(ENFORCED, "/sign-in/", **{"X-Forwarded-Proto": "https"})
    assert (page.status_code, "max-age=31536000" in page["Strict-Transport-Security"]) == (200, True)


@pytest.mark.parametrize("headers", [{}, {"X-Forwarded-Proto": "http"}])
def test_otherwise_a_proxy_that_does_not_name_the_scheme_causes_no_loop(ask, headers):
    assert ask(HTTPS, "/sign-in/", **headers).status_code == 200


@pytest.mark.parametrize(
    ("module", "variables", "message"),
    [
        ("addresses", {"A11Y_STUDIO_ENFORCE_HTTPS": "1"}, "starts with https"),
        ("base", {"A11Y_STUDIO_S3_BUCKET": "files"}, "same A11Y_STUDIO_SECRET_KEY"),
        ("base", {"A11Y_STUDIO_S3_BUCKET": "files", "A11Y_STUDIO_SECRET_KEY": "x"}, "same A11Y_STUDIO_SIGNING_KEY"),
        ("base", {"A11Y_STUDIO_SIGNING_KEY": "a phrase"}, "as `a11y-studio keys` prints it"),
        ("storage", {"A11Y_STUDIO_MAX_FILE_MIB": "500M"}, "whole number"),
        ("accounts", {"A11Y_STUDIO_OIDC_ISSUER": "http://login.example.com"}, "must look like https"),
        ("accounts", {"A11Y_STUDIO_OIDC_ISSUER": "https://login.example.com"}, "CLIENT_ID"),
        ("accounts", {"A11Y_STUDIO_OIDC_ONLY": "true"}, "OIDC_ISSUER"),
        ("addresses", {"A11Y_STUDIO_ENFORCE_HTTPS": "always"}, "1 or 0"),
        ("addresses", {"A11Y_STUDIO_URL": "https://studio.example.com:port"}, "must look like"),
        ("addresses", {"A11Y_STUDIO_URL": "https://studio.example.com?a"}, "must look like"),
        ("apps", {"A11Y_STUDIO_TIME_ZONE": "Paris"}, "Europe/Paris"),
        ("jobs", {"REDIS_URL": "cache:6379"}, "REDIS_URL must look like"),
        ("mail", {"A11Y_STUDIO_SMTP_URL": "smtp://user:[hidden]@host"}, r"like smtp\+tls://user:password@host:587.$"),
        ("storage", {"DATABASE_URL": "mysql://db/studio"}, "must name PostgreSQL"),
        ("storage", {"A11Y_STUDIO_S3_ENDPOINT": "https://s3.example.com"}, "needs A11Y_STUDIO_S3_BUCKET"),
    ],
)
def test_a_wrong_setting_stops_the_start(read, module, variables, message):
    with pytest.raises(ImproperlyConfigured, match=message):
        read(f"settings/{module}", variables)


def test_a_damaged_key_file_is_named(read, tmp_path):
    (tmp_path / "signing-key").write_text("half a k")

    with pytest.raises(ImproperlyConfigured, match="signing-key must be"):
        read("settings/base", {})


def test_a_larger_limit_for_a_file_raises_those_for_an_upload_and_a_request(read):
    limits = read("files/limits", {"A11Y_STUDIO_MAX_FILE_MIB": "900"})

    assert [limits[f"MAX_{it}_BYTES"] >> 20 for it in ("FILE", "UPLOAD", "REQUEST")] == [900, 900, 916]


def test_the_broker_checks_the_certificate_of_redis(read):
    jobs = read("settings/jobs", {"REDIS_URL": "rediss://127.0.0.1:1/0"})

    with Celery(set_as_current=False) as app:
        app.config_from_object({name: it for name, it in jobs.items() if name.isupper()}, namespace="CELERY")
        assert app.connection_for_write().ssl == {"ssl_cert_reqs": ssl.CERT_REQUIRED}
