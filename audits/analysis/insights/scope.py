"""Which files a rule applies to, and was really checked on. Only those may count as free of it."""

from collections import Counter
from collections.abc import Collection, Iterable
from functools import cache, lru_cache

from audits.analysis.baseline import CRITERIA_BY_CHECK
from audits.analysis.insights.facts import FileFacts, Scope
from audits.analysis.insights.themes import theme_of
from audits.analysis.policy.standards import STANDARDS
from audits.engine.findings import Severity
from audits.engine.markup.dialects import DIALECT_TITLES
from audits.engine.rules.catalog import RULES

FORMAT_NAMES = DIALECT_TITLES | {"docx": "Word", "xlsx": "Excel", "pptx": "PowerPoint", "pdf": "PDF"}
DOCUMENT_FORMATS = ("docx", "xlsx", "pptx", "pdf")
FAMILIES_BY_PREFIX = {kind.upper(): (kind,) for kind in DOCUMENT_FORMATS} | {"OFFICE": ("docx", "xlsx", "pptx")}
MARKUP = "markup"


def format_name(ui_type: str) -> str:
    return FORMAT_NAMES.get(ui_type, "Other")


def families_of_rule(rule_id: str) -> tuple[str, ...]:
    return next((kinds for prefix, kinds in FAMILIES_BY_PREFIX.items() if rule_id.startswith(prefix)), (MARKUP,))


def family_of_format(ui_type: str) -> str:
    return ui_type if ui_type in DOCUMENT_FORMATS else MARKUP


@lru_cache(maxsize=50_000)
def was_checked(scope: Scope, rule_id: str, severity: Severity | None = None) -> bool:
    if not scope.severities or family_of_format(scope.ui_type) not in families_of_rule(rule_id):
        return False
    rule = RULES.get(rule_id)
    if any(_covers(check, rule_id, rule.wcag if rule else ()) for check in scope.skipped):
        return False
    if scope.unreadable and scope.ui_type != "pdf":  # it is encrypted
        return theme_of(rule_id) == "unreadable"
    if rule is None:  # a stored run may name a rule that this version no longer has
        return severity is None or severity in scope.severities
    if rule.wcag and not any(_asks_for(scope, criterion) for criterion in rule.wcag):
        return False
    return (severity or rule.severity) in scope.severities and (scope.whole_page or not rule.page)


def _asks_for(scope: Scope, criterion: str) -> bool:
    return not criterion or scope.standard not in STANDARDS or STANDARDS[scope.standard].asks_for(criterion)


def _covers(check: str, rule_id: str, criteria: tuple[str, ...]) -> bool:
    """The engine names a check that it could not make in words, or by its rules' ids."""
    if check == "structure":
        return rule_id not in RULES or RULES[rule_id].needs_tags
    named = check == MARKUP or rule_id in check.replace(",", " ").split()
    return named or not CRITERIA_BY_CHECK.get(check, set()).isdisjoint(criteria)


@lru_cache(maxsize=50_000)
def criterion_was_checked(scope: Scope, criterion: str, severity: Severity | None = None) -> bool:
    return _asks_for(scope, criterion) and any(was_checked(scope, it, severity) for it in _deciding_rules(criterion))


@cache
def _deciding_rules(criterion: str) -> list[str]:
    """The empty criterion stands for good practice."""
    return [it.id for it in RULES.values() if it.outcome == "decided" and criterion in (it.wcag or ("",))]


def checked_formats(
    scopes: Counter[Scope], failing: Iterable[FileFacts], rule_ids: Collection[str], severity: Severity | None
) -> Counter[str]:
    """How many files of each format were checked for any of the rules. One that fails them evidently was."""
    checked = {scope for scope in scopes if any(was_checked(scope, it, severity) for it in rule_ids)}
    formats = Counter(file.scope.ui_type for file in failing if file.scope not in checked)
    for scope in checked:
        formats[scope.ui_type] += scopes[scope]
    return formats


def frequency_in_words(failing: int, formats: Counter[str], pages: bool = False) -> str:
    """As in "8 of 12 Word files"."""
    kinds = {family_of_format(it) for it in formats}
    name = format_name(next(iter(formats))) if len(formats) == 1 else MARKUP if kinds == {MARKUP} else ""
    noun = ("page" if pages else "file") + ("" if formats.total() == 1 else "s")
    return " ".join(filter(None, [f"{failing:,} of {formats.total():,}", name, noun]))
