from datetime import date

import pytest

from audits.shared.lookup import MAX_SELECTED
from tests.support.overrides import BLOCKED, OVERRIDDEN, PASSED, ask, gate
from tests.support.results import form

FILES = form("a.html", "x", "y"), form("b.html", "x"), form("c.html", "p", rule_id="image-alt")
UNSURE = form("a.html", "x", "y", kind="needs_review")
UNSURE.needs_review[1].message = "Another question, so that the two are not asked as one."
RISK = {"ground": "risk", "reason": "The vendor mends it in May", "scope": "chosen"}


def address(run):
    return f"{run.get_absolute_url()}findings/selected/"


def act(client, run, action, numbers, **fields):
    return client.post(f"{address(run)}?action={action}", {"numbers": " ".join(map(str, numbers))} | fields)


@pytest.fixture
def run(judged):
    """Finding 1 is image-alt in c.html; 2 and 3 are label in a.html, and 4 in b.html."""
    return judged(*FILES, trace_id="pr-1")


@pytest.mark.parametrize(
    ("query", "numbers"),
    [
        ("finding=4&finding=1&finding=99&finding=x", [1, 4]),
        ("whole=critical+label", [2, 3, 4]),
        ("whole=critical+label&finding=1&finding=2", [1, 2, 3, 4]),
        ("whole=critical+label&q=b.html", [4]),
        ("whole=a.html&group=file", [2, 3]),
    ],
)
def test_a_selection_is_the_ticked_rows_and_whole_groups_under_the_filters(run, signed_in_as, query, numbers):
    assert signed_in_as("developer").get(f"{address(run)}?{query}").context["numbers"] == numbers


def test_an_empty_selection_goes_back_to_the_same_list(run, signed_in_as):
    response = signed_in_as("developer").get(f"{address(run)}?q=b.html&action=assign", follow=True)
    assert response.redirect_chain == [(f"{run.trace.get_absolute_url()}?q=b.html", 302)]
    assert "Select at least one finding" in response.text


def test_assigning_replaces_owners_and_tells_the_new_one_once(run, signed_in_as, people, project):
    developer = signed_in_as("developer")
    act(developer, run, "assign", [1, 2], owner=people["developer"].pk)
    act(developer, run, "assign", [2, 3, 4], owner=people["admin"].pk, due="2031-05-01")

    owners = {it.fingerprint: (it.owner.username, it.due) for it in project.assignments.all()}
    assert [owners[it.fingerprint] for it in run.findings.order_by("number")] == [
        ("developer", None),
        *[("admin", date(2031, 5, 1))] * 3,
    ]
    assert [it.text for it in people["admin"].notices.all()] == ["You own 3 findings in pr-1, due 2031-05-01."]
    act(developer, run, "assign", [1, 2, 3])
    assert project.assignments.count() == 1


def test_one_override_covers_what_was_selected_and_only_in_its_trace(run, judged, signed_in_as, project):
    owner = signed_in_as("product_owner")
    act(signed_in_as("developer"), run, "override", [1, 2, 4], **RISK)
    override = project.overrides.get()
    assert (override.state, len(override.marks)) == ("requested", 3)

    owner.post(f"{override.get_absolute_url()}approve/")
    assert gate(run) == BLOCKED
    act(owner, run, "override", [3], **RISK)
    assert gate(run) == gate(judged(*FILES, trace_id="pr-1")) == OVERRIDDEN

    other = judged(*FILES, trace_id="pr-2")
    assert gate(other) == BLOCKED
    act(owner, other, "override", [3], **RISK)
    assert other.trace.overrides.count() == 1, "the same request on another trace is not a repeat"


def test_a_finding_that_was_covered_meanwhile_stops_the_whole_override(run, signed_in_as, people, project):
    ask(people["admin"], run, 2)
    assert "Nothing was changed" in act(signed_in_as("admin"), run, "override", [1, 2], **RISK).text
    assert project.overrides.count() == 1


@pytest.mark.parametrize(("verdict", "outcome"), [("pass", PASSED), ("fail", BLOCKED)])
def test_settling_answers_each_item(judged, signed_in_as, project, verdict, outcome):
    run = judged(UNSURE)
    act(signed_in_as("developer"), run, "settle", [1, 2], verdict=verdict, note="I listened")
    assert (project.answers.count(), gate(run)) == (2, outcome)


def test_one_refused_answer_undoes_the_others(judged, signed_in_as, project):
    run, developer = judged(UNSURE), signed_in_as("developer")
    act(developer, run, "settle", [2], verdict="fail", note="I listened")
    assert act(developer, run, "settle", [1, 2], verdict="pass", note="Fine").status_code == 403
    assert project.answers.count() == 1


def test_too_many_are_refused(run, signed_in_as, people, project):
    response = act(signed_in_as("admin"), run, "assign", range(MAX_SELECTED + 1), owner=people["admin"].pk)
    assert "at most 10,000 findings" in response.text
    assert not project.assignments.exists()


def test_a_viewer_gets_no_boxes_and_may_do_none_of_it(run, signed_in_as):
    viewer = signed_in_as("viewer")
    assert 'name="finding"' in signed_in_as("developer").get(run.get_absolute_url()).text
    assert 'name="finding"' not in viewer.get(run.get_absolute_url()).text
    assert {act(viewer, run, action, [1], **RISK).status_code for action in ("assign", "override", "settle")} == {403}
