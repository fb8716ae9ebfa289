"""What was chosen on one target's page, such as its key. It outlasts a retry, and goes with Run again."""

from collections.abc import Mapping
from typing import Any

import msgspec

from compare.engine.options import Options
from compare.engine.phrases import listed, quoted
from compare.models import Comparison, FileVersion, TargetJob
from compare.runs.errors import Refused

NAMES = ("key", "sheetKeys", "dates", "decimal", "encoding")

Choices = Mapping[str, Any]  # by the options' names in JSON


def choices_of(job: TargetJob) -> dict[str, Any]:
    own, common = (_written(it.options) for it in (job, job.comparison))
    return {name: own[name] for name in NAMES if own[name] != common[name]}


def with_choices(options: Options, choices: Choices) -> Options:
    try:
        return msgspec.convert(msgspec.to_builtins(options) | dict(choices), Options)
    except msgspec.ValidationError as error:
        raise Refused(f"The choice is not valid: {error}") from error


def carried(earlier: Comparison, version: FileVersion, options: Options) -> Options:
    """A target keeps its file's choices, or its namesake's, or those that all had. An option set anew comes first."""
    jobs = list(earlier.jobs.filter(is_current=True).select_related("version"))
    same_file = [it for it in jobs if it.version.file_id == version.file_id]
    first, *others = map(choices_of, same_file[:1] or [it for it in jobs if it.version.name == version.name] or jobs)
    before, now = _written(earlier.options), msgspec.to_builtins(options)
    kept = {name: it for name, it in first.items() if all(other.get(name) == it for other in others)}
    if now["key"] != before["key"]:
        kept.pop("sheetKeys", None)
    return with_choices(options, {name: it for name, it in kept.items() if now[name] == before[name]})


def settled_claims(earlier: Comparison, source: FileVersion, target: FileVersion) -> dict[str, str]:
    """What a person chose between the same two files. A choice lapses when its sentence or its figures change."""
    job = earlier.jobs.filter(is_current=True, version__file_id=target.file_id).first()
    return job.choices if job and earlier.source.file_id == source.file_id else {}


def described(choices: Choices) -> str:
    def key(names: list[str]) -> str:
        return f"the key {quoted(names)}" if names else "an inferred key"

    parts = [key(choices["key"])] if "key" in choices else []
    parts += [f"{key(names)} for {quoted([sheet])}" for sheet, names in choices.get("sheetKeys", {}).items()]
    phrases = {"dates": "dates {}", "decimal": "a decimal {}", "encoding": "the encoding {}"}
    return listed(parts + [phrase.format(choices[name]) for name, phrase in phrases.items() if choices.get(name)])


def _written(options: dict[str, Any]) -> dict[str, Any]:
    """With the defaults of options that an earlier release did not have."""
    return msgspec.to_builtins(msgspec.convert(options, Options))
