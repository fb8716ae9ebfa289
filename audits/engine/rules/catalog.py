"""The rules as data. A web rule is a folder of web/; the document rules are in office.toml and pdf.toml."""

import pkgutil
import tomllib
from functools import cache
from pathlib import Path
from typing import Any, Literal

import msgspec

from audits.engine.findings import Severity

AXE_HELP = "https://dequeuniversity.com/rules/axe/4.14/{}"
WEB_FOLDER = Path(__file__).with_name("web")


class Link(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """The nearest failure of one of these rules. `beside` is the fields next to a label, `parents` two levels up."""

    at: Literal["beside", "parents", "ancestors", "page"]
    rules: tuple[str, ...]


class Rule(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    id: str
    title: str
    suggestion: str
    severity: Severity
    harm: str
    wcag: tuple[str, ...] = ()
    act: tuple[str, ...] = ()
    pdfua: tuple[str, ...] = ()
    outcome: Literal["decided", "review", "advice"] = "decided"
    own: bool = False  # it is not one of axe-core's
    house_rule: bool = False  # the studio's own demand: it scores and blocks even where it fails no criterion

    # Where and how it is checked
    page: bool = False  # on whole pages only
    aaa: bool = False  # for the standard wcag22aaa only
    as_loaded: bool = False  # not on templates or hidden parts
    when_revealed: bool = True  # also with all hidden parts shown, though they may overlap and repeat each other
    landmark: bool = False  # not in frames, and not with hidden parts shown
    needs_aria: bool = False  # only a page with an aria-* attribute can fail it
    needs_name: bool = False  # it fails for want of a name, so Chromium's accessibility tree has the last word
    needs_tags: bool = True  # it cannot be checked in an untagged PDF
    visual: bool = False  # the page also reports which styles are declared for the element
    fixed_after: str = ""  # the rule whose fix, in the same file, gives this one's something to build on
    after: str = ""  # the rule whose check.js runs just before this one's. By default they run in order of id
    probes: tuple[str, ...] = ()
    in_quick: bool = False  # its probes also run with --quick

    # How a failure is judged and worded
    doubt: str = ""  # (Case) -> Doubt | None
    # It is not reported on a library's component if the library sees to this.
    left_to_library: Literal["keys", "structure", "looks"] | None = None
    reads: tuple[str, ...] = ()  # for about_value: the attributes in which an unknown value can make it fail
    reads_colours: bool = False  # for about_layout: an unknown colour can make it fail
    question: str = ""  # for the doubts in doubts/probed.py, where the check could not decide
    message: str = ""  # replaces the title, filled in with the check's details
    wording: str = ""  # (Case) -> Words
    weigh: str = ""  # (Case, Finding) -> None
    name_cause: str = ""  # (Site) -> None, for a failure that is decided
    choose_act: str = ""  # (Case) -> the ACT rules that this failure breaks
    about_a_state: bool = False  # it fails in the branch that shows a state, so other branches cast no doubt on it
    shown_at_related: bool = False  # it checks the whole page, and names the element to point at

    # One cause is one finding
    explains: tuple[str, ...] = ()  # rules that fail on the same element because of this one
    cause_of: Link | None = None
    effect_of: Link | None = None
    asks_of_each: bool = False  # the answer depends on each element's content, so like questions stay apart
    suggestion_for_cause: str = ""  # replaces the suggestion of the finding that explains this one

    # Fixes
    uncovered_by_fixes: bool = False  # it applies once a control has a label or a role, so giving one does no harm
    fixes: tuple[str, ...] = ()  # modules, best first
    name_attribute: str = "aria-label"  # for fixers.ask_name
    name_question: str = "What is this called?"

    # Groups
    theme: str = ""  # in insights. Contrast, colour, keyboard and language follow from `wcag`
    family: str = ""  # in the MCP tool `fix`
    starter: str = ""  # in the repair library
    # A failure makes a control unsound. `name` also counts the controls that pass, and `roleless` those that fail.
    control: Literal["name", "role", "roleless"] | None = None

    @property
    def folder(self) -> str:
        return self.id.replace("-", "_")

    @property
    def probe(self) -> bool:
        """Whether only a probe reports it."""
        return self.own and bool(self.probes)

    @property
    def help_url(self) -> str | None:
        return AXE_HELP.format(self.id) if self.id in WEB_RULES and not self.own else None

    def load(self, name: str) -> Any:
        """Imports a "module" or "module:function" that a field names. A leading dot means the rule's own folder."""
        return _resolve(f"web.{self.folder}{name}" if name.startswith(".") else name)


@cache
def _resolve(name: str) -> Any:
    package = "audits.engine" if name.startswith("probes.") else __package__
    return pkgutil.resolve_name(f"{package}.{name}" + ("" if ":" in name else ":"))


def _read(path: Path) -> dict[str, Any]:
    return tomllib.loads(path.read_bytes().decode())


def _rules(entries: dict[str, Any], harms: dict[str, str]) -> dict[str, Rule]:
    return {
        rule_id: msgspec.convert({**entry, "id": rule_id, "harm": harms[entry["harm"]]}, Rule)
        for rule_id, entry in entries.items()
    }


def _web_rules() -> dict[str, Rule]:
    entries = {path.parent.name.replace("_", "-"): _read(path) for path in sorted(WEB_FOLDER.glob("*/rule.toml"))}
    return _rules(entries, _read(WEB_FOLDER / "harms.toml"))


def _document_rules(name: str) -> dict[str, Rule]:
    data = _read(Path(__file__).with_name(name))
    return _rules(data["rules"], data["harms"])


WEB_RULES = _web_rules()
RULES = WEB_RULES | _document_rules("office.toml") | _document_rules("pdf.toml")
