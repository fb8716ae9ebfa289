"""Reading a run, and triage."""

from tests.support.api import personal, send
from tests.support.results import form

RUN = "traces/pr-1/runs/1"


def test_findings_are_filtered_and_each_says_how_it_stands(api, judged):
    judged(form("a.html", "port"), form("b.html", "pier", severity="moderate"), trace_id="pr-1")

    def paths(query):
        return [it["path"] for it in api.get(f"/api/v1/{RUN}/findings?{query}").json()]

    assert [paths(it) for it in ("", "change=blocking", "severity=moderate", "file=b.html", "kind=review")] == [
        ["a.html", "b.html"],
        ["a.html"],
        ["b.html"],
        ["b.html"],
        [],
    ]
    finding = api.get(f"/api/v1/{RUN}/findings/1").json()
    assert finding["blockedBy"] and finding["report"]["fingerprint"] == finding["fingerprint"]
    assert [it["score"] for it in api.get(f"/api/v1/{RUN}/files").json()] == [90, 97]
    assert [it["path"] for it in api.get("/api/v1/search?q=B.HT").json()["files"]] == ["b.html"]
    assert [it["path"] for it in api.get("/api/v1/insights/findings?severity=critical").json()] == ["a.html"]


def test_a_later_run_lists_what_was_fixed(api, judged):
    judged(form("a.html", "port"), trace_id="pr-1")
    judged(form("a.html"), trace_id="pr-1")

    assert [it["status"] for it in api.get("/api/v1/traces/pr-1/runs").json()] == ["passed", "blocked"]
    assert [it["ruleId"] for it in api.get("/api/v1/traces/pr-1/runs/2/fixed").json()] == ["label"]


def test_a_run_without_results_never_reads_as_clean(api, queue, gate):
    queue({"a.html": "<input>"}, trace_id="pr-1")
    assert api.get(f"/api/v1/{RUN}/findings").json()["code"] == "no_results"

    assert send(api, f"{RUN}/cancel").json()["cancelledBy"] == "token “ci”"
    assert (gate(), api.get(f"/api/v1/{RUN}/findings").status_code) == ("incomplete", 409)
    assert send(api, f"{RUN}/cancel").status_code == 409
    assert send(api, "traces/pr-1/retry").json()["run"] == 2


def test_a_pipelines_note_is_shown_under_its_name(api, judged, signed_in_as):
    trace = judged(form("a.html", "port"), trace_id="pr-1").trace

    note = send(api, "traces/pr-1/notes", {"text": "<b>Known</b>", "moduleId": "a"}).json()

    assert api.get("/api/v1/traces/pr-1/notes").json() == [note]
    assert note["author"] == "token “ci”"
    assert "erased" not in signed_in_as("viewer").get(trace.get_absolute_url()).text
    assert "no module" in send(api, "traces/pr-1/notes", {"text": "Look", "moduleId": "b"}).json()["detail"]


def test_findings_get_an_owner_from_among_the_developers(api, judged, people):
    judged(form("a.html", "port", "pier"), trace_id="pr-1")

    owned = send(api, f"{RUN}/owners", {"findings": [2], "owner": "developer", "due": "2031-05-01"}).json()

    assert [(it["number"], it["owner"], it["due"]) for it in owned] == [(2, "developer", "2031-05-01")]
    for name in ("viewer", "outsider", "nobody"):
        assert "no developer" in send(api, f"{RUN}/owners", {"findings": [1], "owner": name}).json()["detail"]
    assert send(api, f"{RUN}/owners", {"findings": [2], "owner": None}).json()[0]["owner"] is None


def test_only_a_person_answers_a_question(api, judged, people, project, gate):
    judged(form("a.html", "port", kind="needs_review"), trace_id="pr-1")
    answer = {"findings": [1], "passes": False, "note": "A screen reader says nothing"}

    assert (send(api, f"{RUN}/answers", answer).status_code, gate()) == (403, "passed")
    assert send(personal(people["developer"], project), f"{RUN}/answers", answer).json()[0]["kind"] == "violation"
    assert (gate(), api.get(f"/api/v1/{RUN}/findings/1").json()["answer"]["author"]) == ("blocked", "developer")
