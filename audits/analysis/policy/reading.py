"""Reads and checks `validationRules`."""

from collections.abc import Callable
from typing import Any, get_args

import msgspec

from audits.analysis.policy.ignoring import selector_problem
from audits.analysis.policy.model import (
    DOCUMENT_SEVERITIES,
    Condition,
    FixMode,
    Ignore,
    Layer,
    MinimumScore,
    path_matches,
)
from audits.analysis.policy.standards import LEVELS, STANDARDS
from audits.analysis.yaml_nodes import Value
from audits.engine.config import Settings
from audits.engine.findings import Change, Severity
from audits.engine.rules.catalog import RULES

SECTION = "validationRules"
SECTIONS = ("insights", *(field.encode_name for field in msgspec.structs.fields(Settings)))
SEVERITIES = {
    **{severity.value: severity for severity in Severity},
    **{name: Severity(severity) for severity, name in DOCUMENT_SEVERITIES.items()},
}
FIELD_NAMES = {field.encode_name: field.name for field in msgspec.structs.fields(Layer)}


def read_layer(content: str | bytes, source: str) -> Layer:
    """`source` is what messages and verdicts call it. Raises SettingError."""
    document = Value.parse(content, source)
    for key, _ in document.pairs():
        if key.text() in FIELD_NAMES:
            key.refuse(f"`{key.text()}` belongs under `{SECTION}`.")
    sections = document.fields(SECTIONS)
    return _layer(sections[SECTION]) if SECTION in sections else Layer()


def _layer(value: Value, without: tuple[str, ...] = ()) -> Layer:
    readers: dict[str, Callable[[Value], Any]] = {
        "standard": lambda it: it.choice(STANDARDS, "a standard"),
        "blockOn": _conditions,
        "warnOn": _conditions,
        "minimumScore": _minimum_score,
        "gateOn": lambda it: it.choice(["all", "new"]),
        "severity": lambda it: {_rule(rule): _severity(severity) for rule, severity in it.pairs()},
        "fixes": lambda it: {_rule(rule): mode.choice(get_args(FixMode), "a fix mode") for rule, mode in it.pairs()},
        "exclude": lambda it: [_pattern(pattern) for pattern in it.items()],
        "ignore": lambda it: [_ignore(entry) for entry in it.items()],
        "environments": lambda it: {
            name.text().casefold(): _layer(rules, ("environments",)) for name, rules in it.pairs()
        },
        # One audit tests one standard, so a module cannot have its own.
        "modules": lambda it: {
            _pattern(pattern): _layer(rules, ("environments", "modules", "standard")) for pattern, rules in it.pairs()
        },
    }
    fields = value.fields([key for key in readers if key not in without])
    layer = Layer(**{FIELD_NAMES[key]: readers[key](field) for key, field in fields.items()})
    layer.gate_on_origin = fields["gateOn"].origin if layer.gate_on else None
    if layer.exclude:
        layer.exclude_origins = {_pattern(it): it.origin for it in fields["exclude"].items()}
    return layer


def _conditions(value: Value) -> list[Condition]:
    if value.is_empty:
        value.refuse(f"{value.name} is empty. If nothing should count, write `[]`.")
    return [_condition(entry) for entry in value.items()]


def _condition(entry: Value) -> Condition:
    readers: dict[str, Callable[[Value], str]] = {
        "severity": _severity,
        "change": lambda it: it.choice(get_args(Change)),
        "wcagLevel": lambda it: it.choice(LEVELS),
        "rule": _rule,
    }
    if not (fields := entry.fields(readers)):
        entry.refuse(f"An entry needs one of: {', '.join(readers)}.")
    return msgspec.convert({key: readers[key](it) for key, it in fields.items()} | {"origin": entry.origin}, Condition)


def _ignore(entry: Value) -> Ignore:
    readers = {"rule": _rule, "selector": _selector, "role": Value.text, "path": _pattern, "reason": Value.text}
    fields = entry.fields(readers)
    if not fields.keys() - {"reason"}:
        entry.refuse("An entry needs a rule, selector, role or path. As it is, it would ignore everything.")
    return Ignore(origin=entry.origin, **{key: readers[key](it) for key, it in fields.items()})


def _minimum_score(value: Value) -> MinimumScore:
    return MinimumScore(score=0 if value.text() == "off" else value.number(0, 100), origin=value.origin)


def _severity(value: Value) -> Severity:
    return SEVERITIES[value.choice(SEVERITIES, "a severity")]


def _rule(value: Value) -> str:
    return value.choice(RULES, "a rule")


def _selector(value: Value) -> str:
    if problem := selector_problem(value.text()):
        value.refuse(problem)
    return value.text()


def _pattern(value: Value) -> str:
    try:
        path_matches([value.text()], "a")
    except ValueError:
        value.refuse(f"`{value.text()}` is not a pattern as .gitignore has them.")
    return value.text()
