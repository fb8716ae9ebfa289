"""Classifies each rule's findings: in a shared template, in many files, or isolated."""

from collections import Counter
from typing import Literal

from audits.analysis.insights.facts import CONFIDENCE_WEIGHT, worst_severity
from audits.analysis.insights.library import Library, Placed, Template, count_of, files_of
from audits.analysis.insights.scope import checked_formats, format_name, frequency_in_words
from audits.analysis.insights.themes import THEME_TITLES, theme_of, title_of
from audits.engine.findings import Record, Severity
from audits.engine.rules.catalog import RULES


class Pattern(Record, kw_only=True):
    rule_id: str
    classification: Literal["template", "systemic", "isolated"]
    severity: Severity
    frequency: int  # how many files have it
    affected_files: list[str]
    title: str = ""
    checked_files: int = 0  # how many could have had it
    summary: str = ""  # "8 of 12 Word files"
    findings: int = 0
    weight: float = 0  # its findings, each weighed by confidence
    template: str | None = None
    template_id: str | None = None
    theme: str | None = None


class Theme(Record, kw_only=True):
    """One barrier, in whatever format."""

    id: str
    title: str
    severity: Severity
    frequency: int
    summary: str
    findings: int
    weight: float
    formats: dict[str, int]  # how many files of each have it
    rule_ids: list[str]


def patterns_in(library: Library) -> list[Pattern]:
    checked = {
        rule_id: checked_formats(library.scopes, files_of(faults).values(), [rule_id], library.severity)
        for rule_id, faults in library.by_rule.items()
    }
    patterns = [
        _pattern(library, rule_id, template, faults, checked[rule_id])
        for (rule_id, template), faults in library.by_origin.items()
    ]
    return sorted(patterns, key=lambda it: (*_rank(it), it.rule_id, it.template_id or ""))


def themes_in(library: Library) -> list[Theme]:
    by_rule, themes = library.by_rule, []
    for theme, title in THEME_TITLES.items():
        if not (rule_ids := sorted(rule_id for rule_id in by_rule if theme_of(rule_id) == theme)):
            continue
        faults = [placed for rule_id in rule_ids for placed in by_rule[rule_id]]
        files = files_of(faults).values()
        every_rule = {*rule_ids, *(it for it in RULES if theme_of(it) == theme)}
        themes.append(
            Theme(
                id=theme,
                title=title,
                severity=worst_severity(it.fault for it in faults),
                frequency=len(files),
                summary=frequency_in_words(
                    len(files), checked_formats(library.scopes, files, every_rule, library.severity)
                ),
                findings=count_of(faults),
                weight=_weight(faults),
                formats=dict(Counter(format_name(file.scope.ui_type) for file in files).most_common()),
                rule_ids=rule_ids,
            )
        )
    return sorted(themes, key=_rank)


def _pattern(
    library: Library, rule_id: str, template: Template | None, faults: list[Placed], formats: Counter[str]
) -> Pattern:
    paths, limits = sorted(files_of(faults)), library.settings.thresholds
    systemic = len(paths) >= limits.systemic_files and len(paths) / formats.total() >= limits.systemic_share
    summary = frequency_in_words(len(paths), formats, pages=rule_id in RULES and RULES[rule_id].page)
    if template and template.kind == "layout":
        pages = {page for it in faults for page in it.fault.reaches} or library.users[template]
        summary = f"1 file, shown in {len(pages):,} others"
    return Pattern(
        rule_id=rule_id,
        classification="template" if template else "systemic" if systemic else "isolated",
        severity=worst_severity(it.fault for it in faults),
        frequency=len(paths),
        affected_files=paths,
        title=title_of(rule_id),
        checked_files=formats.total(),
        summary=summary,
        findings=count_of(faults),
        weight=_weight(faults),
        template=template.name if template else None,
        template_id=template.id if template else None,
        theme=theme_of(rule_id),
    )


def _weight(faults: list[Placed]) -> float:
    return round(sum(CONFIDENCE_WEIGHT[it.fault.confidence] * it.fault.count for it in faults), 1)


def _rank(entry: Pattern | Theme) -> tuple[int, float, int]:
    return list(Severity).index(entry.severity), -entry.weight, -entry.frequency
