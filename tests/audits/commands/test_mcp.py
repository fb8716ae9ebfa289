"""The MCP server as a process, through the SDK's client."""

import asyncio
import sys
from concurrent.futures import ThreadPoolExecutor
from typing import get_args

from mcp import Client, StdioServerParameters

from audits.engine.rules.catalog import RULES
from audits.mcp.file_tools import Family
from tests.support.servers import installed_studio

FORM = '<label>Port</label><input id="port" tabindex="2">\n<img src="deck.png">'


def converse(root, conversation, *words, **settings):
    program = ["-c", "import sys, studio.cli; sys.exit(studio.cli.main())", "mcp", "--root", str(root), *words]
    settings["A11Y_STUDIO_CACHE"] = str(root.parent / "cache")

    async def run():
        async with Client(StdioServerParameters(command=sys.executable, args=program, env=settings)) as client:
            await conversation(client)

    with ThreadPoolExecutor(1) as thread:  # another test's browser may hold this thread's loop
        thread.submit(asyncio.run, run()).result()


def test_an_agent_audits_fixes_and_compares_below_the_root(tmp_path):
    root = tmp_path / "project"
    root.mkdir()
    for name, text in {
        "a.html": FORM,
        "old.csv": "id,n\n1,2\n",
        "new.csv": "id,n\n1,3\n",
        "legacy.html": FORM,
        "a11y-studio.yaml": "validationRules: {exclude: [legacy.html]}",
        "../out.csv": "id\n1\n",
    }.items():
        (root / name).write_text(text)

    async def conversation(client):
        async def call(tool, **arguments):
            result = await client.call_tool(tool, arguments)
            return result.content[0].text if result.is_error else result.structured_content

        verdict = await call("audit", paths=["a.html"])
        assert (verdict["status"], verdict["files"][0]["violations"][0]["ruleId"]) == ("blocked", "label")
        assert (await call("audit", paths=["legacy.html"]))["status"] == "passed"  # as the command says
        assert "a.html" in (await call("report", paths=["."]))["result"]
        assert (await call("analyse", paths=["."]))["overallScore"]["score"] == 77
        steps = (await call("fix_plan", paths=["."]))["steps"]
        assert [it["grade"] for it in steps] == ["safe", "input", "review"]

        assert '+<label for="port">' in (await call("fix", paths=["."]))["diff"]
        assert (root / "a.html").read_text() == FORM
        assert (await call("fix", paths=["."], family="tab-order", include_review=True, write=True))["written"] == [
            "a.html"
        ]
        assert (root / "a.html").read_text() == FORM.replace(' tabindex="2"', "")
        [image] = [it["fingerprint"] for it in steps if it["question"]]
        refused = await call("fix", paths=["."], answers={image: {"expression": "deck.name"}})
        assert [it["problem"] for it in refused["left"] if it["question"]] == [
            "An expression cannot answer this question. Give plain words."
        ]
        answered = await call("fix", paths=["."], answers={image: "The deck"})
        assert [(it["value"], it["verified"]) for it in answered["fixed"] if it["question"]] == [("The deck", True)]

        compared = await call("compare", source="old.csv", targets=["new.csv"], key=["id"])
        assert compared["targets"][0]["comparison"]["rows"]["changed"] == 1
        assert "outside the root" in await call("compare", source="old.csv", targets=["../out.csv"])
        assert "outside the root" in await call("audit", paths=[str(tmp_path)])
        assert "leads nowhere" in await call("audit", paths=["a\0"])
        assert "`fix` on ui/" in (await client.get_prompt("implementer", {"paths": "ui/"})).messages[0].content.text
        assert "Change no file" in (await client.get_prompt("verifier", {"paths": "ui/"})).messages[0].content.text

    converse(root, conversation)


def test_an_agent_reads_a_studios_gate_and_annotates_a_trace(tmp_path, tmp_path_factory):
    (tmp_path / "a.html").write_text(FORM)
    with installed_studio(tmp_path_factory.mktemp("studio")) as studio:
        pipeline = studio.pipeline()
        token = pipeline.token
        studio.serve()
        studio.run(
            "audit", "a.html", "--trace-id", "pr-7", "--server", studio.url, cwd=tmp_path, A11Y_STUDIO_TOKEN=token
        )

        async def conversation(client):
            known, unknown = [await client.call_tool("gate", {"trace_id": it}) for it in ("pr-7", "pr-8")]
            assert known.structured_content == {
                "traceId": "pr-7",
                "a11yStatus": "blocked",
                "violations": 3,
                "approved": False,
            }
            assert unknown.is_error

            note = await client.call_tool("annotate", {"trace_id": "pr-7", "text": "Needs words", "module_id": "a"})
            assert note.structured_content["author"] == "token “pipeline”"
            assert [it["text"] for it in pipeline.request("GET", "/traces/pr-7/notes")] == ["Needs words"]
            refused = await client.call_tool("annotate", {"trace_id": "pr-7", "text": "Look", "module_id": "b"})
            assert refused.is_error and "no module" in refused.content[0].text

        converse(tmp_path, conversation, "--server", studio.url, A11Y_STUDIO_TOKEN=token)


def test_each_family_takes_its_own_rules_and_no_others():
    taken = {name: {it.id for it in RULES.values() if it.family == name} for name in get_args(Family)[1:]}
    examples = {
        "aria": {"aria-roles", "redundant-role", "button-name", "label-content-name-mismatch"},
        "headings": {"heading-order", "empty-heading"},
        "tab-order": {"tabindex"},
        "contrast": {"color-contrast"},
        "forms": {"label", "select-name", "autocomplete-valid", "hint-not-tied", "required-not-exposed"},
        "skip-links": {"skip-link-missing"},
    }

    assert [name for name, rules in taken.items() if not examples[name] <= rules] == []
    assert {it.family for it in RULES.values()} == {"", *taken}
