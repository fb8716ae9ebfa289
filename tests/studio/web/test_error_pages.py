from django.test import Client

from tests.support.results import form


def test_a_refusal_names_the_readers_role_and_whom_to_ask(judged, signed_in_as):
    response = signed_in_as("viewer").post(f"{judged(form('a.html')).trace.get_absolute_url()}retry/")
    assert response.status_code == 403
    for words in ("needs the developer role", "with the viewer role in Shop", "ask an admin: admin."):
        assert words in response.text


def test_a_missing_page_offers_search_only_to_someone_signed_in(signed_in_as):
    known, unknown = signed_in_as("viewer").get("/missing/"), Client().get("/missing/")
    assert known.status_code == unknown.status_code == 404
    assert ('action="/search/"' in known.text, 'action="/search/"' in unknown.text) == (True, False)


def test_an_error_says_what_to_do_and_nothing_of_its_cause(signed_in_as, monkeypatch):
    def fail(user):
        raise RuntimeError("a private detail")

    monkeypatch.setattr("audits.traces.views.home.waiting_on", fail)
    client = signed_in_as("viewer")
    client.raise_request_exception = False
    response = client.get("/")
    assert response.status_code == 500
    assert ("give the studio’s operator" in response.text, "private detail" in response.text) == (True, False)
