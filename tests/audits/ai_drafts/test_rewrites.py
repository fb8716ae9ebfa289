import codecs
import io
import json
import subprocess
import zipfile
from datetime import timedelta

import pytest
from django.core.exceptions import PermissionDenied
from django.utils import timezone

from audits.ai_drafts.models import Rewrite
from audits.ai_drafts.rewriting.requests import accept, ask_for_rewrite, get_rewrite, reject
from audits.models import Run
from audits.repairs.errors import Refused
from audits.runs.downloads import artifacts_zip
from audits.runs.retention import apply_retention
from audits.runs.submit import retry
from studio.llm.errors import NotAsked
from tests.support.api import personal
from tests.support.model import let_model_work

FORM = '<form>{% csrf_token %}\r\n<p>Café</p>\r\n<input name="port" value="{{ port }}">\r\n</form>\r\n'
MENDED = FORM.replace("<p>Café</p>", '<label for="p">Café</label>').replace("<input", '<input id="p"')
API = "/api/v1/traces/pr-1"


def saved(text):
    return codecs.BOM_UTF8 + text.encode()


def fenced(text):
    return "```html\n" + text.replace("\r\n", "\n") + "```"


@pytest.fixture
def run(queue, work):
    queued = queue({"form.html": saved(FORM)}, trace_id="pr-1", quick=True)
    Run.objects.update(moves_branch=False)  # a branch's current run cannot be deleted
    return work(queued)


@pytest.fixture
def rewritten(model, developer):
    def rewrite(run, answer, path="form.html"):
        model.says = answer
        number = ask_for_rewrite(developer, run, path, "Make this form accessible").number
        let_model_work()
        return get_rewrite(run.trace, number)

    return rewrite


def rules(entries):
    return [it.rule_id for it in entries]


def test_a_rewrite_is_audited_waits_for_a_person_and_stays_marked(run, model, signed_in_as, work, people):
    client, model.says = signed_in_as("developer"), fenced(MENDED)
    assert "Ask for a rewrite" in client.get(run.trace.get_absolute_url()).text
    url = client.post(f"{run.get_absolute_url()}rewrites/", {"path": "form.html", "instruction": "Label <it>"}).url
    assert client.get(url, {"shown": "queued"}, headers={"HX-Request": "true"}).status_code == 204
    let_model_work()

    assert FORM.replace("\r\n", "\n") in model.prompt and model.prompt.endswith("Instruction: Label <it>")
    trial, page = Rewrite.objects.get().trial, client.get(url).text
    assert (rules(trial.gone), trial.come, trial.cautions) == (["label"], [], [])
    assert (trial.before.status, trial.after.status) == ("blocked", "passed")
    assert "Model-written" in page and "Waits for a person" in page and "Label &lt;it&gt;" in page
    assert "Accept as" not in signed_in_as("viewer").get(url).text
    run.trace.refresh_from_db()
    assert (run.trace.status, run.trace.runs.count()) == ("blocked", 1)
    assert "used 150 tokens" in client.get(run.trace.get_absolute_url()).text

    client.post(f"{url}accept/")
    second = work(run.trace.runs.get(number=2))
    assert (second.status, second.inputs.get().blob.read()) == ("passed", saved(MENDED))
    assert "has been accepted already" in client.post(f"{url}accept/", follow=True).text

    # The mark outlives the first run, and the person's account.
    Run.objects.filter(pk=run.pk).delete()
    people["developer"].delete()
    page = signed_in_as("viewer").get(run.trace.get_absolute_url()).text
    assert "Model-written" in page and "went into run 2, accepted by an erased" in page
    with zipfile.ZipFile(io.BytesIO(artifacts_zip(second))) as archive:
        [name] = [it for it in archive.namelist() if it.endswith("/model-written.json")]
        assert [(it["kind"], it["model"]) for it in json.loads(archive.read(name))] == [("rewrite", "small-model")]


def test_a_clean_audit_that_was_won_by_deleting_needs_the_persons_word(run, rewritten, developer, signed_in_as):
    rewrite = rewritten(run, fenced('<p>Café</p>\n<script src="steal.js"></script>\n'))
    assert rewrite.trial.after.status == "passed"
    assert {"lost-code", "lost-element", "added-script", "added-address"} <= {it.kind for it in rewrite.trial.cautions}
    assert '<script src="steal' not in signed_in_as("viewer").get(rewrite.get_absolute_url()).text
    with pytest.raises(Refused, match="Confirm"):
        accept(developer, rewrite)
    assert accept(developer, rewrite, has_read_cautions=True).number == 2


def test_findings_that_stay_come_or_are_only_silenced_have_not_gone(run, rewritten, developer):
    trial = rewritten(run, fenced(FORM.replace("<input", '<img src="a.png"><input id="other"'))).trial
    assert (trial.gone, rules(trial.come), rules(trial.staying)) == ([], ["image-alt"], ["label"])
    trial = rewritten(run, fenced(FORM.replace("<input", "{# a11y-ignore label: fine #}<input"))).trial
    assert trial.gone == [] and "added-suppression" in {it.kind for it in trial.cautions}

    broken = rewritten(run, fenced(MENDED + '<a href="\n'))
    assert broken.trial.gone == []
    with pytest.raises(Refused, match="cannot be audited whole"):
        accept(developer, broken, has_read_cautions=True)


def test_harm_to_another_file_is_seen_and_a_commit_takes_only_a_patch(audited, rewritten, developer, tmp_path, project):
    files = {
        "label.html": '<label for="p">Port</label>\n',
        "form.html": '{% include "label.html" %}<input id="p">',
    }
    run = audited(files, trace_id="pr-1", commit="a" * 40, quick=True)
    rewrite = rewritten(run, fenced("<b>Port</b>\n"), "label.html")
    assert [(it.path, it.rule_id) for it in rewrite.trial.come] == [("form.html", "label")]
    with pytest.raises(Refused, match="tied to a commit"):
        accept(developer, rewrite, has_read_cautions=True)

    patch = personal(developer, project).get(f"{API}/rewrites/1/patch").content
    (tmp_path / rewrite.path).write_text(files[rewrite.path])
    subprocess.run(["git", "apply"], input=patch, cwd=tmp_path, check=True)
    assert patch.startswith(b"Model-written") and (tmp_path / rewrite.path).read_text() == "<b>Port</b>\n"


def test_a_pipeline_can_ask_but_only_a_person_decides(run, model, api_for, project, people):
    pipeline, model.says = api_for(project), fenced(MENDED)
    asked = pipeline.post(f"{API}/runs/1/rewrites", {"path": "form.html", "instruction": "Mend"}, "application/json")
    assert (asked.status_code, asked.json()["state"]) == (202, "queued")
    let_model_work()
    read = pipeline.get(f"{API}/rewrites").json()[0]
    assert (read["state"], read["modelWritten"], read["audit"]["gone"][0]["ruleId"]) == ("waiting", True, "label")

    assert pipeline.post(f"{API}/rewrites/1/accept", {}, "application/json").json()["code"] == "needs_a_person"
    for actor in (project.tokens.first(), people["viewer"]):
        with pytest.raises(PermissionDenied):
            accept(actor, Rewrite.objects.get())
    assert (
        personal(people["developer"], project).post(f"{API}/rewrites/1/accept", {}, "application/json").json()["run"]
        == 2
    )
    assert pipeline.get(f"{API}/runs/1/model").json()["modelWritten"] == {}
    assert pipeline.get(f"{API}/runs/2/model").json()["modelWritten"]["form.html"][0]["acceptedBy"] == "developer"


def test_a_rejected_or_outdated_rewrite_cannot_be_accepted(run, rewritten, developer):
    first, second = rewritten(run, fenced(MENDED)), rewritten(run, fenced(MENDED))
    reject(developer, first)
    with pytest.raises(Refused, match="rejected already"):
        accept(developer, first)
    retry(developer, run.trace)
    with pytest.raises(Refused, match="sent again"):
        accept(developer, second)


def test_failures_change_nothing_and_their_tokens_count(run, rewritten, model, api_for, project, signed_in_as):
    assert rewritten(run, "I would add a label.").error == "The model did not answer with a file."
    assert rewritten(run, fenced(FORM)).error == "The model gave the file back unchanged."
    model.ending = "length"
    assert "limit on length" in rewritten(run, fenced(MENDED)).error
    model.raw = 500, "text/plain", [b"secret-host is down"]
    page = signed_in_as("developer").get(rewritten(run, "").get_absolute_url()).text
    assert "failed (HTTP 500). Nothing was changed." in page and "secret-host" not in page

    usage = api_for(project).get(f"{API}/runs/1/model").json()["usage"]
    assert (usage["requests"], usage["totalTokens"], usage["uncountedRequests"]) == (4, 450, 1)
    assert Run.objects.get().status == "blocked"


def test_what_cannot_be_sent_is_refused_at_once(run, model, developer, settings, signed_in_as):
    for path, instruction in [
        ("other.html", "Mend"),
        ("form.html\0", "Mend"),
        ("form.html", " "),
        ("form.html", "a\0"),
    ]:
        with pytest.raises(NotAsked):
            ask_for_rewrite(developer, run, path, instruction)
    settings.MODEL_INPUT_CHARACTERS = 10
    client, form = signed_in_as("developer"), {"path": "form.html", "instruction": "Keep my words"}
    page = client.post(f"{run.get_absolute_url()}rewrites/", form).text
    assert "the model is sent at most 10." in page and "Keep my words" in page

    settings.MODEL_URL = ""
    assert "has no model" in client.post(f"{run.get_absolute_url()}rewrites/", form).text
    for url in (run.get_absolute_url(), run.findings.first().get_absolute_url()):
        assert "rewrite" not in client.get(url).text.lower()
    assert not Rewrite.objects.exists()


def test_retention_takes_rewrites_with_their_trace(run, rewritten, project):
    rewritten(run, fenced(MENDED))
    type(project.tenant).objects.update(retention_days=30)
    Run.objects.update(finished_at=timezone.now() - timedelta(days=31))
    apply_retention()
    assert not Rewrite.objects.exists()
