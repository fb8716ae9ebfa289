from tests.support.overrides import BLOCKED, PASSED, gate
from tests.support.results import form

UNSURE = form("a.html", "x", kind="needs_review")


def answer(client, run, verdict):
    return client.post(f"{run.findings.get().get_absolute_url()}answer/", {"verdict": verdict, "note": "I listened"})


def test_an_answer_holds_while_the_element_is_unchanged(judged, signed_in_as):
    run, developer = judged(UNSURE), signed_in_as("developer")
    answer(developer, run, "fail")

    assert gate(run) == gate(judged(UNSURE)) == BLOCKED
    assert [it.size for it in developer.get(run.get_absolute_url()).context["tabs"]] == [1, 0, 0, 1]
    assert judged(form("a.html", "x", kind="needs_review", content="edited")).findings.get().kind == "review"


def test_only_an_approver_turns_a_fail_into_a_pass(judged, signed_in_as):
    answer(signed_in_as("developer"), judged(UNSURE), "fail")
    run = judged(UNSURE)

    assert answer(signed_in_as("developer"), run, "pass").status_code == 403
    answer(signed_in_as("product_owner"), run, "pass")

    assert gate(run) == PASSED
    assert judged(UNSURE).findings.get().details.suppressed_because == "A reviewer found that it passes: I listened"


def test_a_developer_cannot_turn_a_fail_into_a_pass_on_a_copy_of_the_file(judged, signed_in_as):
    developer = signed_in_as("developer")
    answer(developer, judged(UNSURE), "fail")
    copied = judged(UNSURE, form("b.html", "x", kind="needs_review")).findings.get(file__path="b.html")

    developer.post(f"{copied.get_absolute_url()}answer/", {"verdict": "pass", "note": "Fine"})

    assert gate(judged(UNSURE)) == BLOCKED


def test_what_a_reviewer_passed_is_no_old_debt_once_it_really_fails(judged, signed_in_as, project):
    project.policy = "validationRules: {gateOn: new}"
    project.save()
    answer(signed_in_as("developer"), judged(UNSURE), "pass")
    judged(UNSURE, branch="main")

    assert gate(judged(UNSURE, branch="topic")) == PASSED
    assert gate(judged(form("a.html", "x", content="edited"), branch="topic")) == BLOCKED


def test_a_definite_finding_cannot_be_settled_away(judged, signed_in_as):
    run = judged(form("a.html", "x"))
    assert "Ask for an override instead" in answer(signed_in_as("admin"), run, "pass").text
    assert gate(run) == BLOCKED


def test_a_note_on_a_module_shows_on_its_trace_and_findings_as_text(judged, signed_in_as):
    run, developer = judged(form("a.html", "x")), signed_in_as("developer")
    notes = f"{run.trace.get_absolute_url()}notes/"

    assert "has no module" in developer.post(notes, {"text": "Lost", "module": "b"}).text
    developer.post(notes, {"text": "<b>Mine</b>", "module": "a"})

    for page in (run.trace, run.findings.get()):
        assert "&lt;b&gt;Mine" in developer.get(page.get_absolute_url()).text


def test_an_owner_sees_a_finding_at_home_until_it_is_fixed(judged, signed_in_as, people):
    address = f"{judged(form('a.html', 'x'), branch='main').findings.get().get_absolute_url()}owner/"
    admin, developer = signed_in_as("admin"), signed_in_as("developer")
    assert admin.post(address, {"owner": people["outsider"].pk}).context["form"].errors
    admin.post(address, {"owner": people["developer"].pk, "due": "2020-01-31"})

    later = judged(form("a.html", "y", "x"), branch="main")
    assert "Owner: developer, due 31 Jan 2020" in admin.get(later.get_absolute_url()).text
    assert "Was due 31 Jan 2020" in developer.get("/").text
    judged(form("a.html"), branch="main")
    assert "Was due" not in developer.get("/").text
