"""The engine behind the tools: a warm browser, below one root."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TypeVar

from mcp.server.mcpserver.exceptions import ToolError

from audits.analysis.assessment import Terms
from audits.analysis.insights.settings import settings_in
from audits.analysis.policy.loading import load_policy
from audits.analysis.policy.repairing import fix_modes, unless_ignored
from audits.analysis.report import Context, Report, build_report, new_trace_id
from audits.commands.git import tracked_files
from audits.commands.inputs import cache_folder
from audits.commands.warm import WarmEngine
from audits.engine.errors import AuditError
from audits.engine.fixes.outcome import Repair, RepairRequest
from audits.engine.fixes.repair import repair
from audits.engine.options import AuditOptions
from audits.engine.pipeline.discovery import find_auditable
from audits.engine.workspace import Workspace

Result = TypeVar("Result")


@contextmanager
def as_tool_error() -> Iterator[None]:
    try:
        yield
    except AuditError as error:
        raise ToolError(str(error)) from error


def _options(standard: str) -> AuditOptions:
    """An agent audits, edits one file and audits again, so only what it changed is examined anew."""
    return AuditOptions(standard=standard, cache_folder=cache_folder())


class Engine(WarmEngine):
    def __init__(self, root: Path) -> None:
        super().__init__()
        self.root = root.resolve()

    async def do(self, work: Callable[[], Result]) -> Result:
        with as_tool_error():
            return await super().do(work)

    def place_of(self, path: str) -> Path:
        try:
            place = (self.root / path).resolve()
        except (ValueError, RuntimeError) as error:  # a NUL in the name, or a loop of links
            raise ToolError(f"{path!r} leads nowhere.") from error
        if not place.is_relative_to(self.root):
            raise ToolError(f"{path} is outside the root folder.")
        return place

    def report(self, paths: list[str], profile: str) -> Report:
        policy, skipped = load_policy(self.root), dict[str, str]()
        workspace, found = self._files(paths, skipped)
        terms = Terms(
            policy=policy,
            excluded={path for path in found if policy.excludes(path)},
            is_change_only=not any(self.place_of(path).is_dir() for path in paths),
            skipped=skipped,
        )
        due = [path for path in found if path not in terms.excluded]
        audit = self.auditor.audit(workspace, due, _options(policy.standard), self.stop_if_abandoned)
        return build_report(audit.files, new_trace_id(), Context(profile=profile), terms, settings_in(self.root))

    def repair(self, paths: list[str], request: RepairRequest, takes_rule: Callable[[str], bool]) -> Repair:
        policy = load_policy(self.root)
        workspace, found = self._files(paths, {})
        due = [path for path in found if not policy.excludes(path)]
        request.modes_by_path = fix_modes(policy, due)
        is_wanted = unless_ignored(policy, lambda finding: takes_rule(finding.rule_id))
        options = _options(policy.standard)
        return repair(self.auditor, workspace, due, options, request, self.stop_if_abandoned, is_wanted)

    def _files(self, paths: list[str], skipped: dict[str, str]) -> tuple[Workspace, list[str]]:
        workspace = Workspace(self.root, tracked=tracked_files(self.root))
        if not (found := find_auditable(self.root, list(map(self.place_of, paths)), workspace.tracked, skipped)):
            raise AuditError(f"There is nothing to audit in {', '.join(paths)}.")
        return workspace, found
