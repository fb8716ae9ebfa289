"""Choices, expressions and fixes that could not be compared whole, through the API and on the pages."""

from audits.repairs.reviewing.groups import picture_groups
from tests.audits.repairs.samples import IN_A_LOOP, fix_of, repaired, with_unclear_table
from tests.audits.repairs.test_api import REVIEW, post


def test_a_question_with_choices_takes_only_one_of_them(reviewed, settle, api_for, project):
    review, api = reviewed({"crew.docx": with_unclear_table()}, trace_id="pr-1"), api_for(project)
    [asked] = [it for it in api.get(f"{REVIEW}/fixes").json() if it["choices"]]
    address = f"{REVIEW}/fixes/{asked['number']}"
    assert asked["table"][0] == ["Boat", "Skipper", "Mate"] and picture_groups(review) == []

    refused = post(api, address, action="accept", text="the top one")
    assert refused.status_code == 409 and "“row-1”" in refused.json()["detail"]
    assert post(api, address, action="accept", text="row-1", isExpression=True).status_code == 409
    assert post(api, address, action="accept", text="row-1").json()["state"] == "verifying"
    settle(review.run)

    assert api.get(REVIEW).json()["state"] == "verified"
    assert "Boat | Skipper | Mate" in api.get(f"{REVIEW}/downloads/accessibility-enhancement-diff.md").text


def test_a_fix_that_was_not_compared_whole_is_called_verified_nowhere(reviewed, settle, api_for, project, signed_in_as):
    review, api = reviewed({"boats.html": IN_A_LOOP}, trace_id="pr-1"), api_for(project)
    post(api, f"{REVIEW}/fixes/1", action="accept", text="ship.name", isExpression=True)
    review = settle(review.run)

    [fix] = api.get(f"{REVIEW}/fixes").json()
    assert (fix["state"], fix["verified"], fix["value"]) == ("applied", False, "{{ ship.name }}")
    assert "whether the template is given “ship”" in fix["notCompared"]
    assert api.get(REVIEW).json()["state"] == "applied"
    address, finding = review.get_absolute_url(), fix_of(review, "image-alt").finding
    pages = (
        f"{address}?decision=to-check",
        f"{address}images/",
        finding.get_absolute_url(),
        f"{address}downloads/accessibility-enhancement-diff.md",
    )
    for text in (signed_in_as("viewer").get(it).text for it in pages):
        assert "given “ship”" in text and "Fix verified" not in text and "verified by" not in text
    assert "1 applied for you to check" in signed_in_as("viewer").get(review.run.trace.get_absolute_url()).text


def test_an_expression_is_still_one_when_the_files_are_sent_again(reviewed, settle, signed_in_as):
    first = reviewed({"boats.html": IN_A_LOOP}, trace_id="pr-1")
    given = {"action": "accept", "seen": 0, "answer": "boat.name", "expression": "on"}
    signed_in_as("developer").post(f"{first.get_absolute_url()}questions/1/", given)
    settle(first.run)

    second = reviewed({"boats.html": "<p>Fleet</p>\n" + IN_A_LOOP}, trace_id="pr-1")

    assert 'alt="{{ boat.name }}"' in repaired(second)["boats.html"]


def test_an_answer_does_not_pass_to_a_like_element_once_its_own_is_fixed(reviewed, settle, signed_in_as):
    first = reviewed({"a.html": "<button><svg></svg></button>\n" * 2}, trace_id="pr-1")
    signed_in_as("developer").post(f"{first.get_absolute_url()}fixes/1/", {"action": "accept", "answer": "Edit"})

    second = reviewed(repaired(settle(first.run)), trace_id="pr-1")

    assert [(it.state, it.answer) for it in second.fixes.all()] == [("open", "")]
