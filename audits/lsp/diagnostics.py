"""A file's findings as diagnostics, and a rule's explanation for hovering."""

from collections.abc import Collection, Iterator
from pathlib import Path

from lsprotocol import types

from audits.analysis.coverage import unread_styles
from audits.engine.findings import FileResult, Finding
from audits.engine.rules.catalog import RULES
from audits.engine.rules.wcag import CRITERIA
from audits.lsp.positions import Positions

SOURCE = "a11y-studio"
Level = types.DiagnosticSeverity


def diagnostics_of(
    result: FileResult, blocking: Collection[str], positions: Positions, root: Path
) -> Iterator[tuple[Finding, types.Diagnostic]]:
    """An error is what would block the merge."""
    levels = [(it, Level.Error if it.fingerprint in blocking else Level.Warning) for it in result.violations]
    for finding, level in [*levels, *((it, Level.Information) for it in result.needs_review)]:
        start = offset_of(finding, positions)
        criterion = next((CRITERIA[it] for it in finding.wcag if it in CRITERIA), None)
        when = f" Only {finding.when}." if finding.when else ""
        yield (
            finding,
            types.Diagnostic(
                range=positions.between(start, start + (finding.excerpt.length if finding.excerpt else 0)),
                message=f"{finding.message}{when} {finding.suggestion}",
                severity=level,
                code=finding.rule_id,
                code_description=types.CodeDescription(criterion.url) if criterion else None,
                source=SOURCE,
                related_information=list(_related(finding, root)) or None,
            ),
        )


def gaps_of(result: FileResult) -> Iterator[types.Diagnostic]:
    """So that a file which could not be checked never looks clean."""
    if result.error:
        yield about_the_file(f"Not fully checked: {result.error}", Level.Warning)
    if unread := sorted(unread_styles(result)):
        yield about_the_file(f"These styles could not be read: {'; '.join(unread)}", Level.Information)


def about_the_file(message: str, level: types.DiagnosticSeverity) -> types.Diagnostic:
    return types.Diagnostic(_start_of_line(1), message, level, source=SOURCE)


def offset_of(finding: Finding, positions: Positions) -> int:
    return positions.source.offset(finding.line or 1, finding.column or 1)


def explanation_of(finding: Finding) -> str:
    """Markdown, from the rule alone: a finding's own words quote the user's text."""
    rule = RULES[finding.rule_id]
    links = [f"[WCAG {it} {CRITERIA[it].name}]({CRITERIA[it].url})" for it in finding.wcag if it in CRITERIA]
    parts = [f"**{rule.id}** ({finding.severity})", rule.title, rule.harm, rule.suggestion, " · ".join(links)]
    return "\n\n".join(filter(None, parts)).replace("<", r"\<")


def _related(finding: Finding, root: Path) -> Iterator[types.DiagnosticRelatedInformation]:
    places = [(it.path, it.line, f"inside {it.name}") for it in finding.components]
    path, _, line = (finding.cause_at or "").rpartition(":")
    if line.isdigit():
        places.append((path, int(line), f"the cause: {finding.cause}"))
    for path, number, message in places:
        location = types.Location((root / path).as_uri(), _start_of_line(number))
        yield types.DiagnosticRelatedInformation(location, message)


def _start_of_line(number: int) -> types.Range:
    return types.Range(types.Position(number - 1, 0), types.Position(number - 1, 0))
