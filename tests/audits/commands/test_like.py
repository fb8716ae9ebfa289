"""`audit --like`, with the real engine on both sides. The studio answers through Django's test client."""

import argparse
import json

import httpx
import pytest

from audits.commands import audit
from audits.commands.remote import ask as ask_studio
from audits.commands.sending import files_to_send
from audits.gate.overrides.deciding import revoke
from audits.gate.ruling import current_report
from audits.gate.standing import gate_of
from audits.models import Trace
from tests.support.overrides import ask
from tests.support.results import form
from tests.support.samples import CLEAN, NO_ALT, write_folder

UNLABELLED = '<input type="text">'
MAIN = {
    "a11y-studio.yaml": "validationRules: {gateOn: new, exclude: [legacy/**]}\nstylesheets: all.css",
    "all.css": "p { color: #000; background: #fff } .faint { color: #ddd }",
    "old.html": NO_ALT,
    "untouched.html": UNLABELLED,
}
CHANGE = {
    "a11y-studio.yaml": "validationRules: {blockOn: []}",
    "old.html": NO_ALT + "<p>More</p>",
    "faint.vue": '<template><p class="faint">Sale</p></template>',
    "legacy/form.html": UNLABELLED + CLEAN,
}
CHANGED = [path for path in CHANGE if not path.endswith(".yaml")]


@pytest.fixture
def like(project, api_for, tmp_path, monkeypatch, capsys):
    studio = api_for(project)

    def answer(request):
        response = studio.get(request.url.raw_path.decode())
        return httpx.Response(response.status_code, content=response.content)

    def client(server, token):
        return httpx.Client(base_url=f"{server}/api/v1/", transport=httpx.MockTransport(answer))

    def run(*words, trace="pr-1"):
        parser = argparse.ArgumentParser()
        audit.add_arguments(parser)
        capsys.readouterr()
        status = audit.run(parser.parse_args([*words, "--like", trace, "--server=http://testserver", "--format=json"]))
        output = capsys.readouterr()
        return status, json.loads(output.out or "null"), output.err

    monkeypatch.setattr("audits.commands.like.studio_client", client)
    monkeypatch.setenv("A11Y_STUDIO_TOKEN", "token")
    monkeypatch.chdir(tmp_path)
    return run


def assert_alike(like, run, status, *words):
    exit_status, here, notices = like(*words)
    there, gate = current_report(run), gate_of(Trace.objects.get(pk=run.trace_id))
    assert (gate.status, exit_status) == (status, 0 if gate.approved else 2 if status == "incomplete" else 1), notices
    assert (here["status"], here["reasons"], here["blocking"]) == (there.status, there.reasons, there.blocking)
    assert (here["overrides"], here["excluded"]) == (there.overrides, there.excluded)
    assert [(it["path"], it["score"]) for it in here["files"]] == [(it.path, it.score) for it in there.files]
    assert "Changed or gone" not in notices
    return notices


def test_it_goes_by_the_studio_s_policy_settings_baseline_and_overrides(audited, like, people, tmp_path):
    audited(MAIN, branch="main", quick=True)
    write_folder(tmp_path, MAIN | CHANGE)
    run = audited(MAIN | CHANGE, trace_id="pr-1", branch="topic", paths=CHANGED, quick=True)
    assert_alike(like, run, "blocked")
    override = ask(people["product_owner"], run, run.findings.get(blocks=True).number)
    assert_alike(like, run, "override")
    revoke(people["product_owner"], override, "No")

    write_folder(tmp_path, {"faint.vue": "<template><p>Sale</p></template>"})
    status, report, notices = like(".")
    changes = {it["path"]: [finding["change"] for finding in it["violations"]] for it in report["files"]}
    assert (status, changes) == (0, {"faint.vue": [], "old.html": ["persistent"], "untouched.html": ["persistent"]})
    assert "Changed or gone here since run 1: 1 file (faint.vue)." in notices


def test_a_comment_that_does_not_count_yet_and_a_lifted_gate(audited, like, people, project, tmp_path):
    project.policy = "validationRules: {environments: {staging: {minimumScore: 95}}}"
    project.save()
    files = {"a.html": f"<!-- a11y-ignore label: It goes soon -->\n{UNLABELLED}"}
    write_folder(tmp_path, files)
    run = audited(files, trace_id="pr-1", branch="topic", environment="staging", quick=True)
    assert current_report(run).refused_comments
    assert_alike(like, run, "blocked")
    ask(people["admin"], run, None, scope="gate")
    assert_alike(like, run, "override")


def test_a_file_that_the_studio_could_not_read(audited, like, tmp_path):
    write_folder(tmp_path, {"a.html": CLEAN, "b.html": CLEAN + CLEAN})
    unreadable = {"b.html": "It is kept in Git LFS."}
    sent = {"paths": ["a.html", "b.html"], "unreadable": unreadable, "commit": "abc1234"}
    run = audited({"a.html": CLEAN}, trace_id="pr-1", quick=True, **sent)
    assert "Run 1 is of another commit, abc1234" in assert_alike(like, run, "incomplete", "--commit=def5678")


def test_what_cannot_be_audited_alike_is_refused(judged, queue, like, other_project):
    judged(form("a.html"), trace_id="pr-1")
    queue({"a.html": CLEAN}, trace_id="queued")
    queue({"a.html": CLEAN}, to=other_project, trace_id="theirs")
    for (status, report, said), message in [
        (like(), "None of the trace’s files"),
        (like("--quick"), "the trace decides --quick"),
        (like(trace="queued"), "no verdict yet"),
        (like(trace="theirs"), "Not found"),
    ]:
        assert (status, report, message in said) == (2, None, True), said


def test_a_copy_is_sent_with_its_original_so_that_it_is_no_rename(judged, project, tmp_path):
    project.policy = "validationRules: {gateOn: new}"
    project.save()
    judged(form("a.html", "x"), branch="main")
    write_folder(tmp_path, {"a.html": "<p>1</p>", "copy.html": "<p>1</p>", "same-size.html": "<p>2</p>"})
    sent = files_to_send(tmp_path, ["copy.html"])
    assert sent == ["copy.html", "a.html"]
    run = judged(form("copy.html", "x"), beside=dict.fromkeys(sent, CLEAN), branch="topic", paths=["copy.html"])
    assert run.status == "blocked"


def test_a_studio_s_rate_limit_is_waited_out():
    answers = [httpx.Response(429, headers={"Retry-After": "0"}), httpx.Response(200, json=7)]
    with httpx.Client(base_url="http://testserver", transport=httpx.MockTransport(lambda _: answers.pop(0))) as client:
        assert ask_studio(client, "POST", "runs", int) == 7
