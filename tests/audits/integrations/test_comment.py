import html
import re

from django.utils import timezone
from hypothesis import given
from hypothesis import settings as hypothesis_settings
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from audits.gate.overrides.deciding import expire_overrides
from audits.integrations.comment import plain
from audits.integrations.models import PullRequest
from audits.models import Override, Run, Scope
from audits.traces.triage import answers
from tests.support.forges.base import SOMEONE_ELSE
from tests.support.forges.fixtures import settle
from tests.support.overrides import ask
from tests.support.results import file, finding
from tests.support.runs import finish

BAD = {"a.html": "<input id=x>"}
BUILT = '<link rel="stylesheet" href="dist/site.css"><p>Hello</p>'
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


def test_the_status_and_the_comment_follow_each_later_decision(github, people):
    pull, admin = github.open_pull({"a.html": "<p>"}), people["admin"]
    settle(audit=lambda run: finish(run, file(path="a.html", needs_review=[finding(confidence="low")])))
    run = Run.objects.get()

    def shown():
        settle()
        heading, score = re.search(
            r"Accessibility: (\w+).*Score (\d+)", github.comments_on(pull)[0], re.DOTALL
        ).groups()
        return github.state_of(pull), heading, int(score) == 100

    assert shown() == ("success", "passed", True)
    assert "Contrast judged in 1 of 1 file." in github.comments_on(pull)[0]
    answers.settle(admin, run.findings.get(), passes=False, note="It has no name")
    assert shown() == ("failure", "blocked", False)
    ask(admin, run, scope=Scope.GATE)
    assert shown() == ("success", "overridden", False)
    Override.objects.update(expires_at=timezone.now())
    expire_overrides()
    assert shown() == ("failure", "blocked", False)


def test_with_the_real_engine_no_changed_file_is_lost(github, work):
    layout = '<!doctype html><html lang="en"><title>Shop</title><main><h1>Shop</h1>{% block b %}{% endblock %}</main>'
    github.commit("main", {".gitignore": "build/", "build/templates/base.html": layout, "a.html": BUILT})
    page = '{% extends "base.html" %}{% block b %}<h3>Skips a level</h3><input>{% endblock %}'
    changes = [{"out/templates/page.html": page}, {"Card.astro": "<p>Hi</p>"}, {"site.scss": "p { color: #ccc }"}]
    pulls = [github.open_pull(files, f"topic-{number}") for number, files in enumerate(changes)]
    settle(audit=work)

    in_build, astro, sass = (github.comments_on(it)[0] for it in pulls)
    assert [github.state_of(it) for it in pulls] == ["failure", "error", "failure"]
    assert ("Astro templates are not read" in astro, "Next step:" in astro, "Score" in astro) == (True, True, False)
    assert ("Accessibility: blocked" in sass, "contrast" in sass) == (True, True)
    assert Run.objects.get(commit=pulls[0].head).findings.filter(rule_id="heading-order").exists(), in_build
