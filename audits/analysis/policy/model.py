"""A policy is layers of rules, each refining those before it. Every entry remembers the line that it came from."""

import posixpath
from collections.abc import Sequence
from functools import lru_cache
from typing import Literal

from pathspec import GitIgnoreSpec

from audits.analysis.policy.standards import DEFAULT_STANDARD
from audits.engine.findings import Change, Record, Severity

DEFAULT_ORIGIN = "the default policy"
DOCUMENT_SEVERITIES = {"critical": "error", "moderate": "warning", "low": "tip"}
FixMode = Literal["auto", "suggest", "plan", "off"]


class Condition(Record, kw_only=True, omit_defaults=True):
    """An entry of `blockOn` or `warnOn`. All that it names must hold."""

    severity: Severity | None = None
    change: Change | None = None
    wcag_level: str | None = None
    rule: str | None = None
    origin: str = DEFAULT_ORIGIN

    def __str__(self) -> str:
        named = {"severity": self.severity, "change": self.change, "wcagLevel": self.wcag_level, "rule": self.rule}
        return ", ".join(f"{key}: {value}" for key, value in named.items() if value)


class Ignore(Record, kw_only=True, omit_defaults=True):
    rule: str | None = None
    selector: str | None = None
    role: str | None = None
    path: str | None = None
    reason: str | None = None
    origin: str


class MinimumScore(Record, kw_only=True):
    score: int  # 0 turns it off
    origin: str = DEFAULT_ORIGIN


class Layer(Record, kw_only=True, omit_defaults=True):
    """What one file or setting says. None leaves a value as it was."""

    standard: str | None = None
    block_on: list[Condition] | None = None
    warn_on: list[Condition] | None = None
    minimum_score: MinimumScore | None = None
    gate_on: Literal["all", "new"] | None = None
    gate_on_origin: str | None = None
    severity: dict[str, Severity] = {}
    fixes: dict[str, FixMode] = {}
    exclude: list[str] = []
    exclude_origins: dict[str, str] = {}  # by pattern
    ignore: list[Ignore] = []
    environments: dict[str, "Layer"] = {}
    modules: dict[str, "Layer"] = {}


class Rules(Record, kw_only=True):
    """What holds once the layers are put together."""

    standard: str = DEFAULT_STANDARD
    block_on: tuple[Condition, ...] = (Condition(severity=Severity.CRITICAL), Condition(change="regressed"))
    warn_on: tuple[Condition, ...] = (Condition(severity=Severity.MODERATE),)
    minimum_score: MinimumScore | None = None
    gate_on: Literal["all", "new"] = "all"
    gate_on_origin: str = DEFAULT_ORIGIN
    severity: dict[str, Severity] = {}
    fixes: dict[str, FixMode] = {}
    exclude: list[str] = []
    exclude_origins: dict[str, str] = {}
    ignore: list[Ignore] = []

    def refined_by(self, layer: Layer) -> "Rules":
        return Rules(
            standard=layer.standard or self.standard,
            block_on=self.block_on if layer.block_on is None else tuple(layer.block_on),
            warn_on=self.warn_on if layer.warn_on is None else tuple(layer.warn_on),
            minimum_score=layer.minimum_score or self.minimum_score,
            gate_on=layer.gate_on or self.gate_on,
            gate_on_origin=layer.gate_on_origin or self.gate_on_origin,
            severity=self.severity | layer.severity,
            fixes=self.fixes | layer.fixes,
            exclude=self.exclude + layer.exclude,
            exclude_origins=self.exclude_origins | layer.exclude_origins,
            ignore=self.ignore + layer.ignore,
        )


class Policy:
    """The layers as they apply in one environment."""

    def __init__(self, layers: Sequence[Layer] = (), environment: str | None = None) -> None:
        self.layers = list(layers)
        name = (environment or "").strip().casefold()
        applying = [*layers, *(it.environments[name] for it in layers if name in it.environments)]
        self.rules = Rules()
        for layer in applying:
            self.rules = self.rules.refined_by(layer)
        self._modules = [entry for layer in applying for entry in layer.modules.items()]

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Policy) and (self.rules, self._modules) == (other.rules, other._modules)

    @property
    def standard(self) -> str:
        return self.rules.standard

    def rules_for(self, path: str) -> Rules:
        rules = self.rules
        for pattern, layer in self._modules:
            if path_matches([pattern], path) or path_matches([pattern], posixpath.splitext(path)[0]):
                rules = rules.refined_by(layer)
        return rules

    def excludes(self, path: str) -> bool:
        return path_matches(self.rules_for(path).exclude, path)

    def line_excluding(self, path: str) -> str:
        """For an excluded file, the entry that does it, and where the policy has it."""
        rules = self.rules_for(path)
        pattern = next((it for it in reversed(rules.exclude) if path_matches([it], path)), "")
        origin = rules.exclude_origins.get(pattern)
        return f"exclude: {pattern} ({origin})" if origin else f"exclude: {pattern}"


def path_matches(patterns: Sequence[str], path: str) -> bool:
    """As .gitignore would."""
    return bool(patterns) and _compiled(tuple(patterns)).match_file(path)


@lru_cache(maxsize=1024)
def _compiled(patterns: tuple[str, ...]) -> GitIgnoreSpec:
    return GitIgnoreSpec.from_lines(pattern.removeprefix("./") for pattern in patterns)
