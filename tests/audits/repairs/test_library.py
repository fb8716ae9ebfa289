import pytest
from django.core.exceptions import PermissionDenied

from audits.repairs.errors import Refused
from audits.repairs.library.starters import STARTERS
from audits.repairs.library.variants import deprecate, save_variant, variants_for
from audits.repairs.reviewing.resending import send_variant
from tests.audits.repairs.samples import MOUSE_ONLY, NO_ALT, SAFE, SKIPPED_LEVEL


def test_our_own_starters_pass_our_strictest_audit(audited):
    run = audited({starter.path: starter.read() for starter in STARTERS.values()}, profile="strict")

    assert list(run.findings.values_list("file__path", "rule_id", "kind")) == []
    assert list(run.files.values_list("status", "score")) == [("audited", 100)] * 4


def test_a_variant_is_versioned_offered_again_and_deprecated(reviewed, audited, work, people, other_project):
    developer = people["developer"]
    first_review = reviewed({"book.html": MOUSE_ONLY, "bad.html": NO_ALT + SKIPPED_LEVEL}, "auto")
    first = save_variant(developer, first_review, "book.html")
    with pytest.raises(Refused, match="in the library already"):
        save_variant(developer, first_review, "book.html")
    with pytest.raises(Refused, match="still has 1 critical finding"):
        save_variant(developer, first_review, "bad.html")
    second = save_variant(developer, reviewed({"book.html": MOUSE_ONLY + "<p>More</p>"}, "auto"), "book.html")
    assert (str(first), str(second)) == ("shop/book, version 1", "shop/book, version 2")
    assert second.mends == ["click-without-keyboard"]

    files = {"book.html": MOUSE_ONLY + "<p>Changed</p>", "copy.html": MOUSE_ONLY, "unrelated.html": NO_ALT}
    run = audited(files, quick=True)
    assert variants_for(run) == {"book.html": second, "copy.html": first}
    assert variants_for(audited(files, to=other_project, quick=True)) == {}

    with pytest.raises(PermissionDenied):
        deprecate(people["viewer"], second, "Old")
    deprecate(developer, second, "It has last year’s wording")
    assert variants_for(run)["book.html"] == first
    assert work(send_variant(developer, run, "book.html", first)).files.get(path="book.html").violations == 0


def test_a_variant_gets_no_credit_for_a_fix_in_its_stylesheet(reviewed, developer):
    page = f'<link rel="stylesheet" href="site.css">\n<p class="faint">Last boat</p>\n{SAFE}'
    review = reviewed({"book.html": page, "site.css": ".faint { color: #888888; background: #ffffff }"}, "auto")
    variant = save_variant(developer, review, "book.html")
    assert variant.score < review.outcome.files.get(path="book.html").score == 100
