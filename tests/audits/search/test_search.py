import pytest

from audits.search.matching import search
from tests.support.results import form


def paths(matches):
    return [file.path for file in matches.files]


@pytest.fixture
def checkout(judged):
    files = form("ui/Cart.html", "x"), form("ui/100%_off.html")
    return judged(*files, trace_id="pr-7", title="New checkout", branch="pay-later", commit="9fceb02aa")


@pytest.mark.parametrize("words", ["CHECKOUT", "pr-7", "later", "9fceb02", "pay  checkout"])
def test_a_trace_is_found_by_title_id_branch_or_commit(checkout, judged, people, words):
    judged(form("a.html"), trace_id="other", title="Header")
    assert search(people["viewer"], words).traces == [checkout.trace]


@pytest.mark.parametrize(
    ("words", "found"),
    [("cart ui", ["ui/Cart.html"]), ("ui\\cart", ["ui/Cart.html"]), ("%", ["ui/100%_off.html"]), ("cart off", [])],
)
def test_a_file_is_found_by_parts_of_its_path(checkout, people, words, found):
    assert paths(search(people["viewer"], words)) == found


def test_case_does_not_matter_beyond_a_to_z(judged, people):
    run = judged(form("Übersicht(1).html"), title="Neue Übersicht(1)")
    matches = search(people["viewer"], "übersicht(")
    assert (matches.traces, paths(matches)) == ([run.trace], ["Übersicht(1).html"])


def test_a_file_is_listed_once_as_it_was_last_audited(checkout, judged, people):
    later = judged(form("ui/Cart.html"), trace_id="pr-8")
    assert [file.run for file in search(people["viewer"], "cart").files] == [later]


def test_a_file_that_the_latest_run_lacks_is_not_found(checkout, judged, people):
    judged(form("b.html"), trace_id="pr-7")
    assert paths(search(people["viewer"], "cart")) == []


def test_a_rule_is_found_by_id_words_or_criterion(people):
    def ids(words):
        return [rule.id for rule in search(people["viewer"], words).rules]

    assert ids("label")[0] == "label"
    assert "color-contrast" in ids("1.4.3")
    assert ids("docx-e001") == ["DOCX-E001"]


def test_a_list_says_when_it_was_cut_short(checkout, people):
    assert search(people["viewer"], "ui/", limit=2).cut_short == set()
    assert search(people["viewer"], "ui/", limit=1).cut_short == {"files"}


def test_another_tenant_finds_nothing(checkout, signed_in_as):
    for address in ("/search/?q=checkout", "/search/?q=cart", "/rules/label/"):
        assert checkout.trace.get_absolute_url() in signed_in_as("viewer").get(address).text
        assert "pr-7" not in signed_in_as("outsider").get(address).text


def test_a_clean_file_leads_to_its_own_row(checkout, signed_in_as):
    viewer, address = signed_in_as("viewer"), f"{checkout.trace.get_absolute_url()}?tab=files&file=ui/100%25_off.html"
    assert address.replace("&", "&amp;") in viewer.get("/search/?q=off").text
    assert [file.path for file in viewer.get(address).context["page"]] == ["ui/100%_off.html"]


@pytest.mark.parametrize("words", ["", "\0", "<script>alert(1)</script>", "x " * 5000], ids=range(4))
def test_odd_words_are_only_text(checkout, signed_in_as, words):
    response = signed_in_as("viewer").get("/search/", {"q": words})
    assert (response.status_code, "<script>alert" in response.text) == (200, False)


def test_an_unknown_rule_is_not_found(signed_in_as):
    assert signed_in_as("viewer").get("/rules/no-such-rule/").status_code == 404


@pytest.mark.parametrize("words", ["wcag 4.1.2", "WCAG4.1.2", "WCAG 2.2 SC 4.1.2"])
def test_a_criterion_is_found_as_people_write_it(checkout, people, signed_in_as, words):
    assert search(people["viewer"], words).rules == search(people["viewer"], "4.1.2").rules != []
    assert len(signed_in_as("viewer").get(checkout.get_absolute_url(), {"q": words}).context["page"]) == 1
