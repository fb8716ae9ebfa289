"""The rules as data: what each is called, how much it weighs, and what to do about it."""

import tomllib
from pathlib import Path
from typing import Literal

import msgspec

from audits.engine.findings import Severity

AXE_HELP = "https://dequeuniversity.com/rules/axe/4.14/{}"


class Rule(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    id: str
    title: str
    suggestion: str
    severity: Severity
    harm: str
    wcag: tuple[str, ...] = ()
    act: tuple[str, ...] = ()
    page: bool = False
    own: bool = False
    probe: bool = False
    visual: bool = False
    as_loaded: bool = False
    aaa: bool = False
    pdfua: tuple[str, ...] = ()
    outcome: Literal["decided", "review", "advice"] = "decided"

    @property
    def help_url(self) -> str | None:
        return AXE_HELP.format(self.id) if self.id in WEB_RULES and not self.own else None


def _load(name: str) -> dict[str, Rule]:
    data = tomllib.loads(Path(__file__).with_name(name).read_text("utf-8"))
    return {
        rule_id: msgspec.convert({**entry, "id": rule_id, "harm": data["harms"][entry["harm"]]}, Rule)
        for rule_id, entry in data["rules"].items()
    }


WEB_RULES = _load("web.toml") | _load("probes.toml")
RULES = WEB_RULES | _load("office.toml") | _load("pdf.toml")
