"""The tools that work on the files below the root."""

from typing import Annotated, Any, Literal

import msgspec
from mcp.server import MCPServer
from mcp.types import ToolAnnotations
from pydantic import Field

from audits.engine.findings import Severity
from audits.engine.fixes.answers.given import words_and_expressions
from audits.engine.fixes.answers.keys import notes_on_answers
from audits.engine.fixes.diffs import git_patch, is_binary
from audits.engine.fixes.outcome import Proposal, Repair, RepairRequest
from audits.engine.fixes.saving import originals_of, save
from audits.engine.rules.catalog import RULES
from audits.mcp.comparing import run_comparison
from audits.mcp.engine import Engine, as_tool_error
from audits.mcp.schemas import Expression, Fixed, Plan, Profile, Step, Verdict
from audits.reports import markdown

Family = Literal["all", "aria", "headings", "tab-order", "contrast", "forms", "skip-links"]
READS = ToolAnnotations(read_only_hint=True, open_world_hint=False)


def add_file_tools(server: MCPServer, engine: Engine) -> None:
    @server.tool(annotations=READS)
    async def audit(paths: list[str], profile: Profile = "moderate") -> Verdict:
        """Audit pages, templates, documents and folders. Gives the merge verdict and each finding at its line."""
        return Verdict.model_validate(await engine.do(lambda: engine.report(paths, profile)))

    @server.tool(annotations=READS)
    async def report(paths: list[str], profile: Profile = "moderate") -> str:
        """Audit, and give the result as Markdown for a person or a pull request."""
        return markdown.render(await engine.do(lambda: engine.report(paths, profile)))

    @server.tool(annotations=READS)
    async def analyse(paths: list[str]) -> dict[str, Any]:
        """Find patterns across many files: shared templates at fault, what to fix first, and the scorecard."""
        whole = msgspec.to_builtins(await engine.do(lambda: engine.report(paths, "moderate")))
        return {key: whole[key] for key in ("overallScore", "patterns", "templateAnalysis", "insights", "scorecard")}

    @server.tool(annotations=ToolAnnotations(idempotent_hint=True, open_world_hint=False))
    async def fix(
        paths: list[str],
        family: Family = "all",
        include_review: bool = False,
        answers: dict[str, str | Expression] | None = None,
        write: bool = False,
    ) -> Fixed:
        """Give fixes as a diff. Files change only with `write`.

        A fix is `verified` only if nothing else changed; otherwise `notCompared` says what to check yourself.
        `include_review` adds the fixes that a person should see. `answers` answers the questions, by `answerKey`:
        with words, with the `value` of one of the `choices`, or, where there is an `expressionExample`, with
        {"expression": "p.name"}. A refused answer comes back under `left`, with its `problem`.
        """
        words, expressions = words_and_expressions(
            {name: it if isinstance(it, str) else it.model_dump() for name, it in (answers or {}).items()}
        )
        request = RepairRequest(
            grades=["safe", "review"] if include_review else ["safe"],
            answers=words,
            expressions=expressions,
            in_place=write,
        )
        done = await engine.do(
            lambda: engine.repair(paths, request, lambda rule: family in ("all", RULES[rule].family))
        )
        with as_tool_error():  # a call that was cancelled meanwhile never gets here, and so writes nothing
            originals = (save if write else originals_of)(done, engine.root)
        texts = {path: data for path, data in done.files.items() if not is_binary(path, data)}
        return Fixed(
            diff=git_patch(originals, texts).decode(errors="replace"),
            written=sorted(done.new_names.get(it, it) for it in done.files) if write else [],
            fixed=_steps(done, [it for it in done.all_proposals if it.applied]),
            left=_steps(done, [it for it in done.all_proposals if not it.applied]),
            notes=list(notes_on_answers(request, done)),
            not_audited=_errors(done),
        )

    @server.tool(annotations=READS)
    async def fix_plan(paths: list[str]) -> Plan:
        """List what to do about each finding, the most severe first. Grade `plan` needs restructuring."""
        done = await engine.do(lambda: engine.repair(paths, RepairRequest(grades=[]), lambda _rule: True))
        return Plan(steps=_steps(done, done.proposals), not_audited=_errors(done))

    @server.tool(annotations=READS)
    async def compare(
        source: str, targets: Annotated[list[str], Field(min_length=1)], key: list[str] | None = None
    ) -> dict[str, Any]:
        """Compare a table or a document with others: changed rows and passages, and claims checked against data."""
        files = [str(engine.place_of(path)) for path in (source, *targets)]
        options = [f"--key={','.join(key)}"] if key else []
        return await run_comparison([*options, *files])


def _steps(done: Repair, proposals: list[Proposal]) -> list[Step]:
    findings = done.findings()
    ranked = sorted(proposals, key=lambda it: list(Severity).index(findings[it.fingerprint].severity))
    return [Step(**msgspec.structs.asdict(it), location=findings[it.fingerprint].location) for it in ranked]


def _errors(done: Repair) -> dict[str, str]:
    return {file.path: file.error for file in done.before.files if file.error}
