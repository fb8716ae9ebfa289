import pytest

from audits.gate.overrides.requesting import OverrideRequest, request_override
from audits.gate.standing import gate_of
from audits.repairs.errors import Overtaken, Refused
from audits.repairs.outcome import verdict_of
from audits.repairs.palette import save_palette
from audits.repairs.reviewing.decisions import Action, answer_question, decide, decide_rule
from audits.repairs.reviewing.groups import picture_groups
from tests.audits.repairs.samples import FAINT, MOUSE_ONLY, NO_ALT, PIER, SKIPPED_LEVEL, events, fix_of, repaired


def test_any_subset_is_applied_and_audited_again(reviewed, settle, developer):
    review = reviewed({"a.html": SKIPPED_LEVEL + MOUSE_ONLY})
    button, heading = fix_of(review, "click-without-keyboard"), fix_of(review, "heading-order")
    assert button.picture_after.read().startswith(b"\x89PNG")

    decide(developer, review, button.number, Action.ACCEPT)
    review = settle(review.run)
    assert verdict_of(review).status == "warned"
    assert "<button" in repaired(review)["a.html"] and "<h3>" in repaired(review)["a.html"]

    decide(developer, review, button.number, Action.REJECT, "We style it ourselves", seen=1)
    decide(developer, review, heading.number, Action.ACCEPT)
    assert review.verifications.filter(state="queued").count() == 1
    review = settle(review.run)
    assert verdict_of(review).status == "blocked"
    assert repaired(review) == {"a.html": SKIPPED_LEVEL.replace("h3", "h2") + MOUSE_ONLY}
    assert events(review.run.trace).count("StudioFeedbackAnnotated") == 3


def test_a_rule_is_decided_at_once_without_undoing_what_someone_decided(reviewed, settle, people):
    review = reviewed(dict.fromkeys(("a.html", "b.html", "c.html"), MOUSE_ONLY) | {"d.html": NO_ALT})
    decide(people["admin"], review, fix_of(review, "click-without-keyboard", "b.html").number, Action.REJECT)

    assert decide_rule(people["developer"], review, "click-without-keyboard", Action.ACCEPT) == 2
    assert decide_rule(people["developer"], review, "image-alt", Action.ACCEPT) == 0
    assert repaired(settle(review.run)).keys() == {"a.html", "c.html"}


def test_rejecting_a_rule_takes_back_what_the_studio_applied(reviewed, settle, developer):
    review = reviewed({"a.html": MOUSE_ONLY, "b.html": MOUSE_ONLY}, "auto")

    assert decide_rule(developer, review, "click-without-keyboard", Action.REJECT) == 2
    assert repaired(settle(review.run)) == {}


def test_the_later_of_two_reviewers_is_told_and_their_words_are_kept(reviewed, people):
    review = reviewed({"a.html": NO_ALT})
    decide(people["admin"], review, 1, Action.ACCEPT, "The north pier", seen=0)

    with pytest.raises(Overtaken, match="admin changed this"):
        decide(people["developer"], review, 1, Action.ACCEPT, "A jetty", seen=0)
    decide(people["developer"], review, 1, Action.COMMENT, "Yours is better", seen=0)

    fix = review.fixes.get()
    assert (fix.answer, fix.decided_by) == ("The north pier", "admin")
    assert list(fix.notes.values_list("text", "overtaken")) == [
        ("The north pier", False),
        ("A jetty", True),
        ("Yours is better", False),
    ]


def test_wording_stays_text_and_an_empty_box_never_hides_an_image(reviewed, settle, developer):
    review = reviewed({"a.html": NO_ALT})
    for text, cause in ((" ", "Write the wording"), ("a\0b", "control character"), ("x" * 2001, "limit is 2,000")):
        with pytest.raises(Refused, match=cause):
            decide(developer, review, 1, Action.ACCEPT, text)

    decide(developer, review, 1, Action.ACCEPT, 'Pier "A" <b>\n& boats')
    assert 'alt="Pier &quot;A&quot; &lt;b&gt; &amp; boats"' in repaired(settle(review.run))["a.html"]
    decide(developer, review, 1, Action.DECORATIVE, "left in the box", seen=1)
    assert 'alt=""' in repaired(settle(review.run))["a.html"]


def test_regeneration_offers_each_way_and_then_hands_the_work_to_the_author(reviewed, settle, people, project):
    developer = people["developer"]
    save_palette(people["admin"], project, '{"quiet": "#444444", "ink": "#111111"}', {"#bbbbbb": "ink"})
    review = reviewed({"a.html": FAINT})
    offered = []
    while (fix := review.fixes.get()).state == "open":
        offered.append(fix.changes[0].after)
        decide(developer, review, 1, Action.REGENERATE, seen=fix.revision)
        review = settle(review.run)

    assert "#111111" in offered[0] and "#444444" in offered[1]
    assert len(set(offered)) == len(offered)
    assert fix.state == "planned"
    assert review.run.trace.fix_plans.get().task_list[0].finding.rule_id == "color-contrast"
    assert review.run.trace.requires_override

    decide(developer, review, 1, Action.RESTART, seen=fix.revision)
    review = settle(review.run)
    assert review.fixes.get().changes[0].after == offered[0]
    assert not review.run.trace.requires_override


def test_an_accepted_fix_is_reopened_when_its_edit_would_be_another(reviewed, settle, people, project):
    review = reviewed({"a.html": FAINT})
    save_palette(people["admin"], project, "", {"#bbbbbb": "#111111"})
    decide(people["developer"], review, 1, Action.ACCEPT)

    review = settle(review.run)
    fix = review.fixes.get()
    assert (fix.state, repaired(review)) == ("open", {})
    assert "#111111" in fix.changes[0].after


def test_an_ignored_finding_blocks_until_it_is_overridden(reviewed, people):
    review = reviewed({"a.html": MOUSE_ONLY, "b.html": NO_ALT}, "auto")
    image = fix_of(review, "image-alt")
    decide(people["developer"], review, image.number, Action.IGNORE)

    trace = review.run.trace
    trace.refresh_from_db()
    assert trace.requires_override and not gate_of(trace).approved
    assert review.is_settled and verdict_of(review).status == "blocked"

    request_override(
        people["admin"], review.run, OverrideRequest("A photo is coming", risk_accepted=True), image.finding
    )
    assert verdict_of(review).status == "override"


def test_one_description_serves_every_place_that_shows_the_image(reviewed, settle, developer):
    pages = {f"{name}.html": NO_ALT for name in "abc"} | {"d.html": NO_ALT.replace("pier.svg", "copy.svg")}
    others = {"e.html": NO_ALT.replace("pier", "boat"), "boat.svg": PIER.replace('height="2"', 'height="3"')}
    review = reviewed(pages | others | {"pier.svg": PIER, "copy.svg": PIER})
    decide(developer, review, fix_of(review, "image-alt", "c.html").number, Action.REJECT)
    pier, boat = picture_groups(review)
    assert (len(pier.paths), len(boat.paths)) == (4, 1)

    answer_question(developer, review, pier.number, Action.ACCEPT, "The north pier", pier.revision)
    with pytest.raises(Overtaken):
        answer_question(developer, review, pier.number, Action.ACCEPT, "A jetty", pier.revision)

    files = repaired(settle(review.run))
    assert files.keys() == {"a.html", "b.html", "d.html"}
    assert all('alt="The north pier"' in text for text in files.values())
