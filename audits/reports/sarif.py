"""SARIF 2.1.0, as GitHub's code scanning takes it."""

from typing import Any
from urllib.parse import quote, urlsplit

from audits.analysis.gate import RunStatus
from audits.analysis.report import Report
from audits.engine.findings import ComponentStep, FileResult, FileStatus, Finding, Severity
from audits.engine.rules.catalog import RULES
from audits.reports.json_report import as_json

SCHEMA = "https://json.schemastore.org/sarif-2.1.0.json"
# GitHub refuses a run with more results, and a file above 10 MB once compressed. These take about a tenth of that.
MAX_RESULTS = 25_000
MAX_TAGS = 10
MAX_TEXT = 1000
LEVELS = {Severity.CRITICAL: "error", Severity.MODERATE: "warning", Severity.LOW: "note"}
BASELINE_STATES = {"new": "new", "regressed": "new", "persistent": "unchanged"}


def render(report: Report, folder: str = "") -> str:
    """`folder` is the root's place in the repository. GitHub ignores suppressions, so those findings are left out."""
    from importlib import metadata  # slow to import

    found = sorted(
        ((file, finding) for file in report.files for finding in file.violations),
        key=lambda it: list(Severity).index(it[1].severity),
    )
    kept = found[:MAX_RESULTS]
    rules = {finding.rule_id: finding for _, finding in reversed(kept)}
    notices = [_notice(file, folder) for file in report.files if file.error]
    if len(found) > len(kept):
        cut = f"{len(found) - len(kept)} findings of least severity are left out. The JSON report has them."
        notices.append({"level": "warning", "message": {"text": cut}})
    driver = {
        "name": "Accessibility Studio",
        "semanticVersion": metadata.version("a11y-studio"),
        "rules": [_rule(rules[rule_id]) for rule_id in sorted(rules)],
    }
    # GitHub refuses an unsuccessful run, so an unread file that the gate excuses does not make it one.
    is_whole = all(ground.status != RunStatus.INCOMPLETE for ground in report.grounds)
    run = {
        "tool": {"driver": driver},
        "columnKind": "unicodeCodePoints",
        "invocations": [{"executionSuccessful": is_whole, "toolExecutionNotifications": notices}],
        "results": [_result(file, finding, folder, bool(report.metadata.baseline)) for file, finding in kept],
        "properties": {"traceId": report.trace_id, "status": report.status},
    }
    return as_json({"$schema": SCHEMA, "version": "2.1.0", "runs": [run]})


def _rule(finding: Finding) -> dict[str, Any]:
    """A studio of another version may report a rule that this one lacks."""
    rule = RULES.get(finding.rule_id)
    title, mend = (rule.title, rule.suggestion) if rule else (finding.message, finding.suggestion)
    return {
        "id": finding.rule_id,
        "shortDescription": {"text": title[:MAX_TEXT]},
        "fullDescription": {"text": f"{title} {rule.harm if rule else ''}".strip()[:MAX_TEXT]},
        "help": {"text": mend},
        "defaultConfiguration": {"level": LEVELS[rule.severity if rule else finding.severity]},
        "properties": {"tags": ["accessibility", *(f"WCAG {it}" for it in finding.wcag)][:MAX_TAGS]},
        **({"helpUri": rule.help_url} if rule and rule.help_url else {}),
    }


def _result(file: FileResult, finding: Finding, folder: str, has_baseline: bool) -> dict[str, Any]:
    # A document has no lines, but GitHub shows nothing without one.
    region = {"startLine": finding.line or 1, "startColumn": finding.column or 1}
    result: dict[str, Any] = {
        "ruleId": finding.rule_id,
        "level": LEVELS[finding.severity],
        "message": {"text": _as_plain_text(described(file, finding))},
        "locations": [{"physicalLocation": {"artifactLocation": _artifact(file, folder), "region": region}}],
        "partialFingerprints": _fingerprints(file, finding),
        "properties": {"confidence": finding.confidence},
    }
    if finding.components:
        result["relatedLocations"] = [_inside(step, folder) for step in finding.components]
    return result | {"baselineState": BASELINE_STATES[finding.change]} if has_baseline and finding.change else result


def _inside(step: ComponentStep, folder: str) -> dict[str, Any]:
    artifact = {"uri": quote(folder + step.path, errors="replace")}
    region = {"startLine": step.line, "startColumn": step.column}
    return {
        "message": {"text": _as_plain_text(f"In {step.name}")},
        "physicalLocation": {"artifactLocation": artifact, "region": region},
    }


def _fingerprints(file: FileResult, finding: Finding) -> dict[str, str]:
    """upload-sarif hashes the line itself, and warns of any other value. It cannot for a URL, which has no file."""
    own = {"a11yStudio/v1": finding.fingerprint}
    return own | {"primaryLocationLineHash": f"{finding.fingerprint}:1"} if file.ui_type == "url" else own


def described(file: FileResult, finding: Finding) -> str:
    page = f"{file.path}: " if file.ui_type == "url" else ""
    place = "" if finding.line else f"{finding.location[:1].upper()}{finding.location[1:]}: "
    when = f" It occurs {finding.when}." if finding.when else ""
    inside = "".join(f" The element is in {it.path}, line {it.line}." for it in finding.components[-1:])
    return f"{page}{place}{finding.message}{when}{inside} {finding.suggestion}"[:MAX_TEXT]


def _notice(file: FileResult, folder: str) -> dict[str, Any]:
    return {
        "level": "error" if file.status == FileStatus.FAILED else "warning",
        "message": {"text": _as_plain_text(f"{file.path}: {file.error}")},
        "locations": [{"physicalLocation": {"artifactLocation": _artifact(file, folder)}}],
    }


def _artifact(file: FileResult, folder: str) -> dict[str, str]:
    return {"uri": quote(path_in_repository(file, folder), errors="replace")}


def path_in_repository(file: FileResult, folder: str) -> str:
    """The services take only relative paths, so a live page is named as if a folder for its host held it."""
    if file.ui_type != "url":
        return folder + file.path
    address = file.path.removeprefix(f"{urlsplit(file.path).scheme}://")
    return f"{address}index" if address.endswith("/") else address


def _as_plain_text(text: str) -> str:
    """In a message, square brackets would make a link and braces a placeholder."""
    return text.replace("[", "\\[").replace("]", "\\]").replace("{", "{{").replace("}", "}}")
