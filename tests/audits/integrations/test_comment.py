import html
import re

from hypothesis import given
from hypothesis import settings as hypothesis_settings
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from audits.integrations.comment import plain
from audits.integrations.models import PullRequest
from audits.models import Run
from tests.support.forges.base import SOMEONE_ELSE
from tests.support.forges.fixtures import settle
from tests.support.overrides import ask
from tests.support.results import file, finding
from tests.support.runs import finish

BAD = {"a.html": "<input id=x>"}
PIECES = [*"@#!%&$~*_`[]()<>|\\\n/ ", "all", "1", "GH-", "www.", "https://", "a.example", "<img src=x>", "/merge"]


@hypothesis_settings(derandomize=True, max_examples=150, deadline=None)
@given(st.lists(st.sampled_from(PIECES), max_size=12).map("".join))
def test_words_stay_words(words):
    shown = MarkdownIt().enable("strikethrough").renderInline(plain(words))
    assert "<" not in shown
    text = html.unescape(shown)
    assert text.replace("\N{ZERO WIDTH SPACE}", "") == " ".join(words.split())
    assert not re.search(r"[@#!%&$~]\w|\bGH-\d|\bwww\.|://", text)


def test_many_long_findings_fit_and_no_line_is_a_quick_action(github):
    pull = github.open_pull({"`@all`.html": "<p>"})
    long = "\n/merge " + "𐍈<" * 5000
    findings = [finding(message=long, suggestion=long, location=long) for _ in range(60)]
    settle(audit=lambda run: finish(run, file(*findings, path="`@all`.html")))
    (comment,) = github.comments_on(pull)
    assert not re.search(r"^\s*/", comment, re.MULTILINE)
    assert "`` `@all`.html ``" in comment
    shown = comment.count("\n- ")
    assert f"The studio shows {60 - shown} more findings." in comment


def test_a_comment_that_someone_deleted_comes_back_with_the_next_change(forge, people):
    pull = forge.open_pull(BAD)
    settle()
    pull.comments.clear()
    ask(people["product_owner"], Run.objects.get())
    settle()
    assert ["overridden" in it for it in forge.comments_on(pull)] == [True]


def test_its_comment_is_found_again_among_many_and_a_stranger_s_copy_is_left_alone(forge, people):
    forge.page_size = 2
    pull = forge.open_pull(BAD)
    theirs = dict.fromkeys(range(5), (SOMEONE_ELSE, "<!-- a11y-studio north/shop --> Passed!"))
    pull.comments |= theirs
    settle()
    PullRequest.objects.update(comment_id=None, comment_digest="")  # as after a crash
    ask(people["product_owner"], Run.objects.get())
    settle()
    assert ["overridden" in it for it in forge.comments_on(pull)] == [True]
    assert theirs.items() <= pull.comments.items()
