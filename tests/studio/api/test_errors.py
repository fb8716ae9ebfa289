import pytest
from django.test import Client


@pytest.fixture
def api(api_for, project):
    client = api_for(project)
    client.raise_request_exception = False
    return client


def error(response):
    assert response.json().keys() == {"detail", "code"}
    return response.status_code, response.json()["code"]


def test_every_error_has_one_shape(api, monkeypatch):
    assert error(Client().get("/api/v1/traces")) == (401, "unauthenticated")
    assert error(api.get("/api/v1/traces?limit=0")) == (400, "invalid")
    for address, name in [("traces", "q"), ("insights/findings", "rule"), ("insights/exports/scorecard.csv", "branch")]:
        refused = api.get(f"/api/v1/{address}?{name}=a%00")
        assert (error(refused), refused.json()["detail"].partition(":")[0]) == ((400, "invalid"), name)
    assert error(api.get("/api/v1/traces", headers={"Host": "other.example"})) == (400, "invalid")
    for missing in ("", "nothing", "traces/none", "traces/a%00"):
        assert error(api.get(f"/api/v1/{missing}")) == (404, "not_found")
    wrong_method = api.delete("/api/v1/traces")
    assert (error(wrong_method), wrong_method["Allow"]) == ((405, "method_not_allowed"), "GET")

    monkeypatch.setattr("audits.traces.api.traces.listed_traces", lambda actor: 1 / 0)
    assert error(api.get("/api/v1/traces")) == (500, "server_error")


@pytest.mark.parametrize(
    ("body", "kind", "cause"),
    [
        ('{"branch": ', "json", "line 1"),
        ('{"branch": "a\\u0000"}', "json", "NUL"),
        ('{"branch": "\\ud800"}', "json", "surrogate"),
        ('{"brunch": "main"}', "json", "brunch: Extra"),
        ('"main"', "json", "valid dictionary"),
        (b"\xff\xfe\xfd", "json", "not valid"),
        ("[" * 100_000, "json", "nested"),
        ("- " * 100_000, "yaml", "nested"),
        ("branch: [main", "yaml", "line 1"),
        ("traceId: &a pr-1\nbranch: *a", "yaml", "aliases"),
        ("branch: !!binary AA==", "yaml", "tags"),
        ("? [a]\n: b", "yaml", "not valid"),
    ],
    ids=lambda value: ascii(value)[:20],
)
def test_a_bad_body_is_refused_with_its_cause(api, project, body, kind, cause):
    response = api.post("/api/v1/badges", body, content_type=f"application/{kind}")

    assert (response.status_code, cause in response.json()["detail"]) == (400, True), response.json()
    assert not project.badges.exists()


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_yaml_keeps_what_looks_like_a_number_as_it_was_written(api, encoding):
    body = "---\r\nbranch: 1.10  # the next one\r\n".encode(encoding)

    assert api.generic("POST", "/api/v1/badges", body, "application/yaml").json()["branch"] == "1.10"
