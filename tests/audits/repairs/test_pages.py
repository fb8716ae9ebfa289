import io
import re
import subprocess
import zipfile

import yaml

from audits.repairs.library.variants import save_variant
from tests.audits.repairs.samples import MENDED, MOUSE_ONLY, NO_ALT, UNFIXABLE, fix_of
from tests.support.samples import SITE, write_folder

HTMX = {"HX-Request": "true"}


def unzipped(response):
    archive = zipfile.ZipFile(io.BytesIO(response.content))
    return {name: archive.read(name) for name in archive.namelist()}


def test_a_refused_decision_keeps_what_was_typed_and_shows_it_as_text(reviewed, signed_in_as):
    review = reviewed({"a.html": NO_ALT + "<script>run()</script>"})
    address = f"{review.get_absolute_url()}fixes/1/"
    signed_in_as("admin").post(address, {"action": "reject", "seen": 0, "comment": "<i>No</i>"})

    late = {"action": "accept", "seen": 0, "answer": 'The "north" pier', "comment": "Half a thought"}
    card = signed_in_as("developer").post(address, late, headers=HTMX).text
    assert "admin changed this" in card and "too late to take effect" in card
    assert 'value="The &quot;north&quot; pier"' in card and "Half a thought" in card
    assert "&lt;i&gt;No&lt;/i&gt;" in card and "<script>run" not in card

    assert signed_in_as("developer").post(address, {"action": "explode"}).status_code == 400
    assert 'name="action"' not in signed_in_as("viewer").get(review.get_absolute_url()).text


def test_an_open_page_is_sent_only_the_fixes_that_changed(reviewed, signed_in_as):
    review = reviewed({"a.html": MOUSE_ONLY, "b.html": MOUSE_ONLY, "c.html": NO_ALT})
    client, address = signed_in_as("developer"), review.get_absolute_url()
    page = client.get(address, {"rule": "click-without-keyboard", "fix": "nonsense"}).text
    stamps = {name: re.findall(rf'name="{name}" value="([^"]*)"', page) for name in ("card", "shown")}
    assert len(stamps["card"]) == 2
    assert client.get(f"{address}live/", stamps).text.strip() == ""

    signed_in_as("admin").post(
        f"{address}rule/", {"action": "ignore", "rule": "click-without-keyboard", "file": "b.html"}
    )
    update = client.get(f"{address}live/", stamps).text
    assert re.findall(r'<article id="([^"]*)"', update) == ["fix-2"]
    assert client.get(re.search(r'href="([^"]*override/)"', update)[1]).status_code == 200


def test_the_patch_the_zip_the_file_and_the_artifacts_hold_the_same_bytes(reviewed, signed_in_as, tmp_path):
    windows = "\ufeff" + MOUSE_ONLY.replace("\n", "\r\n").replace("Pier", "Quai d’été")
    files = SITE | {"parts/my book.html": windows, "weeks.html": UNFIXABLE}
    review = reviewed(files, "auto", trace_id="pr-1")
    client, address = signed_in_as("viewer"), review.get_absolute_url()

    mended = unzipped(client.get(f"{address}downloads/repaired.zip"))
    assert mended.keys() == {"css/site.css", "parts/my book.html"}
    assert mended["parts/my book.html"].startswith("\ufeff<p>Quai d’été</p>\r\n<button".encode())
    patch = client.get(f"{address}downloads/fixes.patch").content
    subprocess.run(["git", "apply"], input=patch, cwd=write_folder(tmp_path, files), check=True)
    assert {path: (tmp_path / path).read_bytes() for path in mended} == mended
    single = client.get(f"{address}files/parts/my book.html")
    assert single.content == mended["parts/my book.html"] and "attachment" in single["Content-Disposition"]
    assert client.get(f"{address}files/weeks.html").status_code == 404

    artifacts = unzipped(client.get(f"{review.run.get_absolute_url()}downloads/artifacts.zip"))
    folder = "pr-1/accessibility"
    assert artifacts[f"{folder}/parts/my book/AccessibleComponent.html"] == single.content
    assert artifacts[f"{folder}/pages/about/repaired/css/site.css"] == mended["css/site.css"]
    assert b"\n-.faint { color: #ccc }\n+.faint" in artifacts[f"{folder}/pages/about/accessibility-enhancement-diff.md"]
    plan = yaml.safe_load(artifacts[f"{folder}/weeks/FixPlan.yaml"])
    assert plan.keys() >= {"traceId", "moduleId", "violations", "fixStrategy", "reason", "feAgentAction", "steps"}
    annotations = yaml.safe_load(artifacts[f"{folder}/weeks/accessibility-annotations.yaml"])
    assert (annotations["lastFixMode"], annotations["nextAction"]) == ("auto", "apply-fixes")


def test_the_trace_and_the_finding_show_a_verified_fix(reviewed, signed_in_as):
    review = reviewed({"a.html": MOUSE_ONLY, "b.html": NO_ALT}, "auto", commit="abc1234")
    client = signed_in_as("developer")

    trace = client.get(review.run.trace.get_absolute_url()).text
    assert trace.count("Fix verified") == 1 and "until the fixed source comes back" in trace
    assert "Fix verified" in client.get(fix_of(review, "click-without-keyboard").finding.get_absolute_url()).text
    assert "Send as the next run" not in client.get(review.get_absolute_url()).text


def test_a_plan_recommends_the_saved_variant_and_warns_when_the_file_has_changed(reviewed, signed_in_as, developer):
    save_variant(developer, reviewed({"weeks.html": MENDED + MOUSE_ONLY}, "auto"), "weeks.html", "Weeks")
    plan = reviewed({"weeks.html": UNFIXABLE}).run.trace.fix_plans.get()
    client = signed_in_as("developer")

    offer = re.search(r'href="([^"]*)">Weeks, version 1', client.get(plan.get_absolute_url()).text)[1]
    assert "made from another version of this file" in client.get(offer).text
    assert "Choose the new version" in client.post(f"{plan.get_absolute_url()}component/", follow=True).text
