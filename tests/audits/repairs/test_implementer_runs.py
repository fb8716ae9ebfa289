import pytest
from django.core.exceptions import PermissionDenied

from audits.gate.standing import gate_of
from audits.repairs.errors import Refused
from audits.repairs.models import Review, Verification
from audits.repairs.outcome import verdict_of
from audits.repairs.reviewing import verify as verifying
from audits.repairs.reviewing.decisions import Action, decide
from audits.repairs.reviewing.resending import send_repaired
from audits.repairs.reviewing.start import start_review
from studio.jobs.lease import Lease
from tests.audits.repairs.samples import FAINT, MOUSE_ONLY, NO_ALT, SAFE, SKIPPED_LEVEL, events, fix_of, repaired


def test_auto_applies_complete_fixes_to_a_copy_and_asks_for_wording(reviewed):
    review = reviewed({"a.html": SAFE, "b.html": MOUSE_ONLY, "c.html": NO_ALT}, "auto")

    assert {fix.finding.file.path: (fix.grade, fix.state) for fix in review.fixes.all()} == {
        "a.html": ("safe", "verified"),
        "b.html": ("review", "verified"),
        "c.html": ("input", "open"),
    }
    assert repaired(review).keys() == {"a.html", "b.html"}
    assert repaired(review)["a.html"] == SAFE.replace("<label", '<label for="port"')
    assert review.run.inputs.get(path="a.html").blob.read().decode() == SAFE
    assert (verdict_of(review).status, verdict_of(review).violations) == ("blocked", 1)
    assert "AccessibleComponentSaved" in events(review.run.trace)


def test_the_policy_can_keep_a_rule_from_being_applied_or_offered(reviewed):
    policy = (
        "validationRules:\n  fixes: {color-contrast: suggest, heading-order: 'off', click-without-keyboard: plan}\n"
    )
    files = {"a.html": FAINT, "b.html": SKIPPED_LEVEL, "c.html": MOUSE_ONLY, "a11y-studio.yaml": policy}
    review = reviewed(files, "auto", branch="main")

    states = {fix.finding.rule_id: fix.state for fix in review.fixes.all()}
    assert states == {"color-contrast": "open", "click-without-keyboard": "planned"}
    assert repaired(review) == {}


def test_a_trace_tied_to_a_commit_stays_blocked_until_the_fixed_source_comes_back(reviewed, audited, developer):
    review = reviewed({"b.html": MOUSE_ONLY}, "auto", trace_id="pr-1", commit="abc1234")
    trace = review.run.trace

    assert verdict_of(review).status == "passed"
    assert gate_of(trace).status == "blocked"
    with pytest.raises(Refused, match="tied to a commit"):
        send_repaired(developer, review)

    audited(repaired(review), trace_id="pr-1", commit="def5678")
    assert gate_of(trace, "def5678").approved
    assert not gate_of(trace, "abc1234").approved


def test_a_verifier_run_is_reviewed_on_request_and_its_repair_sent_as_the_next_run(audited, settle, work, people):
    run = audited({"b.html": MOUSE_ONLY})
    developer = people["developer"]
    assert not Review.objects.exists()
    with pytest.raises(PermissionDenied):
        start_review(people["viewer"], run)

    assert start_review(developer, run) == start_review(developer, run)
    review = settle(run)
    assert (review.verifications.count(), repaired(review)) == (1, {})
    with pytest.raises(Refused, match="No fix has been accepted"):
        send_repaired(developer, review)

    decide(developer, review, 1, Action.ACCEPT)
    with pytest.raises(Refused, match="still being verified"):
        send_repaired(developer, review)
    assert work(send_repaired(developer, settle(run))).status == "passed"
    with pytest.raises(Refused, match="sent again"):
        send_repaired(developer, review)
    with pytest.raises(Refused, match="sent again"):
        decide(developer, review, 1, Action.REJECT, seen=1)


def test_decisions_follow_unchanged_elements_to_the_next_run(reviewed, developer):
    files = {"b.html": MOUSE_ONLY, "c.html": NO_ALT}
    first = reviewed(files, "auto", trace_id="pr-1")
    decide(developer, first, fix_of(first, "click-without-keyboard").number, Action.REJECT)
    decide(developer, first, fix_of(first, "image-alt").number, Action.ACCEPT, "The north pier")

    second = reviewed({path: f"<p>New</p>\n{text}" for path, text in files.items()}, "auto", trace_id="pr-1")

    assert fix_of(second, "click-without-keyboard").state == "rejected"
    assert repaired(second).keys() == {"c.html"}
    assert 'alt="The north pier"' in repaired(second)["c.html"]


def test_a_failed_verification_keeps_the_decisions_and_can_be_tried_again(reviewed, settle, developer):
    review = reviewed({"b.html": MOUSE_ONLY})
    decide(developer, review, 1, Action.ACCEPT)
    Lease.claim(Verification, review.verifications.latest("pk").pk).fail("The disk is full.")
    assert review.error == "The disk is full."

    start_review(developer, review.run)
    review = settle(review.run)
    assert (review.error, review.fixes.get().state) == ("", "verified")


def test_a_decision_made_while_the_engine_works_is_not_overwritten(reviewed, settle, developer, monkeypatch):
    review = reviewed({"b.html": MOUSE_ONLY})
    decide(developer, review, 1, Action.ACCEPT)
    store_outcome = verifying.store_outcome

    def reject_first(*outcome):
        decide(developer, review, 1, Action.REJECT, seen=1)
        store_outcome(*outcome)

    with monkeypatch.context() as patch:
        patch.setattr(verifying, "store_outcome", reject_first)
        verifying.verify(Lease.claim(Verification, review.verifications.latest("pk").pk))

    assert not review.fixes.get().applied
    with pytest.raises(Refused, match="still being verified"):
        send_repaired(developer, review)
    assert repaired(settle(review.run)) == {}
