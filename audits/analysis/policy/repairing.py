"""What a policy says about a repair."""

from collections.abc import Callable, Iterable

from audits.analysis.policy.ignoring import ignored_by
from audits.analysis.policy.model import Policy
from audits.engine.findings import Finding


def fix_modes(policy: Policy, paths: Iterable[str]) -> dict[str, dict[str, str]]:
    return {path: dict(modes) for path in paths if (modes := policy.rules_for(path).fixes)}


def unless_ignored(policy: Policy, is_asked_for: Callable[[Finding], bool]) -> Callable[[str, Finding], bool]:
    return lambda path, finding: is_asked_for(finding) and not ignored_by(policy.rules_for(path).ignore, path, finding)
