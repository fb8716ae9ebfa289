"""Joins axe-core, the shared scripts and each rule's own into the one script that runs in a page."""

import json
from functools import cache
from pathlib import Path

from audits.engine.markup.vocabulary import words
from audits.engine.rules.catalog import WEB_FOLDER, WEB_RULES, Rule

ENGINE = Path(__file__).parent.parent
SHARED = ("browser/scripts/core.js", "browser/scripts/page/*.js", "rules/scripts/*.js", "probes/*.js")
FIELDS = words("page aaa probe visual control as_loaded when_revealed landmark needs_aria needs_name")


@cache
def page_script() -> str:
    fields = {rule.id: {name: getattr(rule, name) for name in sorted(FIELDS)} for rule in WEB_RULES.values()}
    parts = [f"const RULES = {json.dumps(fields)};", *(_read(ENGINE, pattern) for pattern in SHARED)]
    # A block each, so that one rule's names cannot clash with another's.
    parts += [f"{{\n{_read(WEB_FOLDER / it.folder, '*.js')}\n}}" for it in sorted(WEB_RULES.values(), key=_turn)]
    ours = "\n".join(parts)
    return f"{_read(ENGINE, 'browser/vendor/axe.min.js')};\n(() => {{ 'use strict';\n{ours}\n}})();"


def _read(folder: Path, pattern: str) -> str:
    return "\n".join(path.read_text("utf-8") for path in sorted(folder.glob(pattern)))


def _turn(rule: Rule) -> tuple[str, ...]:
    """Our checks run in the order in which they are defined."""
    return (*_turn(WEB_RULES[rule.after]), rule.id) if rule.after else (rule.id,)
